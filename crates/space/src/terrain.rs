use oneiro_kernel::math::{DVec2, dvec2, mix, smooth};
use oneiro_scene::Land;
use oneiro_scene::dream::Hill;

use crate::bridge::Deck;
use crate::plane::Area;
use crate::water::Pool;

/// The height of the land and of its bridges, as a smooth function of the map.
pub struct Terrain {
    pub(crate) hills: Vec<Hill>,
    pub(crate) pools: Vec<Pool>,
    /// In the order of the land's bridges.
    pub decks: Vec<Deck>,
}

impl Terrain {
    const HIGHEST: f64 = 320.0;
    /// Water no deeper than this is still dry land.
    const DAMP: f64 = 0.1;

    pub fn new(land: &Land) -> Self {
        Self {
            hills: land.hills.values().cloned().collect(),
            pools: land.waters.values().map(Pool::new).collect(),
            decks: land.bridges.values().map(Deck::new).collect(),
        }
    }

    /// The height of the ground, which under water is the bed.
    pub fn ground(&self, point: DVec2) -> f64 {
        let height = self.hills_at(point);
        self.pool_at(point).map_or(height, |pool| pool.carve(point, height))
    }

    /// The height of the ground, or of a bridge over it.
    pub fn standing(&self, point: DVec2) -> f64 {
        let ground = self.ground(point);
        self.deck_at(point).map_or(ground, |deck| deck.height(self, point).max(ground))
    }

    /// What flight follows: the hills, swelling gently over bridges and never dipping into water.
    pub(crate) fn skyline(&self, point: DVec2) -> f64 {
        const APPROACH: f64 = 120.0;
        let hills = self.hills_at(point);
        let swells = self.decks.iter().filter_map(|deck| {
            let nearness = smooth(1.0 - deck.footprint.excess(point) / APPROACH);
            (nearness > 0.0).then(|| mix(hills, deck.height(self, point), nearness))
        });
        swells.fold(hills, f64::max)
    }

    /// The water whose outline holds a point, wet or not.
    pub fn pool_at(&self, point: DVec2) -> Option<&Pool> {
        self.pools.iter().find(|pool| pool.contains(point))
    }

    /// The water that something standing at this height is in.
    pub fn water_around(&self, point: DVec2, height: f64) -> Option<&Pool> {
        self.pool_at(point).filter(|pool| height < pool.water.level - Self::DAMP)
    }

    /// How deep the water is over the ground: 0 on dry land.
    pub fn depth(&self, point: DVec2) -> f64 {
        self.pool_at(point).map_or(0.0, |pool| (pool.water.level - self.ground(point)).max(0.0))
    }

    /// Whether someone standing here, on a bridge if there is one, would be in water.
    pub fn is_wet(&self, point: DVec2) -> bool {
        self.pool_at(point).is_some_and(|pool| {
            self.depth(point) > Self::DAMP && self.standing(point) < pool.water.level + 0.5
        })
    }

    /// Infinite where there is no bridge.
    pub(crate) fn underside_of_deck(&self, point: DVec2) -> f64 {
        self.deck_at(point).map_or(f64::INFINITY, |deck| deck.height(self, point) - Deck::THICKNESS)
    }

    pub fn deck_at(&self, point: DVec2) -> Option<&Deck> {
        self.decks.iter().find(|deck| deck.covers(point))
    }

    /// The height of the ground before water cuts into it.
    pub(crate) fn hills_at(&self, point: DVec2) -> f64 {
        self.ceiling_in(Area::near(point, 0.0))
    }

    /// A height that no ground in the area is above.
    pub fn ceiling_in(&self, area: Area) -> f64 {
        let peak = |hill: &Hill| {
            let fall =
                (1.0 - ((area.nearest(hill.at) - hill.at) / hill.radius).length_squared()).max(0.0);
            hill.height * fall * fall * fall
        };
        self.hills.iter().map(peak).fold(0.0, |sum, height| sum + height).min(Self::HIGHEST)
    }
}

/// How much a height rises for each unit along x and y.
pub(crate) fn slope(height: impl Fn(DVec2) -> f64, point: DVec2) -> DVec2 {
    const REACH: f64 = 0.25;
    let rise = |step: DVec2| height(point + step * REACH) - height(point - step * REACH);
    dvec2(rise(DVec2::X), rise(DVec2::Y)) / (2.0 * REACH)
}
