//! Knocking, bouncing, breaking and toppling.

use oneiro::math::{DVec3, Vec3Swizzles};
use oneiro::space::mesh::piece_meshes;

use crate::support::*;

const BREAK: &str = "break(speed=100, scatter=60, lift=80, spin=4, lifetime=3)";
const PLANKS: &str = "repeat planks(index=i, count=4) { part plank(shape=box, material=m, at=[0,2+5*i,0], size=[16,4,16]); }";

/// A placement `it` at [1000,1000], and the car some way west of it.
fn facing(statements: &str, run_up: f64) -> Console {
    let mut console = Console::new(&format!(
        "object thing(label=\"T\") {{ {statements} }} place it(object=thing, at=[1000,1000]);"
    ));
    console.run(&format!("teleport player {} 1000", 979.0 - run_up));
    console
}

fn crate_of(mode: &str, run_up: f64) -> Console {
    facing(&format!("{BODY} {PLANKS} impact(mode={mode});"), run_up)
}

#[test]
fn a_fast_hit_breaks_through_at_a_cost_and_a_slow_or_glancing_one_does_not() {
    let mut console = crate_of(BREAK, 200.0);
    console.run("input throttle=1");
    let speeds: Vec<_> = (0..120).map(|_| console.run("step 1").velocity().x).collect();
    let slowing: Vec<_> =
        speeds.windows(2).map(|pair| pair[1] / pair[0]).filter(|&ratio| ratio < 1.0).collect();
    assert!(matches!(slowing[..], [ratio] if (0.82..0.83).contains(&ratio)), "{slowing:?}");
    assert_eq!(console.get("it", "broken"), true);

    assert_eq!(crate_of(BREAK, 10.0).run("input throttle=1; step 300").get("it", "broken"), false);
    assert_eq!(
        crate_of(BREAK, 0.0)
            .run("teleport player 800 1020.5; input throttle=1; step 200")
            .get("it", "broken"),
        false
    );
    assert_eq!(
        crate_of(BREAK, 50.0)
            .run("act exit; teleport player 900 1000; input move_x=1 run=1; step 200")
            .get("it", "broken"),
        false
    );
}

#[test]
fn debris_flies_lands_and_vanishes_and_the_damage_lasts_through_a_save() {
    let mut console = crate_of(BREAK, 100.0);
    let start = console.run("damage it").poses("it");
    assert!(start[0].size == 0.0 && start[0].is_broken);
    (1..5).for_each(|index| {
        assert_near(start[index].position, [1000.0, 5.0 * index as f64 - 3.0, 1000.0], 1e-9)
    });
    assert!(
        console.run("step 15").poses("it")[1..]
            .iter()
            .zip(&start[1..])
            .all(|(now, then)| now.position.y > then.position.y + 4.0)
    );
    let landed = console.run("step 130").poses("it");
    assert!(
        landed[1..]
            .iter()
            .all(|piece| piece.position.y < 3.0 && (piece.rotation * DVec3::Y).y.abs() > 0.99),
        "{landed:?}"
    );

    console.run("step 35; save wreck; restart");
    assert_eq!(console.get("it", "broken"), false);
    assert_eq!(console.run("load wreck; act recover").poses("it").len(), 1);
    assert_eq!(
        [console.refusal("damage it"), console.refusal("damage player.car")],
        ["broken", "unbreakable"]
    );
    assert!(
        console.run("teleport player 960 1000; input throttle=0.2; step 200").position().x > 1030.0
    );
}

#[test]
fn each_pattern_throws_its_debris_its_own_way() {
    let spread = |pattern: &str| {
        let mut console = crate_of(&BREAK.replace(')', &format!(", pattern={pattern})")), 0.0);
        let offsets = console.run("damage it; step 120").poses("it")[1..]
            .iter()
            .map(|piece| piece.position.xz() - 1000.0)
            .collect::<Vec<_>>();
        (
            offsets.iter().map(|it| it.x).sum::<f64>() / 4.0,
            offsets.iter().map(|it| it.y.abs()).fold(0.0, f64::max),
        )
    };
    let [scatter, splinter, crumble] = ["scatter", "splinter", "crumble"].map(spread);
    assert!(splinter.0 > 55.0 && splinter.1 < 12.0, "{splinter:?}");
    assert!(scatter.1 > 15.0 && crumble.0 < 17.0 && crumble.1 < 12.0, "{scatter:?} {crumble:?}");
}

#[test]
fn a_toppled_thing_falls_away_from_the_blow_about_the_edge_of_its_body() {
    let mut console = crate_of("topple(speed=100, duration=1, lifetime=4)", 100.0);
    let up = |console: &Console| console.poses("it")[0].rotation * DVec3::Y;
    assert_between(up(console.run("damage it; step 30")).x, 0.38, 0.39);
    assert_near(up(console.run("step 60")), DVec3::X, 1e-9);
    assert_near(console.poses("it")[0].position, [1010.0, 10.0, 1000.0], 1e-9);
    assert_eq!(console.run("step 150").poses("it")[0].size, 0.0);
}

