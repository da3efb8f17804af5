use oneiro_kernel::math::{DAffine3, DVec3};
use oneiro_scene::{Aabb, Object, Part};

use super::{Look, Mesh};
use crate::shapes::{Shell, bounds, pieces};

/// How far a part stands proud of a larger one whose face it shares.
const PROUD: f64 = 0.03;

/// An object at rest, in its own units.
pub fn object_mesh(object: &Object) -> Mesh {
    let posed: Vec<_> =
        object.parts.iter().map(|part| Posed::new(part, part.rest_pose(&object.joints))).collect();
    let mut mesh = Mesh::default();
    for (index, (Posed { part, pose, .. }, layer)) in posed.iter().zip(layers(&posed)).enumerate() {
        let shell = object.cell.map_or_else(|| Shell::of(part), |cell| Shell::in_cells(part, cell));
        let size = part.size + 2.0 * PROUD * f64::from(layer);
        let points: Vec<_> = shell.points.iter().map(|point| point * size).collect();
        let (first, look) = (mesh.next_index(), Look::of(&part.material));
        for (&point, normal) in points.iter().zip(normals(&points, &shell.triangles)) {
            mesh.vertex(pose.transform_point3(point), pose.transform_vector3(normal), point, look);
        }
        mesh.assign(first, index);
        mesh.triangles
            .extend(shell.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
    }
    mesh
}

/// Each piece that an object breaks into, with the middle of its box at the origin.
pub fn piece_meshes(object: &Object) -> Vec<Mesh> {
    let centred = |parts: Vec<Part>| {
        let middle = bounds(&parts, &object.joints).center().as_vec3().to_array();
        let mut mesh = object_mesh(&Object { parts, ..object.clone() });
        mesh.positions
            .iter_mut()
            .flatten()
            .zip(middle.iter().cycle())
            .for_each(|(position, middle)| *position -= middle);
        mesh
    };
    pieces(object).into_iter().map(centred).collect()
}

/// Weighted by the square of each triangle's area, so that a face stays flat up to its bevel.
fn normals(points: &[DVec3], triangles: &[[u32; 3]]) -> impl Iterator<Item = DVec3> {
    let mut sums = vec![DVec3::ZERO; points.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| points[index as usize]);
        let normal = (b - a).cross(c - a);
        triangle.iter().for_each(|&index| sums[index as usize] += normal * normal.length());
    }
    sums.into_iter().map(|sum| sum.normalize_or(DVec3::Y))
}

/// Two faces in one plane flicker, so the smaller part is drawn a layer outside the larger.
fn layers(parts: &[Posed]) -> Vec<u32> {
    let mut by_size: Vec<_> = (0..parts.len()).collect();
    by_size.sort_by(|&a, &b| parts[b].volume().total_cmp(&parts[a].volume()));
    let mut layers = vec![0; parts.len()];
    for (rank, &part) in by_size.iter().enumerate() {
        let beneath =
            by_size[..rank].iter().filter(|&&larger| parts[part].shares_a_face(&parts[larger]));
        layers[part] = beneath.map(|&larger| layers[larger] + 1).max().unwrap_or(0);
    }
    layers
}

struct Posed<'a> {
    part: &'a Part,
    pose: DAffine3,
    /// The normal of each side of its box, and that side's distance along it.
    faces: [(DVec3, f64); 6],
    bounds: Aabb,
}

impl<'a> Posed<'a> {
    fn new(part: &'a Part, pose: DAffine3) -> Self {
        let faces = [0, 1, 2, 3, 4, 5].map(|side| {
            let normal = pose.matrix3.col(side / 2) * if side % 2 == 0 { 1.0 } else { -1.0 };
            (normal, normal.dot(pose.translation) + part.size[side / 2] / 2.0)
        });
        let half = pose.matrix3.abs() * part.size / 2.0;
        Self {
            part,
            pose,
            faces,
            bounds: Aabb { min: pose.translation - half, max: pose.translation + half },
        }
    }

    fn volume(&self) -> f64 {
        self.part.size.element_product()
    }

    fn shares_a_face(&self, other: &Self) -> bool {
        let overlap = self.bounds.max.min(other.bounds.max) - self.bounds.min.max(other.bounds.min);
        let coincide = |a: &(DVec3, f64), b: &(DVec3, f64)| {
            a.0.dot(b.0) > 0.9999 && (a.1 - b.1).abs() < PROUD / 2.0
        };
        overlap.min_element() > PROUD
            && self.part.material != other.part.material
            && self.faces.iter().any(|a| other.faces.iter().any(|b| coincide(a, b)))
    }
}
