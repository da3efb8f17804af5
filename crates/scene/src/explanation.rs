use serde::Serialize;

use crate::Refusal;

/// The answer to `why`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Explanation {
    pub doing: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub because: Option<String>,
    /// What holds it up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<String>,
    /// What a free NPC will try next, in order. It does the first that is not refused.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    pub action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused: Option<Refusal>,
}
