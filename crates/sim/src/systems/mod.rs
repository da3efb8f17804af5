//! The systems, and the one list that orders them.

mod driving;
mod walking;

use oneiro_kernel::{Phase, Schedule, Store, System};
use oneiro_scene::components::Riding;

use crate::boarding;
use crate::world::Fixed;

pub(crate) fn schedule() -> Schedule<Fixed> {
    Schedule::new([
        System { phase: Phase::Physics, run: driving::drive_vehicles },
        System { phase: Phase::Physics, run: walking::move_walkers },
        System { phase: Phase::Post, run: carry_riders },
    ])
}

fn carry_riders(store: &mut Store, _: &Fixed) {
    store.for_each::<Riding>(boarding::carry);
}
