//! What follows a route, its passengers, and birds.

use oneiro::math::{DVec3, Vec3Swizzles, dvec2};
use oneiro::scene::{Activity, Stance};

use crate::support::*;

/// A bus that leaves x = 1000 after 2 s, waits 3 s at x = 1500, and turns round at x = 2000.
fn bus_line(fields: &str) -> Console {
    Console::new(&format!(
        "object coach(label=\"Bus\") {{ {BODY} {CUBE} rideable(at=[0,5,0]);
            contact fore(at=[12,0,0], radius=12, height=14); contact aft(at=[-12,0,0], radius=12, height=14); }}
        place shelter(object=block, at=[1500,600]);
        site halt(object=shelter, kind=stop, entry=[0,-10], street=high, width=12, points=[[1500,550]]);
        route line(kind=street, mode=shuttle, speed=100, wait_s=2) {{
            point(at=[1000,520]); stop middle(at=[1500,520], wait_s=3, site=halt); point(at=[2000,520]); }}
        place bus(object=coach, route=line, role=npc {fields});"
    ))
}

/// Where the bus is at each of some seconds.
fn timetable<const N: usize>(fields: &str, seconds: [u64; N]) -> [f64; N] {
    let mut console = bus_line(fields);
    seconds.map(|second| {
        let ticks = second * 60 - console.frame().tick;
        console.run(&format!("step {ticks}")).position_of("bus").x.round()
    })
}

#[test]
fn a_shuttle_waits_first_halts_at_stops_and_returns_the_same_way() {
    let seconds = [2, 3, 7, 10, 11, 15, 17, 18, 22, 25, 30, 33];
    assert_eq!(
        timetable("", seconds),
        [1000., 1100., 1500., 1500., 1600., 2000., 2000., 1900., 1500., 1500., 1000., 1100.]
    );
}

#[test]
fn a_phase_shifts_the_clock_and_an_offset_trails() {
    assert_eq!(timetable(", phase_s=8", [0, 3]), [1500.0, 1600.0]);
    assert_eq!(
        timetable(", offset=150", [0, 3, 8, 16, 18, 20]),
        [1150., 1050., 1350., 1850., 1950., 1850.]
    );
}

#[test]
fn no_traveller_ever_jumps_at_a_turn_or_a_bridge() {
    let kinds =
        [("rail", "solid"), ("air, altitude=80", "solid"), ("ambient, altitude=70", "decor")];
    for (kind, body) in kinds {
        let mut console = Console::new(&format!(
            "bridge over(from=[1500,700], to=[1500,1300], width=64, arch=40, style=stone, rails=true);
            object it(label=\"It\") {{ {} {CUBE} }}
            route way(kind={kind}, mode=shuttle, speed=60, wait_s=1) {{ point(at=[1200,1000]); point(at=[1800,1000]); }}
            place p(object=it, route=way, offset=66);",
            BODY.replace("solid", body)
        ));
        let way: Vec<_> = (0..1500).map(|_| console.run("step 1").position_of("p")).collect();
        let longest = way.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f64::max);
        assert!(longest < 1.6, "{kind} moves {longest} in a tick");
    }
}

#[test]
fn trams_trains_and_boats_take_passengers_too() {
    for (kind, y) in [("tram", 520), ("rail", 800), ("water", 1500)] {
        let mut console = Console::new(&format!(
            "{LAKE} object coach(label=\"C\") {{ {BODY} {CUBE} rideable(at=[0,5,0]); }}
            route way(kind={kind}, mode=shuttle, speed=100) {{ point(at=[1000,{y}]); point(at=[2000,{y}]); }}
            place it(object=coach, route=way, role=npc);"
        ));
        console.run(&format!("act exit; teleport player 1000 {}; act board it; step 300", y - 30));
        assert_near(console.position().with_y(0.0), [1500.0, 0.0, y.into()], 1e-6);
        assert_eq!(console.run("act exit; step 60").position().x, 1500.0);
    }
}

#[test]
fn the_timetable_is_kept_to_the_tick_after_an_hour() {
    assert_eq!(timetable("", [3603, 3618]), [1100.0, 1900.0]);
}

