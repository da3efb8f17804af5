use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Random numbers that depend only on what they are for, so that no draw disturbs another and
/// there is no generator to save.
#[derive(Clone, Debug)]
pub struct Dice(u64);

impl Dice {
    /// For a purpose, such as a system's name, and keys, such as an entity and a tick.
    pub fn new<const N: usize>(seed: u64, purpose: &str, keys: [u64; N]) -> Self {
        let state = xxh3_64_with_seed(purpose.as_bytes(), seed);
        Self(
            keys.into_iter().fold(state, |state, key| xxh3_64_with_seed(&key.to_le_bytes(), state)),
        )
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        self.0 = xxh3_64_with_seed(&self.0.to_le_bytes(), 0);
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }
}
