use oneiro::math::Vec3Swizzles;
use oneiro::space::Terrain;

use crate::support::*;

#[test]
fn the_car_reaches_its_cruising_speed_and_brakes_to_a_stop() {
    let mut console = Console::new("");
    assert_between(console.run("input throttle=1; step 60").velocity().x, 184.0, 190.0);
    assert_between(console.run("step 480").velocity().x, 267.0, 270.0);
    assert_near(console.run("input throttle=0 brake=1; step 60").velocity(), [0.0; 3], 0.0);
}

#[test]
fn coasting_ends_in_a_full_stop() {
    assert_near(
        Console::new("").run("input throttle=1; step 30; input throttle=0; step 400").velocity(),
        [0.0; 3],
        0.0,
    );
}

#[test]
fn negative_throttle_brakes_and_then_reverses_up_to_a_limit() {
    let mut console = Console::new("");
    console.run("teleport player 2000 500; input throttle=1; step 60; input throttle=-1; step 15");
    assert_between(console.velocity().x, 50.0, 80.0);
    assert_between(console.run("step 120").velocity().x, -120.0, -118.0);
}

#[test]
fn steering_turns_the_car_only_while_it_moves_and_the_other_way_in_reverse() {
    let heading = |script| {
        Console::new("").run(script).ask("get player")["components"]["motion"]["heading"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(heading("input steer=1; step 30"), 0.0);
    assert!(heading("input steer=1 throttle=1; step 30") > 1.0);
    assert!(heading("input steer=1 throttle=-1; step 30") < -0.5);
}

#[test]
fn a_solid_stops_the_car_and_decor_does_not() {
    let ahead = "place p(object=block, at=[1500,900]);";
    let drive = "teleport player 500 900; input throttle=1; step 400";
    assert_near(Console::new(ahead).run(drive).position(), [1479.0, 0.0, 900.0], 1e-3);
    let decor = bundle(&with_world(ahead).replace("interaction=solid", "interaction=decor"), &[]);
    assert!(Console::of(decor).run(drive).position().x > 1600.0);
}

fn wall(heading: f64) -> String {
    format!(
        "object wall(label=\"W\") {{ {BODY} {CUBE} contact c(at=[0,0,0], size=[0.1,128], height=30); }}
        place p(object=wall, at=[2500,900], heading_deg={heading}, scale=2);"
    )
}

#[test]
fn contacts_stand_in_for_the_body_and_the_thinnest_is_not_passed_through() {
    let end = Console::new(&wall(0.0))
        .run("teleport player 500 1000; input throttle=1; step 900")
        .position();
    assert_near(end, [2488.9, 0.0, 1000.0], 1e-3);
}

#[test]
fn the_car_slides_along_a_wall_that_it_meets_at_an_angle() {
    let end = Console::new(&wall(60.0))
        .run("teleport player 500 900; input throttle=1; step 700")
        .position();
    assert!(end.x > 2700.0 && end.z < 850.0, "{end}");
}

#[test]
fn the_edge_of_the_world_is_a_wall() {
    assert_near(
        Console::new("").run("input throttle=1; step 1200").position(),
        [3989.0, 0.0, 500.0],
        1e-3,
    );
}

#[test]
fn a_bridge_carries_the_car_and_its_rails_keep_it_on() {
    let mut console = Console::new(&format!("{RIVER} {BRIDGE}"));
    let path = console.run("teleport player 1600 2000; input throttle=0.3").path(400);
    assert!(path.iter().all(|point| point.y >= 0.0) && path[399].x > 2260.0);
    assert_between(path.iter().map(|point| point.y).fold(0.0, f64::max), 29.9, 31.0);

    let path = console.run("teleport player 1900 2000; input throttle=1 steer=0.5").path(70);
    assert!(path.iter().all(|point| point.y > 0.0 && point.z < 2044.0), "{path:?}");
}

#[test]
fn in_a_river_the_car_runs_slowly_on_the_bed() {
    let mut console = Console::new(RIVER);
    console.run("teleport player 1935 1500; input throttle=1; step 70");
    assert_eq!(console.position().y, -20.0);
    assert_between(console.velocity().x, 85.0, 96.0);
}

const HILL: &str = "hill h(at=[2000,2000], radius=[200,400], height=50);";

#[test]
fn a_crest_launches_a_fast_car_and_not_a_slow_one() {
    let clearance = |throttle| {
        let mut console = Console::new(HILL);
        let terrain = Terrain::new(&stage(HILL).land);
        let path =
            console.run(&format!("teleport player 500 2000; input throttle={throttle}")).path(1400);
        assert!(path[1399].x > 2200.0 && path[1399].y == 0.0);
        path.iter().map(|point| point.y - terrain.ground(point.xz())).fold(0.0, f64::max)
    };
    assert!(clearance(1.0) > 4.0);
    assert_eq!(clearance(0.3), 0.0);
}

#[test]
fn on_a_slope_the_car_rolls_unless_it_is_braked_or_left() {
    let drift = |script: &str| {
        Console::new(HILL)
            .run(&format!("teleport player 2090 2000; {script}"))
            .position_of("player.car")
            .x
            - 2090.0
    };
    assert!(drift("step 120") > 50.0);
    assert_eq!(drift("input brake=1; step 120"), 0.0);
    assert_eq!(drift("act exit; step 120"), 0.0);
}

#[test]
fn a_measured_car_collides_at_its_measured_size() {
    let source = with_world(&format!(
        "object van(label=\"V\") {{ {BODY} {CUBE} measure(kind=car, axis=x, meters=4); }}"
    ));
    let mut console =
        Console::of(bundle(&source.replace("heading_deg=0", "heading_deg=180, player=van"), &[]));
    assert_near(console.run("input throttle=1; step 400").position(), [20.0, 0.0, 500.0], 1e-3);
}

#[test]
fn a_stopped_car_pulls_away_uphill_and_upstream_in_either_gear() {
    let gain = |land: &str, start: [f64; 2], throttle: f64| {
        let script = format!(
            "teleport player {} {}; input throttle={throttle}; step 60",
            start[0], start[1]
        );
        Console::new(land).run(&script).position().x - start[0]
    };
    assert!(gain(HILL, [1910.0, 2000.0], 1.0) > 40.0);
    assert!(gain(HILL, [2090.0, 2000.0], -1.0) < -10.0);
    assert!(gain(&RIVER.replace("[0,20]", "[-20,0]"), [1980.0, 1500.0], 1.0) > 20.0);
}

#[test]
fn the_car_slides_along_the_side_of_a_deck_without_entering_it() {
    let mut console = Console::new(&BRIDGE.replace("arch=30", "arch=14").replace("true", "false"));
    let path = console
        .run("teleport player 1900 1915; input throttle=0.4 steer=0.4; step 25; input steer=0")
        .path(60);
    assert!(path.iter().all(|point| point.z <= 1929.0), "{path:?}");
    assert!(path[59].z > 1928.0 && console.velocity().x > 60.0, "{path:?}");
}
