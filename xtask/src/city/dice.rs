//! The generator's only source of variety.

use glam::{DVec2, dvec2};

pub(super) struct Dice(fastrand::Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(super) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    /// At most `reach` from the origin along each axis.
    pub(super) fn offset(&mut self, reach: f64) -> DVec2 {
        dvec2(self.between(-reach, reach), self.between(-reach, reach))
    }

    pub(super) fn seed(&mut self) -> u16 {
        self.0.u16(..)
    }

    pub(super) fn color(&mut self) -> String {
        let [red, green, blue] = [(); 3].map(|()| self.0.u8(70..220));
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }
}
