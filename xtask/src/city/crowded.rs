//! The same streets, filled from the bundled library to the language's limits: 32 files, 24 things on
//! routes, 32 NPCs, 192 walkers, 256 birds, and furnishing and placements in every file that is left.

use super::dice::Dice;
use super::module::{Module, path};
use super::plan::Plan;

pub(super) const CAR: [&str; 2] = ["cars", "coupe"];
const PLACES_IN_A_FILE: usize = 64;
const CROWDS: usize = 3;
const GROVES: usize = 22;
/// The rules share 1,024 spots, and the first few 256 parking places.
const SPOTS_IN_A_RULE: usize = 34;
const PARKING_RULES: usize = 7;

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
    // Jointless, since the vehicles take nearly all the moving joints that a world may have.
    module.add(
        "material coat(style=toon, colors=[#406080, #406080]);
object warden(label=\"Warden\"){body(interaction=decor, radius=4, height=18);
part all(shape=capsule, material=coat, at=[0, 9, 0], size=[5, 18, 5]);}
behavior beat(start=walking){
state walking(action=patrol){on met(event=near_player, radius=90, to=waiting);}
state waiting(action=idle, face=player){on left(event=far_player, radius=120, to=walking);}}
behavior post(start=resting){
state resting(action=idle){on met(event=near_player, radius=120, to=waving);}
state waving(action=perform, face=player){on done(event=after, seconds=3, to=resting);}}",
    );
    for (n, street) in plan.streets.iter().filter(|street| street.has_traffic).enumerate() {
        let way = path(street.via.iter().map(|junction| junction.at));
        module.add(format!("route line_{n}(kind=street, mode=shuttle, speed=36){way}"));
        for phase in [0, 20, 40] {
            module.add(format!(
                "place line_{n}_{phase}(object=taxi, route=line_{n}, phase_s={phase}, role=npc);"
            ));
        }
    }
    for (n, lot) in plan.lots().iter().step_by(41).take(14).enumerate() {
        let way = path([-100.0, 100.0].map(|along| lot.kerb + lot.inward.perp() * along));
        module.add(if n < 6 {
            format!("route beat_{n}(kind=walk, mode=shuttle, speed=12){way}place warden_{n}(object=warden, route=beat_{n}, role=npc, behavior=beat);")
        } else {
            format!("place warden_{n}(object=warden, at={:.0}, role=npc, behavior=post);", lot.kerb)
        });
    }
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
    for (n, middle) in
        plan.courtyards().collect::<Vec<_>>().into_iter().cycle().take(PLACES_IN_A_FILE).enumerate()
    {
        module.add(format!(
            "place tree_{number}_{n}(object=lime, at={:.0});",
            middle + dice.offset(260.0)
        ));
    }
    module
}
