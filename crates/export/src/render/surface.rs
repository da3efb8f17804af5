//! A triangle in the world, ready to say what it is like at any of its points.

use glam::{Mat3, Vec3, vec3};
use oneiro_kernel::Color;
use oneiro_space::mesh::Finish;

use super::color::linear;
use super::finishes::Spot;
use super::{Layer, Piece};

pub(super) struct Surface {
    pub(super) layer: Layer,
    /// What it gives off, by day and by night.
    pub(super) emission: Vec3,
    finish: Finish,
    origin: Vec3,
    /// Square to it, of any length.
    perpendicular: Vec3,
    /// How the weights of the second and third corners grow from the origin.
    gradients: [Vec3; 2],
    /// A column for each corner.
    normals: Mat3,
    colors: Mat3,
    patterns: Mat3,
    opacities: Vec3,
    accent: Vec3,
}

/// How much of each corner there is in a point.
#[derive(Clone, Copy)]
pub(super) struct Weights(Vec3);

impl Surface {
    pub(super) fn new(piece: &Piece, triangle: u32, night: f32) -> Self {
        let mesh = piece.model.mesh();
        let corners = mesh.triangles[triangle as usize].map(|corner| corner as usize);
        let columns = |[a, b, c]: [Vec3; 3]| Mat3::from_cols(a, b, c);
        let rgb = |[red, green, blue, _]: [u8; 4]| linear(Color([red, green, blue]));
        let normal = |[x, y, z, _]: [i16; 4]| vec3(x.into(), y.into(), z.into());

        let [a, b, c] = corners.map(|i| Vec3::from(mesh.positions[i]));
        let [ab, ac] = [b - a, c - a].map(|edge| piece.transform.transform_vector3(edge));
        let perpendicular = ab.cross(ac);
        let reciprocal = perpendicular / perpendicular.length_squared().max(f32::MIN_POSITIVE);

        let first = corners[0];
        let finish = Finish::from_repr(mesh.colors[first][3]).unwrap_or(Finish::Toon);
        let glow = if finish == Finish::Glow { rgb(mesh.colors[first]) } else { Vec3::ZERO };
        Self {
            layer: piece.layer,
            emission: glow.max(linear(Color(mesh.night_colors[first])) * night),
            finish,
            origin: piece.transform.transform_point3(a),
            perpendicular,
            gradients: [ac.cross(reciprocal), reciprocal.cross(ab)],
            normals: columns(
                corners.map(|i| piece.transform.transform_vector3(normal(mesh.normals[i]))),
            ),
            colors: columns(corners.map(|i| rgb(mesh.colors[i]))),
            patterns: columns(corners.map(|i| mesh.patterns[i].into())),
            opacities: Vec3::from(corners.map(|i| f32::from(mesh.accents[i][3]))) / 255.0,
            accent: rgb(mesh.accents[first]),
        }
    }

    /// How many times a ray's length it is from a point to this triangle's plane.
    pub(super) fn reach(&self, from: Vec3, ray: Vec3) -> f32 {
        (self.origin - from).dot(self.perpendicular) / ray.dot(self.perpendicular)
    }

    /// A simplified outline strays off the triangle, so the weights are held to it.
    pub(super) fn weights(&self, point: Vec3) -> Weights {
        let weights = (Vec3::X + self.change(point - self.origin)).max(Vec3::ZERO);
        Weights(weights / weights.element_sum())
    }

    pub(super) fn normal(&self, Weights(weights): Weights) -> Vec3 {
        (self.normals * weights).normalize_or(Vec3::Y)
    }

    pub(super) fn opacity(&self, Weights(weights): Weights) -> f32 {
        self.opacities.dot(weights)
    }

    /// Its colour, averaged over a pixel with these sides that is seen along a ray.
    pub(super) fn color(&self, Weights(weights): Weights, ray: Vec3, steps: [Vec3; 2]) -> Vec3 {
        let main = self.colors * weights;
        if self.finish == Finish::Toon {
            return main;
        }
        let [across, down] =
            self.footprint(ray, steps).map(|step| self.patterns * self.change(step));
        let spot = Spot {
            main,
            accent: self.accent,
            point: self.patterns * weights,
            pixel: (across.abs() + down.abs()).min(Vec3::splat(1e6)),
            facing: across.cross(down).abs(),
        };
        spot.color(self.finish)
    }

    /// The sides of a pixel, where they fall on this triangle's plane.
    pub(super) fn footprint(&self, ray: Vec3, steps: [Vec3; 2]) -> [Vec3; 2] {
        let slant = ray / ray.dot(self.perpendicular);
        steps.map(|step| step - slant * step.dot(self.perpendicular))
    }

    /// How the weights change over a step.
    fn change(&self, step: Vec3) -> Vec3 {
        let [second, third] = self.gradients.map(|gradient| gradient.dot(step));
        vec3(-second - third, second, third)
    }
}
