//! What stands still: buildings on their lots, scenery between them, and paved yards.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::catalogue::{Catalogue, Kind, Object};
use super::dice::Dice;
use super::figures::{BUILDING_SCALE, DOORSTEP};
use super::land::WOODED_HILLS;
use super::module::{Module, list, path, rectangle};
use super::plan::{Lot, Plan};

pub(super) const BUILDINGS: usize = 211;
pub(super) const SCENERY: usize = 304;
/// The part of the scenery that is on the hills.
const WOODLAND: usize = 60;
/// Buildings take this many modules, and so does scenery.
const DISTRICTS: usize = 6;
const YARDS: usize = 10;

pub(super) fn modules(plan: &Plan, catalogue: &Catalogue, dice: &mut Dice) -> Vec<Module> {
    let mut lots = plan.lots();
    dice.shuffle(&mut lots);
    let (built, vacant) = lots.split_at(BUILDINGS);
    let mut spots: Vec<_> = vacant[..SCENERY - WOODLAND]
        .iter()
        .map(|lot| lot.kerb + lot.inward * dice.between(40.0, 110.0))
        .collect();
    spots.extend(WOODED_HILLS.iter().cycle().take(WOODLAND).map(|hill| hill + dice.offset(550.0)));

    let buildings = catalogue.of(Kind::Building);
    let mut scenery =
        [Kind::Tree, Kind::Plant, Kind::Furniture].map(|kind| catalogue.of(kind)).concat();
    dice.shuffle(&mut scenery);

    let mut modules = vec![yards(plan, dice)];
    for (n, lots) in built.chunks(BUILDINGS.div_ceil(DISTRICTS)).enumerate() {
        modules.push(quarter(format!("quarter_{n}"), lots, &share(&buildings, n, 8)));
    }
    for (n, spots) in spots.chunks(SCENERY.div_ceil(DISTRICTS)).enumerate() {
        modules.push(gardens(format!("gardens_{n}"), spots, &share(&scenery, n, 9), dice));
    }
    modules
}

/// The objects that one district imports. Together, the districts use them all.
fn share<'a>(objects: &[&'a Object], district: usize, count: usize) -> Vec<&'a Object> {
    objects.iter().copied().cycle().skip(district * count).take(count).collect()
}

fn quarter(name: String, lots: &[Lot], buildings: &[&Object]) -> Module {
    let mut module = Module::new(&name);
    module.import(buildings.iter().copied());
    for (n, (lot, Object { id, size, .. })) in lots.iter().zip(buildings.iter().cycle()).enumerate()
    {
        let entry = size.z / 2.0 + DOORSTEP;
        let at = lot.kerb + lot.inward * (30.0 + entry * BUILDING_SCALE);
        let heading = lot.inward.perp().to_angle().to_degrees();
        module.add(format!("place {name}_{n}(object={id}, at={at:.2}, heading_deg={heading:.2});"));
        module.add(format!(
            "site {name}_door_{n}(object={name}_{n}, kind=home, entry=[0, {entry}], street={}, \
             width=16, points=[{:.2}]);",
            lot.street.id, lot.kerb
        ));
    }
    module
}

fn gardens(name: String, spots: &[DVec2], scenery: &[&Object], dice: &mut Dice) -> Module {
    let mut module = Module::new(&name);
    module.import(scenery.iter().copied());
    for (n, (at, Object { id, .. })) in spots.iter().zip(scenery.iter().cycle()).enumerate() {
        let (heading, scale) = (dice.between(0.0, 360.0), dice.between(0.85, 1.2));
        module.add(format!(
            "place {name}_{n}(object={id}, at={at:.0}, heading_deg={heading:.0}, scale={scale:.2});"
        ));
    }
    module
}

/// Every other yard has a painted circle.
fn yards(plan: &Plan, dice: &mut Dice) -> Module {
    let mut module = Module::new("yards");
    for (n, centre) in plan.courtyards().step_by(3).take(YARDS).enumerate() {
        let corners = list(rectangle(dvec2(440.0, 320.0)).map(|corner| centre + corner));
        module.add(format!("surface yard_{n}(color={}, points={corners});", dice.color()));
        if n.is_multiple_of(2) {
            let rim = |i: i32| centre + DVec2::from_angle(f64::from(i) * TAU / 16.0) * 120.0;
            let circle = path((0..16).map(rim));
            module.add(format!("marking circle_{n}(color=#f0ead8, width=2, closed=true){circle}"));
        }
    }
    module
}
