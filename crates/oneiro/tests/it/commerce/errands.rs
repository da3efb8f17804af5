//! Deliveries, repairs and shifts.

use oneiro::math::{DVec3, dvec3};

use super::*;

#[test]
fn cargo_is_sealed_survives_a_drive_and_is_paid_for_once() {
    let mut town = fair(&[]);
    town.refuses(&[("act collect haul", "range")])
        .run("act buy bakery bun")
        .run(AT_THE_DEPOT)
        .run("act collect haul");
    town.holds(&[
        ("depot.flour", 10),
        ("bakery.credits", 95),
        ("reserved.credits", 10),
        ("you.flour", 0),
    ]);
    town.refuses(&[("act deliver", "range"), ("act sell depot flour", "busy")]);
    town.run("act eat bun; act recover; step 60; save laden; restart; load laden; act exit; teleport player 1100 690");
    town.run("step 60; act deliver").holds(&[
        ("you.credits", 19),
        ("depot.credits", 36),
        ("bakery.flour", 8),
        ("reserved.credits", 0),
    ]);
    town.refuses(&[("act deliver", "range")])
        .run(AT_THE_DEPOT)
        .refuses(&[("act collect haul", "capacity")]);
}

#[test]
fn cargo_takes_room_in_the_bag_and_can_be_sent_back_from_anywhere() {
    let mut town = fair(&[]);
    town.run(AT_THE_DEPOT).run("act collect haul; teleport player 3000 3000; act cancel");
    town.holds(&[("depot.flour", 12), ("bakery.credits", 100)]);
    town.run(AT_THE_DEPOT)
        .run(&["act buy depot flour"; 3].join(";"))
        .refuses(&[("act collect haul", "full")]);
    fair(&[("credits=100,", "credits=9,")])
        .run(AT_THE_DEPOT)
        .refuses(&[("act collect haul", "treasury")]);
}

/// Follows an NPC until it is free, which it must be at home, never having jumped.
#[track_caller]
fn walks_home(town: &mut Console, id: &str, home: DVec3) {
    let mut at = town.position_of(id);
    for _ in 0..1200 {
        let next = town.run("step 15").position_of(id);
        assert!(next.distance(std::mem::replace(&mut at, next)) <= 3.51, "`{id}` jumps to {at}");
        if town.step_of(id) == "free" {
            return assert_eq!(at, home);
        }
    }
    panic!("`{id}` never gets home: {}", town.ask(&format!("why {id}")));
}

#[test]
fn a_courier_holds_a_place_on_the_way_out_and_is_paid_on_the_way_back() {
    let mut town = fair(&[CARRYING, ("start_hour=12", "start_hour=6")]);
    town.run("step 15").holds(&[("depot.flour", 12), ("reserved.credits", 0)]).run(AT_THE_DEPOT);
    town.refuses(&[("act collect haul", "busy"), ("act talk porter", "range")]);
    walks_home(&mut town, "porter", dvec3(1060.0, 0.0, 620.0));
    town.holds(&[("carries.credits", 4), ("bakery.flour", 8), ("depot.credits", 36)]);
    assert_eq!(town.run("step 600").step_of("porter"), "free");
}

#[test]
fn a_courier_waits_at_a_closed_counter_and_goes_home_from_a_bare_one() {
    let mut town = fair(&[CARRYING]);
    town.until("porter", "hand_over").run("step 600").holds(&[("reserved.flour", 2)]);
    assert_eq!(town.ask("why porter")["waiting"], "Bakery is closed until 06:00");
    town.until("porter", "free").holds(&[("carries.credits", 4)]);

    let mut town = fair(&[CARRYING, ("good=flour, quantity=12", "good=flour, quantity=2")]);
    town.run("step 15").run(AT_THE_DEPOT).run("act buy depot flour").until("porter", "free");
    town.holds(&[("carries.credits", 0), ("bakery.credits", 100)]);
}

