//! Forks, saves, reloads and recordings.

use std::io::{Read, Seek};

use oneiro::{Command, Order, Principal, Replay, ReplayError, Session, replay};
use serde_json::{Value, json};

use crate::support::*;

const DRIVE: &str = "input throttle=1 steer=0.3";
const SHED: &str = "place shed(object=block, at=[900,900]);";

#[test]
fn a_fork_goes_its_own_way_and_the_same_way_as_the_original_would() {
    let mut console = Console::new("");
    let mut fork = console.run(DRIVE).run("step 50").session.world().clone();
    let before = console.hash();
    (0..100).for_each(|_| fork.step());
    assert_eq!(console.hash(), before);
    assert_eq!(console.run("step 100").hash(), json!(fork.store().digest().total()));
}

#[test]
fn the_hash_covers_the_seed_the_tick_and_held_controls() {
    let seeded = |seed| {
        Session::open(bundle(&with_world(""), &[]), seed).unwrap().world().store().digest().total()
    };
    assert_ne!(seeded(0), seeded(1));
    let mut console = Console::new("");
    let hashes = [console.hash(), console.run("step 1").hash(), console.run("input run=1").hash()];
    assert!(hashes[0] != hashes[1] && hashes[1] != hashes[2]);
}

#[test]
fn a_save_carries_its_own_world() {
    let mut first = Console::new(SHED);
    first.run(DRIVE).run("step 77; save my game");
    let mut second = Console::new("");
    second.disk.files = first.disk.files.clone();
    assert_eq!(second.run("load \"my game\"; step 100").hash(), first.run("step 100").hash());
    assert_eq!(second.position_of("shed").x, 900.0);
}

#[test]
fn a_damaged_save_is_refused_by_its_cause_and_changes_nothing() {
    let mut console = Console::new(SHED);
    let good = console.run("save good; step 5").disk.files["good"].clone();
    let edited = |pointer: &str, value: Value| {
        let mut save: Value = serde_json::from_str(&good).unwrap();
        *save.pointer_mut(pointer).unwrap() = value;
        save.to_string()
    };
    let cases = [
        (good[..good.len() / 2].to_owned(), "not a whole `oneiro-save`"),
        (edited("/version", json!(9)), "version 9"),
        (edited("/sources/entry/text", json!("dream 2; oops")), "main.dream:1:"),
        (edited("/state/tick", json!(u64::MAX)), "past the last"),
        (
            edited("/state/entities/player/motion/velocity/0", json!(1e300)),
            "`motion` of `player`: `velocity` must be",
        ),
        (edited("/state/entities/player/riding/vehicle", json!("shed")), "not a vehicle"),
        (edited("/state/entities/shed/model/object", json!("gone")), "not a model"),
        (edited("/state/entities/player", json!({ "wings": {} })), "no such component"),
        (edited("/state/entities/player", json!({})), "has no `transform`"),
    ];
    for (save, phrase) in cases {
        console.disk.files.insert("bad".into(), save);
        console.refusal("load bad");
        let message = console.ask("load bad")["message"].take();
        assert!(message.as_str().unwrap().contains(phrase), "{message}");
    }
}

fn reload(console: &mut Console, statements: &str) -> Value {
    console.disk.sources = bundle(&with_world(statements), &[]);
    console.ask("reload")
}

#[test]
fn reloading_an_untouched_world_is_the_same_as_starting_the_new_one() {
    let edited = "place barn(object=block, at=[700,900]); place shed(object=block, at=[950,900], heading_deg=40);
        hill h(at=[500,500], radius=[300,300], height=20);";
    let mut console = Console::new(&format!("{SHED} place well(object=block, at=[99,99]);"));
    assert_eq!(reload(&mut console, edited)["lost"], json!(["well"]));
    assert_eq!(console.hash(), Console::new(edited).hash());
}

#[test]
fn a_reload_keeps_the_player_going_and_on_top_of_new_ground() {
    let mut console = Console::new("");
    let (position, velocity) =
        (console.run("input throttle=1; step 300").position(), console.velocity());
    reload(&mut console, SHED);
    assert_eq!((console.position(), console.velocity()), (position, velocity));
    reload(&mut console, &format!("hill h(at=[{},500], radius=[300,300], height=40);", position.x));
    assert_eq!(console.position(), position.with_y(40.0));
}

