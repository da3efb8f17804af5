//! The entities that a stage starts with.

use indexmap::IndexMap;
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{
    Controls, Laps, Model, Motion, Program, Riding, Transform, Vehicle, Walker, register_components,
};
use oneiro_scene::dream::Role;
use oneiro_scene::{Object, Placement, Stage};
use oneiro_space::Terrain;

use crate::flocks::{self, Bird};
use crate::{PLAYER, PLAYER_CAR, ambients};

pub(crate) struct Cast {
    pub(crate) store: Store,
    pub(crate) player: Entity,
    pub(crate) car: Entity,
    pub(crate) placed: Vec<Entity>,
    pub(crate) birds: Vec<Bird>,
}

pub(crate) fn populate(
    stage: &Stage,
    objects: &IndexMap<Id, Object>,
    terrain: &Terrain,
    seed: u64,
) -> Cast {
    let mut store = Store::new(seed);
    register_components(&mut store);

    let avatar = Placement {
        object: stage.avatar.clone(),
        scale: objects[&stage.avatar].scale,
        role: Role::Prop,
        ..stage.car.clone()
    };
    let player = place(&mut store, PLAYER.into(), &avatar, stage);
    let car = place(&mut store, PLAYER_CAR.into(), &stage.car, stage);
    for entity in [player, car] {
        store.insert(
            entity,
            Motion { heading: stage.car.heading, grounded: true, ..Motion::default() },
        );
    }
    store.insert(player, Walker::default());
    store.insert(player, Controls::default());
    store.insert(player, Riding { vehicle: PLAYER_CAR.into() });
    if !stage.paving.checkpoints.is_empty() {
        store.insert(player, Laps { next: 1, ..Laps::default() });
    }

    let placed = stage.placements.iter().map(|(id, placement)| {
        // Dream lets a placement be called `player`.
        let id = if id == PLAYER { format!("place.{id}").into() } else { id.clone() };
        let entity = place(&mut store, id, placement, stage);
        ambients::settle(&mut store, entity, placement, &objects[&placement.object]);
        entity
    });
    let placed = placed.collect();
    let birds = flocks::hatch(&mut store, stage, objects, terrain);
    Cast { store, player, car, placed, birds }
}

fn place(store: &mut Store, id: Id, placement: &Placement, stage: &Stage) -> Entity {
    let &Placement { position, rotation, scale, .. } = placement;
    let entity = store.spawn(id);
    if !placement.is_traveller() && placement.role != Role::Ambient {
        store.insert(entity, Transform { position, rotation, scale });
    }
    store.insert(entity, Model { object: placement.object.clone() });
    if placement.role == Role::Controllable {
        store.insert(entity, Vehicle::default());
    }
    if let Some(behavior) = &placement.behavior {
        store.insert(
            entity,
            Program { state: stage.behaviors[behavior].start.clone(), ..Program::default() },
        );
    }
    entity
}
