//! What is done at a counter.

use super::*;

#[test]
fn buying_selling_and_eating_move_one_at_a_time() {
    let mut town = fair(&[]);
    town.run("act buy bakery bun; act buy bakery bun; act sell bakery bun");
    town.holds(&[("you.credits", 15), ("you.bun", 1), ("bakery.credits", 105), ("bakery.bun", 7)]);
    assert_between(town.run("step 30; act eat bun").satiety("you"), 84.974, 84.976);
    town.run("act buy bakery bun; act buy bakery bun; act eat bun")
        .refuses(&[("act eat bun", "sated")]);
    assert_eq!(town.satiety("you"), 100.0);
}

#[test]
fn each_refusal_of_a_trade_has_its_code() {
    fair(&[]).refuses(&[
        ("act buy depot flour", "range"),
        ("act buy bakery tart", "stock"),
        ("act buy bakery flour", "stock"),
        ("act sell bakery bun", "stock"),
        ("act eat flour", "not_food"),
        ("act eat bun", "stock"),
        ("act buy mall bun", "unknown-id"),
        ("act buy bakery cake", "unknown-id"),
        ("act deliver", "range"),
        ("act cancel", "idle"),
    ]);
    let buy = |edit, code| _ = fair(&[edit]).refuses(&[("act buy bakery bun", code)]);
    buy(("credits=20, capacity=4, satiety=40", "credits=4, capacity=4, satiety=40"), "funds");
    buy(("credits=100,", "credits=999996,"), "treasury");
    buy(("hours=[6,18]", "hours=[16,11]"), "closed");
    buy(("place settle", "place screen(object=block, at=[1100,672]); place settle"), "range");
    let mut town = fair(&[]);
    town.run(&["act buy bakery jam"; 4].join(";")).refuses(&[("act buy bakery bun", "full")]);
    town.run("input jump=1; step 5").refuses(&[("act sell bakery jam", "range")]);
    town.run("act recover; teleport player 1100 690").refuses(&[("act sell bakery jam", "range")]);
    Console::new("").refuses(&[("act eat bun", "range")]);
}

#[test]
fn a_shelf_that_is_full_or_a_till_that_is_empty_buys_nothing() {
    let mut town =
        fair(&[("good=flour, quantity=6, limit=8", "good=flour, quantity=7, limit=8, price=60")]);
    town.run(AT_THE_DEPOT).run(&["act buy depot flour"; 3].join(";"));
    town.run("teleport player 1100 690; act sell bakery flour")
        .refuses(&[("act sell bakery flour", "treasury")]);
    town.run("act buy bakery bun; act eat bun; act buy bakery bun; act eat bun");
    town.run("act buy bakery bun; act buy bakery bun")
        .refuses(&[("act sell bakery flour", "capacity")]);
}

#[test]
fn work_reserves_its_input_and_wage_and_fills_the_shelf_on_the_tick() {
    let mut town = fair(&[]);
    town.run("step 7; act work bake; step 119")
        .refuses(&[("act work bake", "busy"), ("act buy bakery bun", "busy")]);
    town.holds(&[
        ("bakery.credits", 97),
        ("bakery.flour", 5),
        ("reserved.credits", 3),
        ("reserved.flour", 1),
        ("you.credits", 20),
    ]);
    town.run("step 1").holds(&[
        ("you.credits", 23),
        ("bakery.bun", 10),
        ("reserved.credits", 0),
        ("reserved.flour", 0),
    ]);
    assert_between(town.satiety("you"), 27.89, 27.91);
}

#[test]
fn interrupted_work_is_refunded_at_once_and_only_once() {
    let ways = [
        "act cancel",
        "teleport player 1300 690",
        "act recover",
        "teleport player 1135 706; act sit",
        "input move_x=-1; step 100",
    ];
    for interruption in ways {
        let mut town = fair(&[]);
        town.run("act work fill").holds(&[("bakery.bun", 7), ("bakery.jam", 3)]).run(interruption);
        town.holds(&[
            ("bakery.bun", 8),
            ("bakery.jam", 4),
            ("bakery.credits", 100),
            ("you.credits", 20),
        ]);
        town.refuses(&[("act cancel", "idle")]);
    }
}

#[test]
fn each_refusal_of_work_has_its_code() {
    let work =
        |edits: &[_], code| _ = fair(edits).run("step 15").refuses(&[("act work fill", code)]);
    work(&[("satiety=40", "satiety=5")], "satiety");
    work(&[BAKING], "busy");
    work(&[("good=jam, quantity=4", "good=jam, quantity=0")], "input");
    work(&[("credits=100,", "credits=3,")], "treasury");
    work(&[("good=tart, quantity=0", "good=tart, quantity=4")], "capacity");
    work(
        &[("credits=20, capacity=4, satiety=40", "credits=999999, capacity=4, satiety=40")],
        "capacity",
    );
}

