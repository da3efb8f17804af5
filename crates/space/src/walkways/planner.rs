//! A* from triangle to triangle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use oneiro_kernel::math::DVec2;

use super::{Footing, Walkways, funnel};
use crate::plane::Segment;

/// Room to plan in, so that only the first plan allocates. No plan depends on those before it.
#[derive(Default)]
pub(crate) struct Planner {
    /// Counts up, so that the visits of earlier searches need no clearing.
    search: u64,
    visits: Vec<Visit>,
    /// Triangles by the bits of their estimate, which order as the numbers do.
    frontier: BinaryHeap<Reverse<(u64, usize)>>,
    /// The triangles of the way, and the edge by which each is left.
    corridor: Vec<usize>,
    gates: Vec<Segment>,
    corners: Vec<Footing>,
}

/// The best way yet into a triangle.
#[derive(Clone, Copy, Default)]
struct Visit {
    search: u64,
    from: usize,
    entry: DVec2,
    walked: f64,
    estimate: f64,
    is_settled: bool,
}

impl Planner {
    /// The start, corners and end of a short way between two [ends](Walkways::ends), each a hair
    /// inside the ground.
    pub(crate) fn plan(&mut self, ground: &Walkways, ends: [(usize, DVec2); 2]) -> &[Footing] {
        let [start, end] = ends.map(|(triangle, at)| ground.inside(triangle, at));
        self.clear(ground.triangles.len());
        self.corners.push(start);
        if ground.cross(start, end.at).is_err() {
            self.explore(ground, start, end);
            self.retrace(ground, start, end);
            let corners = funnel::corners(start.at, &self.gates);
            self.corners.extend(corners.map(|(at, gate)| ground.inside(self.corridor[gate], at)));
        }
        self.corners.push(end);
        &self.corners
    }

    fn clear(&mut self, triangles: usize) {
        self.search += 1;
        self.frontier.clear();
        self.corridor.clear();
        self.gates.clear();
        self.corners.clear();
        if self.visits.len() < triangles {
            self.visits.resize(triangles, Visit::default());
            self.frontier.reserve(2 * triangles + 1);
            self.corridor.reserve(triangles);
            self.gates.reserve(triangles);
            self.corners.reserve(triangles + 2);
        }
    }

    /// Both ends are on one island, so the search always gets there.
    fn explore(&mut self, ground: &Walkways, start: Footing, end: Footing) {
        let Self { search, visits, frontier, .. } = self;
        let first = Visit { search: *search, entry: start.at, ..Visit::default() };
        visits[start.triangle] = Visit { from: start.triangle, ..first };
        frontier.push(Reverse((0, start.triangle)));
        while let Some(Reverse((_, here))) = frontier.pop().filter(|it| it.0.1 != end.triangle) {
            let visit = visits[here];
            if visit.is_settled {
                continue;
            }
            visits[here].is_settled = true;
            for (next, gate) in ground.triangles[here].exits(visit.from) {
                let entry = best_crossing(gate, visit.entry, end.at);
                let walked = visit.walked + visit.entry.distance(entry);
                let estimate = walked + entry.distance(end.at);
                let known = &mut visits[next];
                if known.search != *search || !known.is_settled && estimate < known.estimate {
                    *known = Visit { from: here, entry, walked, estimate, ..first };
                    frontier.push(Reverse((estimate.to_bits(), next)));
                }
            }
        }
    }

    fn retrace(&mut self, ground: &Walkways, start: Footing, end: Footing) {
        let before = |&here: &usize| (here != start.triangle).then(|| self.visits[here].from);
        self.corridor.extend(std::iter::successors(Some(end.triangle), before));
        self.corridor.reverse();
        for &[here, next] in self.corridor.array_windows() {
            let exit = ground.triangles[here].exits(here).find(|&(to, _)| to == next);
            self.gates.extend(exit.map(|(_, gate)| gate));
        }
        self.gates.push(Segment { from: end.at, to: end.at });
    }
}

/// The point of a gate through which the way between two others is shortest. Measuring by these,
/// and not by the middles of triangles, keeps long thin ones from looking like detours.
fn best_crossing(gate: Segment, from: DVec2, to: DVec2) -> DVec2 {
    let (near, far) = (gate.side(from).abs(), gate.side(to).abs());
    gate.nearest(from.lerp(to, near / (near + far).max(f64::MIN_POSITIVE)))
}
