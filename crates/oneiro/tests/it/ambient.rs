//! Walkers and animals in a running world.

use std::collections::BTreeMap;

use oneiro::math::{DVec2, Vec3Swizzles, dvec2};
use oneiro::scene::components::{Leg, Pedestrian, Trip};
use oneiro::scene::{Pose, Stance};
use oneiro::space::plane::ring;
use oneiro::space::{Streetscape, Terrain};
use oneiro::{Bundle, World};
use serde_json::{Value, json};

use crate::support::*;

const CAST: &str = r#"
    object animal(label="Hare") {
      body(interaction=decor, radius=4, height=4);
      part p(shape=box, material=m, at=[0,2,0], size=[5,4,3]);
    }
    object vehicle(label="Van") {
      body(interaction=solid, radius=12, height=16); measure(kind=car, axis=x, meters=4);
      part p(shape=box, material=m, at=[0,8,0], size=[40,16,18]);
    }
    object bin(label="Bin") {
      body(interaction=decor, radius=4, height=8);
      part p(shape=box, material=m, at=[0,4,0], size=[5,8,5]);
    }"#;
const WALKER: &str =
    "place ann(object=person, at=[900,550], role=ambient, motion=walk(speed=14, wait_s=0));";
const HARE: &str = "place hare(object=animal, at=[1000,1000], role=ambient,
    motion=roam(radius=180, speed=8, alert=60, flee_speed=40, recover_s=1, gait=hop));";

fn cast() -> String {
    format!("{PERSON} {CAST}")
}

fn lane(statements: &str) -> String {
    with_world(&format!("{} {statements}", cast()))
}

fn console(source: &str) -> Console {
    Console::of(bundle(source, &[]))
}

/// Eight streets each way over a hill, with zebras at every junction, 24 vans, bins on the
/// sidewalks and as many walkers as a world may have.
fn city() -> Bundle {
    let lines = || (0..8).map(|n| (n, 500 + 600 * n));
    let mut text = format!(
        "world(size=[5200,5200], spawn=[800,500], heading_deg=0); {MATERIAL} {}
        hill h(at=[2600,2600], radius=[1500,1500], height=60);",
        cast()
    );
    for (n, at) in lines() {
        text += &format!(
            "street e{n}(width=80, sidewalk=20, points=[[200,{at}],[5000,{at}]]);
            street s{n}(width=80, sidewalk=20, points=[[{at},200],[{at},5000]]);
            route r{n}(kind=street, mode=shuttle, speed=80) {{ point(at=[{at},300]); point(at=[{at},4900]); }}"
        );
        for (m, x) in lines() {
            text +=
                &format!("crossing c{n}_{m}(street=e{n}, at=[{x},{at}], width=20, junction=true);");
        }
        for van in 0..3 {
            text += &format!(
                "place van{n}_{van}(object=vehicle, route=r{n}, phase_s={});",
                35 * van + n
            );
        }
    }
    let streets =
        |way: &str| lines().map(|(n, _)| format!("{way}{n}")).collect::<Vec<_>>().join(",");
    for (way, speed) in [("e", 12), ("s", 18)] {
        let streets = streets(way);
        text += &format!(
            "furnish walkers_{way}(objects=[person], streets=[{streets}], spacing=800, setback=0, seed=1,
                on=sidewalk, motion=walk(speed={speed}, wait_s=3));
            furnish bins_{way}(objects=[bin], streets=[{streets}], spacing=450, setback=0, seed=2,
                on=sidewalk, jitter=0.3);"
        );
    }
    bundle(&text, &[])
}

fn pedestrians(world: &World) -> Vec<Pedestrian> {
    world.store().iter().map(|(_, person): (_, &Pedestrian)| person.clone()).collect()
}

fn streetscape(world: &World) -> Streetscape {
    Streetscape::new(world.scene().stage.as_ref().unwrap(), &world.scene().objects)
}

/// Its pose after each of some ticks.
fn film(console: &mut Console, id: &str, ticks: usize) -> Vec<Pose> {
    let entity = console.session.world().store().find(id).unwrap();
    let pose = |_| {
        let frame = console.run("step 1").session.world().frame();
        frame.poses.into_iter().find(|pose| pose.entity == entity).unwrap()
    };
    (0..ticks).map(pose).collect()
}

