use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use oneiro_kernel::math::DVec2;

use crate::plane::{Area, offset};

type Contour = Vec<[f64; 2]>;

/// Any area of the map, holes and all. It is made from polygons of positive area.
#[derive(Clone, Default)]
pub struct Region(pub(crate) Vec<Vec<Contour>>);

impl Region {
    pub fn of<'a>(polygons: impl Iterator<Item = &'a [DVec2]>) -> Self {
        Self(contours(polygons).simplify_shape(FillRule::NonZero))
    }

    /// From convex polygons made a hair larger, so that those which only touch are joined.
    pub(crate) fn grown_from<'a>(polygons: impl Iterator<Item = &'a [DVec2]>) -> Self {
        const HAIR: f64 = 0.02;
        let grown: Vec<_> = polygons.map(|polygon| offset(polygon, true, -HAIR)).collect();
        Self::of(grown.iter().map(Vec::as_slice))
    }

    pub(crate) fn area(&self) -> Area {
        Area::around(self.0.iter().flatten().flatten().map(|&point| point.into()))
    }

    pub fn with(self, other: &Self) -> Self {
        Self(self.0.overlay(&other.0, OverlayRule::Union, FillRule::NonZero))
    }

    pub(crate) fn without<'a>(self, polygons: impl Iterator<Item = &'a [DVec2]>) -> Self {
        Self(self.0.overlay(&contours(polygons), OverlayRule::Difference, FillRule::NonZero))
    }

    /// Where the centre of a disc can be with all of the disc inside.
    pub fn inset(self, radius: f64) -> Self {
        const ARC_STEP: f64 = 0.75;
        Self(self.0.outline(&OutlineStyle::new(-radius).line_join(LineJoin::Round(ARC_STEP))))
    }
}

fn contours<'a>(polygons: impl Iterator<Item = &'a [DVec2]>) -> Vec<Contour> {
    polygons.map(|polygon| polygon.iter().map(DVec2::to_array).collect()).collect()
}
