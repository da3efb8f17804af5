//! The entry file: the world, its hills and waters, and the roads of the plan.

use glam::{DVec2, dvec2};

use super::dice::Dice;
use super::module::{Module, list, path};
use super::plan::{CYCLE_TRACK, Junction, Plan, SIDEWALK};

const SIZE: DVec2 = dvec2(14000.0, 11000.0);
const RIVER_X: f64 = 8950.0;
const RIVER_WIDTH: f64 = 220.0;
const CROSSINGS: usize = 54;
const CHECKPOINTS: usize = 8;

/// The hills that lie clear of every road.
pub(super) const WOODED_HILLS: [DVec2; 4] =
    [dvec2(700.0, 800.0), dvec2(700.0, 10200.0), dvec2(13100.0, 1200.0), dvec2(13100.0, 9800.0)];
const TOWN_HILL: DVec2 = dvec2(4800.0, 4600.0);

pub(crate) fn is_over_river(point: DVec2) -> bool {
    (point.x - RIVER_X).abs() < RIVER_WIDTH / 2.0
}

/// `car` is a module and an object of it.
pub(super) fn main_module(
    plan: &Plan,
    car: [&str; 2],
    layouts: &[Module],
    dice: &mut Dice,
) -> Module {
    let mut main = Module::new("main");
    main.borrow(car);
    main.add(format!(
        "world(size={SIZE}, spawn={}, heading_deg=0, player={}, damage_pool=true);",
        plan.tour()[0],
        car[1]
    ));
    for Module { name, .. } in layouts {
        main.add(format!("include {name}(module={name});"));
    }
    hills(&mut main, dice);
    waters(&mut main, plan, dice);
    ring_road(&mut main, &plan.ring);
    streets(&mut main, plan);
    main
}

fn hills(main: &mut Module, dice: &mut Dice) {
    for (n, at) in WOODED_HILLS.into_iter().chain([TOWN_HILL]).enumerate() {
        let (radius, height) = (dice.offset(200.0) + 1300.0, dice.between(70.0, 150.0));
        main.add(format!("hill hill_{n}(at={at}, radius={radius:.0}, height={height:.0});"));
        main.add(format!("tint tint_{n}(at={at}, radius=1900, color={});", dice.color()));
    }
}

fn waters(main: &mut Module, plan: &Plan, dice: &mut Dice) {
    const WATER: &str = "level=0, depth=14, bank=40, color=#4b93ad";
    let [north, middle, south] = plan.bridge_ys();
    // It is straight at both ends, so that its corners stay inside the world.
    let stations = [(0.0, 0.0), (900.0, 0.0), (north, 30.0), (middle, 30.0), (south, 30.0)];
    let stations = stations.into_iter().chain([(SIZE.y - 900.0, 0.0), (SIZE.y, 0.0)]);
    let river = stations
        .map(|(y, wander)| dvec2(RIVER_X + dice.between(-wander, wander), y).extend(RIVER_WIDTH));
    main.add(format!("watercourse river({WATER}, flow=[0, 10], ends=open){}", path(river)));
    let lake = [dvec2(10200.0, 9900.0).extend(900.0), dvec2(11200.0, 10000.0).extend(1100.0)];
    main.add(format!("watercourse lake({WATER}, flow=[0, 0]){}", path(lake)));

    for (n, y) in [north, middle, south].into_iter().enumerate() {
        let (from, to) = (dvec2(RIVER_X - 300.0, y), dvec2(RIVER_X + 300.0, y));
        main.add(format!(
            "bridge bridge_{n}(from={from}, to={to}, width=230, arch=30, style=stone, rails=true);"
        ));
    }
}

fn ring_road(main: &mut Module, ring: &[Junction]) {
    declare(main, ring);
    main.add(format!("road ring(width=120, style=street, via={});", ids(ring)));
    for n in 0..CHECKPOINTS {
        let anchor = |step: usize| ring[(n * ring.len() / CHECKPOINTS + step) % ring.len()].at;
        let (at, direction) = (anchor(1), anchor(2) - anchor(0));
        main.add(format!("checkpoint gate_{n}(at={at}, dir={direction}, width=120);"));
    }
}

fn streets(main: &mut Module, plan: &Plan) {
    declare(main, &plan.grid.concat());
    for street in &plan.streets {
        let (id, width, via) = (&street.id, street.width(), ids(&street.via));
        let tracks = street.has_cycle_tracks.then(|| format!(", cycle_width={CYCLE_TRACK}"));
        let tracks = tracks.unwrap_or_default();
        main.add(format!("street {id}(width={width}, sidewalk={SIDEWALK}, via={via}{tracks});"));
    }
    let stops = plan.streets.iter().flat_map(|street| street.via.iter().map(|at| (&street.id, at)));
    for (street, Junction { id, at }) in stops.take(CROSSINGS) {
        main.add(format!(
            "crossing zebra_{id}(street={street}, at={at}, width=24, junction=true);"
        ));
    }
}

fn declare(main: &mut Module, junctions: &[Junction]) {
    for Junction { id, at } in junctions {
        main.add(format!("junction {id}(at={at});"));
    }
}

fn ids(junctions: &[Junction]) -> String {
    list(junctions.iter().map(|junction| &junction.id))
}
