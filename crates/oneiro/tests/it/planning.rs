//! The planners for walkers and for the car, on generated streets and solids.

use std::collections::BTreeSet;
use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use oneiro::Scene;
use oneiro::math::{DVec2, dvec2};
use oneiro::space::errands::WORKER;
use oneiro::space::plane::{contains, ring, samples, segments};
use oneiro::space::{Drivable, NoPath, Space, Streetscape, Walkways};
use proptest::prelude::*;

use crate::support::*;

const SIDE: i32 = 600;
const CELL: f64 = 4.0;

/// Streets that fan out from the middle of a small world, among round and square solids. It need
/// not be playable, so it is taken from the draft.
fn crossroads() -> impl Strategy<Value = String> {
    let street = (60.0..90.0, 0.0..30.0, 0.0..360.0, 90.0..200.0).prop_map(|(width, sidewalk, angle, length): (f64, f64, f64, f64)| {
        format!(
            "street s$(width={width}, sidewalk={sidewalk},
                points=[[300,300],[300+{length}*cos({angle}),300+{length}*sin({angle})]]);
            crossing c$(street=s$, at=[300+{length}*.8*cos({angle}),300+{length}*.8*sin({angle})], width=20);"
        )
    });
    let solid =
        (prop::sample::select(&["block", "wall"][..]), 100..500, 100..500, 0..180, 0.5..2.0)
            .prop_map(|(object, x, y, heading, scale): (_, i32, i32, i32, f64)| {
                format!(
                    "place p$(object={object}, at=[{x},{y}], heading_deg={heading}, scale={scale});"
                )
            });
    (prop::collection::vec(street, 1..4), prop::collection::vec(solid, 0..12)).prop_map(|(streets, solids)| {
        let statements = streets.iter().chain(&solids).enumerate();
        let statements: String = statements.map(|(i, it)| it.replace('$', &i.to_string())).collect();
        format!(
            "world(size=[{SIDE},{SIDE}], spawn=[300,300], heading_deg=0); {MATERIAL}
            object block(label=\"Block\") {{ {BODY} {CUBE} }}
            object wall(label=\"Wall\") {{ {BODY} {CUBE} contact c(at=[0,0,0], size=[60,4], height=20); }}
            {statements}"
        )
    })
}

fn survey(source: &str) -> (Streetscape, Space) {
    let compiled = bundle(source, &[]).compile();
    let Scene { stage, objects, .. } = compiled.scene.or(compiled.draft).unwrap();
    let stage = stage.unwrap();
    (Streetscape::new(&stage, &objects), Space::new(&stage, &objects, |_, _| true))
}

fn spot() -> impl Strategy<Value = DVec2> {
    (100.0..500.0, 100.0..500.0).prop_map(DVec2::from)
}

type Cells = BTreeSet<[i32; 2]>;

fn centre([x, y]: [i32; 2]) -> DVec2 {
    (dvec2(x.into(), y.into()) + 0.5) * CELL
}

fn cell_of(point: DVec2) -> [i32; 2] {
    (point / CELL).floor().as_ivec2().into()
}

fn cells_where(is_wanted: impl Fn(DVec2) -> bool) -> Cells {
    let indexes = 0..SIDE / CELL as i32;
    let all = indexes.clone().flat_map(|x| indexes.clone().map(move |y| [x, y]));
    all.filter(|&cell| is_wanted(centre(cell))).collect()
}

/// The centre, 12 points of the rim, and 8 further in that are half a step round.
fn car_at(at: DVec2, radius: f64) -> impl Iterator<Item = DVec2> {
    let spoke = |turns: f64, length: f64| DVec2::from_angle(TAU * turns) * length;
    let rim = (0..12).map(move |i| spoke(f64::from(i) / 12.0, radius));
    let inner = (0..8).map(move |i| spoke((f64::from(i) + 0.5) / 8.0, radius * FRAC_1_SQRT_2));
    rim.chain(inner).chain([DVec2::ZERO]).map(move |offset| at + offset)
}

fn flood(mut open: Cells, mut frontier: Vec<[i32; 2]>) -> Cells {
    let mut reached = Cells::new();
    while let Some([x, y]) = frontier.pop() {
        if open.remove(&[x, y]) {
            reached.insert([x, y]);
            frontier.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        }
    }
    reached
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_path_is_on_the_pavement_clear_of_solids_and_found_whenever_one_can_arrive(
        source in crossroads(),
        trips in prop::collection::vec((spot(), spot()), 8),
    ) {
        const STEP: f64 = 60.0;
        const REACH: f64 = 40.0;
        let (streets, space) = survey(&source);
        let walkways = Walkways::for_body(streets.pavement(), &space, WORKER);
        for (from, to) in trips {
            let path = walkways.path(from, STEP, to, REACH);
            let end = path.clone().map(|path| path[path.len() - 1]);
            prop_assert_eq!(end, walkways.arrival(from, STEP, to, REACH));
            if let Err(NoPath::CutOff(nearest)) = end {
                prop_assert!(nearest.distance(to) > REACH);
            }
            let Ok(path) = path else { continue };
            prop_assert!(path[0].distance(from) <= STEP && end.unwrap().distance(to) <= REACH);
            // The planner takes a body as a little thinner than it is, and discs as polygons.
            let radius = WORKER.radius - 1.25;
            for at in samples(segments(&path, false), 1.0) {
                let mut body = ring(at, radius, 8);
                let is_paved = |at| ring(at, 0.1, 4).any(|near| streets.is_pavement(near));
                prop_assert!(body.all(is_paved), "{at} is off the pavement");
                prop_assert!(space.solids().iter().all(|it| it.distance(at) > radius), "{at} is in a solid");
            }
        }
    }

    #[test]
    fn the_car_reaches_the_cells_that_a_plain_flood_does(source in crossroads(), radius in 4.1..28.0) {
        let (streets, space) = survey(&source);
        let roads = Drivable::new(space.size, &streets);
        let road = cells_where(|at| streets.riding.outlines().any(|it| contains(it, at)));
        prop_assert_eq!(cells_where(|at| roads.holds(at)), road.clone());

        let free = cells_where(|at| {
            road.contains(&cell_of(at))
                && car_at(at, radius).all(|point| road.contains(&cell_of(point)))
                && space.solids().iter().all(|solid| solid.distance(at) >= radius)
        });
        let start = dvec2(301.0, 301.0);
        let reached = roads.reachable(start, radius, 14.0, &space);
        let expected = flood(free, ring(start, CELL, 8).map(cell_of).collect());
        prop_assert_eq!(cells_where(|at| reached.holds(at)), expected);
    }
}

#[test]
fn a_walker_takes_the_crossing_and_goes_straight_where_nothing_is_in_the_way() {
    let (streets, space) = survey(&with_world("crossing c(street=high, at=[1000,500], width=20);"));
    let walkways = Walkways::for_body(streets.pavement(), &space, WORKER);
    let path = |to| walkways.path(dvec2(900.0, 450.0), 1.0, to, 1.0).unwrap();
    assert_eq!(path(dvec2(1500.0, 450.0)).len(), 2);
    let across = oneiro::space::plane::length(segments(&path(dvec2(900.0, 550.0)), false));
    assert_between(across, 260.0, 280.0);
}
