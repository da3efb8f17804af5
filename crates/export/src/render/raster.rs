//! Which samples of which pixels a triangle covers, and how near it is there.

use std::ops::Range;

use glam::{BVec4A, DVec4, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::detail::Outline;
use super::{Lens, Piece};

/// A pixel's four samples. No two share a row or a column, so level edges are smooth too.
const SAMPLES_X: Vec4 = Vec4::new(0.375, 0.875, 0.125, 0.625);
const SAMPLES_Y: Vec4 = Vec4::new(0.125, 0.375, 0.625, 0.875);
/// Nothing nearer to the eye than this is drawn.
const NEAREST: f32 = 0.25;

pub(super) fn sample_point(pixel: UVec2, sample: usize) -> Vec2 {
    pixel.as_vec2() + Vec2::new(SAMPLES_X[sample], SAMPLES_Y[sample])
}

/// What a triangle covers of one pixel.
pub(super) struct Fragment {
    /// Its index in the model's mesh.
    pub(super) triangle: u32,
    /// Counted row by row.
    pub(super) pixel: usize,
    pub(super) covered: BVec4A,
    pub(super) nearness: Vec4,
}

pub(super) struct Rasterizer<'a> {
    lens: &'a Lens,
    /// Kept to save allocating it for each piece.
    vertices: Vec<Vertex>,
}

struct Vertex {
    /// Before it is divided by w.
    projected: Vec4,
    on_picture: Vec3,
    /// A bit for each of the [`margins`] that it is beyond.
    beyond: u32,
}

impl<'a> Rasterizer<'a> {
    pub(super) fn new(lens: &'a Lens) -> Self {
        Self { lens, vertices: Vec::new() }
    }

    /// Visits the fragments of the triangles that face the lens, in as much detail as will show.
    pub(super) fn draw(&mut self, piece: &Piece, mut visit: impl FnMut(Fragment)) {
        let Some(pixel_width) = self.lens.pixel_width_at(piece.ball()) else { return };
        let Outline { positions, triangles } = piece.model.outline(pixel_width / piece.scale());
        let (project, size) = (self.lens.from_world * piece.transform, self.lens.size);
        self.vertices.clear();
        self.vertices.extend(positions.iter().map(|position| {
            let projected = project * position.extend(1.0);
            let (sides, front) = margins(projected, size);
            let beyond = sides.cmplt(Vec4::ZERO).bitmask() | u32::from(front < 0.0) << 4;
            Vertex { projected, on_picture: (projected / projected.w).xyz(), beyond }
        }));

        for &(corners, triangle) in triangles {
            let [a, b, c] = corners.map(|corner| &self.vertices[corner as usize]);
            if a.beyond | b.beyond | c.beyond == 0 {
                fill([a.on_picture, b.on_picture, c.on_picture], triangle, size, &mut visit);
            } else if a.beyond & b.beyond & c.beyond == 0 {
                let polygon = clip([a.projected, b.projected, c.projected], size);
                for last in 2..polygon.len() {
                    fill([0, last - 1, last].map(|i| polygon[i]), triangle, size, &mut visit);
                }
            }
        }
    }
}

/// How far inside the picture's four sides a point is, and how far past the nearest depth.
fn margins(point: Vec4, size: UVec2) -> (Vec4, f32) {
    let far_sides = Vec4::new(0.0, 0.0, size.x as f32, size.y as f32) * point.w;
    (far_sides + point.xyxy() * Vec4::new(1.0, 1.0, -1.0, -1.0), point.w - NEAREST)
}

/// The part of a triangle that is in the picture. The land reaches the horizon, so this needs f64.
fn clip(corners: [Vec4; 3], size: UVec2) -> Vec<Vec3> {
    let mut polygon = corners.map(|corner| corner.as_dvec4()).to_vec();
    for side in (0..5).rev() {
        let margin = |point: DVec4| {
            let (sides, front) = margins(point.as_vec4(), size);
            f64::from(if side < 4 { sides[side] } else { front })
        };
        // Always from the inside, so that neighbours are cut at the very same point.
        let cut = |inside: DVec4, outside: DVec4| {
            inside.lerp(outside, margin(inside) / (margin(inside) - margin(outside)))
        };
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let kept = edges.flat_map(|(&from, &to)| match (margin(from) >= 0.0, margin(to) >= 0.0) {
            (true, true) => [Some(from), None],
            (true, false) => [Some(from), Some(cut(from, to))],
            (false, true) => [Some(cut(to, from)), None],
            (false, false) => [None, None],
        });
        polygon = kept.flatten().collect();
    }
    polygon.iter().map(|point| (point.xyz() / point.w).as_vec3()).collect()
}

#[inline]
fn fill(corners: [Vec3; 3], triangle: u32, size: UVec2, visit: &mut impl FnMut(Fragment)) {
    let [a, b, c] = corners;
    // The picture's y runs down, so a triangle that faces the lens has a negative area.
    if (b - a).truncate().perp_dot((c - a).truncate()) >= 0.0 {
        return;
    }
    let first = a.min(b).min(c).truncate().as_uvec2();
    let end = (a.max(b).max(c).truncate().as_uvec2() + 1).min(size);
    for row in first.y..end.y {
        let [ay, by, cy] = corners.map(|corner| corner.y - (SAMPLES_Y + row as f32));
        for column in narrowed(first.x..end.x, &corners, row) {
            let [ax, bx, cx] = corners.map(|corner| corner.x - (SAMPLES_X + column as f32));
            // In this form neighbours get exactly opposite values on their edge, and leave no gap.
            let [wa, wb, wc] = [by * cx - bx * cy, cy * ax - cx * ay, ay * bx - ax * by];
            let covered = wa.min(wb).min(wc).cmpge(Vec4::ZERO);
            if covered.any() {
                let nearness = (wa * a.z + wb * b.z + wc * c.z) / (wa + wb + wc);
                visit(Fragment {
                    triangle,
                    pixel: (row * size.x + column) as usize,
                    covered,
                    nearness,
                });
            }
        }
    }
}

/// Of some columns, those that a triangle may touch in one row.
#[inline]
fn narrowed(columns: Range<u32>, &[a, b, c]: &[Vec3; 3], row: u32) -> Range<u32> {
    const NOT_WORTH_IT: usize = 6;
    if columns.len() <= NOT_WORTH_IT {
        return columns;
    }
    let Range { mut start, mut end } = columns;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let slope = (to.x - from.x) / (to.y - from.y);
        let top = from.x + (row as f32 - from.y) * slope;
        if to.y > from.y {
            start = start.max(top.min(top + slope) as u32);
        } else if to.y < from.y {
            end = end.min((top.max(top + slope) + 1.0) as u32);
        }
    }
    start..end
}
