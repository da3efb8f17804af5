//! Things that have been knocked, and are coming to rest.

use oneiro_kernel::TICK_SECONDS as DT;
use oneiro_kernel::math::{DQuat, DVec2, DVec3, Vec3Swizzles, exp, lifted};

use super::{Body, GRAVITY, Hull, SKIN, Surroundings};
use crate::plane::Area;

/// Slower than this, a thing stops.
const CREEP: f64 = 1.5;
const SOFTEST_HOP: f64 = 18.0;
const FASTEST: f64 = 560.0;
/// How quickly a ball slows, unless its body says.
pub const BALL_FRICTION: f64 = 0.7;

/// Something that slides over the floor and through everything else, one tick later.
pub fn skid(mut body: Body, friction: f64, hull: Hull, around: &Surroundings) -> Body {
    let velocity = slowed(body.velocity.xz(), friction);
    let at = Area::up_to(around.space.size).nearest(body.position.xz() + velocity * DT);
    let spin = DQuat::from_rotation_y(0.03 * velocity.length() * DT);
    let floor = around.floor(lifted(at, body.position.y), hull).height;
    (body.position, body.velocity) = (lifted(at, floor), lifted(velocity, 0.0));
    body.rotation = (spin * body.rotation).normalize();
    body
}

/// A ball, one tick later. Its rotation is about its middle.
pub fn bounce(
    mut body: Body,
    friction: f64,
    restitution: f64,
    hull: Hull,
    around: &Surroundings,
) -> Body {
    body.velocity = lifted(slowed(body.velocity.xz(), friction), body.velocity.y);
    let (from, strides) = (body.position, body.strides(hull));
    for _ in 0..strides as u32 {
        body.position += lifted(body.velocity.xz() * DT / strides, 0.0);
        if let Some(overlap) = around.deepest_overlap(body.position, hull) {
            let normal = lifted(overlap.normal, 0.0);
            body.position += normal * (overlap.depth + SKIN);
            body.velocity -= normal * (1.0 + restitution) * body.velocity.dot(normal).min(0.0);
        }
    }
    let floor = around.floor(body.position, hull).height;
    if !body.grounded || body.position.y - floor > hull.step {
        body.position.y += (body.velocity.y - GRAVITY * DT / 2.0) * DT;
        (body.velocity.y, body.grounded) = (body.velocity.y - GRAVITY * DT, false);
    }
    if body.grounded || body.position.y <= floor {
        let hop =
            if body.velocity.y < 0.0 { -body.velocity.y * restitution } else { body.velocity.y };
        body.grounded = hop < SOFTEST_HOP;
        (body.position.y, body.velocity.y) = (floor, if body.grounded { 0.0 } else { hop });
    }
    body.rotation = body.rolled_by((body.position - from).xz(), hull.radius);
    body
}

impl Body {
    /// The rotation of a ball that has rolled some way over the map.
    pub fn rolled_by(&self, way: DVec2, radius: f64) -> DQuat {
        let roll = DVec3::Y.cross(lifted(way, 0.0)) / radius;
        (DQuat::from_scaled_axis(roll) * self.rotation).normalize()
    }
}

/// The velocity with which [`bounce`] takes a ball through an offset in some ticks of free flight.
pub fn lob(offset: DVec3, ticks: u32, friction: f64) -> DVec3 {
    let (kept, seconds) = (exp(-friction * DT), f64::from(ticks) * DT);
    let coasting: f64 = (0..ticks)
        .scan(DT, |step, _| {
            *step *= kept;
            Some(*step)
        })
        .sum();
    lifted(offset.xz() / coasting, offset.y / seconds + GRAVITY * seconds / 2.0)
}

fn slowed(velocity: DVec2, friction: f64) -> DVec2 {
    if velocity.length() < CREEP {
        DVec2::ZERO
    } else {
        velocity.clamp_length_max(FASTEST) * exp(-friction * DT)
    }
}
