//! Each kind of vehicle against its handling figures, and what only some kinds do.

use oneiro::math::Vec3Swizzles;
use oneiro::scene::{Activity, Stance};
use oneiro::space::Terrain;

use crate::support::*;

/// At the controls of a vehicle at [300,1500], facing +x.
fn driving(kind: &str, land: &str) -> Console {
    let mut console = Console::new(&format!(
        "{land} object ride(label=\"R\") {{ {BODY} {CUBE} rideable(at=[1,9,0], control={kind}); }}
        place it(object=ride, at=[300,1500]);"
    ));
    console.run("act exit; teleport player 300 1530; act board it");
    console
}

#[track_caller]
fn assert_close(actual: f64, expected: f64, one_tick: f64) {
    let tolerance = (0.05 * expected).max(one_tick);
    assert_between(actual, expected - tolerance, expected + tolerance);
}

/// The seconds and the distance that it takes to stop.
fn stopping(console: &mut Console, input: &str) -> (f64, f64) {
    let start = console.run(input).position().x;
    let ticks = (1..1000).find(|_| console.run("step 1").velocity().x <= 0.0).unwrap();
    (f64::from(ticks) / 60.0, console.position().x - start)
}

#[test]
fn each_vehicle_matches_its_handling_figures() {
    let table = [
        ("car", [187.0, 261.0, 268.6], (0.55, 70.0), Some((6.2, 625.0))),
        ("bicycle", [57.0, 77.0, 78.7], (0.39, 15.0), Some((2.3, 74.0))),
        ("scooter", [47.0, 61.0, 61.7], (0.30, 9.0), Some((1.9, 47.0))),
        ("skateboard", [36.0, 47.0, 47.6], (0.31, 7.0), Some((1.6, 32.0))),
        ("boat", [53.0, 84.0, 89.6], (0.57, 24.0), None),
        ("plane", [131.0, 251.0, 311.9], (0.97, 146.0), None),
    ];
    for (kind, speeds, braking, coasting) in table {
        let mut console = driving(kind, if kind == "boat" { LAKE } else { "" });
        for (ticks, speed) in [60, 120, 360].into_iter().zip(speeds) {
            assert_close(
                console.run(&format!("input throttle=1; step {ticks}")).velocity().x,
                speed,
                0.0,
            );
        }
        console.run("save top");
        for (input, figures) in
            [("input throttle=-1", Some(braking)), ("input throttle=0", coasting)]
        {
            let Some((seconds, distance)) = figures else { continue };
            let measured = stopping(console.run("load top"), input);
            assert_close(measured.0, seconds, 1.0 / 60.0);
            assert_close(measured.1, distance, speeds[2] / 60.0);
        }
    }
}

#[test]
fn each_vehicle_turns_jumps_and_reverses_as_its_table_says() {
    let table = [
        ("car", 2.7, 0.0, 120.0),
        ("bicycle", 165.0 / 74.0, 85.0_f64, 35.0),
        ("scooter", 2.5, 75.0, 25.0),
        ("skateboard", 2.8, 75.0, 25.0),
        ("boat", 1.3, 45.0, 40.0),
        ("plane", 1.05, 0.0, 40.0),
    ];
    for (kind, yaw, jump, reverse) in table {
        let mut console = driving(kind, if kind == "boat" { LAKE } else { "" });
        let level = console.run("teleport player 2000 1500; save start").position().y;
        let turned = console
            .run("input throttle=1; step 150; input steer=1; step 1")
            .get("it", "components/motion/heading");
        assert_close(turned.as_f64().unwrap() * 60.0, yaw, 0.0);

        let path = console.run("load start; input jump=1").path(60);
        let gravity = if kind == "boat" { 180.0 } else { 300.0 };
        assert_close(
            path.iter().map(|at| at.y - level).fold(0.0, f64::max),
            jump * jump / 2.0 / gravity,
            0.8,
        );
        assert_eq!(path[59].y, level);
        assert_close(-console.run("input throttle=-1; step 300").velocity().x, reverse, 0.0);
    }
}

#[test]
fn a_boost_burns_for_a_second_and_then_takes_five_to_recharge() {
    let mut console = Console::new("");
    assert_between(console.run("input throttle=1 boost=1; step 60").velocity().x, 515.0, 520.001);
    assert_eq!(console.poses("player.car")[0].stance, Stance::Boosting);
    assert!(console.run("input boost=0; step 150; input boost=1; step 10").velocity().x < 400.0);
    assert_between(console.frame().status.boost.unwrap(), 0.5, 0.6);
    assert!(console.run("input boost=0; step 140; input boost=1; step 30").velocity().x > 480.0);
}

#[test]
fn braking_ends_a_boost_and_a_bicycle_has_none() {
    assert!(
        Console::new("")
            .run("input boost=1; step 5; input brake=1; step 1; input brake=0; step 30")
            .velocity()
            .x
            < 60.0
    );
    assert_eq!(driving("bicycle", "").run("input boost=1; step 30").velocity().x, 0.0);
}

#[test]
fn a_boat_drifts_with_the_current_stops_short_of_the_shore_and_can_back_off() {
    let mut console = driving("boat", &LAKE.replace("flow=[0,0]", "flow=[0,30]"));
    assert_near(console.run("step 300").velocity(), [0.0, 0.0, 30.0], 0.1);
    let aground = console.run("step 1200").position();
    assert_between(aground.z, 1970.0, 1986.0);
    assert_eq!(aground.y, -2.0);
    assert!(console.run("input throttle=1 steer=-1; step 120").position().distance(aground) > 30.0);
    assert_eq!(console.run("act exit").frame().status.activity, Activity::Walking);
}

