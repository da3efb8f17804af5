use indexmap::IndexMap;
use oneiro_kernel::Id;
use schemars::JsonSchema;
use serde::Serialize;

use crate::dream::{Agent, Item, Link, Location, Objective, Service, Stock};

/// A task for agents, played in whole steps on a graph. Each thing is in the order written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Scenario {
    pub id: Id,
    pub seed: u32,
    pub max_steps: u32,
    pub items: IndexMap<Id, Item>,
    pub locations: IndexMap<Id, Location>,
    pub links: IndexMap<Id, Link>,
    pub stocks: IndexMap<Id, Stock>,
    pub services: IndexMap<Id, Service>,
    pub agents: IndexMap<Id, Agent>,
    pub objectives: IndexMap<Id, Objective>,
}
