//! The colour of each pixel, from what is seen in it.

use glam::{UVec2, Vec2, Vec3, vec3};

use super::light::squared;
use super::noise::{noise, resolved};
use super::raster::sample_point;
use super::shadow::Shadows;
use super::surface::Surface;
use super::visibility::{Face, Visibility, Water};
use super::{Layer, Lens, Set};

/// Enough for the faces of a few rows of pixels.
const REMEMBERED_SURFACES: usize = 4096;

pub(super) struct Shader<'a> {
    view: View<'a>,
    seen: &'a Visibility,
    /// Each with the index of its face, in the slot that the index picks.
    surfaces: Vec<Option<(u32, Surface)>>,
}

#[derive(Clone, Copy)]
struct View<'a> {
    set: &'a Set<'a>,
    lens: &'a Lens,
    shadows: &'a Shadows,
}

impl<'a> Shader<'a> {
    pub(super) fn new(
        set: &'a Set<'a>,
        lens: &'a Lens,
        seen: &'a Visibility,
        shadows: &'a Shadows,
    ) -> Self {
        let surfaces = (0..REMEMBERED_SURFACES).map(|_| None).collect();
        Self { view: View { set, lens, shadows }, seen, surfaces }
    }

    pub(super) fn pixel(&mut self, pixel: UVec2) -> Vec3 {
        let (view, index) = (self.view, (pixel.y * self.view.lens.size.x + pixel.x) as usize);
        let (faces, nearness) = (self.seen.solid[index], self.seen.nearness[index]);
        let mut colors = [Vec3::ZERO; 4];
        for (sample, &face) in faces.iter().enumerate() {
            let at = sample_point(pixel, sample);
            colors[sample] = match faces[..sample].iter().position(|&earlier| earlier == face) {
                Some(earlier) => colors[earlier],
                None if face == Visibility::SKY => view.sky(at),
                None => view.solid(self.surface(face), at, view.lens.depth(nearness[sample])),
            }
            .min(Vec3::ONE);
        }

        let Water { face, samples } = self.seen.water[index];
        if samples != 0 {
            let at = sample_point(pixel, samples.trailing_zeros() as usize);
            let (water, opacity) = view.water(self.surface(face), at);
            for sample in (0..4).filter(|sample| samples >> sample & 1 == 1) {
                colors[sample] = colors[sample].lerp(water, opacity);
            }
        }
        colors.iter().sum::<Vec3>() / 4.0
    }

    fn surface(&mut self, face: u32) -> &Surface {
        let (set, slot) = (self.view.set, &mut self.surfaces[face as usize % REMEMBERED_SURFACES]);
        slot.take_if(|(held, _)| *held != face);
        let (_, surface) = slot.get_or_insert_with(|| {
            let Face { piece, triangle } = self.seen.faces[face as usize];
            (face, Surface::new(&set.pieces[piece as usize], triangle, set.light.night))
        });
        surface
    }
}

impl View<'_> {
    fn sky(self, at: Vec2) -> Vec3 {
        self.set.light.sky(self.lens.ray(at).normalize())
    }

    fn solid(self, surface: &Surface, at: Vec2, depth: f32) -> Vec3 {
        let (point, ray) = (self.lens.point(at, depth), self.lens.ray(at));
        let weights = surface.weights(point);
        let normal = surface.normal(weights);
        let outwards = if surface.layer == Layer::Solid { normal } else { Vec3::ZERO };
        let sunlit = if normal.dot(self.set.light.towards) > 0.0 {
            self.shadows.light_at(point, outwards, self.lens.pixel_width(depth))
        } else {
            0.0
        };
        let color = surface.color(weights, ray, self.lens.steps(depth));
        self.hazed(self.lit(color, point, normal, sunlit) + surface.emission, ray, depth)
    }

    /// Its colour and opacity. `web/src/render/water.ts` holds the same for the GPU.
    fn water(self, surface: &Surface, at: Vec2) -> (Vec3, f32) {
        let (light, ray) = (&self.set.light, self.lens.ray(at));
        let depth = surface.reach(self.lens.point(at, 0.0), ray);
        let (point, steps) = (self.lens.point(at, depth), self.lens.steps(depth));
        let [across, down] = surface.footprint(ray, steps);
        let normal = rippled(point, (across.abs() + down.abs()).length());

        let (weights, to_eye) = (surface.weights(point), -ray.normalize());
        let sunlit = self.shadows.light_at(point, Vec3::ZERO, 0.0);
        let body = self.lit(surface.color(weights, ray, steps), point, normal, sunlit);
        let grazing = 1.0 - normal.dot(to_eye).clamp(0.0, 1.0);
        let mirrored =
            body.lerp(light.sky(to_eye * vec3(-1.0, 1.0, -1.0)), grazing * grazing * grazing * 0.5);
        let glint = squared(normal.dot((to_eye + light.towards).normalize_or_zero()), 7) * 0.12;
        (self.hazed(mirrored + light.direct * glint * sunlit, ray, depth), surface.opacity(weights))
    }

    /// A colour, in the light that falls on a point.
    fn lit(self, color: Vec3, point: Vec3, normal: Vec3, sunlit: f32) -> Vec3 {
        let Set { light, lamps, .. } = self.set;
        let direct = light.direct * normal.dot(light.towards).max(0.0) * sunlit;
        let by_sky = color * (light.ambient(normal) + direct);
        if light.night == 0.0 {
            return by_sky;
        }
        // Half grey, so that a lamp keeps its own colour on grass and still shows on asphalt.
        by_sky + color.midpoint(Vec3::splat(0.2)) * lamps.light_at(point, normal) * light.night
    }

    fn hazed(self, color: Vec3, ray: Vec3, depth: f32) -> Vec3 {
        match self.set.light.haze(depth) {
            0.0 => color,
            haze => color.lerp(self.set.light.haze_color(ray.normalize()), haze),
        }
    }
}

/// The normal of water.
fn rippled(point: Vec3, pixel_width: f32) -> Vec3 {
    let ripple = |size: f32| {
        let (at, strength) = (point / size, resolved(size, pixel_width));
        // Skewed, so that the lattice does not show as squares.
        let skewed = vec3(at.x + 0.5 * at.z, 1.4 * at.z - 0.4 * at.x, 0.0);
        if strength > 0.0 { noise(skewed) * strength } else { 0.0 }
    };
    let tilt = |large, small| 0.08 * (ripple(large) + 0.6 * ripple(small));
    vec3(tilt(13.0, 4.0), 1.0, tilt(10.0, 3.0)).normalize()
}
