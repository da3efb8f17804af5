//! Bridges: their decks and rails.

use std::f64::consts::PI;

use oneiro_kernel::math::{DVec2, dvec2, lifted, mix, sin};
use oneiro_scene::dream::Bridge;

use crate::plane::Rectangle;
use crate::{Solid, Terrain};

/// Its x axis runs along the span.
pub fn footprint(bridge: &Bridge) -> Rectangle {
    Rectangle {
        center: bridge.from.midpoint(bridge.to),
        along: (bridge.to - bridge.from).normalize(),
        half: dvec2(bridge.from.distance(bridge.to), bridge.width) / 2.0,
    }
}

/// From the centreline to the inside of a rail, or to the edge if there are none.
pub fn usable_reach(bridge: &Bridge) -> f64 {
    bridge.width / 2.0 - if bridge.rails { Deck::RAIL_WIDTH } else { 0.0 }
}

/// A bridge, ready to be asked about.
pub struct Deck {
    pub(crate) bridge: Bridge,
    pub(crate) footprint: Rectangle,
}

impl Deck {
    pub const THICKNESS: f64 = 3.0;
    pub const RAIL_WIDTH: f64 = 6.0;
    const RAIL_RADIUS: f64 = Self::RAIL_WIDTH / 2.0;
    const RAIL_HEIGHT: f64 = 21.0;
    const RAIL_SPACING: f64 = 5.0;
    /// The deck lies on the ground this far from each end, and has left it by the second distance.
    const RAMP: [f64; 2] = [24.0, 60.0];

    pub(crate) fn new(bridge: &Bridge) -> Self {
        Self { bridge: bridge.clone(), footprint: footprint(bridge) }
    }

    pub(crate) fn covers(&self, point: DVec2) -> bool {
        self.footprint.excess(point) <= 0.0
    }

    /// The deck's height at a point. Beyond its ends that is the ground's.
    pub fn height(&self, terrain: &Terrain, point: DVec2) -> f64 {
        let (local, half_span) = (self.footprint.local(point), self.footprint.half.x);
        let share = 0.5 + local.x / half_span / 2.0;
        let [start, end] = [-half_span, half_span]
            .map(|x| terrain.ground(self.footprint.point(dvec2(x, local.y))));
        let rise = sin(PI * share);
        let arch = mix(start, end, share) + self.bridge.arch * rise * rise;

        let [foot, top] = Self::RAMP;
        let t = ((half_span - local.x.abs() - foot) / (top.min(half_span) - foot)).clamp(0.0, 1.0);
        mix(terrain.ground(point), arch, t * t * t * (10.0 + t * (6.0 * t - 15.0)))
    }

    /// Points from end to end, at most `spacing` apart, at some distance from the centreline.
    pub(crate) fn line(&self, offset: f64, spacing: f64) -> Vec<DVec2> {
        let half_span = self.footprint.half.x;
        let count = (2.0 * half_span / spacing).ceil();
        let along = |i: u32| mix(-half_span, half_span, f64::from(i) / count);
        (0..=count as u32).map(|i| self.footprint.point(dvec2(along(i), offset))).collect()
    }

    /// How far from the centreline each rail stands.
    pub(crate) fn rail_offsets(&self) -> impl Iterator<Item = f64> {
        let offset = self.footprint.half.y - Self::RAIL_RADIUS;
        [-offset, offset].into_iter().filter(|_| self.bridge.rails)
    }

    pub(crate) fn rails(&self, terrain: &Terrain) -> impl Iterator<Item = Solid> {
        self.rail_offsets().flat_map(|offset| self.line(offset, Self::RAIL_SPACING)).map(|point| {
            let base = lifted(point, self.height(terrain, point) - Self::THICKNESS);
            Solid::cylinder(base, Self::RAIL_RADIUS, Self::THICKNESS + Self::RAIL_HEIGHT)
        })
    }
}
