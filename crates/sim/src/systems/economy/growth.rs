//! Replanted trees.

use oneiro_kernel::Store;
use oneiro_scene::components::{Damage, Sapling, Step, Task};
use oneiro_scene::dream::Repair;
use oneiro_space::Solid;

use super::UPDATE_SECONDS;
use super::town::Town;
use crate::bodies;
use crate::fixed::Fixed;

/// With those that someone is on their way to plant.
const MOST_GROWING: usize = 32;
const USUAL_SEED_SCALE: f64 = 0.15;

/// What a service plants, if it does.
pub(super) fn sapling(repair: &Repair) -> Option<Sapling> {
    let size = repair.seed_scale.unwrap_or(USUAL_SEED_SCALE);
    Some(Sapling { size, rate: (1.0 - size) / repair.regrow_s? })
}

pub(super) fn has_room(Town { store, terms, .. }: Town) -> bool {
    let growing = store.iter::<Sapling>().filter(|&(tree, _)| store.get::<Damage>(tree).is_none());
    let plantings = store.iter::<Task>().filter(|(_, task)| {
        task.step != Step::GoHome && terms.repairs.get(&task.plan).and_then(sapling).is_some()
    });
    growing.count() + plantings.count() < MOST_GROWING
}

/// A tree waits for whatever is in its way. One that is felled again keeps the size that it fell at.
pub(super) fn grow(store: &mut Store, fixed: &Fixed) {
    store.for_each::<Sapling>(|store, tree| {
        let (Some(&Sapling { size, rate }), Some(placement), None) =
            (store.get(tree), fixed.placement(tree), store.get::<Damage>(tree))
        else {
            return;
        };
        let size = (size + rate * UPDATE_SECONDS).min(1.0);
        let mut solids = Solid::of_placed(fixed.object(tree), placement);
        if solids.any(|solid| bodies::is_in_the_way(store, fixed, solid.scaled(size))) {
            return;
        }
        if size < 1.0 - 1e-9 {
            store.insert(tree, Sapling { size, rate });
        } else {
            store.remove::<Sapling>(tree);
        }
    });
}
