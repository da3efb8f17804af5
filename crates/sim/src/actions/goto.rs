//! Walking to somewhere by its name.

use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_scene::Refusal;
use oneiro_scene::components::Trip;
use oneiro_space::errands::SHUFFLE;
use oneiro_space::mover::PERSON;

use crate::seats::Seat;
use crate::{Plan, World, bodies, trips};

/// How far short of something a walk may end, for want of a way nearer.
const SLACK: f64 = 40.0;

pub(super) fn goto(world: &World, id: &Id) -> Result<Plan, Refusal> {
    let (store, fixed) = (&world.store, &*world.fixed);
    let trip = trip_to(world, id)?;
    world.require_standing()?;
    if !trips::is_possible(store, fixed, fixed.player, &trip) {
        return Err(Refusal::new("no_path", format!("there is no way to `{id}` on foot")));
    }
    Plan::to(move |store, fixed| {
        trips::begin(store, fixed, fixed.player, trip, PERSON.land_speeds[0])
    })
}

fn trip_to(world: &World, id: &Id) -> Result<Trip, Refusal> {
    let (fixed, stage) = (&*world.fixed, world.fixed.stage());
    let near = |to: DVec2, near: f64| Trip { to, near, reach: near + SLACK, ..Trip::default() };
    if let Some((market, &keeper)) =
        fixed.books.terms.markets.get(id).zip(fixed.books.keepers.get(id))
    {
        return Ok(trips::to_counter(
            &world.store,
            fixed,
            [fixed.player, keeper],
            None,
            market.radius - SHUFFLE,
        ));
    }
    if let Some(site) = stage.paving.sites.get(id) {
        return Ok(near(site.path[0], SHUFFLE));
    }
    let entity = world.entity(stage.sports.get(id).map_or(id, |sport| &sport.ball))?;
    Ok(match Seat::all_of(fixed, entity).find(|seat| seat.is_free(&world.store)) {
        Some(seat) => near(seat.approach(), PERSON.hull.radius),
        None => {
            let at = bodies::body(&world.store, fixed, entity).position.xz();
            near(at, bodies::hull(fixed, entity).radius + SHUFFLE)
        }
    })
}
