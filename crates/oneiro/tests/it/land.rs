//! The height of the land, and of what stands on it.

use oneiro::math::{DVec3, dvec2};
use oneiro::space::Terrain;
use oneiro::space::plane::{Area, signed_area};
use oneiro::space::streets::{circuit, zebras};

use crate::support::*;

const HILL: &str = "hill h(at=[2000,2000], radius=[400,200], height=128);";

fn terrain(statements: &str) -> Terrain {
    Terrain::new(&stage(statements).land)
}

#[test]
fn hills_fall_away_along_each_radius_and_add_up_to_a_cap() {
    let one = terrain(HILL);
    let heights = [[2000.0, 2000.0], [2200.0, 2000.0], [2000.0, 2100.0], [2400.0, 2000.0]]
        .map(|at| one.ground(at.into()));
    assert_eq!(heights, [128.0, 54.0, 54.0, 0.0]);
    let three = terrain(&["a", "b", "c"].map(|id| HILL.replace("h(", &format!("{id}("))).concat());
    assert_eq!([2000.0, 2200.0].map(|x| three.ground(dvec2(x, 2000.0))), [320.0, 162.0]);
}

#[test]
fn a_rivers_banks_lie_inside_its_outline() {
    let terrain = terrain(RIVER);
    assert_eq!(
        [1899.0, 1915.0, 1930.0, 2000.0].map(|x| terrain.ground(dvec2(x, 2000.0))),
        [0.0, -10.0, -20.0, -20.0]
    );
}

#[test]
fn a_rivers_ends_are_round_unless_they_are_open() {
    let outline = |river: &str| stage(river).land.waters["river"].points.clone();
    let (round, open) = (outline(RIVER), outline(&RIVER.replace("flow=", "ends=open, flow=")));
    assert_eq!((round.len(), open.len()), (18, 4));
    assert_between(Area::around(round).size().y, 2199.99, 2200.01);
    assert_eq!(signed_area(&open).abs(), 400_000.0);
}

#[test]
fn a_deck_leaves_the_ground_gently_and_arches_over_the_water() {
    let terrain = terrain(&format!("{RIVER} {BRIDGE}"));
    assert_eq!(
        [1750.0, 1774.0, 2000.0, 2250.0].map(|x| terrain.standing(dvec2(x, 2000.0))),
        [0.0, 0.0, 30.0, 0.0]
    );
    assert_eq!(terrain.standing(dvec2(2000.0, 2061.0)), -20.0);
}

#[test]
fn the_circuit_passes_smoothly_through_its_anchors() {
    let stage = stage(
        "road ring(width=80, points=[[900,500],[1500,500],[1900,900],[1500,1400],[900,1400],[500,900]]);
        checkpoint a(at=[900,500], dir=[1,0], width=80); checkpoint b(at=[900,1400], dir=[-1,0], width=80);",
    );
    let road = stage.paving.road.unwrap();
    let line = circuit(&road);
    assert!(road.anchors.iter().all(|anchor| line.contains(anchor)));
    assert!(line.windows(3).all(|it| (it[1] - it[0]).angle_to(it[2] - it[1]).abs() < 0.15));
}

#[test]
fn a_junction_has_a_zebra_on_each_arm_just_past_the_other_sidewalk() {
    let stage = stage(
        "junction t(at=[1000,500]); junction end(at=[1000,900]); street side(width=60, sidewalk=20, via=[t,end]);
        crossing c(street=high, at=[1000,500], width=24, junction=true);",
    );
    let zebras = zebras(&stage.paving, &stage.paving.crossings["c"]);
    let centres: Vec<_> = zebras.iter().map(|zebra| zebra.footprint.center.to_array()).collect();
    assert_eq!(centres, [[936.0, 500.0], [1064.0, 500.0], [1000.0, 574.0]]);
}

#[test]
fn an_object_is_raised_until_none_of_it_is_underground() {
    let sunken = "object ball(label=\"B\") { body(interaction=decor, radius=4, height=4);
        part p(shape=sphere, material=m, at=[0,0,0], size=[10,10,10]); }";
    let stage = stage(&format!(
        "{HILL} {sunken} place flat(object=ball, at=[900,900], scale=2); place slope(object=block, at=[2200,2000]);"
    ));
    assert_eq!(stage.placements["flat"].position.y, 10.0);
    let uphill_edge = Terrain::new(&stage.land).ground(dvec2(2190.0, 2000.0));
    assert_between(stage.placements["slope"].position.y, uphill_edge - 2.0, uphill_edge);
}

#[test]
fn a_foundation_takes_the_highest_ground_beneath_it() {
    let stage = stage(&format!(
        "{HILL} object hut(label=\"H\") {{ {BODY} {CUBE} foundation(size=[60,60], color=#808080); }}
        place p(object=hut, at=[2200,2000]);"
    ));
    assert_eq!(
        stage.placements["p"].position.y,
        Terrain::new(&stage.land).ground(dvec2(2170.0, 2000.0))
    );
}

#[test]
fn surface_grounding_tilts_to_the_slope() {
    let stage = stage(&format!(
        "{HILL} object rock(label=\"R\") {{ {BODY} {CUBE} ground(mode=surface); }} place p(object=rock, at=[2200,2000]);"
    ));
    // The hill falls by 0.54 for each unit there.
    assert_near(
        stage.placements["p"].rotation * DVec3::Y,
        DVec3::new(0.54, 1.0, 0.0).normalize(),
        1e-4,
    );
}

#[test]
fn a_heading_of_90_points_down_the_map() {
    let stage = stage("place p(object=block, at=[900,900], heading_deg=90);");
    assert_near(stage.placements["p"].rotation * DVec3::X, DVec3::Z, 1e-12);
}
