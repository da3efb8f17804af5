//! What passes between the server and the viewer. `docs/protocol.md` describes the bytes.

mod frames;
mod scenery;
#[cfg(test)]
mod typescript;

pub use frames::FrameEncoder;
pub use scenery::encode_scenery;
use serde::Serialize;

/// A text message to the viewer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    Scenery { revision: u32 },
    Problems { reports: Vec<String> },
    Refused { code: String, message: String },
}
