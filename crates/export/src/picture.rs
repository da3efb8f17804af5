//! Pixels, and the PNG that holds them.

use glam::UVec2;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use oneiro_kernel::Color;

use crate::Error;

const FONT: (FontWeight, RasterHeight) = (FontWeight::Regular, RasterHeight::Size16);

/// A width and a height that a picture may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub(crate) UVec2);

impl Size {
    pub const LONGEST_SIDE: u32 = 4096;

    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        let fits = [width, height].iter().all(|side| (1..=Self::LONGEST_SIDE).contains(side));
        if fits { Ok(Self(UVec2::new(width, height))) } else { Err(Error::Size) }
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(UVec2::new(1280, 720))
    }
}

/// Rows of sRGB pixels, from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    size: UVec2,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// The height of a line of text.
    pub(crate) const LINE: u32 = FONT.1.val() as u32;

    pub(crate) fn from_fn(size: UVec2, mut pixel: impl FnMut(UVec2) -> Color) -> Self {
        let mut pixels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            pixels.extend((0..size.x).map(|x| pixel(UVec2::new(x, y)).0));
        }
        Self { size, pixels }
    }

    pub fn width(&self) -> u32 {
        self.size.x
    }

    pub fn height(&self) -> u32 {
        self.size.y
    }

    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        // Packing it tighter would take as long as drawing it.
        encoder.set_compression(png::Compression::Fast);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        });
        written.expect("the picture is not empty, and memory takes any write");
        bytes
    }

    pub(crate) fn paste(&mut self, other: &Self, corner: UVec2) {
        for (y, row) in (0..).zip(other.pixels.chunks(other.size.x as usize)) {
            for (x, &pixel) in (0..).zip(row) {
                self.blend(corner + UVec2::new(x, y), Color(pixel), 1.0);
            }
        }
    }

    /// Writes one line of ASCII, as far as it fits.
    pub(crate) fn write(&mut self, text: &str, corner: UVec2, ink: Color) {
        let (weight, height) = FONT;
        let glyphs = text.chars().filter_map(|character| get_raster(character, weight, height));
        for (left, glyph) in (0..).step_by(get_raster_width(weight, height)).zip(glyphs) {
            for (y, row) in (0..).zip(glyph.rows()) {
                for (x, &coverage) in (left..).zip(row) {
                    self.blend(corner + UVec2::new(x, y), ink, f64::from(coverage) / 255.0);
                }
            }
        }
    }

    fn blend(&mut self, at: UVec2, color: Color, share: f64) {
        if at.cmplt(self.size).all() {
            let pixel = &mut self.pixels[(at.y * self.size.x + at.x) as usize];
            *pixel = Color(*pixel).mix(color, share).0;
        }
    }
}
