use oneiro_kernel::math::{DVec2, Vec3Swizzles, lifted, towards};
use oneiro_kernel::{Entity, Id, Store, TICK_SECONDS};
use oneiro_scene::components::{Controls, Riding, Vehicle, Walker};
use oneiro_scene::dream::{EffectKind, VehicleKind};
use oneiro_space::mover::{BOOSTED_SPEED, Body, Grip, Handling, Pedals, drive, fly, sail};

use crate::bodies::{self, STRIDE};
use crate::fixed::Fixed;

const BOOST_S: f64 = 1.0;
const RECHARGE_S: f64 = 5.0;
const PAD_KICK: f64 = 230.0;
const PAD_REST_S: f64 = 2.5;

/// Only a vehicle with a driver moves, so a parked one costs nothing and never creeps.
pub(super) fn drive_vehicles(store: &mut Store, fixed: &Fixed) {
    store.for_each::<Riding>(|store, driver| _ = drive_one(store, fixed, driver));
}

fn drive_one(store: &mut Store, fixed: &Fixed, driver: Entity) -> Option<()> {
    let vehicle = bodies::vehicle_of(store, driver)?;
    let (handling, hull) = (Handling::of(fixed.control(vehicle)?), bodies::hull(fixed, vehicle));
    let mut body = bodies::body(store, fixed, vehicle);
    let &Controls { throttle, steer, brake, climb, .. } = store.get(driver)?;
    let (jump, boost) = (
        take_jump(store, driver, body.grounded),
        keep_boosting(store, fixed, driver, vehicle, body),
    );
    let pedals = Pedals { throttle, steer, brake, climb, jump, boost };

    let around =
        bodies::surroundings(store, fixed, vehicle, body.position.xz(), hull.radius + STRIDE);
    body = match handling.kind {
        VehicleKind::Plane => fly(body, pedals, &handling, hull, &around),
        VehicleKind::Boat => {
            let reach =
                hull.radius.max(fixed.object(vehicle).visual_radius() * fixed.scale(vehicle));
            sail(body, pedals, &handling, reach, hull, &around)
        }
        _ => {
            let grip = feel_road(store, fixed, vehicle, &mut body);
            drive(body, pedals, &handling, grip, hull, &around)
        }
    };
    bodies::move_body(store, vehicle, body);
    Some(())
}

fn take_jump(store: &mut Store, driver: Entity, is_grounded: bool) -> bool {
    let is_wished = store.get::<Walker>(driver).is_some_and(|legs| legs.jump_wish > 0.0);
    if let Some(legs) = is_wished.then(|| store.get_mut::<Walker>(driver)).flatten() {
        legs.jump_wish = if is_grounded { 0.0 } else { towards(legs.jump_wish, 0.0, TICK_SECONDS) };
    }
    is_wished && is_grounded
}

/// Gives the grip under a wheeled body, and a kick from each boost pad there that has rested.
fn feel_road(store: &mut Store, fixed: &Fixed, vehicle: Entity, body: &mut Body) -> Grip {
    let (mut grip, at, is_grounded) = (Grip::GROUND, body.position.xz(), body.grounded);
    for patch in fixed.effects.under(at, 0.0).filter(|_| is_grounded) {
        match fixed.stage().paving.effects[&patch.id].kind {
            EffectKind::Ice => grip = Grip::ICE,
            EffectKind::Boost if use_pad(store, vehicle, &patch.id) => {
                let forward = DVec2::from_angle(body.heading);
                body.velocity += lifted(
                    forward
                        * (BOOSTED_SPEED - body.velocity.xz().dot(forward)).clamp(0.0, PAD_KICK),
                    0.0,
                );
            }
            EffectKind::Boost => {}
        }
    }
    grip
}

fn use_pad(store: &mut Store, vehicle: Entity, pad: &Id) -> bool {
    let now = store.time();
    let Some(Vehicle { pads, pads_s, .. }) = store.get_mut(vehicle) else { return false };
    let rested = pads_s.partition_point(|&crossed| now - crossed >= PAD_REST_S);
    pads_s.drain(..rested);
    pads.drain(..rested.min(pads.len()));
    let is_ready = !pads.contains(pad);
    if is_ready {
        pads.push(pad.clone());
        pads_s.push(now);
    }
    is_ready
}

/// How far a boost has recharged, up to 1.
pub(crate) fn boost_charge(vehicle: &Vehicle, now: f64) -> f64 {
    vehicle.boosted_s.map_or(1.0, |lit| ((now - lit - BOOST_S) / RECHARGE_S).clamp(0.0, 1.0))
}

/// Starts the player's boost, if it can be.
pub(crate) fn light_boost(store: &mut Store, fixed: &Fixed) {
    let (car, now) = (bodies::focus(store, fixed), store.time());
    let body = bodies::body(store, fixed, car);
    let can_light = fixed.control(car) == Some(VehicleKind::Car)
        && body.grounded
        && can_burn(store, fixed, fixed.player, body);
    if let Some(vehicle) = store
        .get_mut::<Vehicle>(car)
        .filter(|vehicle| can_light && boost_charge(vehicle, now) == 1.0)
    {
        (vehicle.boosted_s, vehicle.boosting) = (Some(now), true);
    }
}

fn keep_boosting(
    store: &mut Store,
    fixed: &Fixed,
    driver: Entity,
    car: Entity,
    body: Body,
) -> bool {
    let Some(&Vehicle { boosting: true, boosted_s: Some(lit), .. }) = store.get(car) else {
        return false;
    };
    let burns = store.time() - lit <= BOOST_S + 1e-6 && can_burn(store, fixed, driver, body);
    store.get_mut::<Vehicle>(car).into_iter().for_each(|vehicle| vehicle.boosting = burns);
    burns
}

/// Not in water, not going backwards and not braking.
fn can_burn(store: &Store, fixed: &Fixed, driver: Entity, body: Body) -> bool {
    let brakes =
        store.get::<Controls>(driver).is_some_and(|it| it.brake > 0.0 || it.throttle < 0.0);
    let is_dry = fixed.space.terrain.water_around(body.position.xz(), body.position.y).is_none();
    is_dry && !brakes && body.velocity.xz().dot(DVec2::from_angle(body.heading)) > -1.0
}