#[test]
fn a_plane_takes_off_banks_stalls_and_lands() {
    let mut console = driving("plane", "");
    assert_eq!(console.run("input throttle=1 climb=1; step 44").position().y, 0.0);
    assert!(console.run("step 136").position().y > 80.0);
    assert_eq!(console.refusal("act exit"), "airborne");
    let up = console.run("input climb=0 steer=1; step 24").poses("it")[0].rotation
        * oneiro::math::DVec3::Y;
    assert!(up.z > 0.3 && console.poses("it")[0].stance == Stance::Flying);
    assert_between(console.run("input climb=1; step 900").position().y, 440.0, 450.5);
    assert_eq!(
        console.run("input throttle=-1 climb=0 steer=0; step 900; act exit").position().y,
        0.0
    );
}

#[test]
fn a_plane_keeps_its_speed_along_the_edge_of_the_world_and_round_its_corners() {
    let mut console = driving("plane", "");
    console.run("input throttle=1 climb=1; step 420; input climb=0");
    for _ in 0..60 {
        assert!(console.run("step 60").velocity().xz().length() > 295.0);
    }
}

#[test]
fn a_plane_never_sinks_into_a_hill_and_one_that_ditches_goes_back_on_recovery() {
    let hill = "hill h(at=[1800,1500], radius=[300,300], height=320);";
    let terrain = Terrain::new(&stage(hill).land);
    let path = driving("plane", hill).run("input throttle=1 climb=0.2").path(600);
    assert!(path.iter().all(|at| at.y >= terrain.ground(at.xz()) - 1e-9) && path[599].x > 1900.0);

    let mut console = driving("plane", &LAKE.replace("[200,", "[900,"));
    let ditched = console.run("input throttle=1; step 400").position();
    assert_eq!(console.run("step 60").position(), ditched);
    assert_eq!(console.run("act recover").position_of("it").x, 300.0);
}

#[test]
fn a_rider_is_drawn_on_the_seat_of_an_open_vehicle_and_not_in_a_car() {
    let rider = |kind| driving(kind, "").run("step 1").poses("player")[0];
    assert_near(rider("bicycle").position, [301.0, 9.0, 1500.0], 1e-9);
    assert_eq!(
        [rider("bicycle").stance, rider("skateboard").stance],
        [Stance::Cycling, Stance::Skating]
    );
    assert_eq!(rider("car").size, 0.0);
}

#[test]
fn a_parked_vehicle_is_solid_where_it_was_left_and_nowhere_else() {
    let fleet = format!(
        "object cab(label=\"C\") {{ {BODY} {CUBE} rideable(at=[0,5,0], control=car); }}
        furnish rank(objects=[cab], streets=[high], side=right, spacing=800, setback=10, seed=1, role=controllable);"
    );
    let mut console = Console::new(&fleet);
    let bay = console.position_of("rank_0_0_r");
    let walk = format!(
        "teleport player {} {}; input move_x=1; step 200; input move_x=0",
        bay.x - 40.0,
        bay.z
    );
    assert_between(console.run("act exit").run(&walk).position().x, bay.x - 13.01, bay.x - 12.99);
    let left = console
        .run("act board rank_0_0_r; input throttle=1; step 45; act exit; save moved")
        .position_of("rank_0_0_r");
    assert_between(
        console.run("load moved").run(&walk).position().x,
        left.x - 13.01,
        left.x - 12.99,
    );
}

#[test]
fn a_wide_boat_stays_on_the_water_under_a_low_bridge() {
    let mut console = Console::new(&format!(
        "{} bridge low(from=[600,1250], to=[600,1750], width=64, arch=12, style=stone, rails=false);
        object punt(label=\"P\") {{ body(interaction=solid, radius=30, height=8); {CUBE} rideable(at=[0,5,0], control=boat); }}
        place it(object=punt, at=[400,1500]);",
 LAKE.replace("1000", "1300").replace("2000", "1700")
    ));
    console.run("act exit; teleport player 400 1550; act board it; input throttle=1");
    assert!(console.path(400).iter().all(|at| at.y == -2.0) && console.position().x > 700.0);
}

#[test]
fn a_ferry_shoves_a_boat_aside() {
    let ferry = "route over(kind=water, mode=shuttle, speed=40) { point(at=[308,1200]); point(at=[308,1800]); }
        place ferry(object=block, route=over);";
    let mut console = driving("boat", &format!("{LAKE} {ferry}"));
    for _ in 0..600 {
        let (boat, ferry) = (console.run("step 1").position(), console.position_of("ferry"));
        assert!(boat.distance(ferry) > 19.0, "the ferry at {ferry} is in the boat at {boat}");
    }
}

#[test]
fn a_plane_stays_aloft_through_a_reload_that_raises_the_ground_beneath_it() {
    let mut console = driving("plane", "");
    let aloft = console.run("input throttle=1 climb=1; step 300").position();
    console.edit(
        "street high",
        &format!("hill h(at=[{},1500], radius=[200,200], height=9); street high", aloft.x),
    );
    assert_eq!(console.position(), aloft);
}
