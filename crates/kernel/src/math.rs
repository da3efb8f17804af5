//! Maths that gives the same bits on every platform.
//!
//! Space has Y up. A map point `[x, y]` is `[x, height, y]`, so `DVec3::xz` is the way back to the
//! map. A heading is in radians: 0 is +x, and a quarter turn is +y.

use std::f64::consts::{PI, TAU};

pub use glam::{DAffine3, DQuat, DVec2, DVec3, EulerRot, UVec3, Vec3Swizzles, dvec2, dvec3};
pub use libm::{atan2, cos, exp, sin, sqrt, tan};

/// A map point at a height.
pub fn lifted(point: DVec2, height: f64) -> DVec3 {
    dvec3(point.x, height, point.y)
}

/// The rotation that turns a model, which faces +X, to a heading.
pub fn facing(heading: f64) -> DQuat {
    DQuat::from_rotation_y(-heading)
}

/// The rotation of a model that has a heading and stands square on a slope, given as the rise for
/// each unit along x and y.
pub fn facing_on(slope: DVec2, heading: f64) -> DQuat {
    DQuat::from_rotation_arc(DVec3::Y, lifted(-slope, 1.0).normalize()) * facing(heading)
}

/// The same angle, within half a turn of zero.
pub fn wrapped(angle: f64) -> f64 {
    if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI }
}

/// Eases from 0 to 1 as `t` does, and holds beyond.
pub fn smooth(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The value a fraction `t` of the way from one to another.
pub fn mix(from: f64, to: f64, t: f64) -> f64 {
    from + (to - from) * t
}

/// Moves a value by at most `step`, without passing the target.
pub fn towards(value: f64, target: f64, step: f64) -> f64 {
    if (target - value).abs() <= step { target } else { value + step.copysign(target - value) }
}
