//! Standing on the walkways, and crossing them in straight lines.

use oneiro_kernel::math::DVec2;

use super::{Triangle, Walkways};
use crate::plane::{Segment, middle};

/// A point, and the triangle that holds it.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub(crate) at: DVec2,
    pub(crate) triangle: usize,
}

/// The edge of the walkways at which a straight line stops.
pub(crate) struct Brink {
    /// With the walkways on its positive side.
    pub(crate) edge: Segment,
    /// How much of the line comes before it, from 0 to 1.
    share: f64,
}

impl Triangle {
    /// The edge that faces a corner, with the triangle on its positive side.
    pub(super) fn edge(&self, corner: usize) -> Segment {
        Segment { from: self.corners[(corner + 1) % 3], to: self.corners[(corner + 2) % 3] }
    }

    #[inline(always)]
    fn holds(&self, point: DVec2) -> bool {
        (0..3).all(|corner| self.edge(corner).side(point) >= 0.0)
    }

    /// The neighbours other than one, each with the edge that leads to it.
    pub(super) fn exits(&self, except: usize) -> impl Iterator<Item = (usize, Segment)> + Clone {
        let exits = (0..3).filter_map(|side| Some((self.neighbours[side]?, self.edge(side))));
        exits.filter(move |&(next, _)| next != except)
    }
}

impl Walkways {
    /// How far someone gets by going straight from one point towards another.
    pub fn stride(&self, from: DVec2, to: DVec2) -> DVec2 {
        let Some(start) = self.find_footing(from) else { return from };
        start.at.lerp(to, self.clear_share(start, to))
    }

    /// How much of a straight line can be walked, from 0 to 1.
    pub(crate) fn clear_share(&self, from: Footing, to: DVec2) -> f64 {
        self.cross(from, to).map_or_else(|brink| brink.share, |_| 1.0)
    }

    /// The walkable point nearest to any other. It is quick if `guess` is the triangle under it.
    #[inline(always)]
    pub(crate) fn footing(&self, at: DVec2, guess: usize) -> Option<Footing> {
        self.on(guess, at).or_else(|| self.find_footing(at))
    }

    #[inline(always)]
    fn on(&self, triangle: usize, at: DVec2) -> Option<Footing> {
        self.triangles.get(triangle)?.holds(at).then_some(Footing { at, triangle })
    }

    pub(super) fn find_footing(&self, at: DVec2) -> Option<Footing> {
        const NEARBY: f64 = 8.0;
        let anywhere = || self.nearest(0..self.triangles.len(), at);
        let (triangle, nearest) = self.step_on(at, NEARBY).or_else(anywhere)?;
        Some(self.on(triangle, at).unwrap_or_else(|| self.inside(triangle, nearest)))
    }

    /// Moves a point on a triangle's outline a hair inwards, so that no rounding puts it outside.
    pub(super) fn inside(&self, triangle: usize, at: DVec2) -> Footing {
        const HAIR: f64 = 1e-3;
        Footing { at: at.move_towards(middle(&self.triangles[triangle].corners), HAIR), triangle }
    }

    /// Follows a straight line from triangle to triangle.
    #[inline(always)]
    pub(crate) fn cross(&self, from: Footing, to: DVec2) -> Result<Footing, Brink> {
        self.on(from.triangle, to).map_or_else(|| self.cross_edges(from, to), Ok)
    }

    fn cross_edges(&self, from: Footing, to: DVec2) -> Result<Footing, Brink> {
        let (mut here, mut behind) = (from.triangle, None);
        for _ in 0..self.triangles.len() {
            let triangle = &self.triangles[here];
            let mut exit: Option<(usize, f64)> = None;
            for side in 0..3 {
                let edge = triangle.edge(side);
                let beyond = -edge.side(to);
                if beyond > 0.0 && (behind.is_none() || triangle.neighbours[side] != behind) {
                    let before = edge.side(from.at).max(0.0);
                    let share = before / (before + beyond);
                    exit = exit.filter(|&(_, first)| first <= share).or(Some((side, share)));
                }
            }
            let Some((side, share)) = exit else { return Ok(Footing { at: to, triangle: here }) };
            let next = triangle.neighbours[side];
            (here, behind) = (next.ok_or(Brink { edge: triangle.edge(side), share })?, Some(here));
        }
        // Only rounding could lead a straight line round in a circle.
        Err(Brink { edge: self.triangles[from.triangle].edge(0), share: 0.0 })
    }
}