#[test]
fn room_is_kept_for_a_refund() {
    let full = ("good=flour, quantity=6, limit=8", "good=flour, quantity=8, limit=8, price=1");
    let mut town = fair(&[full, ("actor=baker, credits=0", "actor=baker, work=bake, credits=0")]);
    town.run(AT_THE_DEPOT).run("act buy depot flour; teleport player 1100 690; step 15");
    town.holds(&[("bakery.flour", 7)]).refuses(&[("act sell bakery flour", "capacity")]);
    town.run("step 120; act sell bakery flour");
}

#[test]
fn a_milestone_unlocks_work_and_conversation_for_whoever_reached_it() {
    let mut town = fair(&[]);
    let greeting =
        |town: &mut Console| town.run("step 61; act talk baker").frame().status.speech[0].1.clone();
    town.run("act work bake; step 120; act work bake; act cancel")
        .refuses(&[("act work batch", "qualification")]);
    assert_eq!(greeting(&mut town), "Hello.");
    town.run("act work bake; step 120; act work batch; step 60").holds(&[("you.credits", 35)]);
    assert_eq!(greeting(&mut town), "A true baker!");
    fair(&[BAKING]).run("step 1200").refuses(&[("act work batch", "qualification")]);
}

#[test]
fn an_npc_works_its_jobs_in_order_up_to_their_targets() {
    let mut town = fair(&[BAKING]);
    town.run("step 300").holds(&[
        ("bakery.tart", 2),
        ("bakery.bun", 6),
        ("bakery.jam", 2),
        ("bakes.credits", 8),
    ]);
    town.run("step 1200").holds(&[
        ("bakery.tart", 2),
        ("bakery.bun", 10),
        ("bakery.flour", 4),
        ("bakes.credits", 14),
    ]);
}

#[test]
fn a_hungry_npc_buys_what_is_in_reach_and_eats_it_a_second_later() {
    let shopping = (
        "actor=friend, credits=20, capacity=4, satiety=65",
        "actor=friend, shop=true, credits=20, capacity=4, satiety=25",
    );
    let mut town = fair(&[shopping, ("actor=diner,", "actor=diner, shop=true,")]);
    town.run("step 14")
        .holds(&[("hosts.credits", 20)])
        .run("step 1")
        .holds(&[("hosts.credits", 15), ("hosts.bun", 1)]);
    assert_eq!(town.run("step 60").satiety("hosts"), 70.0);
    town.run("step 600").holds(&[("hosts.credits", 15), ("dines.credits", 20)]);
}

#[test]
fn closing_time_stops_new_business_and_nothing_else() {
    let mut town = fair(&[]);
    town.run("step 3599; act buy bakery bun; act work bake; step 1")
        .run("step 119")
        .holds(&[("you.credits", 18)]);
    town.refuses(&[
        ("act buy bakery bun", "closed"),
        ("act sell bakery bun", "closed"),
        ("act work bake", "closed"),
    ]);
    assert_eq!(town.ask("act work bake")["message"], "Bakery is closed until 06:00");
    town.run("act eat bun; step 7080")
        .refuses(&[("act work bake", "closed")])
        .run("step 1; act work bake");
}

#[test]
fn a_business_is_bought_once_with_its_cash_and_then_banked_with_at_any_hour() {
    fair(&[]).refuses(&[("act acquire bakery", "funds"), ("act deposit bakery 1", "ownership")]);
    let mut town = fair(&[
        ("credits=100,", "credits=10,"),
        ("credits=20, capacity=4, satiety=40", "credits=40, capacity=4, satiety=40"),
    ]);
    town.run("act acquire bakery").holds(&[
        ("you.credits", 15),
        ("bakes.credits", 25),
        ("bakery.credits", 10),
    ]);
    town.run("step 3600; act deposit bakery 5; act withdraw bakery 8")
        .holds(&[("you.credits", 18), ("bakery.credits", 7)]);
    town.refuses(&[
        ("act acquire bakery", "not_for_sale"),
        ("act withdraw bakery 8", "treasury"),
        ("act deposit bakery 19", "funds"),
        ("act deposit bakery 0", "amount"),
        ("act deposit bakery 1.5", "amount"),
        ("act withdraw bakery -2", "amount"),
    ]);
    assert_eq!(
        town.run("save kept; restart; load kept; act recover").ask("ledger")["markets"]["bakery"]["owner"],
        "you"
    );
    let wealthy = ("actor=baker, credits=0", "actor=baker, credits=999999");
    fair(&[wealthy])
        .refuses(&[("act acquire bakery", "headroom")])
        .run(AT_THE_DEPOT)
        .refuses(&[("act acquire depot", "not_for_sale")]);
}