fn place_of(console: &mut Console, id: &str) -> DVec2 {
    console.position_of(id).xz()
}

#[test]
fn in_a_city_at_the_limits_no_walker_is_stuck_or_off_the_pavement() {
    let mut world = World::new(scene_of(&city()), 0).unwrap();
    let (streets, mut has_crossed) = (streetscape(&world), false);
    assert_eq!(pedestrians(&world).len(), 192);
    for minute in 0..if is_long_run() { 60 } else { 2 } {
        let (starts, mut furthest) = (pedestrians(&world), [0.0_f64; 192]);
        for _ in 0..120 {
            (0..30).for_each(|_| world.step());
            let people = pedestrians(&world);
            for (index, person) in people.iter().enumerate() {
                assert!(ring(person.at, 3.0, 8).all(|at| streets.is_pavement(at)), "{person:?}");
                let is_apart =
                    |other: &Pedestrian| person.at.distance(other.at) > 1.6 * person.radius;
                assert!(people[..index].iter().all(is_apart), "{person:?} is in someone");
                furthest[index] = furthest[index].max(person.at.distance(starts[index].at));
                has_crossed |= streets.carriageways.holds(person.at);
            }
        }
        let stuck = furthest.iter().zip(&starts).find(|(distance, _)| **distance < 40.0);
        assert_eq!(stuck, None, "in minute {minute}");
    }
    assert!(has_crossed);
}

