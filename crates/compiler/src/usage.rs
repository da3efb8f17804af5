//! What a project has used of what it may, and what came of its furnishing.

use indexmap::IndexMap;
use oneiro_kernel::Id;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Usage {
    pub budgets: Vec<Budget>,
    pub furnishing: Vec<Coverage>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Budget {
    pub what: String,
    pub used: usize,
    pub limit: usize,
}

/// What one `furnish` made.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Coverage {
    pub rule: Id,
    pub placed: usize,
    /// How many spots it passed over, by what was in the way, the commonest first.
    pub skipped: IndexMap<&'static str, usize>,
}

impl Usage {
    pub(crate) fn record(&mut self, what: impl Into<String>, used: usize, limit: usize) {
        self.budgets.push(Budget { what: what.into(), used, limit });
    }
}
