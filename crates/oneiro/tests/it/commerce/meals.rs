//! Eating out, alone or with the player.

use oneiro::scene::Stance;

use super::*;

const SIT: &str = "teleport player 1135 706; act sit settle";

#[test]
fn a_diner_buys_on_arrival_eats_on_a_seat_and_goes_home() {
    let mut town = fair(&[DINING]);
    assert_eq!(town.run("step 15").step_of("diner"), "go_to_shop");
    town.holds(&[("dines.credits", 20)])
        .until("diner", "go_to_seat")
        .holds(&[("dines.credits", 15), ("dines.bun", 1)]);
    // The nearer seat is already claimed, by someone who has yet to reach it.
    assert_eq!(town.run(SIT).get("player", "components/seated/seat"), "right");
    assert_eq!(town.until("diner", "eat").poses("diner")[0].stance, Stance::Sitting);
    assert_near(town.position_of("diner"), [1135.0, 5.0, 690.0], 1e-9);
    assert_eq!(town.run("step 225").satiety("dines"), 25.0);
    assert_eq!(town.run("step 15").satiety("dines"), 70.0);
    assert_near(town.until("diner", "free").position_of("diner"), [1350.0, 0.0, 650.0], 0.0);
}

#[test]
fn a_diner_eats_standing_if_the_seat_is_broken_before_or_during_the_meal() {
    for step in ["go_to_shop", "go_to_seat", "eat"] {
        let mut town = fair(&[DINING]);
        town.until("diner", step).run("damage settle").until("diner", "eat").run("step 30");
        assert_ne!(town.poses("diner")[0].stance, Stance::Sitting, "when broken at {step}");
        assert_eq!(town.until("diner", "free").satiety("dines"), 70.0);
    }
}

#[test]
fn a_diner_who_finds_the_shelf_bare_or_the_shop_shut_goes_home_with_their_money() {
    let mut bare = fair(&[DINING, ("good=bun, quantity=8", "good=bun, quantity=1")]);
    bare.run("step 15; act buy bakery bun");
    for mut town in [bare, fair(&[DINING, ("start_hour=12", "start_hour=17.9")])] {
        town.until("diner", "go_home").until("diner", "free").holds(&[("dines.credits", 20)]);
    }
}

#[test]
fn a_diner_on_a_route_goes_on_from_where_they_left_it() {
    let stroller = "route beat(kind=walk, mode=shuttle, speed=10) { point(at=[1300,550]); point(at=[1500,550]); }
        behavior rounds(start=going) { state going(action=patrol) {} }
        place diner(object=person, route=beat, role=npc, behavior=rounds);";
    let standing = "place diner(object=person, at=[1350,650], role=npc, behavior=chats);";
    let mut town = fair(&[DINING, (standing, stroller)]);
    assert_near(
        town.until("diner", "eat").until("diner", "free").position_of("diner"),
        [1302.5, 0.0, 550.0],
        1e-6,
    );
    assert_near(town.run("step 60").position_of("diner"), [1312.5, 0.0, 550.0], 1e-6);
}

#[test]
fn the_player_invites_a_friend_who_remembers_and_will_not_come_again_at_once() {
    let remembers = "behavior recalls(start=quiet) {
          state quiet(action=idle) { on fond(event=interact, radius=80, shared_meals=1, to=warm); on hail(event=interact, radius=80, to=quiet); }
          state warm(action=idle, say=\"That was good.\") {} }
        place friend(object=person, at=[1110,715], role=npc, behavior=recalls);";
    let friend = "place friend(object=person, at=[1110,715], role=npc, behavior=chats);";
    let mut town = fair(&[
        HOSTING,
        ("cooldown_s=40, markets=[bakery]", "cooldown_s=40, max_fullness=100"),
        (friend, remembers),
    ]);
    town.run("act buy bakery bun")
        .refuses(&[("act share", "range")])
        .run(SIT)
        .refuses(&[("act share", "stranger")]);
    town.run("act talk friend")
        .refuses(&[("act share", "stock"), ("act buy bakery bun", "seated")]);
    town.run("act stand; act buy bakery bun")
        .run(SIT)
        .run("act share")
        .holds(&[("you.bun", 0), ("reserved.bun", 2)]);
    town.refuses(&[("act share", "busy")])
        .until("friend", "go_home")
        .holds(&[("you.bun", 0), ("reserved.bun", 0)]);
    assert_eq!(town.satiety("hosts"), 100.0);
    assert_between(town.satiety("you"), 84.0, 85.0);
    town.until("friend", "free")
        .edit("capacity=4, satiety=65", "capacity=4, satiety=50")
        .refuses(&[("act share", "cooldown")]);
    assert_eq!(town.run("act talk friend").frame().status.speech[0].1, "That was good.");
}

fn invited() -> Console {
    let mut town = fair(&[HOSTING]);
    town.run(SIT)
        .run("step 120")
        .holds(&[("hosts.bun", 0)])
        .run("act talk friend")
        .until("friend", "offer");
    town.holds(&[
        ("hosts.credits", 10),
        ("hosts.bun", 2),
        ("bakery.credits", 110),
        ("you.credits", 20),
    ]);
    town
}

#[test]
fn a_host_buys_two_portions_and_shares_them_only_with_consent() {
    let mut town = invited();
    assert!(town.ask("actions")["actions"].as_array().unwrap().contains(&"accept".into()));
    town.run("act accept").until("friend", "dine").until("friend", "free");
    town.holds(&[("hosts.bun", 0), ("you.credits", 20)]).refuses(&[("act accept", "range")]);
    assert_eq!(town.get("friend", "components/friendship/meals"), 1);
}

#[test]
fn an_offer_or_a_meal_that_falls_through_leaves_the_food_with_the_host() {
    let ends = ["act decline", "step 1800", "act stand", "act recover", "damage settle"];
    let meals = ["act accept; step 200; act stand", "act accept; act cancel"];
    for script in ends.into_iter().chain(meals) {
        let mut town = invited();
        town.run(script)
            .holds(&[("hosts.bun", 2), ("you.bun", 0), ("reserved.bun", 0)])
            .refuses(&[("act accept", "range")]);
        assert_eq!(town.get("friend", "components/friendship/meals"), 0, "after `{script}`");
    }
    let mut town = invited();
    assert_eq!(town.run("act decline; step 2340").step_of("friend"), "free");
    assert_eq!(town.run("step 60").step_of("friend"), "offer");
}

#[test]
fn staff_share_a_meal_only_with_time_to_get_back() {
    let sociable = (
        "actor=baker, credits=0, capacity=4, satiety=90",
        "actor=baker, social=picnic, credits=0, capacity=4, satiety=50",
    );
    let mut town = fair(&[ON_SHIFT, sociable, ("rest=[1250,800]", "rest=[1180,720]")]);
    town.run("act buy bakery bun; act buy bakery bun; act talk baker")
        .run(SIT)
        .refuses(&[("act share", "duty")]);
    town.until("baker", "rest").run("act share").until("baker", "dine").until("baker", "rest");
    assert_eq!(town.satiety("bakes"), 95.0);
}
