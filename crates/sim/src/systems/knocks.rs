use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};
use oneiro_kernel::{Entity, Store};
use oneiro_scene::components::Motion;
use oneiro_scene::dream::{Bounce, ImpactMode, Interaction};
use oneiro_space::Solid;
use oneiro_space::mover::{BALL_FRICTION, Body, Hull, bounce, skid};
use oneiro_space::plane::Area;

use crate::bodies::{self, STRIDE};
use crate::fixed::Fixed;

/// The player, or what the player drives.
#[derive(Clone, Copy)]
struct Striker {
    body: Body,
    hull: Hull,
    is_vehicle: bool,
}

pub(super) fn knock_and_roll(store: &mut Store, fixed: &Fixed) {
    if fixed.knockables.items().is_empty() {
        return;
    }
    let focus = bodies::focus(store, fixed);
    let striker = Striker {
        body: bodies::body(store, fixed, focus),
        hull: bodies::hull(fixed, focus),
        is_vehicle: focus != fixed.player,
    };
    for &(thing, _) in
        fixed.knockables.near(Area::near(striker.body.position.xz(), striker.hull.radius))
    {
        if store.get::<Motion>(thing).is_none() {
            knock(store, fixed, thing, striker);
        }
    }
    store.for_each::<Motion>(|store, thing| {
        if fixed.object(thing).body.interaction == Interaction::Knockable {
            knock(store, fixed, thing, striker);
            roll(store, fixed, thing);
        }
    });
}

fn bounciness(fixed: &Fixed, thing: Entity) -> Option<&Bounce> {
    if let Some(ImpactMode::Bounce(bounce)) = &fixed.object(thing).impact {
        Some(bounce)
    } else {
        None
    }
}

fn knock(store: &mut Store, fixed: &Fixed, thing: Entity, striker: Striker) {
    let (mut body, hull) = (bodies::body(store, fixed, thing), bodies::hull(fixed, thing));
    let Body { position, velocity, heading, .. } = striker.body;
    if Solid::cylinder(body.position, hull.radius, hull.height)
        .intrusion(position, striker.hull.radius, striker.hull.height)
        .is_none()
    {
        return;
    }
    let outwards = (body.position - position).xz().normalize_or(DVec2::from_angle(heading));
    let closing = (velocity - body.velocity).xz().dot(outwards);
    match bounciness(fixed, thing) {
        Some(bounce) if striker.is_vehicle && closing > 8.0 => {
            body.velocity = lifted(
                body.velocity.xz() + outwards * (1.0 + bounce.restitution) * closing,
                (closing * bounce.lift).min(220.0),
            );
            body.grounded = false;
        }
        None if closing > 0.0 => {
            body.velocity = lifted(velocity.xz() * 1.15 + outwards * 60.0, 0.0)
        }
        _ => return,
    }
    bodies::set_body(store, thing, body);
}

fn roll(store: &mut Store, fixed: &Fixed, thing: Entity) {
    let (body, friction) = (bodies::body(store, fixed, thing), fixed.object(thing).body.friction);
    if body.grounded && body.velocity == DVec3::ZERO {
        return;
    }
    let hull = bodies::hull(fixed, thing);
    let around =
        bodies::surroundings(store, fixed, thing, body.position.xz(), hull.radius + STRIDE);
    let body = match bounciness(fixed, thing) {
        Some(ball) => {
            bounce(body, friction.unwrap_or(BALL_FRICTION), ball.restitution, hull, &around)
        }
        None => skid(body, friction.unwrap_or(2.2), hull, &around),
    };
    bodies::set_body(store, thing, body);
}
