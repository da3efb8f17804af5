use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Id;

/// One entity's components, by name.
pub type Components = serde_json::Map<String, Value>;

/// A store's contents, keyed by stable names: the form in which state is kept and merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub tick: u64,
    pub seed: u64,
    pub entities: IndexMap<Id, Components>,
}

/// Why a state does not fit a store.
#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error("`{component}` of `{entity}`: {reason}")]
    Component { entity: Id, component: Id, reason: String },
    #[error("tick {0} is past the last, {last}", last = State::LAST_TICK)]
    Tick(u64),
}

impl State {
    /// The largest count that every JSON reader holds exactly.
    pub const LAST_TICK: u64 = (1 << 53) - 1;

    /// Only the entities that differ from those of `base`.
    pub fn changes_from(mut self, base: &Self) -> Self {
        self.entities.retain(|id, components| base.entities.get(id) != Some(components));
        self
    }

    /// Carries this live state from one authored state to another. A field that the author changed
    /// takes its new value, any other keeps its live one, and entities come and go with the text.
    pub fn rebased(&self, old: &Self, new: &Self) -> Self {
        let entities = new.entities.iter().map(|(id, new)| {
            match (old.entities.get(id), self.entities.get(id)) {
                (Some(old), Some(live)) => (id.clone(), merge(old, new, live)),
                _ => (id.clone(), new.clone()),
            }
        });
        Self { entities: entities.collect(), ..*self }
    }
}

fn merge(old: &Components, new: &Components, live: &Components) -> Components {
    let merged = |name: &String| match [old, new, live].map(|side| side.get(name)) {
        [old, new, live] if old == new => live.cloned(),
        [Some(Value::Object(old)), Some(Value::Object(new)), Some(Value::Object(live))] => {
            Some(Value::Object(merge(old, new, live)))
        }
        [_, new, _] => new.cloned(),
    };
    new.keys().chain(live.keys()).filter_map(|name| Some((name.clone(), merged(name)?))).collect()
}
