//! The sun or moon, the sky and the haze. By day they are the viewer's.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec3;
use oneiro_kernel::Color;
use oneiro_space::daylight::Hour;

use super::color::{hex, linear};
use super::noise::{lattice, ramp};

pub(crate) struct Light {
    /// To the sun or, once it has set, to the moon.
    pub(super) towards: Vec3,
    pub(super) direct: Vec3,
    pub(super) horizon: Vec3,
    /// 0 by day and 1 by night.
    pub(super) night: f32,
    zenith: Vec3,
    /// What falls from above, and what comes back from the ground.
    ambient: [Vec3; 2],
    /// The glow of the sky around a low sun, and where that is.
    afterglow: (Vec3, Vec3),
    /// The depths over which things melt into the horizon.
    haze: Option<Range<f32>>,
}

impl Light {
    pub(crate) fn at(hour: Hour) -> Self {
        let (height, night) = (hour.sun_height() as f32, hour.night() as f32);
        let (sun, low) = (hour.towards_sun().as_vec3(), 1.0 - ramp(0.0..0.45, height));
        let by_hour = |day: Vec3, dusk: Vec3, dark: Vec3| day.lerp(dusk, low).lerp(dark, night);
        // Each fades out at the horizon, so that shadows never jump.
        let (towards, direct) = if height > 0.0 {
            (sun, hex(0xffedcf).lerp(hex(0xffa860), low) * 3.3 * ramp(0.0..0.1, height))
        } else {
            (-sun, hex(0x9db4f0) * 0.5 * ramp(0.05..0.3, -height))
        };
        let above = by_hour(hex(0xe0e9ff), hex(0xc8bcd4), hex(0x586a9c));
        let below = by_hour(hex(0xd9bd94), hex(0xb8906c), hex(0x3c405c));
        Self {
            towards,
            direct: direct / PI,
            horizon: by_hour(hex(0xdcebf0), hex(0xeec4a0), hex(0x1f2a48)),
            night,
            zenith: by_hour(hex(0x4f9fe6), hex(0x5278b8), hex(0x080e24)),
            ambient: [above, below].map(|light| light * 2.0 / PI),
            afterglow: (hex(0xff9a48) * low * (1.0 - night), sun),
            haze: None,
        }
    }

    /// Daylight from any direction, against a plain backdrop.
    pub(crate) fn studio(towards: Vec3, backdrop: Color) -> Self {
        let backdrop = linear(backdrop);
        Self { towards, horizon: backdrop, zenith: backdrop, ..Self::at(Hour::FIXED) }
    }

    /// Holds the haze behind whatever is being looked at, however far away that is.
    pub(crate) fn clear_to(self, distance: f32) -> Self {
        Self { haze: Some(300.0 + distance..7000.0 + 3.0 * distance), ..self }
    }

    /// How much of something at a depth is lost in the haze.
    pub(super) fn haze(&self, depth: f32) -> f32 {
        self.haze.clone().map_or(0.0, |depths| ramp(depths, depth))
    }

    pub(super) fn ambient(&self, normal: Vec3) -> Vec3 {
        let [above, below] = self.ambient;
        below.lerp(above, 0.5 + 0.5 * normal.y)
    }

    /// The sky at the horizon, below or above a direction.
    pub(super) fn haze_color(&self, direction: Vec3) -> Vec3 {
        self.horizon + self.glow(direction)
    }

    pub(super) fn sky(&self, direction: Vec3) -> Vec3 {
        let lowness = 1.0 - direction.y.clamp(0.0, 1.0);
        let gradient = self.zenith.lerp(self.horizon, squared(lowness, 2) * lowness);
        let disc = ramp(0.9996..0.9998, direction.dot(self.towards)) * ramp(0.0..0.01, direction.y);
        gradient + self.glow(direction) + self.direct * 6.0 * disc + self.stars(direction)
    }

    fn glow(&self, direction: Vec3) -> Vec3 {
        let (color, sun) = self.afterglow;
        color * 0.6 * squared(direction.dot(sun).max(0.0), 4)
    }

    fn stars(&self, direction: Vec3) -> f32 {
        const CELLS: f32 = 160.0;
        if self.night == 0.0 {
            return 0.0;
        }
        let (point, cell) = (direction * CELLS, (direction * CELLS).floor());
        let brightness = ramp(0.94..1.0, lattice(cell.as_ivec3()));
        let core = 1.0 - ramp(0.08..0.26, point.distance(cell + 0.5));
        brightness * core * self.night * ramp(0.02..0.25, direction.y)
    }
}

/// A value squared some times over.
pub(super) fn squared(value: f32, times: u32) -> f32 {
    (0..times).fold(value, |power, _| power * power)
}