#[test]
fn each_kind_of_route_keeps_its_own_height() {
    let height = |terms: &str, y: u32, body: &str| {
        let object =
            format!("object it(label=\"It\") {{ {} {CUBE} }}", BODY.replace("solid", body));
        let route = format!(
            "route way({terms}, mode=shuttle, speed=100) {{ point(at=[1000,{y}]); point(at=[3000,{y}]); }}"
        );
        let lake = "water lake(points=[[900,900],[3100,900],[3100,1100],[900,1100]], level=0, depth=9, bank=20, color=#2080a0, flow=[0,0], drag=2, waves=[50,1,1]);";
        let mut console =
            Console::new(&format!("{lake} {object} {route} place p(object=it, route=way);"));
        let at = console.run("step 600").position_of("p");
        assert_near(at.with_y(0.0), [2000.0, 0.0, y.into()], 1e-6);
        at.y
    };
    let grounded = [
        ("kind=rail", 2000, "solid"),
        ("kind=path", 2000, "solid"),
        ("kind=street", 500, "solid"),
        ("kind=tram", 500, "solid"),
        ("kind=walk", 550, "decor"),
        ("kind=ambient", 2000, "decor"),
    ];
    assert_eq!(grounded.map(|(terms, y, body)| height(terms, y, body)), [0.0; 6]);
    assert_eq!(height("kind=water", 1000, "solid"), -2.0);
    assert_eq!(height("kind=air, altitude=200", 2000, "solid"), 200.0);
    assert_eq!(height("kind=ambient, altitude=90", 2000, "decor"), 90.0);
}

#[test]
fn a_passenger_rides_along_cannot_steer_and_gets_off_beside_the_bus() {
    let mut console = bus_line("");
    console.run(
        "act exit; teleport player 1000 550; act board bus; input throttle=1 steer=1; step 300",
    );
    assert_eq!(
        (console.position(), console.frame().status.activity),
        (console.position_of("bus"), Activity::Passenger)
    );
    assert_near(console.velocity(), [100.0, 0.0, 0.0], 1e-6);
    assert_near(console.run("act exit").position(), [1300.0, 0.0, 538.0], 1e-6);
}

#[test]
fn a_bus_shoves_whoever_is_in_its_way_and_carries_whoever_is_on_its_roof() {
    let mut console = bus_line("");
    let shoved = console.run("act exit; teleport player 1200 525; step 360").position();
    assert!(shoved.z > 534.0 && shoved.x < 1260.0, "{shoved}");

    console.run("restart; act exit; teleport player 1012 545; input move_y=-0.7 jump=1; step 36; input move_y=0; step 84");
    let on_roof = console.position();
    assert_eq!(on_roof.y, 14.0);
    assert_near(console.run("step 120").position() - on_roof, [200.0, 0.0, 0.0], 2.0);
}

#[test]
fn birds_fly_on_for_an_hour_within_their_range_and_over_its_roofs() {
    let mut console = Console::new(&format!(
        "object gull(label=\"G\") {{ {} {CUBE} }} hill h(at=[2000,2000], radius=[400,400], height=100);
        object tower(label=\"T\") {{ {BODY} part p(shape=box, material=m, at=[0,64,0], size=[9,128,9]); }} place t(object=tower, at=[2000,2000]);
        flock gulls(object=gull, at=[2000,2000], radius=[300,200], count=12, altitude=60, speed=40, seed=3);",
        BODY.replace("solid", "decor")
    ));
    for _ in 0..60 {
        let birds: Vec<_> = console
            .run("step 3600")
            .frame()
            .poses
            .into_iter()
            .filter(|pose| pose.stance == Stance::Flying)
            .collect();
        assert_eq!(birds.len(), 12);
        assert!(birds.iter().all(|bird| bird.position.y > 228.0
            && ((bird.position.xz() - 2000.0) / dvec2(300.0, 200.0)).length() < 1.0));
        let velocity: DVec3 = serde_json::from_value(console.get("gulls.5", "velocity")).unwrap();
        assert_between(velocity.length(), 24.0, 60.0);
        assert!((birds[5].rotation * DVec3::X).dot(velocity.normalize()) > 0.98);
    }
}
