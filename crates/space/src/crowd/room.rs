//! The hard limits on a step: it ends on the ground, and runs into no one.

use oneiro_kernel::ArrayVec;
use oneiro_kernel::math::DVec2;

use super::STEP_SECONDS;
use super::neighbours::Meeting;
use crate::Walkways;
use crate::walkways::Footing;

/// A gap is closed no faster than in this time. It is over two steps, so two who close the same gap
/// never meet.
pub(super) const CLOSING_SECONDS: f64 = 0.125;
/// Twice as many as fit round someone of their own size.
const MOST_NEIGHBOURS: usize = 12;
const MOST_EDGES: usize = 3;
/// The gap kept from the edge of the ground.
const SKIN: f64 = 1e-3;

/// The velocities open to someone. Standing still is always one of them.
pub(super) struct Room {
    /// Limits above this cannot matter.
    top_speed: f64,
    limits: ArrayVec<Limit, { MOST_NEIGHBOURS + MOST_EDGES }>,
    has_met_an_edge: bool,
}

/// The highest speed in a direction.
#[derive(Clone, Copy)]
struct Limit {
    towards: DVec2,
    speed: f64,
}

impl Room {
    pub(super) fn new(top_speed: f64) -> Self {
        Self { top_speed, limits: ArrayVec::new(), has_met_an_edge: false }
    }

    pub(super) fn leave_for(&mut self, meeting: &Meeting) {
        let speed = meeting.gap.max(0.0) * CLOSING_SECONDS.recip();
        if speed < self.top_speed && self.limits.len() < MOST_NEIGHBOURS {
            self.limits.push(Limit { towards: meeting.towards, speed });
        }
    }

    pub(super) fn has_met_an_edge(&self) -> bool {
        self.has_met_an_edge
    }

    /// The end and velocity of the possible step that is most like a wanted one. Edges become limits
    /// only as they are run into, so a step in the open looks at none.
    #[inline(always)]
    pub(super) fn stride(
        &mut self,
        ground: &Walkways,
        from: Footing,
        wanted: DVec2,
    ) -> Option<(Footing, DVec2)> {
        for _ in 0..MOST_EDGES {
            let velocity = self.nearest_to(wanted);
            let edge = match ground.cross(from, from.at + velocity * STEP_SECONDS) {
                Ok(end) => return Some((end, velocity)),
                Err(brink) => brink.edge,
            };
            let towards = -edge.direction().perp();
            let gap = (towards.dot(edge.from - from.at) - SKIN).max(0.0);
            self.limits.push(Limit { towards, speed: gap / STEP_SECONDS });
            self.has_met_an_edge = true;
        }
        None
    }

    /// If the best velocity so far breaks a limit, the best one now lies along that limit, on the
    /// stretch of it that the earlier ones leave.
    #[inline(always)]
    fn nearest_to(&self, wanted: DVec2) -> DVec2 {
        const PARALLEL: f64 = 1e-9;
        let mut best = wanted;
        for (count, limit) in self.limits.iter().enumerate() {
            if best.dot(limit.towards) <= limit.speed {
                continue;
            }
            let (origin, along) = (limit.towards * limit.speed, limit.towards.perp());
            let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
            for earlier in &self.limits[..count] {
                let rate = along.dot(earlier.towards);
                let reach = (earlier.speed - origin.dot(earlier.towards)) / rate;
                if rate > PARALLEL {
                    most = most.min(reach);
                } else if rate < -PARALLEL {
                    least = least.max(reach);
                }
            }
            best = origin + along * wanted.dot(along).max(least).min(most);
        }
        best
    }
}