#[test]
fn a_caretaker_leaves_damage_to_the_player_for_a_while_and_then_mends_the_nearest() {
    let mut town = fair(&[CARING]);
    town.run("damage settle; damage stool; step 194")
        .holds(&[("depot.kit", 3)])
        .run("step 1")
        .holds(&[("depot.kit", 2)]);
    town.until("caretaker", "go_home");
    assert_eq!([town.get("stool", "broken"), town.get("settle", "broken")], [false, true]);
    town.until("caretaker", "mend")
        .until("caretaker", "go_home")
        .holds(&[("cares.credits", 8), ("depot.kit", 1)]);
    walks_home(&mut town, "caretaker", dvec3(1830.0, 0.0, 620.0));
    town.run("teleport player 1135 706; act sit settle");
}

#[test]
fn the_player_mends_only_standing_still_beside_it_and_then_only_when_it_is_clear() {
    let mut town = fair(&[CARING]);
    town.run(AT_THE_DEPOT)
        .refuses(&[("act repair fix", "damage")])
        .run("damage stool; act repair fix; step 600");
    assert_eq!(
        (town.step_of("caretaker"), town.get("stool", "broken")),
        ("free".into(), true.into())
    );
    town.run("teleport player 1850 716; step 60; teleport player 1800 690; step 600; teleport player 1850 716; step 59");
    assert_eq!(town.run("teleport player 1850 700; step 600").get("stool", "broken"), true);
    assert_eq!(town.run("teleport player 1850 716; step 1").get("stool", "broken"), false);
    town.holds(&[("you.credits", 24), ("depot.kit", 2), ("reserved.kit", 0)]);
}

#[test]
fn a_replanted_tree_grows_with_its_contact_and_waits_for_whoever_is_in_the_way() {
    let mut town = fair(&[CARING]);
    let size = |town: &mut Console| town.poses("elm").first().map_or(1.0, |pose| pose.size);
    town.run("damage elm")
        .until("caretaker", "go_home")
        .holds(&[("cares.credits", 4), ("depot.kit", 2)]);
    assert_eq!(size(&mut town), 0.2);
    assert_between(size(town.run("step 600")), 0.399, 0.401);
    town.run("teleport player 1780 700; input move_y=1; step 60; input move_y=0");
    assert_between(730.0 - town.position().z, 6.0, 6.6);
    assert_between(size(town.run("step 1200")), 0.4, 0.45);
    assert_eq!(size(town.run("teleport player 1780 600; step 1800")), 1.0);
}

#[test]
fn a_sapling_falls_at_its_own_size_and_takes_another_to_replace() {
    let mut town = fair(&[CARING]);
    town.run("damage elm").until("caretaker", "free").run("damage elm");
    assert_between(town.run("step 1").poses("elm")[0].size, 0.2, 0.5);
    town.until("caretaker", "go_home").holds(&[("depot.kit", 1)]);
    assert_eq!(town.poses("elm")[0].size, 0.2);
}

#[test]
fn repairs_reach_the_verges_of_named_streets_and_each_zone_on_its_own() {
    let kiosk = "object kiosk(label=\"Kiosk\") {
          measure(kind=custom, axis=x, meters=2); body(interaction=solid, radius=4, height=20);
          part post(shape=box, material=m, at=[0,10,0], size=[4,20,4]);
          zone west(at=[-7,0,0], radius=4, height=9, mode=break(speed=60, scatter=0, lift=0, spin=0, lifetime=2)) {
            part p(shape=box, material=m, at=[-7,4,0], size=[6,8,6]); }
          zone east(at=[7,0,0], radius=4, height=9, mode=break(speed=60, scatter=0, lift=0, spin=0, lifetime=2)) {
            part p(shape=box, material=m, at=[7,4,0], size=[6,8,6]); } }
        place stall(object=kiosk, at=[2100,585]); place settle";
    let mut town = fair(&[
        CARING,
        ("place settle", kiosk),
        ("kind=bench, input", "streets=[high], kind=custom, input"),
    ]);
    town.run("damage stall; damage stall").until("caretaker", "go_home");
    assert_eq!(town.poses("stall")[0].lost_zones, 0b10);
    assert_eq!(
        town.until("caretaker", "mend").until("caretaker", "free").get("stall", "broken"),
        false
    );
}

