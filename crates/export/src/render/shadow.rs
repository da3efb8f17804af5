//! Shadow maps, fitted to what the picture shows: a fine one over what is near, and coarser ones
//! over what is further.

use glam::{Mat3, UVec2, Vec2, Vec3, Vec4};

use super::raster::{Fragment, Rasterizer, sample_point};
use super::visibility::Visibility;
use super::{Layer, Lens, Piece, Projection, Set, axes};

/// The depths at which one map gives way to the next.
const SPLITS: [f32; 5] = [60.0, 180.0, 540.0, 1620.0, 4860.0];
/// The most cells in a map, for each pixel that it serves.
const CELLS_PER_PIXEL: f32 = 3.0;
const MOST_CELLS: f32 = 4e6;
/// Only one pixel in this many, each way, is looked at to fit the maps.
const STRIDE: usize = 3;

/// The finest first.
pub(super) struct Shadows(Vec<ShadowMap>);

struct ShadowMap {
    lens: Lens,
    cell: f32,
    nearness: Vec<Vec4>,
}

/// The points that are seen in one range of depths, as the light sees them.
#[derive(Clone, Copy)]
struct Receivers {
    min: Vec2,
    max: Vec2,
    pixels: usize,
    least_depth: f32,
}

impl Shadows {
    pub(super) fn new(set: &Set, lens: &Lens, seen: &Visibility) -> Self {
        let casters: Vec<_> = set.pieces.iter().filter(|it| it.layer == Layer::Solid).collect();
        let light_axes = axes(-set.light.towards.as_dvec3()).as_mat3();
        let from_light = |point: Vec3| (light_axes.transpose() * point).truncate();
        let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for (center, radius) in casters.iter().map(|caster| caster.ball()) {
            (min, max) =
                (min.min(from_light(center) - radius), max.max(from_light(center) + radius));
        }

        let mut ranges = [Receivers::NONE; SPLITS.len() + 1];
        for (point, depth) in points_seen(lens, seen) {
            let at = from_light(point);
            if at.cmpge(min).all() && at.cmple(max).all() && set.light.haze(depth) < 1.0 {
                ranges[SPLITS.partition_point(|&split| split < depth)].include(at, depth);
            }
        }
        let ranges = ranges.into_iter().filter(|range| range.pixels > 0);
        let mut maps: Vec<_> =
            ranges.map(|range| ShadowMap::new(range, lens, light_axes, &casters)).collect();
        maps.sort_by(|a, b| a.cell.total_cmp(&b.cell));
        Self(maps)
    }

    /// How much of the light reaches a point. What casts shadows itself gives the way out of its
    /// surface, and how far from that surface the point may have been drawn.
    pub(super) fn light_at(&self, point: Vec3, outwards: Vec3, error: f32) -> f32 {
        let lit = |map: &ShadowMap| map.light_at(point + outwards * (1.5 * map.cell).max(error));
        self.0.iter().find_map(lit).unwrap_or(1.0)
    }
}

fn points_seen(lens: &Lens, seen: &Visibility) -> impl Iterator<Item = (Vec3, f32)> {
    let UVec2 { x: width, y: height } = lens.size;
    let row = move |y| (0..width).step_by(STRIDE).map(move |x| UVec2::new(x, y));
    (0..height).step_by(STRIDE).flat_map(row).filter_map(move |pixel| {
        let nearness = seen.nearness[(pixel.y * width + pixel.x) as usize].x;
        let depth = nearness.is_finite().then(|| lens.depth(nearness))?;
        Some((lens.point(sample_point(pixel, 0), depth), depth))
    })
}

impl Receivers {
    const NONE: Self =
        Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY, pixels: 0, least_depth: f32::MAX };

    fn include(&mut self, at: Vec2, depth: f32) {
        (self.min, self.max) = (self.min.min(at), self.max.max(at));
        self.pixels += STRIDE * STRIDE;
        self.least_depth = self.least_depth.min(depth);
    }
}

impl ShadowMap {
    fn new(receivers: Receivers, camera: &Lens, light_axes: Mat3, casters: &[&Piece]) -> Self {
        let Receivers { min, max, pixels, least_depth } = receivers;
        let pixel_width = camera.pixel_width(least_depth);
        // The margin takes in the pixels that were stepped over.
        let extent = (max - min) * 1.04 + 8.0 * STRIDE as f32 * pixel_width;
        let most_cells = (pixels as f32 * CELLS_PER_PIXEL).clamp(1e5, MOST_CELLS);
        let cell = (extent.element_product() / most_cells).sqrt().max(pixel_width);
        let size = (extent / cell).as_uvec2() + 4;

        let eye = light_axes * min.midpoint(max).extend(0.0);
        let projection = Projection::Parallel(f64::from(cell * size.y as f32));
        let lens = Lens::new(eye.as_dvec3(), light_axes.z_axis.as_dvec3(), projection, size);
        let mut nearest = vec![Vec4::NEG_INFINITY; size.element_product() as usize];
        let mut rasterizer = Rasterizer::new(&lens);
        for caster in casters {
            rasterizer.draw(caster, |Fragment { pixel, covered, nearness, .. }| {
                let held = &mut nearest[pixel];
                *held = Vec4::select(covered & nearness.cmpgt(*held), nearness, *held);
            });
        }
        Self { lens, cell, nearness: nearest }
    }

    /// Blended from the samples of the four cells around the point. None if it is off the map.
    fn light_at(&self, point: Vec3) -> Option<f32> {
        let projected = self.lens.from_world.transform_point3(point);
        let (at, size) = (projected.truncate() - 0.5, self.lens.size);
        if !(at.cmpge(Vec2::ZERO).all() && at.cmplt((size - 1).as_vec2()).all()) {
            return None;
        }
        let (corner, nearness) = (at.as_uvec2(), Vec4::splat(projected.z + 0.25 * self.cell));
        let (first, share) = (corner.y * size.x + corner.x, at - corner.as_vec2());
        let lit = |step: u32| {
            let is_shaded = self.nearness[(first + step) as usize].cmpgt(nearness);
            Vec4::select(is_shaded, Vec4::ZERO, Vec4::splat(0.25))
        };
        let row = |step: u32| lit(step).lerp(lit(step + 1), share.x);
        Some(row(0).lerp(row(size.x), share.y).to_array().iter().sum())
    }
}
