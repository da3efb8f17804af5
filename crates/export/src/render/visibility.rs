//! What is seen at each sample of a picture.

use std::array;

use glam::Vec4;

use super::raster::{Fragment, Rasterizer};
use super::{Layer, Lens, Piece};

/// The share of its distance by which paint counts as nearer than it is.
const PAINT_LIFT: f32 = 0.002;

pub(super) struct Visibility {
    pub(super) nearness: Vec<Vec4>,
    /// For each sample, an index into `faces`.
    pub(super) solid: Vec<[u32; 4]>,
    pub(super) water: Vec<Water>,
    pub(super) faces: Vec<Face>,
}

/// A triangle of a piece.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Face {
    pub(super) piece: u32,
    pub(super) triangle: u32,
}

/// The water in front of a pixel.
#[derive(Clone, Copy, Default)]
pub(super) struct Water {
    pub(super) face: u32,
    /// A bit for each sample that it covers.
    pub(super) samples: u32,
}

impl Visibility {
    /// The index of no face.
    pub(super) const SKY: u32 = 0;

    pub(super) fn new(pieces: &[Piece], lens: &Lens) -> Self {
        let pixels = lens.size.element_product() as usize;
        let mut seen = Self {
            nearness: vec![Vec4::NEG_INFINITY; pixels],
            solid: vec![[Self::SKY; 4]; pixels],
            water: vec![Water::default(); pixels],
            faces: vec![Face { piece: u32::MAX, triangle: 0 }],
        };
        let mut rasterizer = Rasterizer::new(lens);
        for (index, piece) in (0..).zip(pieces) {
            rasterizer.draw(piece, |fragment| seen.add(fragment, index, piece.layer));
        }
        seen
    }

    #[inline]
    fn add(&mut self, fragment: Fragment, piece: u32, layer: Layer) {
        let Fragment { triangle, pixel, covered, nearness } = fragment;
        let lift = if layer == Layer::Paint { nearness.abs() * PAINT_LIFT } else { Vec4::ZERO };
        let in_front = covered & (nearness + lift).cmpgt(self.nearness[pixel]);
        if !in_front.any() {
            return;
        }
        let (face, samples) = (self.index_of(Face { piece, triangle }), in_front.bitmask());
        if layer == Layer::Water {
            self.water[pixel] = Water { face, samples: samples | self.water[pixel].samples };
            return;
        }
        let behind = self.solid[pixel];
        self.solid[pixel] =
            array::from_fn(|i| if samples >> i & 1 == 1 { face } else { behind[i] });
        if layer != Layer::Paint {
            self.nearness[pixel] = Vec4::select(in_front, nearness, self.nearness[pixel]);
        }
    }

    /// A face's fragments come together, so it is either the last or new.
    fn index_of(&mut self, face: Face) -> u32 {
        if self.faces.last() != Some(&face) {
            self.faces.push(face);
        }
        self.faces.len() as u32 - 1
    }
}
