//! Between entities and the mover.

use oneiro_kernel::math::{DQuat, DVec2, DVec3, Vec3Swizzles, facing};
use oneiro_kernel::{Entity, Store};
use oneiro_scene::Placement;
use oneiro_scene::components::{Motion, Pedestrian, Riding, Seated, Transform, Trip, Vehicle};
use oneiro_scene::dream::Interaction;
use oneiro_space::Solid;
use oneiro_space::mover::{Body, Handling, Hull, PERSON, Surroundings};
use oneiro_space::plane::Area;
use smallvec::SmallVec;

use crate::fixed::Fixed;
use crate::seats::Seat;
use crate::{damage, pedestrians, programs};

/// Further than any body goes, or is pushed, in a tick.
pub(crate) const STRIDE: f64 = 16.0;

/// Where anything is and how it is moving, whether that is stored or follows from the time.
pub(crate) fn body(store: &Store, fixed: &Fixed, entity: Entity) -> Body {
    let transform = store.get::<Transform>(entity);
    if let Some((&Transform { position, rotation, .. }, motion)) = transform.zip(store.get(entity))
    {
        let &Motion { velocity, heading, grounded, .. } = motion;
        return Body { position, velocity, heading, rotation, grounded };
    }
    if let Some(person) = store.get::<Pedestrian>(entity) {
        let afoot = || turned(store, entity, pedestrians::body(store, fixed, person));
        return Seat::under(store, fixed, entity).map_or_else(afoot, Seat::sitter);
    }
    if let Some(athlete) = fixed.fielded_as(store, entity) {
        return body(store, fixed, athlete);
    }
    let Some(&Transform { position, rotation, .. }) = transform else {
        return timetabled(store, fixed, entity);
    };
    let heading = fixed.placement(entity).map_or(0.0, |it| it.heading);
    turned(store, entity, Body { rotation, ..standing(position, heading) })
}

/// As its program has turned it.
fn turned(store: &Store, entity: Entity, body: Body) -> Body {
    match programs::turn(store, entity) {
        0.0 => body,
        turn => Body {
            heading: body.heading + turn,
            rotation: body.rotation * DQuat::from_rotation_y(-turn),
            ..body
        },
    }
}

/// A traveller or a bird.
fn timetabled(store: &Store, fixed: &Fixed, entity: Entity) -> Body {
    if let Some(traveller) = fixed.traveller(entity) {
        return traveller.body(store, fixed);
    }
    let bird = &fixed.birds[fixed.birds.partition_point(|bird| bird.entity < entity)];
    let (position, velocity, rotation) = bird.flight(store.time());
    Body { position, velocity, heading: velocity.xz().to_angle(), rotation, grounded: false }
}

/// Puts it there. From now on it has a `Motion`, and is no longer where it was placed.
pub(crate) fn set_body(store: &mut Store, entity: Entity, body: Body) {
    write(store, entity, body, |_| 0.0);
}

/// The same for a body that has made its own way there.
pub(crate) fn move_body(store: &mut Store, entity: Entity, body: Body) {
    write(store, entity, body, |step| step.dot(DVec2::from_angle(body.heading)));
}

fn write(store: &mut Store, entity: Entity, body: Body, progress: impl Fn(DVec2) -> f64) {
    let Body { position, velocity, heading, rotation, grounded } = body;
    let Some(transform) = store.get_mut::<Transform>(entity) else { return };
    let step = (position - transform.position).xz();
    (transform.position, transform.rotation) = (position, rotation);
    let travelled =
        store.get::<Motion>(entity).map_or(0.0, |motion| motion.travelled) + progress(step);
    store.insert(entity, Motion { velocity, heading, grounded, travelled });
}

pub(crate) fn standing(position: DVec3, heading: f64) -> Body {
    Body { position, velocity: DVec3::ZERO, heading, rotation: facing(heading), grounded: true }
}

/// The player, a vehicle or something knockable.
pub(crate) fn is_movable(fixed: &Fixed, entity: Entity) -> bool {
    let is_knockable = fixed.placement(entity).is_some()
        && fixed.object(entity).body.interaction == Interaction::Knockable;
    entity == fixed.player || fixed.control(entity).is_some() || is_knockable
}

pub(crate) fn hull(fixed: &Fixed, entity: Entity) -> Hull {
    if entity == fixed.player {
        return PERSON.hull;
    }
    let (body, scale) = (&fixed.object(entity).body, fixed.scale(entity));
    let (radius, height) = (body.radius * scale, body.height * scale);
    match fixed.control(entity) {
        Some(kind) => Handling::of(kind).hull(radius, height),
        None => Hull { radius, height, step: 1.0, draught: radius, ..PERSON.hull },
    }
}

pub(crate) fn vehicle_of(store: &Store, rider: Entity) -> Option<Entity> {
    store.find(&store.get::<Riding>(rider)?.vehicle)
}

