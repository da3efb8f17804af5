//! Oneiro's vocabulary as plain typed values: what authors write ([`dream`]), what the compiler
//! makes of it ([`Scene`]), what a running world holds ([`components`]), what changes it
//! ([`Command`]) and what it shows ([`Frame`]).
//!
//! ```
//! let hill = oneiro_scene::dream::command("hill").unwrap();
//! assert_eq!(hill.fields[2].name, "height");
//! assert_eq!(hill.fields[2].bounds[0].to_string(), "0 to 320");
//! ```

#[macro_use]
mod json;

mod action;
mod command;
pub mod components;
pub mod dream;
mod economy;
mod explanation;
mod frame;
mod ledger;
mod nested;
mod object;
mod pedestrian;
mod placement;
mod scenario;
mod schema;
mod stage;

pub use action::{Action, Commerce, Play, finite_number};
pub use command::{Command, Control, Refusal};
pub use economy::{Economy, Job, Market};
pub use explanation::{Choice, Explanation};
pub use frame::{Activity, Frame, Occupation, Pose, Scoreboard, Stance, Status};
use indexmap::IndexMap;
pub use json::scene_schema;
pub use ledger::{Entry, Holdings, Ledger, Party, Transaction, Transfer, Transfers};
pub use nested::Nested;
pub use object::{
    Aabb, Contact, Footprint, Form, Joint, Object, Part, Room, VoxelEdit, Voxels, Zone,
};
use oneiro_kernel::Id;
pub use placement::{OnRoute, Placement};
pub use scenario::Scenario;
pub use schema::schema;
use schemars::JsonSchema;
use serde::Serialize;
pub use stage::{
    Behavior, Land, Marking, Paving, Road, Route, RouteStop, Site, Sport, Stage, Street,
};

/// Everything that a source compiles to. It never changes, and depends on nothing but the meaning
/// of the text.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Scene {
    /// The entry file's objects by their ids, and those of a module as `module.id`.
    pub objects: IndexMap<Id, Object>,
    /// Absent when the source has no `world`.
    pub stage: Option<Stage>,
    pub scenario: Option<Scenario>,
}
