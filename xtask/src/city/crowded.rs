//! The same streets, filled from the bundled library to the language's limits: 32 files, 32 NPCs, 24
//! things on routes or to drive, 192 walkers, 256 birds, an economy, and furnishing and placements in
//! every file that is left. The NPCs are 11 footballers, 15 people with accounts, and 6 taxis.

use super::dice::Dice;
use super::module::{Module, path};
use super::pitch::Pitch;
use super::plan::Plan;
use super::{economy, squares};

pub(super) const CAR: [&str; 2] = ["cars", "coupe"];
/// Six days to the hour, so that markets close and shifts end.
pub(super) const DAYLIGHT: &str = "daylight(cycle_s=600, start_hour=9);";
/// What the taxis and diners on routes leave of the 24.
const KARTS: usize = 15;
const PLACES_IN_A_FILE: usize = 64;
const CROWDS: usize = 3;
const GROVES: usize = 22;
/// The rules share 1,024 spots, and the first few 256 parking places.
const SPOTS_IN_A_RULE: usize = 34;
const PARKING_RULES: usize = 7;

/// Jointless, since the NPCs take all the moving joints that a world may have.
const KART: &str = "material paint(style=toon, colors=[#406080, #406080]);
object kart(label=\"Kart\"){measure(kind=car, axis=x, meters=2.5);
body(interaction=solid, radius=8, height=6);rideable(at=[0, 4, 0], control=car);
part all(shape=box, material=paint, at=[0, 3, 0], size=[25, 6, 12]);}";

/// The modules for the entry file to include, and those that they include in turn.
pub(super) fn modules(plan: &Plan, dice: &mut Dice) -> [Vec<Module>; 2] {
    let mut groves: Vec<_> = (0..GROVES).map(|number| grove(plan, number, dice)).collect();
    let inner = groves.split_off(GROVES / 2);
    for (outer, Module { name, .. }) in groves.iter_mut().zip(&inner) {
        outer.add(format!("include {name}(module={name});"));
    }
    let crowds = (0..CROWDS).map(|number| crowd(plan, number));
    [[actors(plan), fittings(plan, dice)].into_iter().chain(crowds).chain(groves).collect(), inner]
}

fn actors(plan: &Plan) -> Module {
    let mut module = Module::new("actors");
    module.borrow(["cars", "taxi"]);
    for (n, street) in plan.streets.iter().filter(|street| street.has_traffic).enumerate() {
        let way = path(street.via.iter().map(|junction| junction.at));
        module.add(format!("route line_{n}(kind=street, mode=shuttle, speed=36){way}"));
        module.add(format!("place taxi_{n}(object=taxi, route=line_{n}, role=npc);"));
    }
    module.add(KART);
    for (n, lot) in plan.lots().iter().step_by(37).take(KARTS).enumerate() {
        module.add(format!(
            "place kart_{n}(object=kart, at={:.0}, role=controllable);",
            lot.kerb + lot.inward * 80.0
        ));
    }
    let squares = squares::all(plan);
    squares::build(&mut module, &squares);
    economy::declare(&mut module, plan, &squares);
    module
}

fn fittings(plan: &Plan, dice: &mut Dice) -> Module {
    let mut module = Module::new("fittings");
    [["cars", "runabout"], ["trees", "birch"], ["animals", "gull"]]
        .into_iter()
        .for_each(|it| module.borrow(it));
    for (n, street) in plan.streets.iter().enumerate() {
        let length: f64 = street.via.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum();
        let spacing = (2.0 * length / SPOTS_IN_A_RULE as f64).ceil().max(80.0);
        let (object, role) =
            if n < PARKING_RULES { ("runabout", "controllable") } else { ("birch", "prop") };
        module.add(format!("furnish along_{0}(objects=[{object}], streets=[{0}], spacing={spacing}, setback=6, seed={1}, role={role});", street.id, dice.seed()));
    }
    for (n, at) in plan.courtyards().take(16).enumerate() {
        module.add(format!("flock flock_{n}(object=gull, at={at}, radius=[900, 900], count=16, altitude=70, speed=30, seed={n});"));
    }
    Pitch::new(plan).build(&mut module);
    module
}

fn crowd(plan: &Plan, number: usize) -> Module {
    let mut module = Module::new(format!("crowd_{number}"));
    module.borrow(["people", "shopper"]);
    for (n, lot) in plan
        .lots()
        .iter()
        .step_by(3)
        .enumerate()
        .skip(number * PLACES_IN_A_FILE)
        .take(PLACES_IN_A_FILE)
    {
        module.add(format!(
            "place walker_{n}(object=shopper, at={:.0}, role=ambient, motion=walk(speed=12));",
            lot.kerb
        ));
    }
    module
}

fn grove(plan: &Plan, number: usize, dice: &mut Dice) -> Module {
    let mut module = Module::new(format!("grove_{number}"));
    module.borrow(["trees", "lime"]);
    let pitch = Pitch::new(plan).middle;
    let courtyards: Vec<_> = plan.courtyards().filter(|&middle| middle != pitch).collect();
    for (n, middle) in courtyards.into_iter().cycle().take(PLACES_IN_A_FILE).enumerate() {
        module.add(format!(
            "place tree_{number}_{n}(object=lime, at={:.0});",
            middle + dice.offset(260.0)
        ));
    }
    module
}
