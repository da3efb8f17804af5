//! The patterns of materials. `web/src/render/finishes.ts` holds the same for the GPU.

use glam::{FloatExt, IVec3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use libm::sinf;
use oneiro_space::mesh::Finish;

use super::noise::{floor, lattice, mottle, noise, resolved};

/// What a finish knows about the spot that it colours. Lengths are in the pattern's own axes.
pub(super) struct Spot {
    pub(super) main: Vec3,
    pub(super) accent: Vec3,
    pub(super) point: Vec3,
    /// The change in `point` across one pixel, by axis.
    pub(super) pixel: Vec3,
    /// The face's normal, unsigned and not normalised.
    pub(super) facing: Vec3,
}

impl Spot {
    pub(super) fn color(&self, finish: Finish) -> Vec3 {
        let &Self { main, accent, point, pixel, .. } = self;
        let blur = pixel.max_element();
        let mottle = |size| mottle(point, size, blur);
        let shaded = |change: f32| main * (1.0 + change);
        match finish {
            Finish::Toon => main,
            // Most of a glowing surface's colour is its emission.
            Finish::Glow => main * 0.2,
            Finish::Grain => shaded(mottle(0.35) * 0.08 - 0.08),
            Finish::Stripes => main.lerp(accent, bands(point.y, pixel.y, 1.0 / 0.14, 0.38)),
            Finish::Cloth => {
                let folds = sinf(2.0 * (point.x + point.z) + sinf(0.7 * point.y));
                shaded(folds * resolved(1.5, blur) * 0.07)
            }
            Finish::Brick => {
                let (joint, shade) =
                    bond(self.in_face(point), self.in_face(pixel), vec2(2.4, 0.75), 0.11);
                shaded(shade * 0.14).lerp(accent, joint)
            }
            Finish::Wood => {
                let fibres = noise((self.in_face(point) / vec2(7.0, 0.35)).extend(0.0));
                main.lerp(accent, fibres * resolved(0.35, blur) * 0.11 + 0.27)
            }
            Finish::Stone => main.lerp(accent, mottle(3.5) * 0.06 + mottle(0.7) * 0.03 + 0.21),
            Finish::Grass => {
                let meadows = mottle(130.0) * 0.6 + mottle(37.0) * 0.4;
                let tufts = mottle(5.0) * 0.04 + mottle(1.1) * 0.07;
                shaded(tufts) * (1.0 + meadows * vec3(0.17, 0.11, 0.02))
            }
            Finish::Asphalt => shaded(mottle(45.0) * 0.04 + mottle(0.5) * 0.08),
            Finish::Paving => {
                let (joint, shade) = bond(point.xz(), pixel.xz(), vec2(9.0, 6.0), 0.3);
                shaded(shade * 0.05 - joint * 0.24)
            }
        }
    }

    /// The two axes that lie in the face, with courses level on a wall.
    fn in_face(&self, value: Vec3) -> Vec2 {
        match self.facing {
            Vec3 { x, y, z } if y > x.max(z) => value.xz(),
            Vec3 { x, z, .. } if x > z => value.zy(),
            _ => value.xy(),
        }
    }
}

/// How much of a pixel lies on bands that fill the last `share` of each period.
fn bands(along: f32, width: f32, period: f32, share: f32) -> f32 {
    let split = |value: f32| (floor(value) as f32, value - floor(value) as f32);
    let covered = |to: f32| split(to).0 * share + (split(to).1 - (1.0 - share)).max(0.0);
    let (center, half) = (split(along / period).1, (width / period / 2.0).clamp(1e-3, 1.0));
    let exact = (covered(center + half) - covered(center - half)) / (2.0 * half);
    share.lerp(exact, resolved(period, width))
}

/// Blocks laid in running bond: how much of the pixel is joint, and a shade for each block.
fn bond(at: Vec2, pixel: Vec2, block: Vec2, gap: f32) -> (f32, f32) {
    let course = floor(at.y / block.y);
    let along = at.x + course as f32 * block.x / 2.0;
    let distinct = resolved(block.y, pixel.max_element());
    let bed = bands(at.y, pixel.y, block.y, gap / block.y);
    let head = (gap / block.x).lerp(bands(along, pixel.x, block.x, gap / block.x), distinct);
    let shade = lattice(IVec3::new(floor(along / block.x), course, 0));
    (bed + head - bed * head, shade * distinct)
}
