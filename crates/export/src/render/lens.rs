//! From the world to a picture, and back.

use glam::{DMat3, DMat4, DVec3, Mat4, UVec2, Vec2, Vec3, dvec4};

/// A place to look from. It maps a point to pixels and a *nearness*, which is larger for what is
/// nearer and changes evenly across a triangle's picture.
pub(crate) struct Lens {
    pub(super) size: UVec2,
    /// To x, y and nearness, each still to be divided by w.
    pub(super) from_world: Mat4,
    pub(crate) forward: Vec3,
    eye: Vec3,
    /// The step to the next pixel and to the next row: at a depth of 1, if it is in perspective.
    steps: [Vec3; 2],
    is_perspective: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Projection {
    /// With the picture's height at a depth of 1.
    Perspective(f64),
    /// With the picture's height.
    Parallel(f64),
}

/// The directions of right, down and forward. Straight up or down, right is still +x.
pub(crate) fn axes(forward: DVec3) -> DMat3 {
    let right = forward.cross(DVec3::Y).normalize_or(DVec3::X);
    DMat3::from_cols(right, forward.cross(right), forward)
}

impl Lens {
    pub(crate) fn new(eye: DVec3, forward: DVec3, projection: Projection, size: UVec2) -> Self {
        let (Projection::Perspective(height) | Projection::Parallel(height)) = projection;
        let is_perspective = matches!(projection, Projection::Perspective(_));
        let (axes, step) = (axes(forward), height / f64::from(size.y));

        let along = |axis: DVec3| axis.extend(-axis.dot(eye));
        let (depth, one) = (along(forward), dvec4(0.0, 0.0, 0.0, 1.0));
        let (nearness, w) = if is_perspective { (one, depth) } else { (-depth, one) };
        let x = along(axes.x_axis) / step + w * f64::from(size.x) / 2.0;
        let y = along(axes.y_axis) / step + w * f64::from(size.y) / 2.0;
        Self {
            size,
            from_world: DMat4::from_cols(x, y, nearness, w).transpose().as_mat4(),
            forward: forward.as_vec3(),
            eye: eye.as_vec3(),
            steps: [axes.x_axis, axes.y_axis].map(|axis| (axis * step).as_vec3()),
            is_perspective,
        }
    }

    /// How far ahead something of a nearness is.
    pub(super) fn depth(&self, nearness: f32) -> f32 {
        if self.is_perspective { 1.0 / nearness } else { -nearness }
    }

    /// What is seen at a point of the picture, at a depth.
    pub(super) fn point(&self, at: Vec2, depth: f32) -> Vec3 {
        self.eye + self.forward * depth + self.aside(at) * self.spread(depth)
    }

    /// The line of sight through a point of the picture, as long as takes it a depth of 1.
    pub(super) fn ray(&self, at: Vec2) -> Vec3 {
        if self.is_perspective { self.forward + self.aside(at) } else { self.forward }
    }

    /// The step to the next pixel and to the next row, at a depth.
    pub(super) fn steps(&self, depth: f32) -> [Vec3; 2] {
        self.steps.map(|step| step * self.spread(depth))
    }

    pub(super) fn pixel_width(&self, depth: f32) -> f32 {
        self.steps[0].length() * self.spread(depth)
    }

    /// How wide a pixel is at the near side of a ball. None if the ball is out of sight.
    pub(super) fn pixel_width_at(&self, (center, radius): (Vec3, f32)) -> Option<f32> {
        let [x, y, w] = [0, 1, 3].map(|row| self.from_world.row(row));
        let sides = [x, y, w * self.size.x as f32 - x, w * self.size.y as f32 - y];
        let is_in_sight = sides
            .iter()
            .all(|side| side.truncate().dot(center) + side.w > -radius * side.truncate().length());
        let depth = (center - self.eye).dot(self.forward) - radius;
        is_in_sight.then(|| self.pixel_width(depth.max(0.0)))
    }

    fn aside(&self, at: Vec2) -> Vec3 {
        let from_middle = at - self.size.as_vec2() / 2.0;
        self.steps[0] * from_middle.x + self.steps[1] * from_middle.y
    }

    fn spread(&self, depth: f32) -> f32 {
        if self.is_perspective { depth } else { 1.0 }
    }
}
