//! Sending someone somewhere. Whoever calls [`begin`] only has to watch the trip's [`Leg`].

use oneiro_kernel::math::{DVec2, Vec3Swizzles, lifted};
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{Leg, Pedestrian, Trip};
use oneiro_space::crowd::turned;
use oneiro_space::errands::WORKER;
use oneiro_space::plane::ring;

use crate::fixed::Fixed;
use crate::grounds::Ground;
use crate::{bodies, programs};

/// How far from its ground a trip may start.
const FURTHEST_START: f64 = 64.0;
/// A spot this near needs no step of its own.
const HAIR: f64 = 1.0;
/// How near to a spot one can get when someone else is standing on it.
const ELBOW_ROOM: f64 = 2.5 * WORKER.radius;
/// Seconds without headway after which near enough will do.
const PATIENCE: f64 = 1.0;

/// A trip to where someone can be served by the keeper of a counter. That is in front of them if the
/// ground allows, or else in sight of them, and in any case within `reach`.
pub(crate) fn to_counter(
    store: &Store,
    fixed: &Fixed,
    both @ [who, keeper]: [Entity; 2],
    ground: Option<&Id>,
    reach: f64,
) -> Trip {
    const ACROSS_THE_COUNTER: f64 = 20.0;
    const ARMS_LENGTH: f64 = 14.0;
    let (from, counter) = (bodies::body(store, fixed, who).position.xz(), fixed.home(keeper));
    let to = |to: DVec2, near: f64| {
        let (facing, reach) =
            ((counter.xz() - to).normalize_or_zero(), reach - to.distance(counter.xz()));
        Trip {
            ground: ground.cloned(),
            to,
            near: near.min(reach),
            reach,
            facing,
            ..Trip::default()
        }
    };
    let is_in_sight = |trip: &Trip| {
        let end = end_on_ground(fixed, from, trip);
        end.is_some_and(|end| bodies::can_see(store, fixed, both, lifted(end, counter.y), counter))
    };
    let ahead = DVec2::from_angle(fixed.placement(keeper).map_or(0.0, |it| it.heading));
    let in_front = to(counter.xz() + ahead * ACROSS_THE_COUNTER.min(reach / 2.0), WORKER.radius);
    let all_round = [0.3, 0.55, 0.8]
        .into_iter()
        .flat_map(|share| ring(counter.xz(), share * reach, 16).skip(1));
    let nearest = || to(counter.xz(), ARMS_LENGTH);
    let mut trips = [in_front, nearest()].into_iter().chain(all_round.map(|spot| to(spot, HAIR)));
    trips.find(is_in_sight).unwrap_or_else(nearest)
}

pub(crate) fn is_possible(store: &Store, fixed: &Fixed, who: Entity, trip: &Trip) -> bool {
    end_on_ground(fixed, bodies::body(store, fixed, who).position.xz(), trip).is_some()
}

/// An NPC's program stands still from now until it is [`end`]ed.
pub(crate) fn begin(store: &mut Store, fixed: &Fixed, who: Entity, mut trip: Trip, speed: f64) {
    let body = bodies::body(store, fixed, who);
    let fresh = Pedestrian::standing(body.position.xz(), body.heading, WORKER.radius, speed);
    let mut person = store.get::<Pedestrian>(who).cloned().unwrap_or(fresh);
    programs::freeze(store, who);
    match fixed
        .walkways(fixed.grounds.of_plan(trip.ground.as_ref()))
        .step_on_to(person.at, FURTHEST_START)
    {
        Some(spot) if spot.distance(person.at) > HAIR => person.set_out(spot, 0.0),
        _ => follow(fixed, &mut person, &mut trip),
    }
    store.insert(who, person);
    store.insert(who, trip);
}

/// An NPC is then where its text or its route puts it.
pub(crate) fn end(store: &mut Store, who: Entity) {
    if store.get::<Trip>(who).is_some() {
        store.remove::<Trip>(who);
        store.remove::<Pedestrian>(who);
        programs::thaw(store, who);
    }
}

/// What the one walker is to keep someone on, as things stand.
pub(crate) fn ground(fixed: &Fixed, trip: &Trip) -> Ground {
    let is_off = trip.leg == Leg::Joining || trip.near == 0.0 && trip.leg != Leg::Following;
    if is_off { Ground::Open } else { fixed.grounds.of_plan(trip.ground.as_ref()) }
}

/// Takes a trip on to its next leg, if the latest step has ended this one.
pub(crate) fn go_on(fixed: &Fixed, person: &mut Pedestrian, trip: &mut Trip) {
    let distance = person.at.distance(trip.to);
    let is_near_enough = if trip.near > 0.0 {
        distance <= if person.delay > PATIENCE { trip.reach } else { trip.near }
    } else {
        person.is_blocked() && distance <= ELBOW_ROOM
    };
    match trip.leg {
        Leg::Joining if person.is_idle() || person.is_blocked() => follow(fixed, person, trip),
        Leg::Following if person.is_idle() && trip.near == 0.0 => {
            person.set_out(trip.to, 0.0);
            trip.leg = Leg::Leaving;
        }
        Leg::Following | Leg::Leaving if person.is_idle() || is_near_enough => {
            person.stop();
            trip.leg = Leg::Settling;
        }
        // The walker waits like this only when it finds no way, which takes an edit to the world.
        Leg::Following if person.is_blocked() && person.wait > 0.0 => follow(fixed, person, trip),
        Leg::Settling if person.velocity == DVec2::ZERO => {
            let ahead = (trip.to - person.at).normalize_or(person.facing);
            let wanted =
                trip.facing.normalize_or(if trip.near > 0.0 { ahead } else { person.facing });
            if person.facing.abs_diff_eq(wanted, 1e-9) {
                trip.leg = Leg::There;
            }
            person.facing = turned(person.facing, wanted);
        }
        _ => {}
    }
}

fn follow(fixed: &Fixed, person: &mut Pedestrian, trip: &mut Trip) {
    person.stop();
    person.goal = end_on_ground(fixed, person.at, trip);
    trip.leg = if person.goal.is_some() { Leg::Following } else { Leg::Lost };
}

fn end_on_ground(fixed: &Fixed, from: DVec2, trip: &Trip) -> Option<DVec2> {
    let walkways = fixed.walkways(fixed.grounds.of_plan(trip.ground.as_ref()));
    walkways.arrival(from, FURTHEST_START, trip.to, trip.reach).ok()
}
