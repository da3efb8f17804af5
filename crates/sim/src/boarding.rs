//! Getting into and out of vehicles.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};
use oneiro_kernel::{Entity, Store};
use oneiro_scene::Refusal;
use oneiro_scene::components::{Riding, Transform, Vehicle};
use oneiro_space::mover::{Body, Hull, PERSON};
use oneiro_space::plane::{Segment, samples};

use crate::{World, bodies};

/// How far from a vehicle's edge, and how far above or below it, one may board from.
const REACH: f64 = 60.0;
const REACH_UP: f64 = 28.0;
/// Someone leaving steps to the first free spot on these rings around the vehicle.
const EXIT_RINGS: u32 = 7;
const EXIT_RING_SPACING: f64 = 8.0;

pub(crate) fn vehicle_of(store: &Store, rider: Entity) -> Option<Entity> {
    store.find(&store.get::<Riding>(rider)?.vehicle)
}

/// Moves a rider to where their vehicle is.
pub(crate) fn carry(store: &mut Store, rider: Entity) {
    if let Some(body) = vehicle_of(store, rider).and_then(|vehicle| bodies::body(store, vehicle)) {
        bodies::set_body(store, rider, body);
    }
}

/// The vehicles that someone on foot could board, nearest first.
pub(crate) fn in_reach(world: &World, walker: Entity) -> Vec<Entity> {
    let store = &world.store;
    let on_foot = store.get::<Transform>(walker).filter(|_| store.get::<Riding>(walker).is_none());
    let gap = |(entity, vehicle): (Entity, &Vehicle)| {
        let offset = store.get::<Transform>(entity)?.position - on_foot?.position;
        let gap = offset.xz().length() - vehicle.radius;
        (gap < REACH && offset.y.abs() < REACH_UP).then_some((gap, entity))
    };
    let mut vehicles: Vec<_> = store.iter().filter_map(gap).collect();
    vehicles.sort_by(|a, b| a.0.total_cmp(&b.0));
    vehicles.into_iter().map(|(_, entity)| entity).collect()
}

/// Where a rider would stand on leaving a vehicle: on dry land if there is any, or else in water.
pub(crate) fn exit_spot(world: &World, vehicle: Entity, parked: Body) -> Result<DVec3, Refusal> {
    if !parked.grounded {
        return Err(Refusal::new("airborne", "wait until the wheels are on the ground"));
    }
    let (center, space) = (parked.position, &world.fixed.space);
    let around = bodies::surroundings(&world.store, space, vehicle, center.xz());
    let Hull { radius, height, .. } = bodies::hull(&world.store, vehicle);
    let on_floor = |offset: DVec2| {
        let level = center + lifted(offset, 0.0);
        level.with_y(around.floor(level, PERSON.hull).height)
    };
    // One can duck under whatever the vehicle fits under.
    let ducking = Hull { height: height.min(PERSON.hull.height), ..PERSON.hull };
    let is_free = |&offset: &DVec2| {
        let mut way_out = samples([Segment { from: DVec2::ZERO, to: offset }], ducking.radius);
        around.has_room(on_floor(offset), PERSON.hull)
            && way_out.all(|step| around.has_room(on_floor(step), ducking))
    };
    let offset = |ring: u32, eighth: u32| {
        let way = DVec2::from_angle(parked.heading + FRAC_PI_2 + FRAC_PI_4 * f64::from(eighth));
        way * (radius + EXIT_RING_SPACING * f64::from(ring))
    };
    let offsets = (1..=EXIT_RINGS).flat_map(|ring| (0..8).map(move |eighth| offset(ring, eighth)));
    let free = offsets.filter(is_free).map(on_floor);
    free.min_by_key(|spot| space.terrain.water_around(spot.xz(), spot.y).is_some())
        .ok_or_else(|| Refusal::new("blocked", "there is no room to get out here"))
}
