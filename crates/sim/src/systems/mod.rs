//! The systems, and the one list that orders them.

mod ambient;
mod behavior;
mod crowd;
mod driving;
pub(crate) mod economy;
mod impacts;
mod knocks;
mod laps;
pub(crate) mod sports;
mod walking;

pub(crate) use driving::{boost_charge, light_boost};
use oneiro_kernel::{Phase, Schedule, Store, System};
use oneiro_scene::components::Riding;

use crate::bodies;
use crate::fixed::Fixed;

pub(crate) fn schedule() -> Schedule<Fixed> {
    Schedule::new([
        System { phase: Phase::Systems, run: behavior::run_programs },
        System { phase: Phase::Systems, run: ambient::stroll_and_roam },
        System { phase: Phase::Systems, run: sports::choose_moves },
        System { phase: Phase::Physics, run: crowd::step_pedestrians },
        System { phase: Phase::Physics, run: impacts::break_what_is_hit },
        System { phase: Phase::Physics, run: driving::drive_vehicles },
        System { phase: Phase::Physics, run: walking::move_walkers },
        System { phase: Phase::Physics, run: knocks::knock_and_roll },
        System { phase: Phase::Post, run: laps::count_laps },
        System { phase: Phase::Post, run: carry_riders },
        System { phase: Phase::Post, run: sports::referee },
        System { phase: Phase::Post, run: economy::run },
    ])
}

fn carry_riders(store: &mut Store, fixed: &Fixed) {
    store.for_each::<Riding>(|store, rider| bodies::carry(store, fixed, rider));
}