/// The player's vehicle, or the player.
pub(crate) fn focus(store: &Store, fixed: &Fixed) -> Entity {
    vehicle_of(store, fixed.player).unwrap_or(fixed.player)
}

/// Moves a rider to where their vehicle is.
pub(crate) fn carry(store: &mut Store, fixed: &Fixed, rider: Entity) {
    if let Some(vehicle) = vehicle_of(store, rider) {
        set_body(store, rider, body(store, fixed, vehicle));
    }
}

/// The solids in an area that have neither moved nor broken, each at the size that it has grown to.
pub(crate) fn standing_solids<'a>(
    store: &'a Store,
    fixed: &'a Fixed,
    area: Area,
) -> impl Iterator<Item = Solid> {
    let as_it_is = |solid: &Solid| {
        let Some(owner) = solid.owner.map(|index| fixed.placed[index]) else { return Some(*solid) };
        let is_gone = store.get::<Motion>(owner).is_some()
            || store.get::<Trip>(owner).is_some()
            || damage::has_lost(store, fixed, owner, solid.zone);
        (!is_gone).then(|| solid.scaled(damage::size(store, owner)))
    };
    fixed
        .space
        .solids_near(area)
        .filter(move |solid| solid.area().overlaps(area))
        .filter_map(as_it_is)
}

/// Whether the player, or a vehicle that they have moved, is in the way of a solid.
pub(crate) fn is_in_the_way(store: &Store, fixed: &Fixed, solid: Solid) -> bool {
    let mut movers = store.iter::<Motion>().map(|(entity, _)| entity);
    movers.any(|entity| {
        let Hull { radius, height, .. } = hull(fixed, entity);
        (entity == fixed.player || store.get::<Vehicle>(entity).is_some())
            && solid.intrusion(body(store, fixed, entity).position, radius, height).is_some()
    })
}

/// The player's body if they are on their feet, in the air or not.
pub(crate) fn on_foot(store: &Store, fixed: &Fixed) -> Option<Body> {
    let player = fixed.player;
    let is_standing =
        store.get::<Riding>(player).is_none() && store.get::<Seated>(player).is_none();
    is_standing.then(|| body(store, fixed, player))
}

/// The solids of something that follows a route.
pub(crate) fn moving_solids(
    fixed: &Fixed,
    entity: Entity,
    body: Body,
) -> impl Iterator<Item = Solid> {
    let mut placement =
        Placement::prop(Default::default(), body.position.xz(), body.heading, fixed.scale(entity));
    placement.position = body.position;
    Solid::of_placed(fixed.object(entity), &placement).collect::<SmallVec<[_; 8]>>().into_iter()
}

/// What an entity could run into within some distance of a point.
pub(crate) fn surroundings<'a>(
    store: &Store,
    fixed: &'a Fixed,
    entity: Entity,
    point: DVec2,
    reach: f64,
) -> Surroundings<'a> {
    let area = Area::near(point, reach);
    let is_own = |solid: &Solid| solid.owner.is_some_and(|index| fixed.placed[index] == entity);
    let mut around = Surroundings { space: &fixed.space, solids: Default::default() };
    around.solids.extend(standing_solids(store, fixed, area).filter(|solid| !is_own(solid)));
    for (other, _) in store
        .iter::<Motion>()
        .filter(|&(other, _)| other != entity && store.get::<Vehicle>(other).is_some())
    {
        let Hull { radius, height, .. } = hull(fixed, other);
        let position = store
            .get::<Transform>(other)
            .map(|it| it.position)
            .filter(|at| area.grown(radius).contains(at.xz()));
        around.solids.extend(position.map(|position| Solid::cylinder(position, radius, height)));
    }
    for traveller in fixed.traffic(store, area).filter(|traveller| traveller.entity != entity) {
        around.solids.extend(moving_solids(fixed, traveller.entity, traveller.body(store, fixed)));
    }
    around
}

/// Where an entity comes to rest when it is set down at a point of the map.
pub(crate) fn resting_place(store: &Store, fixed: &Fixed, entity: Entity, point: DVec2) -> DVec3 {
    let hull = hull(fixed, entity);
    surroundings(store, fixed, entity, point, hull.radius).resting_place(point, hull)
}

/// No solid that stands still, but their own, is between two people at the height of their eyes.
pub(crate) fn can_see(
    store: &Store,
    fixed: &Fixed,
    both: [Entity; 2],
    from: DVec3,
    to: DVec3,
) -> bool {
    const EYES: f64 = 10.0;
    let (line, eyes) = ([from.xz(), to.xz()], from.y.midpoint(to.y) + EYES);
    let mut solids = standing_solids(store, fixed, Area::around(line))
        .filter(|it| it.owner.is_none_or(|index| !both.contains(&fixed.placed[index])));
    !solids.any(|solid| (solid.bottom..solid.top).contains(&eyes) && solid.gap_to(&line) <= 0.0)
}
