//! On foot, and getting in and out.

use serde_json::json;

use crate::support::*;

fn on_foot(statements: &str, x: f64, y: f64) -> Console {
    let mut console = Console::new(statements);
    console.run(&format!("act exit; teleport player {x} {y}"));
    console
}

/// A slab 100 square at [1000,1000], between two heights.
fn slab(bottom: f64, top: f64) -> String {
    format!(
        "object slab(label=\"S\") {{ {BODY} {CUBE} contact c(at=[0,{bottom},0], size=[100,100], height={}); }}
        place p(object=slab, at=[1000,1000]);",
        top - bottom
    )
}

fn peak(console: &mut Console, ticks: usize) -> f64 {
    console.path(ticks).iter().map(|point| point.y).fold(0.0, f64::max)
}

#[test]
fn walking_and_running_are_no_faster_on_a_diagonal() {
    let mut console = on_foot("", 1000.0, 1000.0);
    assert_near(console.run("input move_x=1; step 30").velocity(), [55.0, 0.0, 0.0], 1e-9);
    assert_between(
        console.run("input move_y=-1 run=1; step 30").velocity().length(),
        94.999,
        95.001,
    );
    assert_near(console.run("input move_x=0 move_y=0; step 10").velocity(), [0.0; 3], 0.0);
}

#[test]
fn a_press_jumps_once_however_long_or_short_it_is() {
    let mut console = on_foot("", 1000.0, 1000.0);
    assert_between(peak(console.run("input jump=1"), 45), 18.3, 18.4);
    assert_eq!(peak(&mut console, 45), 0.0);
    assert!(peak(console.run("input jump=0; input jump=1; input jump=0"), 45) > 18.0);
}

#[test]
fn a_press_just_before_landing_is_remembered() {
    let again_after = |ticks| {
        peak(
            on_foot("", 1000.0, 1000.0).run(&format!(
                "input jump=1; step {ticks}; input jump=0; input jump=1; step {}",
                50 - ticks
            )),
            30,
        )
    };
    assert!(again_after(38) > 18.0);
    assert_eq!(again_after(20), 0.0);
}

#[test]
fn a_low_edge_is_stepped_onto_and_a_higher_one_must_be_jumped() {
    let walk = "input move_x=1; step 100";
    assert_eq!(on_foot(&slab(0.0, 4.0), 900.0, 1000.0).run(walk).position().y, 4.0);
    let mut console = on_foot(&slab(0.0, 12.0), 900.0, 1000.0);
    assert_near(console.run(walk).position(), [947.0, 0.0, 1000.0], 1e-3);
    assert_eq!(console.run("input jump=1; step 60").position().y, 12.0);
    assert_eq!(console.run("step 150").position().y, 0.0);
}

#[test]
fn a_roof_is_walked_under_and_stops_a_jump() {
    let mut console = on_foot(&slab(22.0, 24.0), 900.0, 1000.0);
    assert_eq!(peak(console.run("input move_x=1; step 80; input jump=1"), 30), 4.5);
}

#[test]
fn deep_water_is_swum_and_its_current_carries() {
    let mut console = on_foot(&format!("{RIVER} {BRIDGE}"), 2000.0, 1800.0);
    assert_near(console.run("input move_x=1; step 40").velocity(), [32.0, 0.0, 20.0], 1e-9);
    let under_the_bridge = console.run("input move_x=0 move_y=1; step 220").position();
    assert_eq!(under_the_bridge.y, -11.375);
    assert_between(under_the_bridge.z, 1960.0, 2040.0);
    assert_eq!(console.run("step 200; input move_x=1 move_y=0; step 300").position().y, 0.0);
}

#[test]
fn leaving_puts_the_player_beside_the_car_and_stops_it() {
    let mut console = Console::new("");
    let car = console.run("input throttle=1; step 60; act exit").position_of("player.car");
    assert_near(console.position() - car, [0.0, 0.0, 19.0], 1e-9);
    assert_eq!(console.run("step 60").position_of("player.car"), car);
    assert_eq!(console.refusal("act exit"), "on-foot");
}

#[test]
fn leaving_takes_the_first_spot_that_is_free_and_dry() {
    let blocked = Console::new("place p(object=block, at=[1000,1025]);")
        .run("teleport player 1000 1000; act exit")
        .position();
    assert_near(blocked, [986.565, 0.0, 1013.435], 1e-3);
    assert_eq!(
        Console::new(RIVER).run("teleport player 1935 1500; act exit").position().y.round(),
        0.0
    );
}

#[test]
fn a_parked_car_is_solid() {
    assert_near(
        on_foot("", 400.0, 500.0).run("input move_x=1; step 200").position(),
        [486.0, 0.0, 500.0],
        1e-3,
    );
}

#[test]
fn any_drivable_car_in_reach_can_be_boarded_and_driven() {
    let taxi = format!(
        "object taxi(label=\"T\") {{ {BODY} {CUBE} rideable(at=[0,5,0], control=car); }}
        place cab(object=taxi, at=[500,590]);"
    );
    let mut console = on_foot(&taxi, 1000.0, 1000.0);
    assert_eq!(console.refusal("act board"), "range");
    console.run("teleport player 500 550");
    assert_eq!(
        console.ask("actions")["actions"],
        json!(["board cab", "board player.car", "recover"])
    );
    console.run("act board; input throttle=1; step 60");
    assert_eq!(console.position(), console.position_of("cab"));
    assert!(console.position().x > 600.0 && console.position_of("player.car").x == 500.0);
    assert_eq!(console.refusal("act board"), "riding");
}

#[test]
fn a_placement_may_be_called_player() {
    assert_eq!(
        Console::new("place player(object=block, at=[900,900]);").position_of("place.player").x,
        900.0
    );
}

#[test]
fn leaving_never_passes_through_a_wall() {
    let fence = format!(
        "object fence(label=\"F\") {{ {BODY} {CUBE} contact c(at=[0,0,0], size=[128,0.5], height=30); }}
        place p(object=fence, at=[1000,1012]);"
    );
    assert!(Console::new(&fence).run("teleport player 1000 1000; act exit").position().z < 1012.0);
}

#[test]
fn a_runner_keeps_their_feet_and_their_pace_over_the_steepest_hill() {
    let mut console =
        on_foot("hill h(at=[2000,2000], radius=[120,120], height=300);", 1870.0, 2000.0);
    let path = console.run("input move_x=1 run=1").path(500);
    assert!(path[499].x > 2120.0 && path.iter().all(|point| point.y <= 300.0));
    assert!(path.windows(2).all(|step| step[0].distance(step[1]) < 2.5));
}

#[test]
fn a_teleport_over_water_lands_on_a_jetty_or_a_moored_boat() {
    let moored = format!(
        "{RIVER} object punt(label=\"Punt\") {{
          body(interaction=solid, radius=10, height=6); measure(kind=boat, axis=x, meters=3); {CUBE}
        }}
        place moored(object=punt, at=[2000,1800]);"
    );
    let mut console = on_foot(&moored, 2000.0, 1800.0);
    let boat = console.position_of("moored").y;
    assert_eq!((boat, console.position().y), (-2.0, 7.0));
}