#[test]
fn a_steady_tick_among_walkers_and_animals_allocates_nothing() {
    for sources in [city(), bundle(&lane(&format!("{WALKER} {HARE}")), &[])] {
        let mut world = World::new(scene_of(&sources), 0).unwrap();
        (0..600).for_each(|_| world.step());
        let allocations = allocation_counter::measure(|| (0..1800).for_each(|_| world.step()));
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn a_walker_glides_over_a_hill_from_frame_to_frame_with_legs_that_keep_up() {
    let hill = "hill h(at=[1000,600], radius=[600,600], height=40);";
    let mut console = console(&lane(&format!("{WALKER} {hill}")));
    let terrain = Terrain::new(&console.session.world().scene().stage.as_ref().unwrap().land);
    let poses = film(console.run("step 60"), "ann", 300);
    for [before, pose] in poses.array_windows() {
        let stride = before.position.xz().distance(pose.position.xz());
        assert_between(stride, 0.01, 14.001 / 60.0);
        assert!((pose.travelled - before.travelled - stride).abs() < 1e-9);
        assert!(pose.rotation.angle_between(before.rotation) < 0.13);
        assert_eq!(
            (pose.position.y, pose.stance),
            (terrain.standing(pose.position.xz()), Stance::Active)
        );
    }
}

#[test]
fn walkers_wait_at_a_zebra_for_the_traffic() {
    let walkers = (0..12).map(|n| {
        let at = [370 + 10 * n, 450 + n % 2 * 100];
        format!(
            "place w{n}(object=person, at={at:?}, role=ambient, motion=walk(speed=14, wait_s=0));"
        )
    });
    let text = format!(
        "world(size=[900,900], spawn=[220,500], heading_deg=0); {MATERIAL} {} {}
        street high(width=80, sidewalk=20, points=[[200,500],[700,500]]);
        crossing zebra(street=high, at=[450,500], width=30);
        route line(kind=street, mode=shuttle, speed=50) {{ point(at=[280,500]); point(at=[660,500]); }}
        place van(object=vehicle, route=line);",
        cast(),
        walkers.collect::<String>()
    );
    let mut world = World::new(scene(&text), 0).unwrap();
    let (van, mut crossings) = (world.store().find("van").unwrap(), 0);
    for _ in 0..3000 {
        let before = pedestrians(&world);
        (0..3).for_each(|_| world.step());
        for (person, before) in pedestrians(&world).iter().zip(before) {
            assert!(person.at.distance(world.transform(van).position.xz()) > 12.0, "{person:?}");
            crossings += usize::from((person.at.y < 500.0) != (before.at.y < 500.0));
        }
    }
    assert!(crossings >= 5, "{crossings}");
}

#[test]
fn a_car_left_across_the_sidewalk_holds_no_one_for_long() {
    let mut console = console(&lane(WALKER));
    let car = dvec2(920.0, 550.0);
    let poses = film(console.run("teleport player.car 920 550"), "ann", 900);
    let gaps = poses.iter().map(|pose| pose.position.xz().distance(car));
    assert!(gaps.clone().all(|gap| gap > 14.0) && gaps.clone().any(|gap| gap > 80.0));
}

#[test]
fn animals_stay_dry_off_the_paving_and_near_home_even_when_chased() {
    let home = dvec2(1000.0, 640.0);
    let mut console = console(&lane(&format!(
        "{} place shed(object=block, at=[1000,690]);
        surface yard(color=#808080, points=[[1040,600],[1200,600],[1200,700],[1040,700]]);
        water pond(level=0, depth=10, bank=20, color=#2080a0, flow=[0,0], drag=1, waves=[40,1,0],
            points=[[850,600],[960,600],[960,720],[850,720]]);",
        HARE.replace("1000,1000", "1000,640")
    )));
    let streets = streetscape(console.run("act exit").session.world());
    let mut visited = Vec::new();
    for second in 0..240 {
        let hare = place_of(console.run("step 60"), "hare");
        assert!(hare.distance(home) <= 180.0 && (hare - dvec2(1000.0, 690.0)).length() > 10.0);
        let barred = [&streets.reserved, &streets.surfaces, &streets.waters];
        assert!(barred.iter().all(|cover| cover.nearest(hare, 2.0).is_none()), "{hare}");
        if second > 120 {
            let player = hare + DVec2::from_angle(f64::from(second / 10)) * 30.0;
            console.run(&format!("teleport player {} {}", player.x, player.y));
        }
        visited.push(hare.distance(home));
    }
    assert!(visited.iter().any(|&distance| distance > 150.0));
}

#[test]
fn an_animal_that_starts_on_a_track_sets_out_from_there() {
    let path = "route track(kind=path, mode=shuttle, speed=20, width=120) {
        point(at=[600,1000]); point(at=[1400,1000]); }";
    let mut console = console(&lane(&format!("{path} {HARE}")));
    let gone = place_of(console.run("step 60"), "hare").distance(dvec2(1000.0, 1000.0));
    assert_between(gone, 1.0, 8.0);
}

#[test]
fn an_animal_flees_straight_away_and_calms_down_once_it_has_been_clear_for_a_while() {
    let mut console = console(&lane(HARE));
    let speed = |console: &Console| pedestrians(console.session.world())[0].velocity.length();
    console.run("act exit; teleport player 1000 960; step 30");
    assert_between(speed(&console), 38.0, 40.0);
    assert_between(place_of(&mut console, "hare").x, 999.9, 1000.1);
    assert!(place_of(console.run("step 45"), "hare").y > 1040.0);
    assert_between(speed(&console), 38.0, 40.001);
    assert_between(speed(console.run("step 60")), 4.0, 8.1);
}

#[test]
fn only_an_animal_that_hops_leaves_the_ground_and_only_in_the_frame() {
    for (gait, least, most) in [("hop", 1.0, 3.0), ("walk", 0.0, 0.0)] {
        let mut console = console(&lane(&HARE.replace("hop", gait)));
        let heights: Vec<_> =
            film(&mut console, "hare", 300).iter().map(|it| it.position.y).collect();
        assert_between(heights.iter().copied().fold(0.0, f64::max), least, most);
        assert!(heights[100..].iter().any(|&height| height < 0.1));
        assert_eq!(console.position_of("hare").y, 0.0);
    }
}

#[test]
fn a_save_taken_in_the_middle_of_a_step_resumes_exactly() {
    let mut console = Console::of(city());
    let frame = console.run("step 1001; save middle").session.world().frame();
    let hash = console.run("step 600").hash();
    assert_eq!(console.run("load middle").session.world().frame(), frame);
    assert_eq!(console.run("step 600").hash(), hash);
}

#[test]
fn a_damaged_pedestrian_is_refused_or_recovers() {
    let mut console = console(&lane(&format!("{WALKER} {HARE}")));
    let good: Value =
        serde_json::from_str(&console.run("step 90; save good").disk.files["good"]).unwrap();
    let mut load = |pointer: &str, value: Value| {
        let mut save = good.clone();
        *save["state"]["entities"].pointer_mut(pointer).unwrap() = value;
        console.disk.files.insert("bad".into(), save.to_string());
        let reply = console.ask("load bad");
        let before = place_of(console.run("step 3"), "ann");
        let moved = film(&mut console, "ann", 900)
            .iter()
            .any(|it| it.position.xz().distance(before) > 20.0);
        assert!(moved && (before.y - 500.0).abs() < 60.0, "after {pointer}");
        reply["message"].as_str().unwrap_or("accepted").to_owned()
    };
    let only_model = |id: &str| json!({ "model": good["state"]["entities"][id]["model"] });
    for (pointer, value, phrase) in [
        ("/ann/pedestrian/speed", json!(0), "`speed` must be"),
        ("/ann/pedestrian/corners", json!([[0, 1e300]]), "`corners` must be"),
        ("/ann/pedestrian/corners", json!(vec![[0, 0]; 9]), "no more than 8"),
        ("/ann", only_model("ann"), "has no `pedestrian`"),
        ("/ann", good["state"]["entities"]["hare"].clone(), "cannot have a `roamer`"),
        ("/ann/pedestrian/at", json!([-1e6, 1e6]), "accepted"),
        ("/ann/pedestrian/triangle", json!(u32::MAX), "accepted"),
        ("/ann/pedestrian/facing", json!([0, 0]), "accepted"),
        ("/ann/pedestrian/corners", json!([[1e6, 1e6]]), "accepted"),
        ("/hare/pedestrian/goal", json!([1e6, 1e6]), "accepted"),
    ] {
        let message = load(pointer, value);
        assert!(message.contains(phrase), "{pointer}: {message}");
    }
}

#[test]
fn a_reload_keeps_walkers_going_on_whatever_pavement_is_left() {
    let mut console = console(&lane(WALKER));
    let reload = |console: &mut Console, source: &str| {
        console.disk.sources = bundle(source, &[]);
        place_of(console.run("reload"), "ann")
    };
    let strolled = place_of(console.run("step 1200"), "ann");
    assert!((strolled.x - 900.0).abs() > 100.0);
    assert_eq!(reload(&mut console, &lane(&format!("{HARE} {WALKER}"))), strolled);

    let stub = lane(WALKER).replace("[200,500],[3800,500]", "[850,500],[950,500]");
    reload(&mut console, &stub.replace("spawn=[500,500]", "spawn=[900,500]"));
    let streets = streetscape(console.run("step 3").session.world());
    let poses = film(&mut console, "ann", 900);
    assert!(poses.iter().all(|pose| streets.is_pavement(pose.position.xz())));
    assert!(poses[899].travelled - poses[0].travelled > 60.0);

    assert_eq!(reload(&mut console, &lane(&WALKER.replace("900", "700"))), dvec2(700.0, 550.0));
}

#[test]
fn no_walker_in_the_town_is_ever_held_for_a_minute() {
    for seed in 0..if is_long_run() { 4 } else { 1 } {
        let mut world = World::new(scene_of(&oneiro::town()), seed).unwrap();
        let mut last_moves = BTreeMap::new();
        for second in 0..if is_long_run() { 3600 } else { 120 } {
            (0..60).for_each(|_| world.step());
            let store = world.store();
            last_moves.retain(|&entity, _| store.get::<Pedestrian>(entity).is_some());
            for (entity, person) in store.iter::<Pedestrian>().filter(|(_, it)| it.minds_traffic) {
                let (at, since) = last_moves.entry(entity).or_insert((person.at, second));
                let has_arrived = store.get::<Trip>(entity).is_some_and(|it| it.leg == Leg::There);
                if has_arrived || person.at.distance(*at) > 15.0 {
                    (*at, *since) = (person.at, second);
                }
                assert!(second - *since < 60, "seed {seed}, second {second}: {person:?}");
            }
        }
    }
}

#[test]
fn an_animal_takes_no_notice_of_a_plane_high_above() {
    let plane = format!(
        "object kite(label=\"K\") {{ {BODY} {CUBE} rideable(at=[0,9,0], control=plane); }}
        place it(object=kite, at=[200,1000]);"
    );
    let mut console = console(&lane(&format!("{plane} {HARE}")));
    console.run("act exit; teleport player 200 1030; act board it; input throttle=1 climb=1");
    for _ in 0..40 {
        assert_eq!(console.run("step 10").get("hare", "components/roamer/alarm"), 0.0);
    }
    assert!(console.position().x > 1200.0);
}
