//! `furnish`, against positions and draws worked out from the language's rules.
//!
//! The street runs right along y = 500 from x = 200 for 3600, and its sidewalks end 60 from its
//! centreline. Left is up the map.

use std::f64::consts::FRAC_1_SQRT_2;

use oneiro::math::{DVec2, dvec2};
use oneiro::scene::dream::Role;
use oneiro::scene::{Placement, Stage};

use crate::support::*;

/// The first states of the generator from a seed of 1, each 1664525 n + 1013904223 mod 2^32.
const STATES: [u32; 10] = [
    1015568748, 1586005467, 2165703038, 3027450565, 217083232, 1587069247, 3327581586, 2388811721,
    70837908, 2745540835,
];

/// Each is kept 10 clear. `post` is solid, `pot` is decor and `kart` can be driven.
const KIT: &str = "component dot() { part p(shape=box, material=m, at=[0,2,0], size=[4,4,4]); }
    object post(label=\"Post\") { body(interaction=solid, radius=4, height=9, clearance=10); use u(component=dot); }
    object pot(label=\"Pot\") { body(interaction=decor, radius=4, height=9, clearance=10); use u(component=dot); }
    object kart(label=\"Kart\") { body(interaction=solid, radius=4, height=9, clearance=10); use u(component=dot);
        rideable(at=[0,4,0], control=car); }";
/// Its path ends at x = 1000, on the right.
const SITE: &str = "place shop(object=block, at=[1000,700]);
    site door(object=shop, kind=market, entry=[0,-10], street=high, width=12, points=[[1000,550]]);";
/// Tries x = 600, 1400, 2200 and 3000. The next would be within a quarter of `spacing` of the end.
const ROW: &str =
    "furnish f(objects=[post], streets=[high], spacing=800, setback=5, seed=1, side=right";

fn draw(index: usize) -> f64 {
    f64::from(STATES[index]) / 4_294_967_296.0
}

fn furnished(statements: &str) -> Stage {
    let mut stage = stage(&format!("{KIT} {statements}"));
    stage.placements.retain(|_, it| it.furnished_by.is_some());
    stage
}

#[track_caller]
fn assert_row(stage: &Stage, expected: &[(&str, &str, DVec2, f64)]) {
    let ids: Vec<_> = stage.placements.keys().map(|id| id.as_str()).collect();
    assert_eq!(ids, expected.iter().map(|it| it.0).collect::<Vec<_>>());
    for (placement, &(id, object, at, degrees)) in stage.placements.values().zip(expected) {
        let turn = DVec2::from_angle(placement.heading) - DVec2::from_angle(degrees.to_radians());
        assert!(
            placement.object == object && placement.at().distance(at) + turn.length() < 1e-6,
            "`{id}` should be a {object} at {at} facing {degrees}: {placement:?}"
        );
    }
}

#[test]
fn a_street_draws_all_its_jitter_first_and_then_an_object_for_each_side() {
    let stage = furnished(
        "street side(width=60, sidewalk=0, points=[[900,500],[900,1300]]);
        furnish f(objects=[post,pot], streets=[side], spacing=400, setback=5, seed=1, jitter=0.25, facing=street);",
    );
    let y = |i: usize| 700.0 + 400.0 * i as f64 + (draw(i) - 0.5) * 100.0;
    // Draws 2 to 5 are .504, .705, .051 and .370. Going down the map, left is towards +x.
    assert_row(
        &stage,
        &[
            ("f_0_0_l", "pot", dvec2(945.0, y(0)), 180.0),
            ("f_0_0_r", "pot", dvec2(855.0, y(0)), 0.0),
            ("f_0_1_l", "post", dvec2(945.0, y(1)), 180.0),
            ("f_0_1_r", "post", dvec2(855.0, y(1)), 0.0),
        ],
    );
}

#[test]
fn a_varied_heading_is_drawn_only_for_what_is_placed() {
    let stage = furnished(&format!(
        "place a(object=post, at=[1400,575]); place b(object=post, at=[3000,575]); {ROW}, facing=varied);"
    ));
    // Four draws of jitter; then object and heading, object alone, object and heading.
    assert_row(
        &stage,
        &[
            ("f_0_0_r", "post", dvec2(600.0, 575.0), 360.0 * draw(5)),
            ("f_0_2_r", "post", dvec2(2200.0, 575.0), 360.0 * draw(8)),
        ],
    );
}

#[test]
fn a_site_is_lined_outwards_by_turns_and_draws_no_jitter_unless_asked() {
    let row = |more: &str| {
        furnished(&format!(
            "{SITE} furnish f(objects=[post,pot], sites=[door], count=3, spacing=30, setback=5, seed=1 {more});"
        ))
    };
    // Draws 0 to 2 are .236, .369 and .504.
    assert_row(
        &row(""),
        &[
            ("f_0_0_r", "post", dvec2(1036.0, 575.0), 0.0),
            ("f_0_1_r", "post", dvec2(964.0, 575.0), 0.0),
            ("f_0_2_r", "pot", dvec2(1066.0, 575.0), 0.0),
        ],
    );
    let shift = |i| (draw(i) - 0.5) * 3.0;
    assert_row(
        &row(", jitter=0.1"),
        &[
            ("f_0_0_r", "pot", dvec2(1036.0 + shift(0), 575.0), 0.0),
            ("f_0_1_r", "post", dvec2(964.0 + shift(1), 575.0), 0.0),
            ("f_0_2_r", "post", dvec2(1066.0 + shift(2), 575.0), 0.0),
        ],
    );
}

#[test]
fn parked_vehicles_get_one_apron_from_the_sidewalk_to_4_beyond_them() {
    let stage = furnished(&format!(
        "{SITE} furnish f(objects=[kart], sites=[door], count=2, spacing=30, setback=6, seed=1,
            role=controllable, paving=#505050);"
    ));
    assert!(stage.placements.values().all(|it| it.parked && it.role == Role::Controllable));
    let aprons: Vec<_> = stage.paving.surfaces.values().map(|it| &it.points[..]).collect();
    let corners = [[950.0, 560.0], [1050.0, 560.0], [1050.0, 590.0], [950.0, 590.0]];
    assert_eq!(aprons, [corners.map(DVec2::from)]);
}

#[test]
fn a_sidewalk_is_used_at_its_outer_edge_if_that_leaves_a_corridor() {
    let on_sidewalk = |width: f64| {
        furnished(&format!(
            "street side(width=60, sidewalk={width}, points=[[900,500],[900,1300]]);
            furnish f(objects=[pot], streets=[side], spacing=800, setback=0, seed=1, on=sidewalk, side=left);"
        ))
    };
    assert_row(&on_sidewalk(29.0), &[("f_0_0_l", "pot", dvec2(948.0, 900.0), 90.0)]);
    assert_row(&on_sidewalk(28.9), &[]);
}

#[test]
fn ids_count_targets_and_a_row_follows_its_street_round_a_corner() {
    let stage = furnished(
        "street a(width=60, sidewalk=0, points=[[900,500],[900,600]]);
        street b(width=60, sidewalk=0, points=[[1500,500],[1500,800],[1900,1200]]);
        furnish f(objects=[post], streets=[a,b], spacing=400, setback=5, seed=1, side=left);",
    );
    let diagonal = DVec2::splat(FRAC_1_SQRT_2);
    let round_corner = dvec2(1500.0, 800.0) + diagonal * 300.0 - diagonal.perp() * 45.0;
    assert_row(
        &stage,
        &[("f_1_0_l", "post", dvec2(1545.0, 700.0), 90.0), ("f_1_1_l", "post", round_corner, 45.0)],
    );
}

#[test]
fn a_verge_with_no_setback_gets_nothing_and_is_told_why() {
    let source = with_world(&format!("{KIT} {});", ROW.replace("setback=5", "setback=0")));
    let shown = rendered(&bundle(&source, &[]).compile());
    assert!(shown.contains("places nothing: with a `setback` of 0"), "{shown}");
}

#[test]
fn pose_and_motion_are_handed_on() {
    let first = |more: &str| -> Placement {
        furnished(&format!("{}, {more});", ROW.replace("post", "pot"))).placements[0].clone()
    };
    assert!(first("pose=rest").at_rest);
    assert_eq!(
        first("motion=roam(radius=20, speed=2, alert=20, flee_speed=8)").role,
        Role::Ambient
    );
}

#[test]
fn each_obstacle_keeps_its_own_distance() {
    // The first spot is [600,575]. Each obstacle is put with `$` just too near, and then clear.
    let cases = [
        ("another object", 599, "place a(object=post, at=[600,$]);"),
        ("another object", 615, "place a(object=kart, at=[600,$]);"),
        (
            "another object",
            603,
            "place a(object=pot, at=[600,$], role=npc, behavior=b); behavior b(start=s) { state s(action=idle) {} }",
        ),
        ("a surface", 589, "surface a(finish=terrain, points=[[500,$],[700,$],[600,700]]);"),
        (
            "a bridge",
            589,
            "bridge a(from=[600,$], to=[600,800], width=64, arch=0, style=stone, rails=false);",
        ),
        (
            "a railway, path or runway",
            613,
            "route a(kind=rail, mode=shuttle, speed=20) { point(at=[500,$]); point(at=[700,$]); }",
        ),
        ("a street", 641, "street a(width=60, sidewalk=0, points=[[$,500],[$,900]]);"),
        (
            "a site's path",
            620,
            "place a(object=block, at=[$,700]); site b(object=a, kind=home, entry=[0,-10], street=high, width=12, points=[[$,550]]);",
        ),
        (
            "water",
            584,
            "water a(points=[[500,$],[700,$],[700,700],[500,700]], level=0, depth=4, bank=20, color=#2080a0, flow=[0,0], drag=2, waves=[70,1,1]);",
        ),
    ];
    for (obstacle, clear, statements) in cases {
        let skipped = |at: i32| {
            let text = format!("{KIT} {} {ROW});", statements.replace('$', &at.to_string()));
            let compiled = bundle(&with_world(&text), &[]).compile();
            assert!(compiled.scene.is_some(), "{}", rendered(&compiled));
            compiled.usage.furnishing[0].skipped.keys().copied().collect::<Vec<_>>()
        };
        assert_eq!([skipped(clear - 1), skipped(clear)], [vec![obstacle], vec![]], "{statements}");
    }
}

#[test]
fn a_named_ground_is_no_obstacle_and_an_earlier_rule_is() {
    let yard = "surface yard(finish=terrain, points=[[500,560],[700,560],[600,700]]);";
    assert_eq!(furnished(&format!("{yard} {ROW});")).placements.len(), 3);
    assert_eq!(furnished(&format!("{yard} {ROW}, grounds=[yard]);")).placements.len(), 4);
    let twice = furnished(&format!("{ROW}); {});", ROW.replace(" f(", " g(")));
    assert!(twice.placements.keys().all(|id| id.starts_with("f_")));
}
