//! Smooth noise, and fading out what is too fine for a pixel.

use std::ops::Range;

use glam::{IVec3, Vec3, Vec4};

/// Eases from 0 to 1 as a value crosses a range.
#[inline]
pub(super) fn ramp(range: Range<f32>, value: f32) -> f32 {
    let t = ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 1 while a feature of this size spans several pixels; 0 before it is small enough to speckle.
#[inline]
pub(super) fn resolved(size: f32, pixel_width: f32) -> f32 {
    1.0 - ramp(size * 0.2..size * 0.7, pixel_width)
}

/// `f32::floor` is a call into the C library on the processors that Rust assumes by default.
#[inline]
pub(super) fn floor(value: f32) -> i32 {
    let towards_zero = value as i32;
    towards_zero.wrapping_sub(i32::from(value < towards_zero as f32))
}

/// A value from -1 to 1 that is fixed for each cell.
#[inline]
pub(super) fn lattice(cell: IVec3) -> f32 {
    let spread = cell.wrapping_mul(IVec3::new(0x2c1b_3c6d, 0x297a_2d39, 0x5bd1_e995)).as_uvec3();
    let mixed = spread.x ^ spread.y ^ spread.z;
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) as i32 as f32 / i32::MAX as f32
}

/// The lattice's values, blended between its cells.
pub(super) fn noise(point: Vec3) -> f32 {
    let cell = IVec3::from(point.to_array().map(floor));
    let within = point - cell.as_vec3();
    let share = within * within * (3.0 - 2.0 * within);
    let layer = |y: i32| {
        let corner = |x, z| lattice(cell.wrapping_add(IVec3::new(x, y, z)));
        Vec4::new(corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1))
    };
    let square = layer(0).lerp(layer(1), share.y);
    let [near, far] = [(square.x, square.y), (square.z, square.w)]
        .map(|(left, right)| left + (right - left) * share.x);
    near + (far - near) * share.z
}

/// Noise with features of this size, which flattens to 0 with distance.
#[inline]
pub(super) fn mottle(point: Vec3, size: f32, pixel_width: f32) -> f32 {
    let strength = resolved(size, pixel_width);
    if strength > 0.0 { noise(point / size) * strength } else { 0.0 }
}
