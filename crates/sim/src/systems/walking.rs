use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, dvec2};
use oneiro_kernel::{Entity, Store, TICK_SECONDS};
use oneiro_scene::components::{Controls, Damage, Leg, Pedestrian, Riding, Seated, Trip, Walker};
use oneiro_space::mover::{PERSON, Step, walk};
use oneiro_space::plane::Area;

use crate::bodies::{self, STRIDE};
use crate::fixed::Fixed;
use crate::seats::stand_up;
use crate::trips;

pub(super) fn move_walkers(store: &mut Store, fixed: &Fixed) {
    store.for_each::<Walker>(|store, walker| _ = move_one(store, fixed, walker));
}

fn move_one(store: &mut Store, fixed: &Fixed, walker: Entity) -> Option<()> {
    let legs =
        store.get::<Walker>(walker).filter(|_| store.get::<Riding>(walker).is_none())?.clone();
    let &Controls { move_x, move_y, run, .. } = store.get(walker)?;
    let way = dvec2(move_x, move_y);
    let step = Step { way: guidance(store, walker, way).unwrap_or(way), hurry: run > 0.0 };
    if let Some(claim) = store.get::<Seated>(walker) {
        let is_seat_broken = store.get::<Damage>(store.find(&claim.furniture)?).is_some();
        if is_seat_broken || step.way != DVec2::ZERO || legs.jump_wish > 0.0 {
            store.insert(walker, Walker::default());
            stand_up(store, fixed, walker);
        }
        return None;
    }
    let mut body = bodies::body(store, fixed, walker);
    if let Some(velocity) =
        body.grounded.then(|| velocity_underfoot(store, fixed, body.position)).flatten()
    {
        body.position += velocity * TICK_SECONDS;
        bodies::set_body(store, walker, body);
    }
    let around =
        bodies::surroundings(store, fixed, walker, body.position.xz(), PERSON.hull.radius + STRIDE);
    let (body, legs) = walk(body, legs, step, &PERSON, &around);
    bodies::move_body(store, walker, body);
    store.insert(walker, legs);
    Some(())
}

/// Where a trip leads. It is over once it can go no further, or the player steers for themselves.
fn guidance(store: &mut Store, walker: Entity, steering: DVec2) -> Option<DVec2> {
    let (trip, person) = (store.get::<Trip>(walker)?, store.get::<Pedestrian>(walker)?);
    if matches!(trip.leg, Leg::There | Leg::Lost) || person.is_blocked() || steering != DVec2::ZERO
    {
        trips::end(store, walker);
        return None;
    }
    Some(person.velocity / person.speed)
}

/// Someone who stands on a route's vehicle goes along with it.
fn velocity_underfoot(store: &Store, fixed: &Fixed, feet: DVec3) -> Option<DVec3> {
    fixed.traffic(store, Area::near(feet.xz(), PERSON.hull.radius)).find_map(|traveller| {
        let body = traveller.body(store, fixed);
        let mut solids = bodies::moving_solids(fixed, traveller.entity, body);
        solids
            .any(|it| (it.top - feet.y).abs() < 1.0 && it.distance(feet.xz()) < PERSON.hull.radius)
            .then_some(body.velocity)
    })
}
