//! Every command of the Dream language, declared once.
//!
//! A declaration is both a struct, which the compiler fills from a statement, and a
//! [`CommandSpec`], from which come the checker, the schema and the reference. The words in square
//! brackets are methods of [`CommandSpec`] and of [`FieldSpec`](oneiro_kernel::FieldSpec).

#[macro_use]
mod declare;

mod economy;
mod land;
mod language;
mod motion;
mod objects;
mod parts;
mod people;
mod scenario;
mod streets;
mod world;

use std::sync::LazyLock;

pub use declare::{Block, CommandSpec, Declared};
pub use economy::*;
use indexmap::IndexMap;
pub use land::*;
pub use language::*;
pub use motion::*;
pub use objects::*;
pub use parts::*;
pub use people::*;
pub use scenario::*;
pub use streets::*;
pub use world::*;

pub const UNITS_PER_METRE: f64 = 10.0;
/// The largest magnitude of any number in a source.
pub const LARGEST_NUMBER: f64 = 1e6;
/// The largest size of a world, and so of a coordinate in it.
pub const LARGEST_WORLD: f64 = 16_384.0;

/// The commands, under the headings of the reference.
pub fn chapters() -> [(&'static str, Vec<CommandSpec>); 10] {
    [
        ("Constants, components and modules", language::specs()),
        ("Objects", objects::specs()),
        ("Parts", parts::specs()),
        ("Motion and damage", motion::specs()),
        ("Worlds and placements", world::specs()),
        ("Land and water", land::specs()),
        ("Streets and routes", streets::specs()),
        ("People, animals and sports", people::specs()),
        ("Economy", economy::specs()),
        ("Scenarios", scenario::specs()),
    ]
}

static COMMANDS: LazyLock<Vec<CommandSpec>> =
    LazyLock::new(|| chapters().into_iter().flat_map(|(_, commands)| commands).collect());

static BY_NAME: LazyLock<IndexMap<&str, &CommandSpec>> =
    LazyLock::new(|| COMMANDS.iter().map(|command| (command.name, command)).collect());

pub fn commands() -> &'static [CommandSpec] {
    &COMMANDS
}

pub fn command(name: &str) -> Option<&'static CommandSpec> {
    BY_NAME.get(name).copied()
}
