//! Where the player's car can get to by road, on a grid of small cells.

use std::f64::consts::{FRAC_1_SQRT_2, PI};
use std::ops::Range;

use oneiro_kernel::math::{DVec2, dvec2, lifted};

use crate::plane::{Area, ring, segments};
use crate::{Space, Streetscape};

const CELL: f64 = 4.0;

/// The cells of one row, as sorted runs that do not touch. A city is too large for a flag each.
type Runs = Vec<Range<i32>>;

/// The cells whose centres are on the circuit, a carriageway or a cycle track.
pub struct Drivable {
    rows: Vec<Runs>,
}

impl Drivable {
    pub fn new(size: DVec2, streetscape: &Streetscape) -> Self {
        let mut rows = vec![Runs::new(); (size.y / CELL).ceil() as usize];
        for outline in streetscape.circuit.outlines().chain(streetscape.riding.outlines()) {
            let area = Area::around(outline.iter().copied());
            for row in centres_between(area.min.y, area.max.y) {
                let y = centre(row);
                let edges =
                    segments(outline, true).filter(|edge| (edge.from.y <= y) != (edge.to.y <= y));
                let crossings = Area::around(
                    edges.map(|it| it.from.lerp(it.to, (y - it.from.y) / (it.to.y - it.from.y))),
                );
                if let Some(runs) = rows.get_mut(row as usize) {
                    runs.push(centres_between(
                        crossings.min.x.max(0.0),
                        crossings.max.x.min(size.x),
                    ));
                }
            }
        }
        rows.iter_mut().for_each(merge);
        Self { rows }
    }

    pub fn holds(&self, point: DVec2) -> bool {
        let cell = (point / CELL).floor().as_ivec2();
        self.run_at(cell.x, cell.y).is_some()
    }

    /// A point under a car that is off the road.
    pub fn overhang(&self, center: DVec2, radius: f64) -> Option<DVec2> {
        footprint(center, radius).find(|&point| !self.holds(point))
    }

    /// The cells that a car's centre can reach from a point, with all of it on the road and clear
    /// of every solid.
    pub fn reachable(&self, from: DVec2, radius: f64, height: f64, space: &Space) -> Self {
        let mut free = self.fitting(radius);
        free.clear_of_solids(space, radius, height);
        free.connected_to(from)
    }

    /// The nearest of its cells to a point.
    pub fn nearest(&self, point: DVec2) -> Option<DVec2> {
        let in_row = |(row, runs): (i32, &'_ Runs)| {
            let in_run = |run: &Range<i32>| {
                dvec2(point.x.clamp(centre(run.start), centre(run.end - 1)), centre(row))
            };
            runs.iter().map(in_run).collect::<Vec<_>>()
        };
        (0..)
            .zip(&self.rows)
            .flat_map(in_row)
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
    }

    fn fitting(&self, radius: f64) -> Self {
        let mut offsets: Vec<_> = footprint(DVec2::splat(CELL / 2.0), radius)
            .map(|it| (it / CELL).floor().as_ivec2())
            .collect();
        offsets.sort_unstable_by_key(|offset| (offset.y, offset.x));
        offsets.dedup();
        let mut spare = Runs::new();
        let mut fit = |(row, runs): (i32, &Runs)| {
            offsets.iter().fold(runs.clone(), |mut runs, offset| {
                intersect(&runs, self.row(row + offset.y), -offset.x, &mut spare);
                std::mem::swap(&mut runs, &mut spare);
                runs
            })
        };
        Self { rows: (0..).zip(&self.rows).map(&mut fit).collect() }
    }

    fn clear_of_solids(&mut self, space: &Space, radius: f64, height: f64) {
        let terrain = &space.terrain;
        for solid in space.solids() {
            let area = solid.area().grown(radius);
            let is_by_bridge = terrain.decks.iter().any(|it| it.footprint.area().overlaps(area));
            if !is_by_bridge && solid.bottom >= terrain.ceiling_in(area) + height {
                continue;
            }
            let columns = centres_between(area.min.x, area.max.x);
            for row in centres_between(area.min.y, area.max.y) {
                let hits = |&column: &i32| {
                    let point = dvec2(centre(column), centre(row));
                    solid.overlap(point, radius).is_some()
                        && solid
                            .intrusion(lifted(point, terrain.standing(point)), radius, height)
                            .is_some()
                };
                let runs = self.row(row).iter();
                let mut near =
                    runs.flat_map(|it| it.start.max(columns.start)..it.end.min(columns.end));
                // A footprint is convex, so it blocks all that lies between its two ends.
                let Some(first) = near.find(hits) else { continue };
                let last = near.rfind(hits).unwrap_or(first);
                let runs = &mut self.rows[row as usize];
                intersect(&std::mem::take(runs), &[0..first, last + 1..i32::MAX], 0, runs);
            }
        }
    }

    fn connected_to(mut self, point: DVec2) -> Self {
        let mut reached = vec![Runs::new(); self.rows.len()];
        let around = ring(point, CELL, 8).map(|it| (it / CELL).floor().as_ivec2());
        let mut frontier: Vec<_> = around.map(|cell| (cell.y, cell.x..cell.x + 1)).collect();
        while let Some((row, span)) = frontier.pop() {
            let Some(runs) = self.rows.get_mut(row as usize) else { continue };
            for run in runs.extract_if(.., |run| run.start < span.end && span.start < run.end) {
                frontier.extend([(row - 1, run.clone()), (row + 1, run.clone())]);
                reached[row as usize].push(run);
            }
        }
        reached.iter_mut().for_each(merge);
        Self { rows: reached }
    }

    fn row(&self, row: i32) -> &[Range<i32>] {
        self.rows.get(row as usize).map_or(&[], Vec::as_slice)
    }

    fn run_at(&self, column: i32, row: i32) -> Option<&Range<i32>> {
        self.row(row).iter().find(|run| run.contains(&column))
    }
}

/// The points of a car that must all be on the road.
fn footprint(center: DVec2, radius: f64) -> impl Iterator<Item = DVec2> {
    let half_step = DVec2::from_angle(PI / 8.0);
    let inner = ring(DVec2::ZERO, radius * FRAC_1_SQRT_2, 8)
        .skip(1)
        .map(move |point| center + half_step.rotate(point));
    ring(center, radius, 12).chain(inner)
}

fn centre(cell: i32) -> f64 {
    (f64::from(cell) + 0.5) * CELL
}

fn centres_between(min: f64, max: f64) -> Range<i32> {
    (min / CELL - 0.5).ceil() as i32..((max / CELL - 0.5).floor() as i32).saturating_add(1)
}

fn merge(runs: &mut Runs) {
    runs.retain(|run| !run.is_empty());
    runs.sort_unstable_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let touches = next.start <= run.end;
        if touches {
            run.end = run.end.max(next.end);
        }
        touches
    });
}

/// The cells that are in some runs, and in others once those are shifted.
fn intersect(mut runs: &[Range<i32>], mut others: &[Range<i32>], shift: i32, common: &mut Runs) {
    common.clear();
    while let ([run, later @ ..], [other, later_others @ ..]) = (runs, others) {
        let shared = run.start.max(other.start + shift)..run.end.min(other.end + shift);
        if run.end == shared.end {
            runs = later
        } else {
            others = later_others
        }
        if !shared.is_empty() {
            common.push(shared);
        }
    }
}
