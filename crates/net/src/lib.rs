//! What passes between the server and the viewer. `docs/protocol.md` describes the bytes.

mod affairs;
mod chart;
mod frames;
mod hinge;
mod landmarks;
mod model;
mod pages;
mod scenery;
mod status;
#[cfg(test)]
mod typescript;

pub use chart::Chart;
pub use frames::FrameEncoder;
pub use scenery::encode_scenery;
use serde::Serialize;
pub use status::Status;

/// A text message to the viewer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    Scenery { revision: u32 },
    Problems { reports: Vec<String> },
    Status { status: Box<Status> },
    Refused { code: String, message: String },
}
