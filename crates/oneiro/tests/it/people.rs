//! NPC programs, talk, seats and rooms.

use oneiro::math::DVec3;
use oneiro::scene::{Activity, Stance};
use serde_json::json;

use crate::support::*;

/// An NPC `clerk` with a program, and the player on foot far away.
fn npc(states: &str, placed: &str, others: &str) -> Console {
    let mut console = Console::new(&format!(
        "object figure(label=\"F\") {{ body(interaction=decor, radius=4, height=18); {CUBE} }}
        behavior plan(start=a) {{ {states} }}
        place clerk(object=figure, {placed}, role=npc, behavior=plan); {others}"
    ));
    console.run("act exit; teleport player 3000 3000");
    console
}

const GREETER: &str = "state a(action=idle) {
        on again(event=interact, radius=50, familiar=true, to=welcome); on first(event=interact, radius=50, to=hello); }
    state hello(action=perform, face=player, say=\"Hello.\") { on done(event=after, seconds=10, to=a); }
    state welcome(action=idle, say=\"You again!\") { on gone(event=far_player, radius=200, to=a); }";

fn speech(console: &Console) -> Vec<String> {
    console.frame().status.speech.into_iter().map(|(_, text)| text).collect()
}

#[test]
fn an_npc_speaks_for_a_while_turns_to_the_player_and_remembers_them_through_a_save() {
    let mut console = npc(GREETER, "at=[1000,1000]", "");
    assert_eq!(console.refusal("act talk"), "range");
    console.run("teleport player 1000 1040");
    assert_eq!(console.ask("actions")["actions"], json!(["talk clerk", "recover"]));
    assert_eq!(speech(console.run("act talk; step 12")), ["Hello."]);
    let facing = |console: &Console| console.poses("clerk")[0].rotation * DVec3::X;
    assert_between(facing(&console).z, 0.47, 0.49);
    assert_near(facing(console.run("step 60")), DVec3::Z, 1e-9);
    assert_eq!(console.poses("clerk")[0].stance, Stance::Performing);

    assert!(speech(console.run("step 408")).is_empty());
    assert_eq!(console.run("step 119").get("clerk", "state"), "hello");
    assert_eq!(console.run("step 1; save known; restart; load known").get("clerk", "state"), "a");
    assert_eq!(speech(console.run("act talk clerk")), ["You again!"]);
    assert!(speech(console.run("teleport player 1000 1100")).is_empty());
    assert_eq!(console.run("teleport player 1000 1200; step 1").get("clerk", "state"), "a");
}

#[test]
fn there_is_no_talking_from_a_car_in_mid_air_or_through_a_wall() {
    let wall = "place wall(object=block, at=[1000,1025]);";
    let mut console = npc(GREETER, "at=[1000,1000]", wall);
    assert_eq!(console.run("teleport player 1000 1045").refusal("act talk"), "range");
    assert_eq!(
        console.run("teleport player 1000 960; input jump=1; step 9").refusal("act talk"),
        "range"
    );
    assert_eq!(console.run("act recover; teleport player 1000 960").refusal("act talk"), "range");
    console.run("act exit; act talk");
}

#[test]
fn a_patrol_halts_for_the_player_and_goes_on_from_where_it_stood() {
    let states = "state a(action=patrol) { on met(event=near_player, radius=40, to=b); }
        state b(action=idle) { on left(event=far_player, radius=60, to=a); }";
    let route = "route beat(kind=walk, mode=shuttle, speed=20) { point(at=[1000,550]); point(at=[2000,550]); }";
    let mut console = npc(states, "route=beat", route);
    let halted = console.run("teleport player 1140 550; step 900").position_of("clerk").x;
    assert_between(halted, 1100.0, 1100.4);
    assert_eq!(console.poses("clerk")[0].stance, Stance::Still);
    assert_between(
        console.run("teleport player 3000 3000; step 61").position_of("clerk").x - halted,
        19.99,
        20.01,
    );
    assert_between(console.poses("clerk")[0].travelled, 119.99, 120.4);
}

#[test]
fn an_npc_whose_state_is_edited_away_starts_its_program_afresh() {
    let mut console = npc(GREETER, "at=[1000,1000]", "");
    console.run("teleport player 1000 1040; act talk");
    console.disk.sources =
        npc(&GREETER.replace("hello", "greet"), "at=[1000,1000]", "").disk.sources;
    assert_eq!(console.run("reload; step 1").get("clerk", "state"), "a");
}

fn at_a_bench() -> Console {
    let mut console = Console::new(
        "object bench(label=\"Bench\") {
            body(interaction=solid, radius=12, height=5);
            impact(mode=break(speed=90, scatter=50, lift=50, spin=3, lifetime=4));
            seat west(at=[-5,5,0], approach=[-5,18], heading_deg=90); seat east(at=[5,5,0], approach=[5,18], heading_deg=90);
            part slab(shape=box, material=m, at=[0,2.5,0], size=[22,5,8]); }
        place rest(object=bench, at=[1000,1000]);",
    );
    console.run("act exit; teleport player 1004 1025");
    console
}

#[test]
fn the_nearest_seat_is_taken_and_left_by_its_approach() {
    let mut console = at_a_bench();
    assert_near(console.run("act sit; step 30").position(), [1005.0, 5.0, 1000.0], 1e-9);
    assert_eq!(
        (console.frame().status.activity, console.poses("player")[0].stance),
        (Activity::Sitting, Stance::Sitting)
    );
    assert_eq!([console.refusal("act sit"), console.refusal("act board")], ["seated"; 2]);
    assert_near(console.run("act stand").position(), [1005.0, 0.0, 1018.0], 1e-9);
    assert_eq!(console.refusal("act stand"), "standing");
    assert!(console.run("act sit rest; input move_y=1; step 30").position().z > 1030.0);
    assert_eq!(console.refusal("act sit"), "range");
}

#[test]
fn a_broken_bench_lets_go_of_its_sitter_and_takes_no_more() {
    let mut console = at_a_bench();
    assert_eq!(
        console.run("act sit; damage rest; step 1").frame().status.activity,
        Activity::Walking
    );
    assert_eq!(console.refusal("act sit"), "range");
}

#[test]
fn a_room_is_entered_by_its_door_and_the_frame_says_so() {
    let mut console = Console::new(&format!(
        "{HUT}
        place home(object=hut, at=[1000,1000]);"
    ));
    assert_eq!(console.run("act exit; teleport player 1000 950").frame().status.room, None);
    assert_near(console.run("input move_y=1; step 200").position(), [1000.0, 2.0, 1025.0], 1e-3);
    assert_eq!(console.frame().status.room, console.session.world().entity("home").ok());
}

#[test]
fn an_edit_to_its_program_makes_an_npc_forget_no_one() {
    let mut console = npc(GREETER, "at=[1000,1000]", "");
    console.run("teleport player 1000 1040; act talk; step 60").edit("hello", "hi");
    assert_eq!(speech(console.run("act talk")), ["You again!"]);
}

#[test]
fn an_npc_that_is_added_starts_its_clock_then() {
    let states =
        "state a(action=idle) { on bored(event=after, seconds=5, to=b); } state b(action=idle) {}";
    let mut console = npc(states, "at=[1000,1000]", "");
    console.run("step 600").edit("place clerk", "place newcomer");
    assert_eq!(console.run("step 299").get("newcomer", "state"), "a");
    assert_eq!(console.run("step 1").get("newcomer", "state"), "b");
}
