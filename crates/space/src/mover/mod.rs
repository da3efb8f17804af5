//! The one mover: pure functions from a body, an input and its surroundings to the body one tick
//! later. Every mover is an upright cylinder.

mod boat;
mod feet;
mod handling;
mod loose;
mod surroundings;
mod wheels;
mod wings;

pub use boat::sail;
pub use feet::{Gait, PERSON, Step, walk};
pub use handling::{Grip, Handling, Pedals};
pub use loose::{BALL_FRICTION, bounce, lob, skid};
use oneiro_kernel::TICK_SECONDS;
use oneiro_kernel::math::{DQuat, DVec2, DVec3, Vec3Swizzles, facing, lifted};
pub use surroundings::{Floor, Surroundings};
pub use wheels::{BOOSTED_SPEED, drive};
pub use wings::fly;

pub const GRAVITY: f64 = 300.0;
/// The cosine of the angle within which a body stops against a solid instead of sliding along it.
const HEAD_ON: f64 = 0.97;
/// The gap left between a body and what stopped it.
const SKIN: f64 = 1e-6;

/// Where a mover is and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The middle of its underside.
    pub position: DVec3,
    pub velocity: DVec3,
    pub heading: f64,
    /// The heading, with any lean.
    pub rotation: DQuat,
    pub grounded: bool,
}

/// The room that a mover takes.
#[derive(Clone, Copy, Debug)]
pub struct Hull {
    pub radius: f64,
    pub height: f64,
    /// The highest edge that it climbs.
    pub step: f64,
    /// The depth at which it floats. Infinite if it sinks.
    pub draught: f64,
    /// Slower than this, it follows the ground over any crest.
    pub launch_speed: f64,
}

impl Body {
    /// Moves for one tick from the floor that it started on, and gives the speed of any landing.
    fn advance(&mut self, hull: Hull, floor: Floor, around: &Surroundings) -> f64 {
        if self.grounded {
            self.velocity.y = floor.slope.dot(self.velocity.xz());
        }
        let (strides, mut landing) = (self.strides(hull), 0.0);
        for _ in 0..strides as u32 {
            self.slide(hull, around, TICK_SECONDS / strides);
            landing += self.fall(hull, around, TICK_SECONDS / strides);
        }
        landing
    }

    /// Half a radius at a time, so that nothing is passed through.
    fn strides(&self, hull: Hull) -> f64 {
        (self.velocity.xz().length() * TICK_SECONDS / (hull.radius / 2.0)).ceil().max(1.0)
    }

    /// Tips it part of the way towards an upright direction, facing its heading.
    fn lean(&mut self, up: DVec3, rate: f64) {
        let up = (self.rotation.normalize() * DVec3::Y).lerp(up.normalize_or(DVec3::Y), rate);
        self.rotation =
            DQuat::from_rotation_arc(DVec3::Y, up.normalize_or(DVec3::Y)) * facing(self.heading);
    }

    /// Moves across the map, along or up to whatever is in the way.
    fn slide(&mut self, hull: Hull, around: &Surroundings, seconds: f64) {
        const TRIES: usize = 4;
        let (from, height) = (self.position.xz(), self.position.y);
        let mut velocity = self.velocity.xz();
        let (way, stride) = (velocity.normalize_or_zero(), velocity.length() * seconds);
        let obstacle = |point| around.deepest_overlap(lifted(point, height), hull);

        let mut to = from + velocity * seconds;
        let mut blocked = obstacle(to);
        for _ in 0..TRIES {
            let Some(overlap) = blocked else { break };
            let squareness = -way.dot(overlap.normal);
            if squareness > HEAD_ON && overlap.depth <= stride {
                to -= way * (overlap.depth / squareness + SKIN);
                velocity = DVec2::ZERO;
            } else {
                to += overlap.normal * (overlap.depth + SKIN);
                velocity -= overlap.normal * velocity.dot(overlap.normal).min(0.0);
            }
            blocked = obstacle(to);
        }
        // A body that was set down inside something may still work its way out.
        let wedged =
            blocked.is_some_and(|now| obstacle(from).is_none_or(|before| now.depth > before.depth));
        if wedged || around.deck_bars(self.position, to, hull) {
            (to, velocity) = (from, DVec2::ZERO);
        }
        self.position = lifted(to, height);
        self.velocity = lifted(velocity, self.velocity.y);
    }

    /// Follows the floor, or flies and perhaps lands. Gives the speed of a landing.
    fn fall(&mut self, hull: Hull, around: &Surroundings, seconds: f64) -> f64 {
        let floor = around.floor(self.position, hull);
        let flight = self.position.y + (self.velocity.y - GRAVITY * seconds / 2.0) * seconds;
        let speed = self.velocity.xz().length();
        let drop = self.position.y - floor.height - floor.slope.length() * speed * seconds;
        let clings = self.grounded && speed <= hull.launch_speed && drop <= hull.step;

        if flight > floor.height && !clings {
            let highest = (around.ceiling(self.position, hull) - hull.height).max(self.position.y);
            let rise = self.velocity.y - GRAVITY * seconds;
            self.velocity.y = if flight > highest { rise.min(0.0) } else { rise };
            (self.position.y, self.grounded) = (flight.min(highest), false);
            return 0.0;
        }
        let normal = floor.normal();
        let into_floor = -self.velocity.dot(normal);
        let landing = if self.grounded { 0.0 } else { into_floor.max(0.0) };
        self.velocity += normal * into_floor;
        (self.position.y, self.grounded) = (floor.height, true);
        landing
    }
}
