//! Geometry: the shapes of parts, the lie of the land, what bumps into what, the one mover, and
//! the meshes of all of it. The compiler and the simulation use the same code.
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

mod bridge;
mod grid;
pub mod grounding;
pub mod mesh;
pub mod mover;
pub mod plane;
pub mod shapes;
mod solid;
mod space;
pub mod streets;
mod terrain;
pub mod water;

pub use solid::Solid;
pub use space::Space;
pub use terrain::Terrain;
