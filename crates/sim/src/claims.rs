//! The one way to claim a thing. A claim is part of its owner's `Task` or `Seated`, and so cannot
//! outlive them.

use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{Seated, Step, Task};

/// Whether anyone has a part of a placement: a seat, or something broken.
pub(crate) fn is_taken(store: &Store, thing: Entity, part: &str) -> bool {
    let sitters = store.iter::<Seated>().map(|(_, it)| (&it.furniture, &it.seat));
    let workers = store.iter::<Task>().filter_map(|(_, task)| task.claim());
    sitters.chain(workers).any(|claim| claim.0 == store.id(thing) && claim.1 == part)
}

/// How many of a plan's places are taken, by all but one person.
pub(crate) fn places_taken(store: &Store, plan: &Id, except: Entity) -> u32 {
    let tasks = store.iter::<Task>().filter(|&(worker, _)| worker != except);
    tasks.filter(|(_, task)| task.plan == *plan && task.step != Step::GoHome).count() as u32
}
