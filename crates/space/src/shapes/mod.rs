//! The surface of a part. Measuring, grounding and drawing all use these vertices.

mod lathe;
mod pieces;
mod polyhedra;
pub mod voxels;

use std::borrow::Cow;
use std::sync::LazyLock;

use oneiro_kernel::math::{DAffine3, DVec2, DVec3, sin};
use oneiro_scene::dream::{Deform, Shape};
use oneiro_scene::{Aabb, Form, Joint, Part};
pub use pieces::pieces;

/// A closed surface that fills the box from -0.5 to 0.5. Triangles run counter-clockwise from
/// outside, and share a vertex only where the surface is smooth.
#[derive(Clone, Debug, Default)]
pub struct Shell {
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Shell {
    /// A part's surface, before it is scaled to the part's size.
    pub fn of(part: &Part) -> Cow<'static, Self> {
        match &part.form {
            Form::Voxels(voxels) => Cow::Owned(voxels::Cells::of(voxels).shell()),
            Form::Shape { shape, taper, outline, faceted, deform } => {
                let mut shell = Self::plain(*shape, part.size, *taper, outline);
                if let Some(deform) = deform.as_ref().filter(|deform| deform.amount > 0.0) {
                    shell.to_mut().deform(deform);
                }
                if *faceted { Cow::Owned(shell.faceted()) } else { shell }
            }
        }
    }

    /// The same, built of cells of about some size. Flat-faced shapes keep their exact faces.
    pub fn in_cells(part: &Part, cell: f64) -> Cow<'static, Self> {
        let shell = Self::of(part);
        let Form::Shape { shape, faceted: false, deform, .. } = &part.form else { return shell };
        let is_plain = deform.as_ref().is_none_or(|deform| deform.amount == 0.0);
        let (fewest, most) = match shape {
            Shape::Prism | Shape::Pyramid if is_plain => return shell,
            Shape::Box if is_plain => (1.0, 1.0),
            // Fewer would leave gaps in its thin tube.
            Shape::Torus => (12.0, 32.0),
            _ => (4.0, 32.0),
        };
        let grid = (part.size / cell).round().clamp(DVec3::splat(fewest), DVec3::splat(most));
        let mut stamp = voxels::Cells::inside(&shell, grid.as_uvec3()).shell();
        if stamp.points.is_empty() {
            return shell;
        }
        stamp.refit();
        Cow::Owned(stamp)
    }

    fn plain(shape: Shape, size: DVec3, taper: f64, outline: &[DVec2]) -> Cow<'static, Self> {
        macro_rules! made_once {
            ($shell:expr) => {{
                static SHELL: LazyLock<Shell> = LazyLock::new(|| $shell);
                Cow::Borrowed(&*SHELL)
            }};
        }
        match shape {
            Shape::Box => Cow::Owned(polyhedra::rounded_box(size)),
            Shape::Prism => Cow::Owned(polyhedra::prism(outline)),
            Shape::Cylinder if taper < 1.0 => Cow::Owned(lathe::cylinder(taper)),
            Shape::Cylinder => made_once!(lathe::cylinder(1.0)),
            Shape::Cone => made_once!(lathe::cylinder(0.0)),
            Shape::Sphere => made_once!(lathe::sphere()),
            Shape::Capsule => made_once!(lathe::capsule()),
            Shape::Torus => made_once!(lathe::torus()),
            Shape::Pyramid => made_once!(polyhedra::pyramid()),
            Shape::Icosphere => made_once!(polyhedra::icosphere()),
        }
    }

    /// Adds a flat convex face.
    fn face(&mut self, corners: &[DVec3]) {
        let first = self.points.len() as u32;
        self.points.extend(corners);
        self.triangles.extend((2..corners.len() as u32).map(|i| [first, first + i - 1, first + i]));
    }

    /// Adds a smooth tube through rings of points, from the bottom up.
    fn tube(&mut self, ring_length: usize, points: impl IntoIterator<Item = DVec3>) {
        let first = self.points.len();
        self.points.extend(points);
        self.triangles.reserve(2 * (self.points.len() - first));
        for ring in (first..self.points.len() - ring_length).step_by(ring_length) {
            for side in 0..ring_length {
                let (a, b) = (ring + side, ring + (side + 1) % ring_length);
                let (c, d) = (b + ring_length, a + ring_length);
                // A ring that has shrunk to a point gives triangles, not quads.
                if self.points[a] != self.points[b] {
                    self.triangles.push([a, b, c].map(|index| index as u32));
                }
                if self.points[c] != self.points[d] {
                    self.triangles.push([a, c, d].map(|index| index as u32));
                }
            }
        }
    }

    fn faceted(&self) -> Self {
        let mut faceted = Self::default();
        for triangle in &self.triangles {
            faceted.face(&triangle.map(|index| self.points[index as usize]));
        }
        faceted
    }

    fn deform(&mut self, deform: &Deform) {
        let seed = 0.731 * f64::from(deform.seed);
        for point in &mut self.points {
            let DVec3 { x, y, z } = *point;
            let waves = sin(7.1 * x + 3.7 * y + seed)
                + sin(5.3 * y + 6.1 * z - 0.7 * seed)
                + sin(8.3 * z + 4.9 * x + 1.3 * seed);
            *point *= 1.0 + deform.amount * waves / 3.0;
        }
        self.refit();
    }

    fn refit(&mut self) {
        let bounds = Aabb::around(self.points.iter().copied());
        for point in &mut self.points {
            *point = (*point - bounds.center()) / bounds.size();
        }
    }
}

/// Visits every vertex of an object at rest, in the object's own units.
pub fn for_each_vertex(parts: &[Part], joints: &[Joint], mut visit: impl FnMut(DVec3)) {
    for part in parts {
        let pose = part.rest_pose(joints) * DAffine3::from_scale(part.size);
        Shell::of(part).points.iter().for_each(|&point| visit(pose.transform_point3(point)));
    }
}

/// The height of the upward face of an object that is nearest to a point, straight above or below it.
pub fn surface_at(parts: &[Part], joints: &[Joint], point: DVec3) -> Option<f64> {
    let mut heights = Vec::new();
    for part in parts {
        let (shell, pose) =
            (Shell::of(part), part.rest_pose(joints) * DAffine3::from_scale(part.size));
        for triangle in &shell.triangles {
            let [a, b, c] =
                triangle.map(|index| pose.transform_point3(shell.points[index as usize]));
            let weights = DVec3::from(
                [(b, c), (c, a), (a, b)].map(|(from, to)| (from - point).cross(to - point).y),
            );
            if weights.min_element() >= -1e-9 && weights.element_sum() > 1e-9 {
                heights.push(weights.dot(DVec3::new(a.y, b.y, c.y)) / weights.element_sum());
            }
        }
    }
    heights.into_iter().min_by(|a, b| (a - point.y).abs().total_cmp(&(b - point.y).abs()))
}

/// The box around an object at rest.
pub fn bounds(parts: &[Part], joints: &[Joint]) -> Aabb {
    let mut bounds = Aabb::around([]);
    for_each_vertex(parts, joints, |vertex| bounds = bounds.including(vertex));
    bounds
}
