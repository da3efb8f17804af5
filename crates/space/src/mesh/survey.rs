//! The land's vertices: close together where it bends or changes colour, and far apart where it is
//! flat.

use oneiro_kernel::math::{DVec2, dvec2, lifted};
use oneiro_scene::Stage;
use spade::{DelaunayTriangulation, Point2, Triangulation};

use super::sheet::Sheet;
use crate::Terrain;
use crate::plane::{Area, Segment, distance_to_edge, samples, segments};
use crate::water::Pool;

pub(super) const LARGEST_CELL: f64 = 512.0;
const SMALLEST_CELL: f64 = 4.0;
/// Hills and tints reach this far past the world's edge at most.
const MARGIN: f64 = 6.0 * LARGEST_CELL;
const HORIZON: f64 = 60_000.0;
/// How far the triangles may stray from the true height of dry land.
pub(super) const TOLERANCE: f64 = 0.2;

pub(super) fn finest_cell(stage: &Stage) -> f64 {
    stage.voxel_world.as_ref().map_or(SMALLEST_CELL, |look| look.ground_cell)
}

/// Halves square cells until each is nearly flat.
pub(super) struct Survey<'a> {
    pub(super) stage: &'a Stage,
    pub(super) terrain: &'a Terrain,
    pub(super) smallest_cell: f64,
}

impl Survey<'_> {
    pub(super) fn sheet(&self) -> Sheet {
        let world = Area::up_to(self.stage.size);
        let (count, mut cells) =
            ((world.grown(MARGIN).size() / LARGEST_CELL).ceil().as_uvec2(), Vec::new());
        for (x, y) in (0..count.y).flat_map(|y| (0..count.x).map(move |x| (x, y))) {
            self.divide(
                (dvec2(x.into(), y.into()) + 0.5) * LARGEST_CELL - MARGIN,
                LARGEST_CELL,
                &mut cells,
            );
        }
        let (horizon, paintable) = (world.grown(HORIZON), world.grown(LARGEST_CELL));
        if self.stage.voxel_world.is_some() {
            self.columns(cells, horizon, paintable)
        } else {
            self.slopes(&cells, horizon, paintable)
        }
    }

    fn slopes(&self, cells: &[Area], horizon: Area, paintable: Area) -> Sheet {
        let mut corners: Vec<_> =
            cells.iter().chain([&horizon]).flat_map(|cell| cell.corners()).collect();
        corners.sort_unstable_by_key(|corner| (corner.y as i32, corner.x as i32));
        corners.dedup();

        let corners = corners.iter().map(|corner| Point2::new(corner.x, corner.y)).collect();
        let net = DelaunayTriangulation::<Point2<f64>>::bulk_load(corners)
            .expect("the corners are whole numbers");
        let points: Vec<_> =
            net.vertices().map(|vertex| dvec2(vertex.data().x, vertex.data().y)).collect();
        let triangles = net
            .inner_faces()
            .map(|face| face.vertices().map(|vertex| vertex.index() as u32))
            .collect();
        Sheet::smooth(&points, triangles, |point| self.terrain.ground(point), paintable)
    }

    /// The sides of a column lean a little, so that paint takes on them too.
    fn columns(&self, cells: Vec<Area>, horizon: Area, paintable: Area) -> Sheet {
        const LEAN: f64 = 0.02;
        let surveyed = Area::around(cells.iter().flat_map(|cell| [cell.min, cell.max]));
        let ([a, b, c, d], [e, f, g, h]) = (horizon.corners(), surveyed.corners());
        let mut quads: Vec<_> = [[a, b, f, e], [b, c, g, f], [c, d, h, g], [d, a, e, h]]
            .map(|quad| quad.map(|at| lifted(at, 0.0)))
            .into();
        for cell in cells {
            let (outline, top) = (cell.corners(), self.column_height(cell.min.midpoint(cell.max)));
            quads.push(outline.map(|corner| lifted(corner, top)));
            for edge in segments(&outline, true).filter(|_| cell.size().x < LARGEST_CELL) {
                let (out, half) = (-edge.direction().perp(), self.smallest_cell / 2.0);
                let centres = Segment {
                    from: edge.from + (edge.direction() + out) * half,
                    to: edge.to + (out - edge.direction()) * half,
                };
                let foot = samples([centres], self.smallest_cell)
                    .map(|at| self.column_height(at))
                    .fold(top, f64::min);
                if foot < top {
                    quads.push(
                        [
                            (edge.from + out * LEAN, foot),
                            (edge.to + out * LEAN, foot),
                            (edge.to, top),
                            (edge.from, top),
                        ]
                        .map(|(at, height)| lifted(at, height)),
                    );
                }
            }
        }
        Sheet::flat_faced(&quads, paintable)
    }

    fn column_height(&self, point: DVec2) -> f64 {
        let step = self.stage.voxel_world.as_ref().map_or(1.0, |look| look.height_step);
        (self.terrain.ground(point) / step).round() * step
    }

    fn divide(&self, center: DVec2, side: f64, cells: &mut Vec<Area>) {
        let needs_detail = |feature: f64| side > feature || self.bends(center, side);
        if side > self.smallest_cell && self.finest_feature(center, side).is_some_and(needs_detail)
        {
            for quarter in Area::near(center, side / 4.0).corners() {
                self.divide(quarter, side / 2.0, cells);
            }
        } else {
            cells.push(Area::near(center, side / 2.0));
        }
    }

    /// The largest cell that would not miss a hill, tint or bank that is here.
    fn finest_feature(&self, center: DVec2, side: f64) -> Option<f64> {
        let cell = Area::near(center, side / 2.0);
        let touches = |at: DVec2, radius: DVec2| ((cell.nearest(at) - at) / radius).length() < 1.0;
        let land = &self.stage.land;
        let hills = land.hills.values().map(|hill| (hill.at, hill.radius));
        let tints = land.tints.values().map(|tint| (tint.at, DVec2::splat(tint.radius)));
        let round = hills.chain(tints).filter(|&(at, radius)| touches(at, radius));

        let on_bank = |pool: &&Pool| {
            let bank = if pool.contains(center) { pool.water.bank } else { 0.0 };
            pool.area.overlaps(cell)
                && distance_to_edge(&pool.water.points, center) < bank + side * 0.75
        };
        let banks = self.terrain.pools.iter().filter(on_bank).map(|pool| pool.water.bank / 2.0);
        round.map(|(_, radius)| radius.min_element() / 8.0).chain(banks).reduce(f64::min)
    }

    /// Whether a straight line between two corners strays from the ground, or a column would.
    fn bends(&self, center: DVec2, side: f64) -> bool {
        let corners = Area::near(center, side / 2.0).corners();
        if self.stage.voxel_world.is_some() {
            return samples(segments(&corners, true), side / 2.0)
                .any(|at| self.column_height(at) != self.column_height(center));
        }
        let corners = corners.map(|at| (at, self.terrain.ground(at)));
        // Under water, faults are harder to see.
        let depth = self
            .terrain
            .pool_at(center)
            .map_or(0.0, |pool| pool.water.level - self.terrain.ground(center));
        let tolerance = TOLERANCE + 0.2 * depth.max(0.0);
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter().any(|(a, b)| {
            let ((a, height_a), (b, height_b)) = (corners[a], corners[b]);
            (self.terrain.ground(a.midpoint(b)) - height_a.midpoint(height_b)).abs() > tolerance
        })
    }
}
