//! Between entities and the mover.

use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, facing};
use oneiro_kernel::{Entity, Store};
use oneiro_scene::components::{Motion, Transform, Vehicle};
use oneiro_space::mover::{Body, CAR, Hull, PERSON, Surroundings};
use oneiro_space::{Solid, Space};

/// Further than a body goes in a tick, or steps when it leaves a vehicle.
const NEARBY: f64 = 200.0;

/// None for something that cannot move.
pub(crate) fn body(store: &Store, entity: Entity) -> Option<Body> {
    let &Transform { position, rotation, .. } = store.get(entity)?;
    let &Motion { velocity, heading, grounded } = store.get(entity)?;
    Some(Body { position, velocity, heading, rotation, grounded })
}

pub(crate) fn set_body(store: &mut Store, entity: Entity, body: Body) {
    let Body { position, velocity, heading, rotation, grounded } = body;
    if let Some(transform) = store.get_mut::<Transform>(entity) {
        (transform.position, transform.rotation) = (position, rotation);
    }
    store.insert(entity, Motion { velocity, heading, grounded });
}

pub(crate) fn standing(position: DVec3, heading: f64) -> Body {
    Body { position, velocity: DVec3::ZERO, heading, rotation: facing(heading), grounded: true }
}

pub(crate) fn hull(store: &Store, entity: Entity) -> Hull {
    store.get(entity).map_or(PERSON.hull, |&Vehicle { radius, height }| CAR.hull(radius, height))
}

/// What an entity could run into around a point.
pub(crate) fn surroundings<'a>(
    store: &Store,
    space: &'a Space,
    entity: Entity,
    point: DVec2,
) -> Surroundings<'a> {
    let vehicles = store.iter::<Vehicle>().filter(|&(other, _)| other != entity);
    let others = vehicles.filter_map(|(other, vehicle)| {
        let position = store.get::<Transform>(other)?.position;
        let is_near = position.xz().distance(point) < vehicle.radius + NEARBY;
        is_near.then(|| Solid::cylinder(position, vehicle.radius, vehicle.height))
    });
    Surroundings { space, others: others.collect() }
}
