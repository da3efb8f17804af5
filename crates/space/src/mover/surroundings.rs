use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};

use smallvec::SmallVec;

use super::Hull;
use crate::bridge::Deck;
use crate::plane::Area;
use crate::solid::{GRAZE, Overlap};
use crate::terrain::slope;
use crate::{Solid, Space};

/// What a mover can run into.
pub struct Surroundings<'a> {
    pub space: &'a Space,
    /// All that are near, whether fixed or not.
    pub solids: SmallVec<[Solid; 12]>,
}

/// What holds a body up, or would.
#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub height: f64,
    pub slope: DVec2,
    /// It is water, too deep to stand in.
    pub afloat: bool,
}

impl Floor {
    pub fn normal(self) -> DVec3 {
        lifted(-self.slope, 1.0).normalize()
    }
}

impl Surroundings<'_> {
    /// The highest thing under a body that it is above or can step onto.
    pub fn floor(&self, position: DVec3, hull: Hull) -> Floor {
        let (point, terrain) = (position.xz(), &self.space.terrain);
        let deck = terrain.deck_at(point).filter(|deck| self.is_over(deck, position, hull));
        let land =
            |point| deck.map_or_else(|| terrain.ground(point), |deck| deck.height(terrain, point));
        let height = land(point);

        let tops = self.overlaps(point, hull).map(|(solid, _)| solid.top);
        let ledge =
            tops.filter(|&top| top <= position.y + hull.step).fold(f64::NEG_INFINITY, f64::max);
        let waterline = terrain
            .pool_at(point)
            .map_or(f64::NEG_INFINITY, |pool| pool.water.level - hull.draught);
        if height >= ledge.max(waterline) {
            Floor { height, slope: slope(land, point), afloat: false }
        } else {
            Floor { height: ledge.max(waterline), slope: DVec2::ZERO, afloat: waterline > ledge }
        }
    }

    /// Where a body comes to rest when it is set down at a point of the map. Over water that is on
    /// any jetty, and not beneath it.
    pub fn resting_place(&self, point: DVec2, hull: Hull) -> DVec3 {
        let terrain = &self.space.terrain;
        let land = terrain.standing(point);
        let surface = terrain.pool_at(point).map_or(land, |pool| pool.water.level.max(land));
        let tops = self.overlaps(point, hull).map(|(solid, _)| solid.top);
        let jetty = tops.filter(|&top| surface > land && top <= surface + hull.height);
        let above = lifted(point, jetty.fold(land, f64::max));
        above.with_y(self.floor(above, hull).height)
    }

    /// Whether a body fits here, inside the world and clear of every solid.
    pub fn has_room(&self, position: DVec3, hull: Hull) -> bool {
        self.deepest_overlap(position, hull).is_none()
            && self.ceiling(position, hull) >= position.y + hull.height
    }

    /// The underside of the lowest thing over a body.
    pub(super) fn ceiling(&self, position: DVec3, hull: Hull) -> f64 {
        let (point, terrain) = (position.xz(), &self.space.terrain);
        let deck = terrain.deck_at(point).filter(|deck| !self.is_over(deck, position, hull));
        let bottoms = self.overlaps(point, hull).map(|(solid, _)| solid.bottom);
        let overhead = bottoms.filter(|&bottom| bottom >= position.y + hull.height - GRAZE);
        overhead
            .chain(deck.map(|deck| deck.height(terrain, point) - Deck::THICKNESS))
            .fold(f64::INFINITY, f64::min)
    }

    /// The solid, side of a deck or edge of the world that a body is furthest into.
    pub(super) fn deepest_overlap(&self, position: DVec3, hull: Hull) -> Option<Overlap> {
        let point = position.xz();
        let in_the_way = |solid: &Solid| {
            solid.top > position.y + hull.step && solid.bottom < position.y + hull.height - GRAZE
        };
        let solids = self
            .overlaps(point, hull)
            .filter_map(|(solid, overlap)| in_the_way(solid).then_some(overlap));
        let decks = self.space.terrain.decks.iter();
        let deck_sides = decks.filter_map(|deck| self.overlap_with_side(deck, position, hull));
        let margin = hull.radius.min(self.space.size.min_element() / 2.0);
        let inwards = Area::up_to(self.space.size).grown(-margin).nearest(point) - point;
        let edge =
            inwards.try_normalize().map(|normal| Overlap { normal, depth: inwards.length() });
        solids.chain(deck_sides).chain(edge).max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    /// A deck is a wall to a body beside it that can neither step onto it nor pass under it.
    fn overlap_with_side(&self, deck: &Deck, position: DVec3, hull: Hull) -> Option<Overlap> {
        let (footprint, terrain) = (deck.footprint, &self.space.terrain);
        let local = footprint.local(position.xz());
        let beyond = local.abs() - footprint.half;
        if beyond.x > 0.0 || !(0.0..hull.radius).contains(&beyond.y) {
            return None;
        }
        let normal = footprint.along.perp() * local.y.signum();
        let edge = position.xz() - normal * beyond.y;
        let feet = lifted(edge, terrain.ground(edge).max(position.y));
        let is_too_low = deck.height(terrain, edge) - Deck::THICKNESS < feet.y + hull.height;
        (is_too_low && !self.is_over(deck, feet, hull))
            .then_some(Overlap { normal, depth: hull.radius - beyond.y })
    }

    /// Whether going to a point would take a body further under a deck than it fits.
    pub(super) fn deck_bars(&self, from: DVec3, to: DVec2, hull: Hull) -> bool {
        let terrain = &self.space.terrain;
        terrain.deck_at(to).is_some_and(|deck| {
            let headroom = |point| {
                deck.height(terrain, point) - Deck::THICKNESS - terrain.ground(point).max(from.y)
            };
            let before = if deck.covers(from.xz()) { headroom(from.xz()) } else { f64::INFINITY };
            !self.is_over(deck, from, hull) && headroom(to) < hull.height.min(before)
        })
    }

    fn is_over(&self, deck: &Deck, position: DVec3, hull: Hull) -> bool {
        // More than any deck rises in one stride, and less than any body needs to pass under one.
        let reach = hull.step + hull.radius / 2.0;
        deck.height(&self.space.terrain, position.xz()) <= position.y + reach
    }

    /// The solids whose footprints a body's overlaps, at any height.
    fn overlaps(&self, point: DVec2, hull: Hull) -> impl Iterator<Item = (&Solid, Overlap)> {
        self.solids
            .iter()
            .filter_map(move |solid| Some((solid, solid.overlap(point, hull.radius)?)))
    }
}