#[test]
fn staff_finish_their_work_rest_and_are_back_for_opening() {
    let mut town = fair(&[BAKING, ON_SHIFT, ("start_hour=12", "start_hour=17.75")]);
    assert_eq!(town.run("step 150").step_of("baker"), "work");
    town.until("baker", "rest").holds(&[("bakes.credits", 8), ("bakery.tart", 2)]);
    assert_near(town.position_of("baker"), [1250.0, 0.0, 800.0], 1.0);
    town.run("teleport player 1250 830; act talk baker; teleport player 1100 690")
        .until("baker", "go_home");
    assert_eq!(town.frame().tick, 7350 - 1200);
    walks_home(&mut town, "baker", dvec3(1100.0, 0.0, 650.0));
    assert!(town.frame().tick < 7350);
}

#[test]
fn a_counter_is_unstaffed_until_its_keeper_is_back() {
    let mut town = fair(&[ON_SHIFT, ("start_hour=12", "start_hour=3"), ("lead_s=20", "lead_s=0")]);
    town.run("step 1815")
        .refuses(&[("act buy bakery bun", "unstaffed"), ("act work bake", "unstaffed")]);
    town.until("baker", "free").run("act buy bakery bun");
}

#[test]
fn someone_with_a_solid_body_is_not_in_their_own_way() {
    let figure = format!(
        "object figure(label=\"F\") {{ body(interaction=solid, radius=4, height=18); {CUBE} }} place caretaker(object=figure"
    );
    let mut town = fair(&[CARING, ("place caretaker(object=person", &figure)]);
    town.run("damage stool")
        .until("caretaker", "mend")
        .until("caretaker", "free")
        .holds(&[("cares.credits", 4)]);
}

#[test]
fn no_one_is_kept_from_work_or_rest_by_someone_standing_on_the_spot() {
    let nights =
        "shift nights(market=depot, rest=[1103,652], on=yard, grounds=[square]); shift days";
    let mut town = fair(&[
        ON_SHIFT,
        ("shift days", nights),
        ("mills(actor=miller,", "mills(shift=nights, actor=miller,"),
        ("radius=70)", "radius=70, hours=[16,18])"),
        ("start_hour=12", "start_hour=19"),
    ]);
    town.until("miller", "rest").until("baker", "free").run("step 1200; act buy bakery bun");
    assert_eq!(town.step_of("miller"), "rest");
}

#[test]
fn a_customer_goes_round_a_wall_to_where_the_keeper_is_in_sight() {
    let booth = format!(
        "object booth(label=\"B\") {{ {BODY} {CUBE}
          contact east(at=[6,0,0], size=[2,26], height=30); contact north(at=[-7,0,-12], size=[26,2], height=30);
          contact south(at=[-7,0,12], size=[26,2], height=30); contact desk(at=[-19,0,0], size=[2,26], height=8); }}
        place stall(object=booth, at=[1100,650]); place settle"
    );
    let mut town = fair(&[DINING, ("place settle", &booth)]);
    assert!(town.until("diner", "go_to_seat").position_of("diner").x < 1081.0);
    town.run("teleport player 1250 650; act goto bakery; step 400; act buy bakery bun");
}

#[test]
fn an_errand_goes_over_a_bridge_and_into_a_room() {
    let brook = format!(
        "watercourse brook(level=0, depth=10, bank=20, color=#2080a0, flow=[0,0]) {{ point(at=[1550,300,80]); point(at=[1550,800,80]); }}
        bridge span(from=[1420,500], to=[1680,500], width=140, arch=15, style=stone, rails=true);
        {HUT} place shed(object=hut, at=[1800,650]); place settle"
    );
    let mut town = fair(&[
        CARRYING,
        ("place settle", &brook),
        ("at=[1830,620]", "at=[1850,600]"),
        ("start_hour=12", "start_hour=6"),
    ]);
    let mut highest: f64 = 0.0;
    while town.run("step 15").step_of("porter") == "go_to_supplier" {
        highest = highest.max(town.position_of("porter").y);
    }
    assert_between(highest, 14.9, 15.0);
    assert_eq!(town.position_of("porter").y, 2.0);
    town.until("porter", "free").holds(&[("carries.credits", 4)]);
}
