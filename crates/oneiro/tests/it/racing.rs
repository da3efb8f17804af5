//! Laps, ice and boost pads; recovery and starting over.

use serde_json::json;

use crate::support::*;

/// A circuit that the street of [`with_world`] runs along, with its gates at x = 1000, 2000 and 3000.
const CIRCUIT: &str = "road ring(width=80, points=[[800,500],[2000,500],[3200,500],[3200,1500],[2000,1500],[800,1500]]);
    checkpoint line(at=[1000,500], dir=[1,0], width=80);
    checkpoint first(at=[2000,500], dir=[1,0], width=80);
    checkpoint second(at=[3000,500], dir=[-1,0], width=80);";

fn pass(console: &mut Console, x: f64, y: f64, throttle: f64) -> u32 {
    console.run(&format!(
        "teleport player {} {y}; input throttle={throttle}; step 60",
        x - 20.0 * throttle
    ));
    console.frame().status.laps.unwrap().next
}

#[test]
fn only_the_next_gate_counts_and_only_in_its_own_direction() {
    let mut console = Console::new(CIRCUIT);
    let tries = [
        (1000.0, 500.0, 1.0),
        (2000.0, 560.0, 1.0),
        (2000.0, 500.0, -1.0),
        (2000.0, 500.0, 1.0),
        (3000.0, 500.0, 1.0),
        (3000.0, 500.0, -1.0),
    ];
    assert_eq!(
        tries.map(|(x, y, throttle)| pass(&mut console, x, y, throttle)),
        [1, 1, 1, 2, 2, 0]
    );
    assert_eq!(
        pass(
            console.run("teleport player 900 500; step 1; teleport player 1100 500; step 1"),
            2000.0,
            500.0,
            1.0
        ),
        0
    );
}

#[test]
fn laps_are_timed_and_the_best_is_kept_through_a_recovery() {
    let mut console = Console::new(CIRCUIT);
    for dawdle in [120, 0, 60] {
        console.run(&format!("input throttle=0; step {dawdle}"));
        [(2000.0, 1.0), (3000.0, -1.0), (1000.0, 1.0)]
            .into_iter()
            .for_each(|(x, throttle)| _ = pass(&mut console, x, 500.0, throttle));
    }
    pass(&mut console, 2000.0, 500.0, 1.0);
    let laps = console.run("act recover").frame().status.laps.unwrap();
    assert_eq!((laps.count, laps.next), (3, 1));
    assert_near([laps.best_s.unwrap(), laps.last_s.unwrap(), 0.0], [3.0, 4.0, 0.0], 1e-9);
}

fn effect(kind: &str, length: f64) -> Console {
    let end = 700.0 + length;
    Console::new(&format!(
        "effect e(kind={kind}, points=[[700,300],[{end},300],[{end},700],[700,700]]);"
    ))
}

#[test]
fn on_ice_a_car_coasts_further_and_slides_through_a_turn() {
    let coast = |mut console: Console| {
        console.run("input throttle=1; step 100; input throttle=0; step 300").velocity().x
    };
    assert!(coast(effect("ice", 2000.0)) > coast(Console::new("")) + 30.0);
    let course = |mut console: Console| {
        console.run("input throttle=1; step 100; input steer=1; step 20").velocity().z
    };
    assert!(course(effect("ice", 2000.0)) < course(Console::new("")) / 2.0);
}

#[test]
fn a_pad_kicks_once_until_it_has_rested() {
    let mut console = effect("boost", 2000.0);
    assert_between(console.run("teleport player 800 500; step 1").velocity().x, 225.0, 230.0);
    assert!(console.run("step 148").velocity().x < 100.0);
    assert!(console.run("step 3").velocity().x > 290.0);
}

#[test]
fn recovery_keeps_the_time_and_starting_over_does_not() {
    let mut console = Console::new("");
    let start = console.hash();
    console.run("input throttle=1 boost=1; step 90; act exit; act recover");
    assert_near(console.position(), [500.0, 0.0, 500.0], 0.0);
    assert_eq!(
        (console.frame().tick, console.get("player", "components/riding/vehicle")),
        (90, json!("player.car"))
    );
    assert!(console.frame().status.boost.unwrap() < 0.2);
    assert_eq!(console.run("restart").hash(), start);
}

#[test]
fn the_hour_follows_the_clock() {
    let mut console = Console::new("daylight(cycle_s=120, start_hour=23);");
    assert_eq!(
        [0, 600].map(|ticks| console.run(&format!("step {ticks}")).frame().hour),
        [Some(23.0), Some(1.0)]
    );
    assert_eq!(Console::new("").frame().hour, None);
}
