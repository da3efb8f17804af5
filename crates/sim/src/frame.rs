//! What a world shows.

use oneiro_kernel::math::{DVec3, Vec3Swizzles};
use oneiro_kernel::{Entity, Store};
use oneiro_scene::components::{
    Damage, Laps, Motion, Pedestrian, Program, Sapling, Seated, Vehicle,
};
use oneiro_scene::dream::{ImpactMode, NpcAction, RouteKind, VehicleKind};
use oneiro_scene::{Action, Activity, Commerce, Frame, Pose, Stance, Status};
use oneiro_space::grounding::floor_of_room;
use oneiro_space::mover::{Body, PERSON};

use crate::fixed::Fixed;
use crate::systems::{boost_charge, economy, sports};
use crate::{World, bodies, damage, debris, pedestrians, programs};

/// Speech is shown for this long after a talk, to a player who stays this near.
const SPEECH_S: f64 = 8.0;
const EARSHOT: f64 = 80.0;

impl World {
    pub fn frame(&self) -> Frame {
        let (store, fixed) = (&self.store, &*self.fixed);
        let npcs = store.iter::<Program>().map(|(npc, _)| npc);
        let timed = (npcs.filter(|&npc| fixed.traveller(npc).is_none()))
            .chain(fixed.travellers.iter().map(|it| it.entity))
            .filter(|&npc| store.get::<Pedestrian>(npc).is_none())
            .chain(fixed.birds.iter().map(|it| it.entity));
        let saplings = store.iter::<Sapling>().map(|(tree, _)| tree);
        let entities = (store.iter::<Motion>().map(|(entity, _)| entity))
            .chain(timed)
            .chain(saplings.filter(|&tree| store.get::<Damage>(tree).is_none()));
        let mut poses: Vec<_> = entities.map(|entity| pose(store, fixed, entity)).collect();
        let people = store.iter().filter(|&(entity, _)| entity != fixed.player);
        poses.extend(people.map(|(entity, it)| pedestrian_pose(store, fixed, entity, it)));
        hide_absent_athletes(store, fixed, &mut poses);
        debris::add_poses(store, fixed, &mut poses);

        let focus = bodies::focus(store, fixed);
        let hour = fixed.stage().daylight.as_ref().map(|daylight| daylight.hour(store.time()));
        Frame {
            tick: store.tick(),
            hour,
            focus,
            speed: self.velocity(focus).length(),
            poses,
            status: self.status(),
        }
    }

    fn status(&self) -> Status {
        let (store, fixed) = (&self.store, &*self.fixed);
        let (at, ride) =
            (self.transform(fixed.player).position, bodies::vehicle_of(store, fixed.player));
        let vehicle = ride.and_then(|ride| fixed.control(ride));
        let is_inside = |&building: &Entity| {
            let floor = fixed
                .placement(building)
                .and_then(|it| floor_of_room(fixed.object(building), it, at.xz()));
            let height = fixed
                .object(building)
                .interior
                .as_ref()
                .map_or(0.0, |room| room.size.y * fixed.scale(building));
            floor.is_some_and(|floor| (floor - 1.0..floor + height).contains(&at.y))
        };
        let speech = |(npc, program): (Entity, &Program)| {
            let is_heard = store.time() - program.talked_s? < SPEECH_S
                && ride.is_none()
                && self.transform(npc).position.distance(at) <= EARSHOT;
            Some((npc, programs::state(store, fixed, npc)?.say.clone().filter(|_| is_heard)?))
        };
        let prompt = |action: Action| {
            let target = match action {
                Action::Commerce(Commerce::Accept | Commerce::Decline) => {
                    economy::companion(store, fixed)
                }
                _ => action.target().and_then(|id| store.find(id)),
            };
            (action, target)
        };
        Status {
            activity: activity(store, fixed),
            vehicle,
            prompts: self.prompts().into_iter().map(prompt).collect(),
            speech: store.iter().filter_map(speech).collect(),
            room: fixed.buildings.iter().copied().find(is_inside),
            boost: ride
                .filter(|_| vehicle == Some(VehicleKind::Car))
                .and_then(|car| store.get(car))
                .map(|car| boost_charge(car, store.time())),
            laps: store.get::<Laps>(fixed.player).map(|laps| Laps { past: 0.0, ..laps.clone() }),
            occupation: economy::occupation(store, fixed),
            scoreboard: sports::scoreboard(store, fixed),
        }
    }
}

