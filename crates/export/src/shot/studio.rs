//! Objects by themselves, on a plain floor, in labelled panels.

use std::f64::consts::FRAC_PI_2;

use glam::{Affine3A, DVec3, UVec2, dvec3};
use oneiro_kernel::Color;
use oneiro_scene::{Object, Scene};
use oneiro_space::mesh::{Finish, Mesh, object_mesh};

use super::framing::{Elevation, busier_flank, corners, looking_from};
use super::object;
use crate::render::{Lamps, Layer, Lens, Light, Model, Piece, Set, axes};
use crate::{Error, Picture, Size};

const FLOOR: [u8; 3] = [0xb8, 0xba, 0xbe];
/// The floor as it is lit, so that a level view matches the others.
const BACKDROP: Color = Color::hex(0xcfcdcb);
const RULE: Color = Color::hex(0xf6f4f0);
const INK: Color = Color::hex(0x1c1c20);
/// The share of a panel that an object fills.
const FILL: f64 = 0.82;
const INSET: u32 = 6;

/// One object from the front, the side and the top, all to one scale, and from three quarters.
pub fn object_views(scene: &Scene, key: &str, size: Size) -> Result<Picture, Error> {
    let object = object(scene, key)?;
    let (model, grid) = (Model::exact(object_mesh(object)), Panels::new(size, UVec2::splat(2)));
    let (flank, bounds) = (busier_flank(object), corners(object.bounds));
    let directions = [DVec3::NEG_X, DVec3::NEG_Z * flank, DVec3::NEG_Y];
    let square_on = directions.map(|forward| Elevation::new(&bounds, forward));
    let height = square_on.iter().map(|it| it.height_in(grid.panel)).fold(0.0, f64::max) / FILL;
    let [front, side, top] = square_on.map(|view| view.lens(height, grid.panel));

    let DVec3 { x, y, z } = object.bounds.size() * object.scale;
    let views = [
        (front, "front, from +X".to_owned()),
        (side, format!("side, from {}Z", if flank > 0.0 { '+' } else { '-' })),
        (top, "top, +X to the right".to_owned()),
        (three_quarter(object, grid.panel), format!("{key}: X {x:.1}, Y {y:.1}, Z {z:.1}")),
    ];
    Ok(grid.fill(views.iter().map(|(lens, caption)| panel(object, &model, lens, caption))))
}

/// Every object of a scene from three quarters, each as large as its panel allows.
pub fn contact_sheet(scene: &Scene, size: Size) -> Result<Picture, Error> {
    let count = scene.objects.len() as u32;
    let layouts = (1..=count).map(|columns| UVec2::new(columns, count.div_ceil(columns)));
    let roomiest = layouts.rev().max_by_key(|&layout| (size.0 / layout).min_element());
    let grid = Panels::new(size, roomiest.ok_or(Error::NoObjects)?);
    Ok(grid.fill(scene.objects.iter().map(|(key, object)| {
        panel(object, &Model::exact(object_mesh(object)), &three_quarter(object, grid.panel), key)
    })))
}

fn three_quarter(object: &Object, size: UVec2) -> Lens {
    let forward = looking_from(0.6 * FRAC_PI_2 * busier_flank(object), 24.0);
    let view = Elevation::new(&corners(object.bounds), forward);
    view.lens(view.height_in(size) / FILL, size)
}

fn panel(object: &Object, model: &Model, lens: &Lens, caption: &str) -> Picture {
    let floor = Model::exact(floor(object));
    let pieces = [(&floor, Layer::Ground), (model, Layer::Solid)].map(|(model, layer)| Piece {
        model,
        layer,
        transform: Affine3A::IDENTITY,
    });
    // The light stands over the camera's left shoulder, so that no view is of a dark side.
    let right = axes(lens.forward.as_dvec3()).x_axis;
    let towards = DVec3::Y * 0.78 - right * 0.36 + right.cross(DVec3::Y) * 0.5;
    let light = Light::studio(towards.normalize().as_vec3(), BACKDROP);

    let mut picture = Set { pieces: pieces.into(), light, lamps: Lamps::new([]) }.render(lens);
    if picture.height() >= 3 * Picture::LINE {
        picture.write(caption, UVec2::splat(INSET), INK);
    }
    picture
}

/// A square under an object, far larger than any view of it.
fn floor(object: &Object) -> Mesh {
    let (reach, height) = (40.0 * object.bounds.size().length(), object.bounds.min.y.min(0.0));
    let corner = |(x, z)| dvec3(x * reach, height, z * reach).as_vec3().to_array();
    let positions = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(corner).to_vec();
    let [red, green, blue] = FLOOR;
    Mesh {
        normals: vec![[0, i16::MAX, 0, 0]; 4],
        colors: vec![[red, green, blue, Finish::Toon as u8]; 4],
        accents: vec![[u8::MAX; 4]; 4],
        night_colors: vec![[0; 3]; 4],
        patterns: positions.clone(),
        positions,
        triangles: vec![[0, 1, 2], [0, 2, 3]],
    }
}

/// A picture divided into equal panels, with a rule between them.
#[derive(Clone, Copy)]
struct Panels {
    size: UVec2,
    columns: u32,
    panel: UVec2,
}

impl Panels {
    const GAP: u32 = 2;

    fn new(Size(size): Size, layout: UVec2) -> Self {
        let pitch = ((size + Self::GAP) / layout).max(UVec2::splat(Self::GAP + 1));
        Self { size, columns: layout.x, panel: pitch - Self::GAP }
    }

    fn fill(self, panels: impl Iterator<Item = Picture>) -> Picture {
        let mut picture = Picture::from_fn(self.size, |_| RULE);
        for (index, panel) in (0..).zip(panels) {
            let place = UVec2::new(index % self.columns, index / self.columns);
            picture.paste(&panel, place * (self.panel + Self::GAP));
        }
        picture
    }
}