#[test]
fn a_zone_breaks_off_alone() {
    let zone = |id: &str, z: i32| {
        format!("zone {id}(at=[-30,0,{z}], radius=6, height=20, mode={BREAK}) {{ {CUBE} }}")
    };
    let mut console =
        facing(&format!("{BODY} {CUBE} {} {}", zone("far", 60), zone("near", 0)), 200.0);
    assert_near(console.run("input throttle=1; step 120").position(), [979.0, 0.0, 1000.0], 1e-3);
    let poses = console.poses("it");
    assert_eq!(
        (poses[0].lost_zones, poses[0].size, poses[1].piece, poses.len()),
        (0b10, 1.0, Some(1), 2)
    );
}

#[test]
fn voxel_chunks_and_fragments_are_the_pieces() {
    let wall = object(&format!(
        "impact(mode={BREAK}); fragment cap() {{ {PLANKS} }}
        voxels v(material=m, at=[0,8,0], size=[16,16,4], grid=[4,4,1], chunks=[2,2,1]) {{
            fill all(from=[0,0,0], to=[4,4,1]); cut corner(from=[2,2,0], to=[4,4,1]); }}"
    ));
    let meshes = piece_meshes(&wall);
    assert_eq!((wall.pieces, meshes.len()), (4, 4));
    assert!(meshes[1..].iter().all(|chunk| chunk.triangles.len() == 12
        && chunk.positions.iter().all(|at| at.map(f32::abs) == [4.0, 4.0, 2.0])));
}

#[test]
fn a_pool_keeps_all_damage_and_shows_only_the_newest_debris() {
    let source = with_world(&format!(
        "object thing(label=\"T\") {{ {BODY} {PLANKS} impact(mode={BREAK}); }}
        furnish row(objects=[thing], streets=[high], side=left, spacing=80, setback=9, seed=1);"
    ));
    let mut console = Console::of(bundle(
        &source.replace("heading_deg=0", "heading_deg=0, damage_pool=true"),
        &[],
    ));
    (0..40).for_each(|number| _ = console.run(&format!("damage row_0_{number}_l; step 1")));
    assert_eq!(console.ask("list damage")["ids"].as_array().unwrap().len(), 40);
    assert_eq!(
        [15, 16, 39].map(|number| console.poses(&format!("row_0_{number}_l")).len()),
        [1, 5, 5]
    );
}

const KNOCKABLE: &str = "body(interaction=knockable, radius=10, height=20);";

#[test]
fn a_knocked_thing_skids_to_a_stop_and_does_not_slow_the_car() {
    let mut console = facing(&format!("{KNOCKABLE} {CUBE}"), 100.0);
    let mut free = Console::new("");
    let script = "teleport player 879 1000; input throttle=1; step 62";
    assert_eq!(console.run(script).velocity(), free.run(script).velocity());
    assert_between(console.get("it", "velocity/0").as_f64().unwrap(), 200.0, 250.0);
    let rest = console.run("input throttle=0 brake=1; step 240").position_of("it");
    assert_between(rest.x, 1110.0, 1130.0);
    assert_eq!(console.run("step 60").position_of("it"), rest);
    assert!(
        console
            .run("act exit; teleport player 1090 1000; input move_x=1; step 40")
            .position_of("it")
            .x
            > rest.x + 10.0
    );
}

#[test]
fn a_ball_hops_rebounds_from_a_wall_and_comes_to_rest() {
    let ball = format!(
        "{KNOCKABLE} {CUBE} impact(mode=bounce(restitution=0.7, lift=0.2)); }} place wall(object=block, at=[1200,1000]); object other(label=\"O\") {{ {BODY} {CUBE}"
    );
    let mut console = facing(&ball, 100.0);
    console.run("input throttle=1; step 60; teleport player 500 500; input throttle=0");
    let path: Vec<_> = (0..700).map(|_| console.run("step 1").position_of("it")).collect();
    assert_between(path.iter().map(|at| at.y).fold(0.0, f64::max), 1.5, 3.0);
    assert_between(path.iter().map(|at| at.x).fold(0.0, f64::max), 1175.0, 1180.0);
    assert!(path[699] == path[690] && path[699].x < 1100.0 && path[699].y == 0.0);
}

#[test]
fn a_thing_knocked_under_a_bridge_stays_under_it() {
    let mut console = Console::new(&format!(
        "bridge over(from=[1050,700], to=[1050,1300], width=64, arch=40, style=stone, rails=true);
        object cone(label=\"C\") {{ body(interaction=knockable, radius=4, height=7); {CUBE} }}
        place it(object=cone, at=[1000,1000]);"
    ));
    console.run("act exit; teleport player 990 1000; input move_x=0.3; step 25; input move_x=0");
    let rest = console.run("step 200").position_of("it");
    assert!(rest.y == 0.0 && (1020.0..1080.0).contains(&rest.x), "{rest}");
}
