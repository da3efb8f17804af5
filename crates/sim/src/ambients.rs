//! Walkers and animals: who they are, and the ground that each keeps to.

use std::sync::Arc;

use indexmap::IndexMap;
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{Pedestrian, Roamer};
use oneiro_scene::dream::AmbientMotion;
use oneiro_scene::{Object, Placement, Stage};
use oneiro_space::{Cover, Space, Streetscape, Walkways, ambient};

#[derive(Default)]
pub(crate) struct Ambients {
    /// In entity order.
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
