//! Where the sun is, and how dark it is, at a time of day.

use std::fmt;

use oneiro_kernel::math::{DVec3, cos, dvec3, sin, smooth};

/// A time of day, in hours from midnight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hour(pub f64);

impl Hour {
    /// It is always this hour in a world without `daylight`.
    pub const FIXED: Self = Self(13.0 + 1.0 / 3.0);

    /// 1 at noon, 0 at six and at eighteen, and -1 at midnight.
    pub fn sun_height(self) -> f64 {
        sin(self.since_sunrise())
    }

    /// The sun rises at the right of the map, and at noon it leans towards the bottom.
    pub fn towards_sun(self) -> DVec3 {
        let noon = dvec3(0.0, 0.74, 0.58).normalize();
        DVec3::X * cos(self.since_sunrise()) + noon * self.sun_height()
    }

    /// 0 by day and 1 by night.
    pub fn night(self) -> f64 {
        const DUSK: f64 = 0.12;
        const DARK: f64 = -0.2;
        smooth((DUSK - self.sun_height()) / (DUSK - DARK))
    }

    /// As an angle.
    fn since_sunrise(self) -> f64 {
        (15.0 * (self.0 - 6.0)).to_radians()
    }
}

/// As on a 24-hour clock.
impl fmt::Display for Hour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = (self.0 * 60.0).round() as u32;
        write!(f, "{:02}:{:02}", minutes / 60, minutes % 60)
    }
}
