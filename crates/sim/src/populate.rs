//! The entities that a stage starts with.

use indexmap::IndexMap;
use oneiro_kernel::math::DVec3;
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{
    Controls, Model, Motion, Riding, Transform, Vehicle, Walker, register_components,
};
use oneiro_scene::{Object, Placement, Stage};

use crate::{PLAYER, PLAYER_CAR};

/// The store, and the player in it.
pub(crate) fn populate(
    stage: &Stage,
    objects: &IndexMap<Id, Object>,
    seed: u64,
) -> (Store, Entity) {
    let mut store = Store::new(seed);
    register_components(&mut store);

    let avatar =
        Placement { object: stage.avatar.clone(), scale: 1.0, drivable: false, ..stage.car };
    let player = place(&mut store, PLAYER.into(), &avatar, objects);
    store.insert(player, at_rest(&avatar));
    store.insert(player, Walker::default());
    store.insert(player, Controls::default());
    store.insert(player, Riding { vehicle: PLAYER_CAR.into() });
    place(&mut store, PLAYER_CAR.into(), &stage.car, objects);

    for (id, placement) in &stage.placements {
        // Dream lets a placement be called `player`.
        let id = if id == PLAYER { format!("place.{id}").into() } else { id.clone() };
        place(&mut store, id, placement, objects);
    }
    (store, player)
}

fn place(
    store: &mut Store,
    id: Id,
    placement: &Placement,
    objects: &IndexMap<Id, Object>,
) -> Entity {
    let &Placement { position, rotation, scale, .. } = placement;
    let entity = store.spawn(id);
    store.insert(entity, Transform { position, rotation, scale });
    store.insert(entity, Model { object: placement.object.clone() });
    if placement.drivable {
        let body = &objects[&placement.object].body;
        store.insert(entity, Vehicle { radius: body.radius * scale, height: body.height * scale });
        store.insert(entity, at_rest(placement));
    }
    entity
}

fn at_rest(placement: &Placement) -> Motion {
    Motion { velocity: DVec3::ZERO, heading: placement.heading, grounded: true }
}
