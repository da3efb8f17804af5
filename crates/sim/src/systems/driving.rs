use oneiro_kernel::math::Vec3Swizzles;
use oneiro_kernel::{Entity, Store};
use oneiro_scene::components::{Controls, Riding};
use oneiro_space::Space;
use oneiro_space::mover::{CAR, Pedals, drive};

use crate::world::Fixed;
use crate::{boarding, bodies};

/// Only a vehicle with a driver moves, so a parked one costs nothing and never creeps.
pub(super) fn drive_vehicles(store: &mut Store, fixed: &Fixed) {
    store.for_each::<Riding>(|store, driver| _ = drive_one(store, &fixed.space, driver));
}

fn drive_one(store: &mut Store, space: &Space, driver: Entity) -> Option<()> {
    let &Controls { throttle, steer, brake, .. } = store.get(driver)?;
    let vehicle = boarding::vehicle_of(store, driver)?;
    let body = bodies::body(store, vehicle)?;
    let around = bodies::surroundings(store, space, vehicle, body.position.xz());
    let body =
        drive(body, Pedals { throttle, steer, brake }, &CAR, bodies::hull(store, vehicle), &around);
    bodies::set_body(store, vehicle, body);
    Some(())
}
