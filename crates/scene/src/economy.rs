use indexmap::IndexMap;
use oneiro_kernel::Id;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Nested;
use crate::components::Till;
use crate::dream::{
    self, Account, Delivery, Good, Ingredient, Lot, Meal, Milestone, Repair, Shift, Social,
};

/// A market and its lots.
pub type Market = Nested<dream::Market, Lot>;
/// A job and its ingredients by good, whichever way they were written.
pub type Job = Nested<dream::Work, Ingredient>;

/// The town's goods, money and work, each in the order written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Economy {
    pub goods: IndexMap<Id, Good>,
    pub accounts: IndexMap<Id, Account>,
    pub markets: IndexMap<Id, Market>,
    pub jobs: IndexMap<Id, Job>,
    pub meals: IndexMap<Id, Meal>,
    pub socials: IndexMap<Id, Social>,
    pub shifts: IndexMap<Id, Shift>,
    pub milestones: IndexMap<Id, Milestone>,
    pub repairs: IndexMap<Id, Repair>,
    pub deliveries: IndexMap<Id, Delivery>,
}

impl Market {
    pub fn lot_of(&self, good: &str) -> Option<&Lot> {
        self.items.values().find(|lot| lot.good == good)
    }

    /// Of the business and its cash, while it is for sale.
    pub fn price(&self, till: &Till) -> Option<u32> {
        self.sale.filter(|_| till.sold_s.is_none()).map(|sale| sale.saturating_add(till.credits))
    }
}

impl Account {
    pub fn is_players(&self) -> bool {
        self.actor == "player"
    }

    /// Its `work`, or its `works`.
    pub fn jobs(&self) -> impl Iterator<Item = &Id> {
        self.work.iter().chain(self.works.iter().flatten())
    }

    /// Its `repair`, or its `repairs`.
    pub fn services(&self) -> impl Iterator<Item = &Id> {
        self.repair.iter().chain(self.repairs.iter().flatten())
    }
}

impl Repair {
    /// With nothing but an `on`, its workers keep to that.
    pub fn may_use_pavement(&self) -> bool {
        self.grounds.is_some() || self.streets.is_some()
    }

    /// Its `kind`, or its `kinds`.
    pub fn categories(&self) -> impl Iterator<Item = dream::Category> {
        self.kind
            .into_iter()
            .chain(self.kinds.iter().flatten().filter_map(|kind| kind.parse().ok()))
    }
}

macro_rules! walked_on_grounds {
    ($($plan:ty),*) => {$(
        impl $plan {
            /// Its `on`, and then its `grounds`.
            pub fn grounds(&self) -> impl Iterator<Item = &Id> {
                Option::<&Id>::from(&self.on).into_iter().chain(self.grounds.iter().flatten())
            }
        }
    )*};
}

walked_on_grounds!(Meal, Social, Shift, Repair, Delivery);
