//! Getting into and out of vehicles.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use oneiro_kernel::Entity;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};
use oneiro_scene::Refusal;
use oneiro_scene::components::{Riding, Vehicle, Walker};
use oneiro_space::mover::{Body, Hull, PERSON};
use oneiro_space::plane::{Segment, samples};

use crate::{Plan, World, bodies};

/// How far from a vehicle's edge, and how far above or below it, one may board from.
const REACH: f64 = 60.0;
const REACH_UP: f64 = 28.0;
/// Someone leaving steps to the first free spot on these rings around the vehicle.
const EXIT_RINGS: u32 = 7;
const EXIT_RING_SPACING: f64 = 8.0;

pub(super) fn in_reach(world: &World) -> Vec<Entity> {
    let Some(here) = world.standing_place() else { return Vec::new() };
    world.by_distance(world.fixed.rides.iter().copied(), |ride| {
        let offset = world.transform(ride).position - here;
        let gap = offset.xz().length() - bodies::hull(&world.fixed, ride).radius;
        (gap < REACH && offset.y.abs() < REACH_UP).then_some(gap)
    })
}

pub(super) fn board(ride: Entity) -> Result<Plan, Refusal> {
    Plan::to(move |store, fixed| {
        store.insert(fixed.player, Riding { vehicle: store.id(ride).clone() });
        store.insert(fixed.player, Walker::default());
        if fixed.control(ride).is_some() {
            bodies::set_body(store, ride, bodies::body(store, fixed, ride));
        }
    })
}

pub(super) fn exit(world: &World) -> Result<Plan, Refusal> {
    let (store, fixed) = (&world.store, &*world.fixed);
    let ride = bodies::vehicle_of(store, fixed.player)
        .ok_or_else(|| Refusal::new("on-foot", "you are not in a vehicle"))?;
    let body = bodies::body(store, fixed, ride);
    if !body.grounded {
        return Err(Refusal::new("airborne", "wait until it is on the ground"));
    }
    let spot = exit_spot(world, ride, body)
        .ok_or_else(|| Refusal::new("blocked", "there is no room to get out here"))?;
    Plan::to(move |store, fixed| {
        store.remove::<Riding>(fixed.player);
        store.insert(fixed.player, Walker::default());
        bodies::set_body(store, fixed.player, bodies::standing(spot, body.heading));
        if let Some(vehicle) = store.get_mut::<Vehicle>(ride) {
            vehicle.boosting = false;
            bodies::set_body(store, ride, Body { velocity: DVec3::ZERO, ..body });
        }
    })
}

/// On dry land if there is any, or else in water.
fn exit_spot(world: &World, ride: Entity, body: Body) -> Option<DVec3> {
    let (center, fixed) = (body.position, &*world.fixed);
    let Hull { radius, height, .. } = bodies::hull(fixed, ride);
    let furthest = radius + EXIT_RING_SPACING * f64::from(EXIT_RINGS + 1);
    let around = bodies::surroundings(&world.store, fixed, ride, center.xz(), furthest);
    let on_floor = |offset: DVec2| {
        let level = center + lifted(offset, 0.0);
        level.with_y(around.floor(level, PERSON.hull).height)
    };
    // One can duck under whatever the vehicle fits under.
    let ducking = Hull { height: height.min(PERSON.hull.height), ..PERSON.hull };
    let is_free = |&offset: &DVec2| {
        let (spot, mut way_out) = (
            on_floor(offset),
            samples([Segment { from: DVec2::ZERO, to: offset }], ducking.radius),
        );
        let is_outside = bodies::moving_solids(fixed, ride, body)
            .all(|own| own.distance(spot.xz()) >= ducking.radius);
        is_outside
            && around.has_room(spot, PERSON.hull)
            && way_out.all(|step| around.has_room(on_floor(step), ducking))
    };
    let offset = |ring: u32, eighth: u32| {
        let way = DVec2::from_angle(body.heading + FRAC_PI_2 + FRAC_PI_4 * f64::from(eighth));
        way * (radius + EXIT_RING_SPACING * f64::from(ring))
    };
    let offsets = (1..=EXIT_RINGS).flat_map(|ring| (0..8).map(move |eighth| offset(ring, eighth)));
    let free = || offsets.clone().filter(is_free).map(on_floor);
    free()
        .find(|spot| fixed.space.terrain.water_around(spot.xz(), spot.y).is_none())
        .or_else(|| free().next())
}
