use std::ops::Deref;

use indexmap::IndexMap;
use oneiro_kernel::Id;
use schemars::JsonSchema;
use serde::Serialize;

/// A statement's own fields, and the statements of its block by id.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "{Head}With{Item}")]
pub struct Nested<Head, Item> {
    #[serde(flatten)]
    pub head: Head,
    pub items: IndexMap<Id, Item>,
}

impl<Head, Item> Deref for Nested<Head, Item> {
    type Target = Head;

    fn deref(&self) -> &Head {
        &self.head
    }
}
