//! Shots and passes, which the player and the athletes make by the same rules.

use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};
use oneiro_kernel::{Entity, TICKS_PER_SECOND};
use oneiro_space::mover::{BALL_FRICTION, Body, lob};
use oneiro_space::plane::Segment;

use super::Ground;
use crate::pitch::Target;

/// The charge at which a throw is true, and how far off that it may be.
pub(super) const SWEET_CHARGE: f64 = 0.65;
pub(super) const FORGIVEN: f64 = 0.07;

#[derive(Clone, Copy)]
pub(super) struct Kick {
    pub(super) from: DVec3,
    pub(super) velocity: DVec3,
    /// What it scores if it goes in.
    pub(super) worth: u32,
    pub(super) receiver: Option<Entity>,
}

/// `charge` runs from 0 to 1.
pub(super) fn shot(ground: Ground, kicker: Body, towards: DVec2, charge: f64) -> Kick {
    let from = ground.ball().position;
    let way = (towards - from.xz()).normalize_or(DVec2::from_angle(kicker.heading));
    let rise = if kicker.grounded { 18.0 + 20.0 * charge } else { 70.0 + 40.0 * charge };
    let velocity = lifted(way * (110.0 + 280.0 * charge) + kicker.velocity.xz() * 0.25, rise);
    Kick { from, velocity, worth: 1, receiver: None }
}

/// It is solved to drop through the hoop, and then spoilt by the charge and by the thrower's pace.
pub(super) fn throw(ground: Ground, thrower: Body, hoop: &Target, charge: f64) -> Kick {
    const HANDS: f64 = 16.0;
    const LONGEST: f64 = 140.0;
    const THREE_POINT_LINE: f64 = 67.5;
    let from = ground.ball().position.with_y(thrower.position.y + HANDS);
    let offset = hoop.mouth - ground.pitch.middle_of_ball(from);
    let offset = lifted(offset.xz().clamp_length_max(LONGEST), offset.y);
    let ticks = ((0.7 + offset.xz().length() / 300.0) * TICKS_PER_SECOND as f64) as u32;
    let friction = ground.fixed.object(ground.pitch.ball).body.friction.unwrap_or(BALL_FRICTION);
    let true_velocity = lob(offset, ticks, friction);

    let error = charge - SWEET_CHARGE;
    let power = 1.0 + (error - error.clamp(-FORGIVEN, FORGIVEN)) / 2.0;
    let velocity =
        lifted(true_velocity.xz() * power + thrower.velocity.xz() * 0.12, true_velocity.y);
    let is_long = thrower.position.xz().distance(hoop.mouth.xz()) >= THREE_POINT_LINE;
    Kick { from, velocity, worth: if is_long { 3 } else { 2 }, receiver: None }
}

pub(super) fn pass(ground: Ground, receiver: Entity) -> Kick {
    let from = ground.ball().position;
    let offset = ground.at(receiver) - from.xz();
    let speed = (140.0 + 0.55 * offset.length()).clamp(160.0, 450.0);
    let velocity = lifted(offset.normalize_or(DVec2::X) * speed, 18.0);
    Kick { from, velocity, worth: 0, receiver: Some(receiver) }
}

/// No opponent is near the line from the ball to a team-mate.
pub(super) fn is_open(ground: Ground, receiver: Entity) -> bool {
    const CLOSES: f64 = 8.0;
    let lane = Segment { from: ground.ball().position.xz(), to: ground.at(receiver) };
    ground.opponents(ground.pitch.side_of(receiver)).all(|at| lane.distance(at) > CLOSES)
}