#[test]
fn a_reload_that_removes_the_players_vehicle_leaves_them_on_foot() {
    let taxi =
        format!("object taxi(label=\"T\") {{ {BODY} {CUBE} rideable(at=[0,5,0], control=car); }}");
    let mut console = Console::new(&format!("{taxi} place cab(object=taxi, at=[500,590]);"));
    console.run("act exit; teleport player 500 570; act board cab; input throttle=1; step 60");
    reload(&mut console, &format!("{taxi} place cab(object=taxi, at=[500,590], role=prop);"));
    assert_eq!(console.refusal("act exit"), "on-foot");
    assert!(console.position().x > 600.0 && console.position_of("cab").x == 500.0);
}

#[test]
fn a_reload_that_does_not_compile_leaves_the_world_running() {
    let mut console = Console::new(SHED);
    console.disk.sources = bundle("oops", &[]);
    assert_eq!(console.refusal("reload"), "compile");
}

#[test]
fn a_player_in_a_browser_may_not_teleport() {
    let teleport = Command::Teleport { id: "player".into(), to: [9.0, 9.0].into() };
    let refusal =
        Console::new("").session.submit(Principal::Player, Order::Command(teleport)).unwrap_err();
    assert_eq!(refusal.code, "forbidden");
}

/// A recording with a refusal, a load and a reload in it, and the hash that it ends on.
fn recording() -> (String, Value) {
    let (mut file, mut console) = (tempfile::tempfile().unwrap(), Console::new(""));
    console.session = console.session.recorded_to(file.try_clone().unwrap());
    console
        .run(DRIVE)
        .run("step 130; save s; step 3600; load s; step 70; act exit")
        .refusal("act exit");
    reload(&mut console, SHED);
    let hash = console.run("input move_x=1; step 45").hash();
    console.session.finish().unwrap();
    let mut text = String::new();
    file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
    (text, hash)
}

fn final_hash(replay: &Replay) -> Value {
    json!(replay.world.store().digest().total())
}

#[test]
fn a_recording_replays_exactly() {
    let (text, hash) = recording();
    let replay = replay(text.as_bytes()).unwrap();
    assert_eq!((final_hash(&replay), replay.checks, replay.is_finished), (hash, 65, true));
}

#[test]
fn a_replay_names_the_first_tick_and_components_that_differ() {
    let tampered = recording().0.replacen("[\"steer\",0.3]", "[\"steer\",0.30001]", 1);
    let error = replay(tampered.as_bytes()).err().unwrap();
    assert_eq!(
        error.to_string(),
        "the replay differs at tick 60, in `controls` and `motion` and `transform`"
    );
}

#[test]
fn a_recording_that_was_cut_off_verifies_as_far_as_it_goes() {
    let text = recording().0;
    let replay = replay(&text.as_bytes()[..text.find("{\"tick\":600").unwrap() + 20]).unwrap();
    assert_eq!((replay.world.tick(), replay.is_finished), (540, false));
}

#[test]
fn a_recording_cannot_ask_for_endless_ticks() {
    let text = recording().0.replacen("{\"tick\":60,", "{\"tick\":9000000000000,", 1);
    assert!(matches!(replay(text.as_bytes()), Err(ReplayError::Damaged { line: 3, .. })));
}

#[test]
fn another_versions_recording_plays_from_its_keyframes() {
    let (text, hash) = recording();
    let replay =
        replay(text.replacen("\"simulation\":2", "\"simulation\":0", 1).as_bytes()).unwrap();
    assert_eq!((final_hash(&replay), replay.other_simulation, replay.checks), (hash, Some(0), 0));
}

#[test]
fn new_ground_under_the_spawn_calls_nobody_back_and_a_new_spawn_only_the_car() {
    let mut console = Console::new("");
    let driven = console.run("input throttle=1; step 300").position();
    reload(&mut console, "hill h(at=[500,500], radius=[200,200], height=20);");
    assert_eq!(console.position(), driven);

    let walked = console.run("act exit").position();
    console.disk.sources = bundle(&with_world("").replace("[500,500]", "[600,500]"), &[]);
    assert_eq!(console.run("reload").position(), walked);
    assert_eq!(console.position_of("player.car").x, 600.0);
}

#[test]
fn reloading_the_same_text_changes_nothing() {
    let mut console = Console::of(oneiro::town());
    for script in ["step 1", "input throttle=1; step 90", "act recover; step 1", "act exit; step 9"]
    {
        let before = console.run(script).hash();
        assert_eq!(console.run("reload").hash(), before, "after `{script}`");
    }
}
