//! Where a camera must be to hold some points in its picture.

use glam::{BVec3, DVec2, DVec3, UVec2, Vec3Swizzles};
use oneiro_kernel::math::{cos, lifted, sin};
use oneiro_scene::{Aabb, Object};
use oneiro_space::plane::Area;

use crate::render::{Lens, Projection, axes};

pub(super) fn corners(Aabb { min, max }: Aabb) -> [DVec3; 8] {
    std::array::from_fn(|i| DVec3::select(BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0), max, min))
}

/// The direction of a camera that stands off on a heading from its subject, and looks down at it.
pub(super) fn looking_from(heading: f64, pitch_deg: f64) -> DVec3 {
    let pitch = pitch_deg.to_radians();
    -lifted(DVec2::from_angle(heading) * cos(pitch), sin(pitch))
}

/// 1 for an object's +Z side or -1 for the other: whichever has more parts, as a facade does.
pub(super) fn busier_flank(object: &Object) -> f64 {
    let middle = object.bounds.center().z;
    let offsets = object.parts.iter().map(|it| it.rest_pose(&object.joints).translation.z - middle);
    let aside = offsets.filter(|offset| offset.abs() > object.bounds.size().z / 8.0);
    if aside.map(f64::signum).sum::<f64>() < -1.0 { -1.0 } else { 1.0 }
}

/// The nearest eye that sees all the points. `spread` is half the picture at a depth of 1.
pub(super) fn eye_for(points: &[DVec3], forward: DVec3, spread: DVec2) -> DVec3 {
    let axes = axes(forward);
    let seen = points.iter().map(|&point| axes.transpose() * point);
    // Each side of the view is slid inwards until it touches a point.
    let touch = |side: f64| {
        seen.clone().map(|it| it.xy() * side - spread * it.z).fold(DVec2::NEG_INFINITY, DVec2::max)
    };
    let (high, low) = (touch(1.0), touch(-1.0));
    let mut eye = ((high - low) / 2.0).extend(-((high + low) / (2.0 * spread)).max_element());
    // One axis has room to spare, which perspective shares out unevenly.
    for _ in 0..4 {
        let picture = Area::around(seen.clone().map(|it| (it - eye).xy() / (it - eye).z));
        let least_depth = seen.clone().map(|it| it.z - eye.z).fold(f64::INFINITY, f64::min);
        eye += (picture.min.midpoint(picture.max) * least_depth).extend(0.0);
    }
    axes * eye
}

/// Some points as a parallel projection sees them.
pub(super) struct Elevation {
    forward: DVec3,
    area: Area,
    least_depth: f64,
}

impl Elevation {
    pub(super) fn new(points: &[DVec3], forward: DVec3) -> Self {
        let seen = Aabb::around(points.iter().map(|&point| axes(forward).transpose() * point));
        let area = Area { min: seen.min.xy(), max: seen.max.xy() };
        Self { forward, area, least_depth: seen.min.z }
    }

    /// How much of the world a picture's height must span to hold them.
    pub(super) fn height_in(&self, size: UVec2) -> f64 {
        (self.area.size() / size.as_dvec2()).max_element() * f64::from(size.y)
    }

    pub(super) fn lens(&self, height: f64, size: UVec2) -> Lens {
        let eye = self.area.min.midpoint(self.area.max).extend(self.least_depth - height);
        Lens::new(axes(self.forward) * eye, self.forward, Projection::Parallel(height), size)
    }
}
