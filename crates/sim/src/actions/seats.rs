//! Sitting down and standing up.

use oneiro_kernel::Entity;
use oneiro_kernel::math::{DVec3, Vec3Swizzles};
use oneiro_scene::Refusal;
use oneiro_scene::components::{Motion, Walker};
use oneiro_space::mover::PERSON;

use crate::seats::{Seat, stand_up};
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

fn nearest_free(world: &World, furniture: Entity, here: DVec3) -> Option<(f64, Seat<'_>)> {
    let (store, fixed) = (&world.store, &*world.fixed);
    let seats = Seat::all_of(fixed, furniture)
        .map(|seat| (seat.at().distance(here.xz()).min(seat.approach().distance(here.xz())), seat));
    let usable = seats.filter(|&(gap, seat)| {
        let there = seat.placement.position;
        gap <= REACH
            && (there.y - here.y).abs() <= PERSON.hull.step
            && seat.is_free(store)
            && bodies::can_see(store, fixed, [fixed.player, furniture], here, there)
    });
    usable.min_by(|a, b| a.0.total_cmp(&b.0))
}

pub(super) fn sit(world: &World, furniture: Entity) -> Result<Plan, Refusal> {
    let (_, seat) = nearest_free(world, furniture, world.transform(world.fixed.player).position)
        .ok_or_else(|| Refusal::new("range", "no free seat is in reach"))?;
    let (claim, body) = (seat.claim(&world.store), seat.sitter());
    Plan::to(move |store, fixed| {
        store.insert(fixed.player, claim);
        store.insert(fixed.player, Walker::default());
        bodies::set_body(store, fixed.player, body);
    })
}

pub(super) fn stand(world: &World) -> Result<Plan, Refusal> {
    let (store, fixed) = (&world.store, &*world.fixed);
    Seat::under(store, fixed, fixed.player)
        .ok_or_else(|| Refusal::new("standing", "you are not on a seat"))?
        .way_out(store, fixed)
        .ok_or_else(|| Refusal::new("blocked", "there is no room to stand up"))?;
    Plan::to(|store, fixed| stand_up(store, fixed, fixed.player))
}
