//! Ponds and rivers.

use std::f64::consts::PI;

use oneiro_kernel::math::{DVec2, mix, smooth};
use oneiro_scene::dream::{Ends, Water};

use crate::plane::{self, Area};

/// A boat needs more than this under all of it.
pub const SHALLOWEST: f64 = 0.5;

/// A body of water, ready to be asked about.
pub struct Pool {
    pub water: Water,
    pub(crate) area: Area,
}

impl Pool {
    pub(crate) fn new(water: &Water) -> Self {
        Self { area: Area::around(water.points.iter().copied()), water: water.clone() }
    }

    pub(crate) fn contains(&self, point: DVec2) -> bool {
        self.area.contains(point) && plane::contains(&self.water.points, point)
    }

    /// What becomes of ground of some height at a point inside the outline.
    pub(crate) fn carve(&self, point: DVec2, height: f64) -> f64 {
        let Water { points, level, depth, bank, .. } = &self.water;
        let inland = plane::distance_to_edge(points, point);
        mix(height, level - depth, smooth(inland / bank)).min(height)
    }
}

/// The outline of a river through stations, each a point and the full width there.
pub fn river_outline(stations: &[(DVec2, f64)], ends: Ends) -> Vec<DVec2> {
    const END_STEPS: u32 = 8;
    let last = stations.len() - 1;
    let to_bank = |i: usize| {
        let chord = stations[(i + 1).min(last)].0 - stations[i.saturating_sub(1)].0;
        chord.normalize_or_zero().perp() * stations[i].1 / 2.0
    };
    let bank = |i: usize, side: f64| stations[i].0 + to_bank(i) * side;
    let end = |i: usize, side: f64| {
        let steps = if ends == Ends::Round { 1..END_STEPS } else { 0..0 };
        let turn = |step| DVec2::from_angle(-PI * f64::from(step) / f64::from(END_STEPS));
        steps.map(move |step| stations[i].0 + turn(step).rotate(to_bank(i) * side))
    };
    let downstream = (0..=last).map(|i| bank(i, 1.0)).chain(end(last, 1.0));
    let upstream = (0..=last).rev().map(|i| bank(i, -1.0)).chain(end(0, -1.0));
    downstream.chain(upstream).collect()
}
