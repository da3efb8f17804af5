//! A mesh, and simpler outlines of it for when it is far away.
//!
//! An outline only decides what covers what. Each of its triangles is shaded as the triangle of
//! the whole mesh that it came from, so normals and finishes stay as they were.

use std::cell::OnceCell;
use std::ops::Range;

use glam::{DVec3, UVec3, Vec3};
use oneiro_scene::{Aabb, Object};
use oneiro_space::mesh::{Mesh, object_mesh};
use rustc_hash::FxHashMap;

/// Vertices that are within this many pixels of each other may be merged.
const TOLERANCE: f32 = 1.5;
/// The cells in which the first outline merges vertices. Each next one's are twice as large.
const FINEST_CELL: f32 = 0.25;
const LEVELS: usize = 10;

pub(crate) struct Model<'a> {
    source: Source<'a>,
    pub(super) center: Vec3,
    pub(super) radius: f32,
    exact: OnceCell<Outline>,
    simplified: Vec<OnceCell<Outline>>,
}

enum Source<'a> {
    Mesh(Mesh),
    /// Its mesh is made when it is first in sight.
    Object(&'a Object, OnceCell<Mesh>),
}

#[derive(Default)]
pub(super) struct Outline {
    pub(super) positions: Vec<Vec3>,
    /// The corners of each, and the triangle of the mesh that it stands for.
    pub(super) triangles: Vec<([u32; 3], u32)>,
}

impl<'a> Model<'a> {
    /// It is simplified with distance.
    pub(crate) fn of(object: &'a Object) -> Self {
        Self::new(Source::Object(object, OnceCell::new()), object.bounds, LEVELS)
    }

    /// It is always drawn whole.
    pub(crate) fn exact(mesh: Mesh) -> Self {
        let points = mesh.positions.iter().map(|&position| Vec3::from(position).as_dvec3());
        let bounds = Aabb::around(points.chain([DVec3::ZERO]));
        Self::new(Source::Mesh(mesh), bounds, 0)
    }

    fn new(source: Source<'a>, bounds: Aabb, levels: usize) -> Self {
        Self {
            source,
            center: bounds.center().as_vec3(),
            radius: bounds.size().length() as f32 / 2.0,
            exact: OnceCell::new(),
            simplified: (0..levels).map(|_| OnceCell::new()).collect(),
        }
    }

    pub(super) fn mesh(&self) -> &Mesh {
        match &self.source {
            Source::Mesh(mesh) => mesh,
            Source::Object(object, mesh) => mesh.get_or_init(|| object_mesh(object)),
        }
    }

    /// Good enough where a pixel is this wide, in the model's own units.
    pub(super) fn outline(&self, pixel_width: f32) -> &Outline {
        let cells = (0..LEVELS).map(|level| FINEST_CELL * (1 << level) as f32);
        let fine_enough =
            cells.zip(&self.simplified).take_while(|&(cell, _)| cell <= TOLERANCE * pixel_width);
        match fine_enough.last() {
            Some((cell, outline)) => outline.get_or_init(|| Outline::simplified(self.mesh(), cell)),
            None => self.exact.get_or_init(|| Outline {
                positions: self.mesh().positions.iter().map(|&position| position.into()).collect(),
                triangles: self.mesh().triangles.iter().copied().zip(0..).collect(),
            }),
        }
    }
}

impl Outline {
    /// Each patch is simplified by itself, so that a window is not merged into its wall.
    fn simplified(mesh: &Mesh, cell: f32) -> Self {
        let mut outline = Self::default();
        for Patch { vertices, triangles } in patches(mesh) {
            let first = vertices.start;
            let merged = outline.merge(mesh, vertices, cell);
            for index in triangles {
                let [a, b, c] = mesh.triangles[index].map(|corner| merged[corner as usize - first]);
                if a != b && b != c && c != a {
                    outline.triangles.push(([a, b, c], index as u32));
                }
            }
        }
        outline
    }

    /// Keeps the outermost vertex of each cell, and gives the one that each vertex became. The
    /// cells are in the part's own axes and at least two across, so that a thin part keeps its
    /// thickness.
    fn merge(&mut self, mesh: &Mesh, vertices: Range<usize>, cell: f32) -> Vec<u32> {
        let points = mesh.patterns[vertices.clone()].iter().map(|&point| Vec3::from(point));
        let empty = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        let (min, max) = points.clone().fold(empty, |(min, max), it| (min.min(it), max.max(it)));
        let size = (max - min).max(Vec3::splat(1e-4));
        // A few flat corners are not worth the holes that merging them would leave.
        let cell = if vertices.len() <= 8 { cell / 16.0 } else { cell };
        let last_cell = (size / cell).as_uvec3().max(UVec3::ONE);

        let mut kept = FxHashMap::<UVec3, (u32, f32)>::default();
        let merged = points.zip(&mesh.positions[vertices]).map(|(point, &position)| {
            let share = (point - min) / size;
            let key = (share * (last_cell + 1).as_vec3()).as_uvec3().min(last_cell);
            let (index, furthest) = kept.entry(key).or_insert_with(|| {
                self.positions.push(position.into());
                (self.positions.len() as u32 - 1, 0.0)
            });
            let outwards = (share - 0.5).length_squared();
            if outwards > *furthest {
                (self.positions[*index as usize], *furthest) = (position.into(), outwards);
            }
            *index
        });
        merged.collect()
    }
}

/// A run of triangles that shares no vertex with the rest: a part, or one smooth side of a part.
struct Patch {
    vertices: Range<usize>,
    triangles: Range<usize>,
}

fn patches(mesh: &Mesh) -> Vec<Patch> {
    let mut patches = Vec::<Patch>::new();
    for (index, &[a, b, c]) in mesh.triangles.iter().enumerate() {
        let mut vertices = a.min(b).min(c) as usize..a.max(b).max(c) as usize + 1;
        let mut triangles = index..index + 1;
        while let Some(earlier) = patches.pop_if(|earlier| earlier.vertices.end > vertices.start) {
            vertices.start = vertices.start.min(earlier.vertices.start);
            vertices.end = vertices.end.max(earlier.vertices.end);
            triangles.start = earlier.triangles.start;
        }
        patches.push(Patch { vertices, triangles });
    }
    patches
}
