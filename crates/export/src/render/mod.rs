//! A renderer on the CPU that follows the viewer's look.
//!
//! It first finds which triangle is nearest at four samples of each pixel, then draws shadow maps
//! over just what was seen, and last shades each triangle once for each pixel that it shows in.

mod color;
mod detail;
mod finishes;
mod lamps;
mod lens;
mod light;
mod noise;
mod raster;
mod shade;
mod shadow;
mod surface;
mod visibility;

pub(crate) use detail::Model;
use glam::{Affine3A, Vec3};
pub(crate) use lamps::{LampPool, Lamps};
pub(crate) use lens::{Lens, Projection, axes};
pub(crate) use light::Light;

use crate::Picture;

/// All that is to be drawn, and the light on it.
pub(crate) struct Set<'a> {
    /// In the order of their layers.
    pub(crate) pieces: Vec<Piece<'a>>,
    pub(crate) light: Light,
    pub(crate) lamps: Lamps,
}

/// A model, somewhere.
pub(crate) struct Piece<'a> {
    pub(crate) model: &'a Model<'a>,
    pub(crate) layer: Layer,
    pub(crate) transform: Affine3A,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Ground,
    /// Covers the ground that it lies on, and earlier paint.
    Paint,
    /// The only layer that casts shadows.
    Solid,
    /// Lets what is behind it show through.
    Water,
}

impl Set<'_> {
    pub(crate) fn render(&self, lens: &Lens) -> Picture {
        let seen = visibility::Visibility::new(&self.pieces, lens);
        let shadows = shadow::Shadows::new(self, lens, &seen);
        let mut shader = shade::Shader::new(self, lens, &seen, &shadows);
        Picture::from_fn(lens.size, |pixel| color::encode(shader.pixel(pixel)))
    }
}

impl Piece<'_> {
    fn scale(&self) -> f32 {
        self.transform.x_axis.length()
    }

    /// The centre and radius of a ball around it.
    fn ball(&self) -> (Vec3, f32) {
        (self.transform.transform_point3(self.model.center), self.model.radius * self.scale())
    }
}
