//! Where those whom the one walker moves are between its steps.

use std::f64::consts::PI;

use oneiro_kernel::math::{DVec2, lifted, sin};
use oneiro_kernel::{Entity, Store, TICKS_PER_SECOND};
use oneiro_scene::components::Pedestrian;
use oneiro_scene::dream::{AmbientMotion, Gait};
use oneiro_space::crowd;
use oneiro_space::errands::WORKER;
use oneiro_space::mover::{Body, Hull, Surroundings};
use oneiro_space::plane::Area;

use crate::bodies;
use crate::fixed::Fixed;

const TICKS_PER_STEP: u64 = (crowd::STEP_SECONDS * TICKS_PER_SECOND as f64).round() as u64;

/// A step is worked out in the first of its ticks, and played out over all of them.
pub(crate) fn begins_step(store: &Store) -> bool {
    store.tick() % TICKS_PER_STEP == 1
}

fn midstep(store: &Store, person: &Pedestrian) -> crowd::Midstep {
    let ticks_played = (store.tick() + TICKS_PER_STEP - 1) % TICKS_PER_STEP + 1;
    crowd::Midstep::of(person, ticks_played as f64 / TICKS_PER_STEP as f64)
}

pub(crate) fn body(store: &Store, fixed: &Fixed, person: &Pedestrian) -> Body {
    let crowd::Midstep { at, facing, .. } = midstep(store, person);
    let body = bodies::standing(lifted(at, floor(store, fixed, at)), facing.to_angle());
    Body { velocity: lifted(person.velocity, 0.0), ..body }
}

pub(crate) fn walked(store: &Store, person: &Pedestrian) -> f64 {
    midstep(store, person).walked
}

/// How far off the ground an animal that hops is drawn.
pub(crate) fn hop(store: &Store, fixed: &Fixed, entity: Entity, person: &Pedestrian) -> f64 {
    const SHORTEST: f64 = 8.0;
    match fixed.placement(entity).and_then(|it| it.motion.as_ref()) {
        Some(AmbientMotion::Roam(roam)) if roam.gait == Gait::Hop => {
            let length = (3.0 * person.radius).max(SHORTEST);
            // It comes down as it slows, and so never stops in the air.
            let vigour = (person.velocity.length() / roam.speed).min(1.0);
            0.2 * length * vigour * sin(PI * walked(store, person) / length).abs()
        }
        _ => 0.0,
    }
}

/// Only what stands still can be underfoot, and only under the very middle of someone.
fn floor(store: &Store, fixed: &Fixed, at: DVec2) -> f64 {
    let solids = bodies::standing_solids(store, fixed, Area::near(at, 0.0)).collect();
    Surroundings { space: &fixed.space, solids }.resting_place(at, Hull { radius: 0.0, ..WORKER }).y
}
