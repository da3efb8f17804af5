use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};

use super::{Look, Mesh};
use crate::grid::Grid;
use crate::plane::{Area, Segment, clip, segments, signed_area};
use crate::terrain::slope;

/// A height over the map, as triangles that can be painted on.
pub(super) struct Sheet {
    pub(super) points: Vec<DVec3>,
    normals: Vec<DVec3>,
    /// Each has a positive area on the map.
    pub(super) triangles: Vec<[u32; 3]>,
    paintable: Grid<[u32; 3]>,
}

impl Sheet {
    /// Paint takes only on the triangles that touch `paintable`.
    fn new(
        points: Vec<DVec3>,
        normals: Vec<DVec3>,
        triangles: Vec<[u32; 3]>,
        paintable: Area,
    ) -> Self {
        let with_area = |&triangle: &[u32; 3]| {
            (Area::around(triangle.map(|index| points[index as usize].xz())), triangle)
        };
        let paintable = Grid::new(
            128.0,
            triangles.iter().map(with_area).filter(|(area, _)| area.overlaps(paintable)),
        );
        Self { points, normals, triangles, paintable }
    }

    pub(super) fn smooth(
        points: &[DVec2],
        triangles: Vec<[u32; 3]>,
        height: impl Fn(DVec2) -> f64,
        paintable: Area,
    ) -> Self {
        let normals = points.iter().map(|&point| lifted(-slope(&height, point), 1.0).normalize());
        Self::new(
            points.iter().map(|&point| lifted(point, height(point))).collect(),
            normals.collect(),
            triangles,
            paintable,
        )
    }

    /// From quads that each have a positive area on the map.
    pub(super) fn flat_faced(quads: &[[DVec3; 4]], paintable: Area) -> Self {
        let normals = quads.iter().flat_map(|&[a, b, c, d]| [(d - b).cross(c - a).normalize(); 4]);
        let triangles = (0..quads.len() as u32).flat_map(|quad| {
            [[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| 4 * quad + corner))
        });
        Self::new(quads.concat(), normals.collect(), triangles.collect(), paintable)
    }

    pub(super) fn draw(&self, mesh: &mut Mesh, look: impl Fn(DVec3) -> Look) {
        let first = mesh.next_index();
        for (&point, &normal) in self.points.iter().zip(&self.normals) {
            mesh.vertex(point, normal, point, look(point));
        }
        mesh.triangles.extend(
            self.triangles.iter().map(|&triangle| face_up(triangle).map(|index| first + index)),
        );
    }

    /// Lays a convex polygon of positive area exactly on the triangles beneath it.
    pub(super) fn drape(&self, polygon: &[DVec2], look: Look, mesh: &mut Mesh) {
        const SLIVER: f64 = 1e-4;
        for triangle in self.paintable.distinct_near(Area::around(polygon.iter().copied())) {
            let corners = triangle.map(|index| self.points[index as usize].xz());
            if segments(polygon, true)
                .any(|edge| corners.iter().all(|&corner| edge.side(corner) <= 0.0))
            {
                continue;
            }
            let piece =
                segments(&corners, true).fold(polygon.to_vec(), |piece, edge| clip(&piece, edge));
            if signed_area(&piece) > SLIVER {
                mesh.polygon(
                    piece.iter().rev().map(|&point| self.sample(*triangle, corners, point)),
                    look,
                );
            }
        }
    }

    /// The position and normal at a point of one triangle.
    fn sample(&self, triangle: [u32; 3], [a, b, c]: [DVec2; 3], point: DVec2) -> (DVec3, DVec3) {
        let areas = DVec3::from(
            [(b, c), (c, a), (a, b)].map(|(from, to)| Segment { from, to }.side(point)),
        );
        let weights = areas / areas.element_sum();
        let blend = |values: &[DVec3]| {
            (0..3).map(|i| values[triangle[i] as usize] * weights[i]).sum::<DVec3>()
        };
        (lifted(point, blend(&self.points).y), blend(&self.normals).normalize())
    }
}

/// The map's y runs the other way from above, so a positive triangle faces down until it is turned.
pub(super) fn face_up([a, b, c]: [u32; 3]) -> [u32; 3] {
    [a, c, b]
}
