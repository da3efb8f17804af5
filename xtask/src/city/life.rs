//! What the engine moves or scatters by itself: traffic, walkers, flocks and street furniture.

use super::catalogue::{Catalogue, Kind, Object};
use super::dice::Dice;
use super::module::{Module, path};
use super::plan::Plan;

const WALKERS: usize = 6;
const FLOCKS: usize = 16;

pub(super) fn modules(plan: &Plan, catalogue: &Catalogue, dice: &mut Dice) -> [Module; 3] {
    [traffic(plan, catalogue), flocks(plan, catalogue, dice), furnishing(plan, catalogue, dice)]
}

fn traffic(plan: &Plan, catalogue: &Catalogue) -> Module {
    let mut module = Module::new("traffic");
    // The first vehicle is the player's.
    let vehicles = &catalogue.of(Kind::Vehicle)[1..];
    let people = &catalogue.of(Kind::Person)[..WALKERS];
    module.import(vehicles.iter().chain(people).copied());

    let mut fleet = vehicles.iter().cycle();
    for (n, street) in plan.streets.iter().filter(|street| street.has_traffic).enumerate() {
        let way = path(street.via.iter().map(|junction| junction.at));
        module.add(format!("route line_{n}(kind=street, mode=shuttle, speed=36){way}"));
        for (phase, Object { id, .. }) in [0, 30].into_iter().zip(&mut fleet) {
            module.add(format!(
                "place line_{n}_{phase}(object={id}, route=line_{n}, phase_s={phase}, role=npc);"
            ));
        }
    }
    for (n, (lot, Object { id, .. })) in plan.lots().iter().step_by(97).zip(people).enumerate() {
        let way = path([-100.0, 100.0].map(|along| lot.kerb + lot.inward.perp() * along));
        module.add(format!("route stroll_{n}(kind=walk, mode=shuttle, speed=12){way}"));
        module.add(format!("place walker_{n}(object={id}, route=stroll_{n}, role=npc);"));
    }
    module
}

fn flocks(plan: &Plan, catalogue: &Catalogue, dice: &mut Dice) -> Module {
    let mut module = Module::new("flocks");
    let birds = catalogue.of(Kind::Bird);
    module.import(birds.iter().copied());
    for (n, (at, bird)) in plan.courtyards().zip(birds.iter().cycle()).take(FLOCKS).enumerate() {
        module.add(format!(
            "flock flock_{n}(object={}, at={at}, radius={:.0}, count=16, altitude=70, speed=30, \
             seed={});",
            bird.id,
            dice.offset(200.0) + 950.0,
            dice.seed()
        ));
    }
    module
}

/// One rule for every two streets.
fn furnishing(plan: &Plan, catalogue: &Catalogue, dice: &mut Dice) -> Module {
    let mut module = Module::new("furnishing");
    let objects = [&catalogue.of(Kind::Furniture)[..4], &catalogue.of(Kind::Plant)[..4]].concat();
    module.import(objects.iter().copied());
    let (firsts, seconds) = plan.streets.split_at(plan.streets.len() / 2);
    for ((first, second), object) in firsts.iter().zip(seconds).zip(objects.iter().cycle()) {
        module.add(format!(
            "furnish along_{0}(objects=[{1}], streets=[{0}, {2}], spacing=260, setback=6, \
             jitter=0.2, seed={3});",
            first.id,
            object.id,
            second.id,
            dice.seed()
        ));
    }
    module
}
