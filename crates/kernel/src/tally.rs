use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Id;

/// Counts by name. One that falls to 0 keeps its place, so that counting on allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally(BTreeMap<Id, u32>);

impl Tally {
    pub fn of(&self, name: &str) -> u32 {
        self.0.get(name).copied().unwrap_or(0)
    }

    pub fn of_mut(&mut self, name: &Id) -> &mut u32 {
        self.0.entry(name.clone()).or_default()
    }

    pub fn add(&mut self, name: &Id, amount: u32) {
        let count = self.of_mut(name);
        *count = count.saturating_add(amount);
    }

    pub fn total(&self) -> u64 {
        self.0.values().copied().map(u64::from).sum()
    }
}

impl FromIterator<(Id, u32)> for Tally {
    fn from_iter<I: IntoIterator<Item = (Id, u32)>>(counts: I) -> Self {
        Self(counts.into_iter().collect())
    }
}

crate::state_only!(Tally: crate::Kind::Call("tally"));
