//! Sitting down and standing up.

use oneiro_kernel::math::{DVec3, Vec3Swizzles, lifted, wrapped};
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::Refusal;
use oneiro_scene::components::{Damage, Motion, Seated, Walker};
use oneiro_scene::dream::Seat;
use oneiro_space::mover::{Body, PERSON};

use crate::fixed::Fixed;
use crate::{Plan, World, bodies};

/// From a seat, or from its approach.
const REACH: f64 = 12.0;

pub(super) fn in_reach(world: &World) -> Vec<Entity> {
    let is_grounded =
        world.store.get::<Motion>(world.fixed.player).is_some_and(|motion| motion.grounded);
    let Some(here) = world.standing_place().filter(|_| is_grounded) else { return Vec::new() };
    world.by_distance(world.fixed.furniture.iter().copied(), |furniture| {
        Some(nearest_free(world, furniture, here)?.0)
    })
}

fn nearest_free(world: &World, furniture: Entity, here: DVec3) -> Option<(f64, &Id, &Seat)> {
    let (store, fixed, id) = (&world.store, &*world.fixed, world.store.id(furniture));
    let placement = fixed
        .placement(furniture)
        .filter(|it| (it.position.y - here.y).abs() <= PERSON.hull.step)?;
    let seats = fixed.object(furniture).seats.iter().map(|(name, seat)| {
        let [to_seat, to_approach] =
            [seat.at.xz(), seat.approach].map(|local| placement.on_map(local).distance(here.xz()));
        (to_seat.min(to_approach), name, seat)
    });
    let is_free = |name: &Id| {
        store.get::<Damage>(furniture).is_none()
            && !store.iter::<Seated>().any(|(_, it)| (&it.furniture, &it.seat) == (id, name))
    };
    let usable = seats.filter(|&(gap, name, _)| {
        gap <= REACH
            && is_free(name)
            && bodies::can_see(store, fixed, here, furniture, placement.position)
    });
    usable.min_by(|a, b| a.0.total_cmp(&b.0))
}

pub(super) fn sit(world: &World, furniture: Entity) -> Result<Plan, Refusal> {
    let found = world.fixed.placement(furniture).zip(nearest_free(
        world,
        furniture,
        world.transform(world.fixed.player).position,
    ));
    let (placement, (_, name, seat)) =
        found.ok_or_else(|| Refusal::new("range", "no free seat is in reach"))?;
    let body = bodies::standing(
        placement.in_space(seat.at),
        wrapped(placement.heading + seat.heading_deg.to_radians()),
    );
    let claim = Seated { furniture: world.store.id(furniture).clone(), seat: name.clone() };
    Plan::to(move |store, fixed| {
        store.insert(fixed.player, claim);
        store.insert(fixed.player, Walker::default());
        bodies::set_body(store, fixed.player, body);
    })
}

pub(super) fn stand(world: &World) -> Result<Plan, Refusal> {
    let player = world.fixed.player;
    world
        .store
        .get::<Seated>(player)
        .ok_or_else(|| Refusal::new("standing", "you are not on a seat"))?;
    way_out(&world.store, &world.fixed, player)
        .ok_or_else(|| Refusal::new("blocked", "there is no room to stand up"))?;
    Plan::to(move |store, fixed| stand_up(store, fixed, player))
}

/// Does nothing if the seat's approach is blocked.
pub(crate) fn stand_up(store: &mut Store, fixed: &Fixed, sitter: Entity) {
    if let Some(body) = way_out(store, fixed, sitter) {
        store.remove::<Seated>(sitter);
        bodies::set_body(store, sitter, body);
    }
}

fn way_out(store: &Store, fixed: &Fixed, sitter: Entity) -> Option<Body> {
    let claim = store.get::<Seated>(sitter)?;
    let furniture = store.find(&claim.furniture)?;
    let (placement, seat) =
        (fixed.placement(furniture)?, fixed.object(furniture).seats.get(&claim.seat)?);
    let level = lifted(placement.on_map(seat.approach), placement.position.y);
    let around = bodies::surroundings(store, fixed, furniture, level.xz(), PERSON.hull.radius);
    let spot = level.with_y(around.floor(level, PERSON.hull).height);
    around
        .has_room(spot, PERSON.hull)
        .then(|| bodies::standing(spot, bodies::body(store, fixed, sitter).heading))
}
