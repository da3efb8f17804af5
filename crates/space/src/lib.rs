//! Geometry: the shapes of parts, the lie of the land, what bumps into what, the one mover, the
//! one walker, and the meshes of all of it. The compiler and the simulation use the same code.
//!
//! ```
//! use oneiro_kernel::math::dvec2;
//! use oneiro_scene::{Land, dream::Hill};
//! use oneiro_space::Terrain;
//!
//! let mut land = Land::default();
//! let hill = Hill { at: dvec2(500.0, 500.0), radius: dvec2(200.0, 200.0), height: 64.0 };
//! land.hills.insert("knoll".into(), hill);
//! assert_eq!(Terrain::new(&land).ground(dvec2(600.0, 500.0)), 27.0);
//! ```

pub mod ambient;
pub mod bridge;
mod cover;
pub mod crowd;
pub mod daylight;
mod drivable;
pub mod errands;
mod grid;
pub mod grounding;
pub mod mesh;
pub mod mover;
pub mod plane;
mod region;
pub mod route;
pub mod shapes;
mod solid;
mod space;
pub mod streets;
mod streetscape;
mod terrain;
mod walkways;
pub mod water;

pub use cover::{Cover, Patch, SLACK};
pub use drivable::Drivable;
pub use grid::Grid;
pub use region::Region;
pub use solid::Solid;
pub use space::Space;
pub use streetscape::Streetscape;
pub use terrain::Terrain;
pub use walkways::{NoPath, Walkways};
