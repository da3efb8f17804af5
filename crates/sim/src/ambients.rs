//! Walkers and animals: who they are, the ground that each keeps to, and where they are between steps.

use std::f64::consts::PI;
use std::sync::Arc;

use indexmap::IndexMap;
use oneiro_kernel::math::{DVec2, lifted, sin};
use oneiro_kernel::{Entity, Id, Store, TICKS_PER_SECOND};
use oneiro_scene::components::{Pedestrian, Roamer};
use oneiro_scene::dream::{AmbientMotion, Gait};
use oneiro_scene::{Object, Placement, Stage};
use oneiro_space::errands::WORKER;
use oneiro_space::mover::{Body, Hull, Surroundings};
use oneiro_space::plane::Area;
use oneiro_space::{Cover, Space, Streetscape, Walkways, ambient, crowd};

use crate::bodies;
use crate::fixed::Fixed;

const TICKS_PER_STEP: u64 = (crowd::STEP_SECONDS * TICKS_PER_SECOND as f64).round() as u64;

pub(crate) struct Ambients {
    /// In entity order, as their [`Pedestrian`]s are.
    pub(crate) members: Vec<Ambient>,
    /// No one stops on these.
    pub(crate) zebras: Cover,
}

pub(crate) struct Ambient {
    pub(crate) entity: Entity,
    pub(crate) motion: AmbientMotion,
    /// Walkers share the pavement, and each animal has a range of its own.
    pub(crate) ground: Arc<Walkways>,
}

impl Ambients {
    /// None if the stage has none, so that no ground is worked out for it.
    pub(crate) fn new(
        stage: &Stage,
        objects: &IndexMap<Id, Object>,
        space: &Space,
        placed: &[Entity],
    ) -> Option<Self> {
        let cast = placed.iter().zip(stage.placements.values()).filter_map(|(&entity, it)| {
            Some((entity, it.motion.as_ref()?, it.at(), footprint(it, &objects[&it.object])))
        });
        cast.clone().next()?;
        let streets = Streetscape::new(stage, objects);
        let walkers = cast.clone().filter(|(_, it, ..)| matches!(it, AmbientMotion::Walk(_)));
        let thinnest = walkers.map(|(.., radius)| radius).fold(f64::INFINITY, f64::min);
        let mut pavement = None;
        let member = |(entity, motion, home, radius): (_, &AmbientMotion, _, _)| {
            let lay = || Arc::new(ambient::pavement(stage, objects, &streets, space, thinnest));
            let ground = match motion {
                AmbientMotion::Walk(_) => pavement.get_or_insert_with(lay).clone(),
                AmbientMotion::Roam(roam) => {
                    Arc::new(ambient::range(&streets, space, home, roam.radius, radius))
                }
            };
            Ambient { entity, motion: motion.clone(), ground }
        };
        Some(Self { members: cast.map(member).collect(), zebras: streets.zebras })
    }
}

/// Gives a walker or an animal the state that it starts with.
pub(crate) fn settle(store: &mut Store, entity: Entity, placement: &Placement, object: &Object) {
    let standing = |speed| {
        Pedestrian::standing(placement.at(), placement.heading, footprint(placement, object), speed)
    };
    match &placement.motion {
        Some(AmbientMotion::Walk(walk)) => store.insert(entity, standing(walk.speed)),
        Some(AmbientMotion::Roam(roam)) => {
            store.insert(entity, Pedestrian { minds_traffic: false, ..standing(roam.speed) });
            store.insert(entity, Roamer::default());
        }
        None => {}
    }
}

fn footprint(placement: &Placement, object: &Object) -> f64 {
    const LEAST: f64 = 0.5;
    (object.visual_radius() * placement.scale).max(LEAST)
}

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
    let solids = bodies::standing_solids(store, fixed, Area::near(at, 0.0)).copied().collect();
    Surroundings { space: &fixed.space, solids }.resting_place(at, Hull { radius: 0.0, ..WORKER }).y
}
