//! Shapes made from flat faces.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

use oneiro_kernel::math::{DVec2, DVec3, dvec3, sqrt};

use super::Shell;
use super::lathe::arc;
use crate::plane::{segments, signed_area, triangulate};

/// A ball cut into eighths, one at each corner, and joined up.
pub(super) fn rounded_box(size: DVec3) -> Shell {
    static SMALL: LazyLock<RoundedBox> = LazyLock::new(|| RoundedBox::new(2));
    static LARGE: LazyLock<RoundedBox> = LazyLock::new(|| RoundedBox::new(3));
    let radius = 0.12 * size.min_element();
    let template = if radius < 1.5 { &SMALL } else { &LARGE };
    let rounding = radius / size;
    let point = |(corner, way): &(DVec3, DVec3)| corner * (0.5 - rounding) + way * rounding;
    Shell {
        points: template.points.iter().map(point).collect(),
        triangles: template.triangles.clone(),
    }
}

struct RoundedBox {
    /// The signs of each point's corner, and its direction from that corner's centre.
    points: Vec<(DVec3, DVec3)>,
    triangles: Vec<[u32; 3]>,
}

impl RoundedBox {
    fn new(steps: u32) -> Self {
        let quarter = |turns: f64| {
            let signs = DVec2::from_angle((turns + 0.5) * FRAC_PI_2).signum();
            arc(turns * FRAC_PI_2, FRAC_PI_2, steps).map(move |way| (signs, way))
        };
        let ring = |(level, up): (DVec2, DVec2)| {
            [0.0, 1.0, 2.0, 3.0].into_iter().flat_map(quarter).map(move |(signs, round)| {
                (dvec3(signs.y, level.y, signs.x), dvec3(up.x * round.y, up.y, up.x * round.x))
            })
        };
        let points: Vec<_> = quarter(-1.0).chain(quarter(0.0)).flat_map(ring).collect();

        let mut shell = Shell::default();
        let (corner_length, count) = (steps + 1, points.len() as u32);
        shell.tube(4 * corner_length as usize, points.iter().map(|(corner, way)| corner + way));
        let top = count - 4 * corner_length;
        let [bottom_face, top_face] =
            [0, top].map(|ring| [0, 1, 2, 3].map(|corner| ring + corner * corner_length));
        for [a, b, c, d] in [[0, 3, 2, 1].map(|corner| bottom_face[corner]), top_face] {
            shell.triangles.extend([[a, b, c], [a, c, d]]);
        }
        // Each corner of the top and bottom is one point, so that it has one normal.
        for index in shell.triangles.as_flattened_mut() {
            if *index < 4 * corner_length || *index >= top {
                *index -= *index % corner_length;
            }
        }
        Self { points, triangles: shell.triangles }
    }
}

pub(super) fn pyramid() -> Shell {
    let base = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[x, z]| dvec3(x, -0.5, z));
    let mut shell = Shell::default();
    shell.face(&base);
    for side in 0..4 {
        shell.face(&[base[(side + 1) % 4], base[side], dvec3(0.0, 0.5, 0.0)]);
    }
    shell
}

/// The outline lies in X and Y, from 0 to 1, and is drawn out along Z.
pub(super) fn prism(outline: &[DVec2]) -> Shell {
    let mut outline: Vec<_> = outline.iter().map(|point| point - 0.5).collect();
    if signed_area(&outline) < 0.0 {
        outline.reverse();
    }
    let mut shell = Shell::default();
    for [a, b, c] in triangulate(&outline) {
        shell.face(&[a, b, c].map(|point| point.extend(0.5)));
        shell.face(&[c, b, a].map(|point| point.extend(-0.5)));
    }
    for edge in segments(&outline, true) {
        shell.face(&[
            edge.from.extend(-0.5),
            edge.to.extend(-0.5),
            edge.to.extend(0.5),
            edge.from.extend(0.5),
        ]);
    }
    shell
}

/// An icosahedron with each face cut into four.
pub(super) fn icosphere() -> Shell {
    let Shell { mut points, triangles: faces } = icosahedron();
    let mut middles = BTreeMap::new();
    let mut middle = |a: u32, b: u32| {
        *middles.entry((a.min(b), a.max(b))).or_insert_with(|| {
            points.push((points[a as usize] + points[b as usize]).normalize());
            points.len() as u32 - 1
        })
    };
    let quarters = |[a, b, c]: [u32; 3]| {
        let (ab, bc, ca) = (middle(a, b), middle(b, c), middle(c, a));
        [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
    };
    let triangles = faces.into_iter().flat_map(quarters).collect();
    let mut shell = Shell { points, triangles };
    shell.refit();
    shell
}

/// The corners of three golden rectangles. Any three that are all neighbours make a face.
fn icosahedron() -> Shell {
    let golden = (1.0 + sqrt(5.0)) / 2.0;
    let rectangle = [[-1.0, golden], [1.0, golden], [-1.0, -golden], [1.0, -golden]];
    let corners = rectangle
        .into_iter()
        .flat_map(|[a, b]| [dvec3(a, b, 0.0), dvec3(0.0, a, b), dvec3(b, 0.0, a)]);
    let points: Vec<_> = corners.map(DVec3::normalize).collect();
    let is_face = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|index| points[index as usize]);
        a.dot(b).min(b.dot(c)).min(c.dot(a)) > 0.0 && a.cross(b).dot(c) > 0.1
    };
    let triples =
        (0..12).flat_map(|a| (a + 1..12).flat_map(move |b| (a + 1..12).map(move |c| [a, b, c])));
    Shell { triangles: triples.filter(is_face).collect(), points }
}