fn activity(store: &Store, fixed: &Fixed) -> Activity {
    let Body { position, grounded, .. } = bodies::body(store, fixed, fixed.player);
    let is_afloat = || {
        fixed
            .space
            .terrain
            .water_around(position.xz(), position.y + PERSON.hull.draught - 0.5)
            .is_some()
    };
    match bodies::vehicle_of(store, fixed.player) {
        Some(ride) if fixed.control(ride).is_some() => Activity::Driving,
        Some(_) => Activity::Passenger,
        None if store.get::<Seated>(fixed.player).is_some() => Activity::Sitting,
        None if grounded && is_afloat() => Activity::Swimming,
        None => Activity::Walking,
    }
}

fn pose(store: &Store, fixed: &Fixed, entity: Entity) -> Pose {
    let body = bodies::body(store, fixed, entity);
    let travelled = match fixed.traveller(entity) {
        Some(traveller) => traveller.travelled(store, fixed),
        None => store.get::<Motion>(entity).map_or(0.0, |motion| motion.travelled),
    };
    let mut pose = Pose {
        travelled,
        size: damage::size(store, entity),
        stance: stance(store, fixed, entity, body),
        ..Pose::new(entity, body.position, body.rotation)
    };
    if let Some(ImpactMode::Bounce(_)) = fixed.object(entity).impact {
        let middle = fixed.object(entity).bounds.center() * fixed.scale(entity);
        pose.position += DVec3::Y * middle.y - body.rotation * middle;
    }
    match bodies::vehicle_of(store, entity) {
        Some(vehicle) => aboard(
            pose,
            fixed,
            vehicle,
            store.get::<Motion>(vehicle).map_or(0.0, |it| it.travelled),
        ),
        None => pose,
    }
}

fn pedestrian_pose(store: &Store, fixed: &Fixed, entity: Entity, person: &Pedestrian) -> Pose {
    let Body { position, rotation, velocity, .. } = bodies::body(store, fixed, entity);
    let lift = DVec3::Y * pedestrians::hop(store, fixed, entity, person);
    let stance = match store.get::<Seated>(entity) {
        Some(_) => Stance::Sitting,
        None if velocity == DVec3::ZERO => Stance::Still,
        None => Stance::Active,
    };
    Pose {
        travelled: pedestrians::walked(store, person),
        stance,
        ..Pose::new(entity, position + lift, rotation)
    }
}

/// Each person is drawn once: on one ground, or else where they were placed.
fn hide_absent_athletes(store: &Store, fixed: &Fixed, poses: &mut [Pose]) {
    for pitch in &fixed.pitches {
        for athlete in &pitch.athletes {
            let is_fielded = fixed.is_fielded(store, pitch, athlete);
            let absent = if is_fielded { athlete.member } else { Some(athlete.entity) };
            let pose = absent.and_then(|absent| poses.iter_mut().find(|it| it.entity == absent));
            pose.into_iter().for_each(|pose| pose.size = 0.0);
        }
    }
}

fn stance(store: &Store, fixed: &Fixed, entity: Entity, body: Body) -> Stance {
    let action = programs::state(store, fixed, entity).map(|state| state.action);
    let is_bird = fixed.placement(entity).is_none();
    let flies = fixed.traveller(entity).is_some_and(|it| it.kind == RouteKind::Air)
        || fixed.control(entity) == Some(VehicleKind::Plane);
    match (entity == fixed.player).then(|| activity(store, fixed)) {
        Some(Activity::Sitting) => Stance::Sitting,
        Some(Activity::Swimming) => Stance::Swimming,
        None if store.get::<Vehicle>(entity).is_some_and(|it| it.boosting) => Stance::Boosting,
        None if !body.grounded && (is_bird || flies) => Stance::Flying,
        None if action == Some(NpcAction::Idle) => Stance::Still,
        None if action == Some(NpcAction::Perform) => Stance::Performing,
        None if fixed.control(entity).is_some() && bodies::focus(store, fixed) != entity => {
            Stance::Still
        }
        _ if body.grounded => Stance::Active,
        _ => Stance::Airborne,
    }
}

/// A rider is on the vehicle's seat or, if that is under a roof, is not drawn.
fn aboard(pose: Pose, fixed: &Fixed, vehicle: Entity, travelled: f64) -> Pose {
    let (object, scale) = (fixed.object(vehicle), fixed.scale(vehicle));
    let is_open = fixed
        .traveller(vehicle)
        .is_none_or(|it| !it.kind.has_wheels() && it.kind != RouteKind::Air);
    let stance = match fixed.control(vehicle) {
        Some(VehicleKind::Bicycle) => Stance::Cycling,
        Some(VehicleKind::Skateboard | VehicleKind::Scooter) => Stance::Skating,
        Some(VehicleKind::Boat) | None if is_open => Stance::Sitting,
        _ => return Pose { size: 0.0, ..pose },
    };
    let seat = object.rideable.as_ref().map_or(DVec3::ZERO, |seat| seat.at * scale);
    Pose { position: pose.position + pose.rotation * seat, stance, travelled, ..pose }
}
