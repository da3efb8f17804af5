use crate::Store;

pub const TICKS_PER_SECOND: u64 = 60;
pub const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// The parts of a tick, in the order they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Input,
    Environment,
    Systems,
    Physics,
    Post,
}

/// One job done every tick. It keeps nothing of its own: it changes the store, and reads the
/// `Fixed` things that no tick changes.
pub struct System<Fixed> {
    pub phase: Phase,
    pub run: fn(&mut Store, &Fixed),
}

/// Systems in the order they run: by phase, and within a phase as they were listed.
pub struct Schedule<Fixed>(Vec<System<Fixed>>);

impl<Fixed> Schedule<Fixed> {
    pub fn new(systems: impl IntoIterator<Item = System<Fixed>>) -> Self {
        let mut systems: Vec<_> = systems.into_iter().collect();
        systems.sort_by_key(|system| system.phase);
        Self(systems)
    }

    /// Runs one tick. The clock moves first, so that systems bring the state up to it.
    pub fn run(&self, store: &mut Store, fixed: &Fixed) {
        store.advance_clock();
        for system in &self.0 {
            (system.run)(store, fixed);
        }
    }
}
