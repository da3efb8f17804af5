//! The words of the ledger: who holds things, what passes between them, and how it is read back.

use std::ops::Deref;

use indexmap::IndexMap;
use oneiro_kernel::{ArrayVec, Id, Kind};
use serde::{Deserialize, Serialize};

/// Who can hold credits and goods.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    Account(Id),
    Market(Id),
}

/// Some credits, or some of one good, changing hands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transfer {
    /// None for what a recipe makes.
    pub from: Option<Party>,
    /// None for what is used up.
    pub to: Option<Party>,
    /// None for credits.
    pub good: Option<Id>,
    pub amount: u32,
    /// While it is reserved, it takes room in the worker's bag.
    pub carried: bool,
}

impl Transfer {
    pub fn credits(amount: u32, from: Party, to: Party) -> Self {
        Self { from: Some(from), to: Some(to), good: None, amount, carried: false }
    }

    pub fn goods(
        amount: u32,
        good: &Id,
        from: impl Into<Option<Party>>,
        to: impl Into<Option<Party>>,
    ) -> Self {
        Self { from: from.into(), to: to.into(), good: Some(good.clone()), amount, carried: false }
    }

    pub fn carried(self) -> Self {
        Self { carried: true, ..self }
    }
}

/// Transfers that happen together or not at all. The most are a recipe's: four inputs, an output
/// and a wage.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transfers(ArrayVec<Transfer, 6>);

oneiro_kernel::state_only!(Transfers: Kind::Call("transfers"));

impl FromIterator<Transfer> for Transfers {
    fn from_iter<I: IntoIterator<Item = Transfer>>(transfers: I) -> Self {
        Self(transfers.into_iter().filter(|it| it.amount > 0).collect())
    }
}

impl Deref for Transfers {
    type Target = [Transfer];

    fn deref(&self) -> &[Transfer] {
        &self.0
    }
}

/// One entry in the ledger. It is sent as an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Transaction {
    pub tick: u64,
    pub entry: Entry,
    /// Whose doing it is.
    pub account: Id,
    /// The verb of an action, or the plan of a task.
    pub cause: Id,
    pub transfers: Transfers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// Taken from each giver, with room kept on both sides.
    Reserve,
    /// Given to each taker.
    Commit,
    /// Given back.
    Release,
    /// Reserved and committed at once.
    Trade,
}

/// Where every credit and good is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ledger {
    pub accounts: IndexMap<Id, Holdings>,
    pub markets: IndexMap<Id, Holdings>,
    /// What is with neither.
    pub reserved: Holdings,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Holdings {
    pub credits: u64,
    pub goods: IndexMap<Id, u64>,
    /// Of an account.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub satiety: Option<f64>,
    /// Of a market that has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<Id>,
}
