use oneiro_compiler::Bundle;
use oneiro_kernel::State;
use oneiro_scene::Refusal;
use serde::{Deserialize, Serialize};

use crate::stored::{Format, Header};

const FORMAT: Format = Format { name: "oneiro-save", version: 1 };

/// A world's text and all its state, keyed by stable ids. It needs no other file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    #[serde(flatten)]
    header: Header,
    pub(crate) sources: Bundle,
    pub(crate) state: State,
}

impl Save {
    pub(crate) fn new(sources: Bundle, state: State) -> Self {
        Self { header: FORMAT.header(), sources, state }
    }

    pub fn from_json(json: &str) -> Result<Self, Refusal> {
        FORMAT
            .read(json)
            .map_err(|why| Refusal::new("bad-save", format!("this save cannot be loaded: {why}")))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a save is plain data")
    }
}
