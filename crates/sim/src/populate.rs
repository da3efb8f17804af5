//! The entities that a stage starts with.

use indexmap::IndexMap;
use oneiro_kernel::math::DVec3;
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{
    Controls, Model, Motion, Riding, Transform, Vehicle, Walker, register_components,
};
use oneiro_scene::dream::{Role, VehicleKind};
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

    let avatar = Placement { object: stage.avatar.clone(), scale: 1.0, ..stage.car.clone() };
    let player = place(&mut store, PLAYER.into(), &avatar);
    store.insert(player, at_rest(&avatar));
    store.insert(player, Walker::default());
    store.insert(player, Controls::default());
    store.insert(player, Riding { vehicle: PLAYER_CAR.into() });
    let car = place(&mut store, PLAYER_CAR.into(), &stage.car);
    make_drivable(&mut store, car, &stage.car, &objects[&stage.car.object]);

    for (id, placement) in &stage.placements {
        // Dream lets a placement be called `player`.
        let id = if id == PLAYER { format!("place.{id}").into() } else { id.clone() };
        let (entity, object) = (place(&mut store, id, placement), &objects[&placement.object]);
        if is_drivable(placement, object) {
            make_drivable(&mut store, entity, placement, object);
        }
    }
    (store, player)
}

pub(crate) fn is_drivable(placement: &Placement, object: &Object) -> bool {
    placement.role == Role::Controllable && object.control() == Some(VehicleKind::Car)
}

fn place(store: &mut Store, id: Id, placement: &Placement) -> Entity {
    let &Placement { position, rotation, scale, .. } = placement;
    let entity = store.spawn(id);
    store.insert(entity, Transform { position, rotation, scale });
    store.insert(entity, Model { object: placement.object.clone() });
    entity
}

fn make_drivable(store: &mut Store, entity: Entity, placement: &Placement, object: &Object) {
    let (body, scale) = (&object.body, placement.scale);
    store.insert(entity, Vehicle { radius: body.radius * scale, height: body.height * scale });
    store.insert(entity, at_rest(placement));
}

fn at_rest(placement: &Placement) -> Motion {
    Motion { velocity: DVec3::ZERO, heading: placement.heading, grounded: true }
}
