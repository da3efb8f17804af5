//! The running world: a [`Scene`](oneiro_scene::Scene) that never changes, a store that holds all
//! that does, and the systems that advance it 60 times a second.
//!
//! The same scene, seed and commands give the same bits on every machine. Systems never call each
//! other, and nothing here knows of a camera, a clock or the compiler.

#[macro_use]
mod denial;

mod actions;
mod ambients;
mod bodies;
mod books;
mod claims;
mod commands;
mod damage;
mod debris;
mod fixed;
mod flocks;
mod frame;
mod grounds;
mod ledger;
mod pedestrians;
mod pitch;
mod populate;
mod programs;
mod reload;
mod restore;
mod routes;
mod seats;
mod systems;
mod trips;
mod why;
mod world;

pub use commands::Plan;
pub use restore::RestoreError;
pub use world::World;

/// Goes up with any change that makes the same commands give another state. A recording can be
/// verified only by the version that made it.
pub const SIMULATION_VERSION: u32 = 2;

/// The id of the player.
pub const PLAYER: &str = "player";
/// The id of the car that the player starts in.
pub const PLAYER_CAR: &str = "player.car";
