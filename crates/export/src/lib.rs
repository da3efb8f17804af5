//! Pictures without a GPU or a browser: a shaded [`Shot`] of a world, [views](object_views) of its
//! objects, and a labelled [`Map`]. The same input gives the same bytes.
//!
//! ```
//! use oneiro_export::{Map, Size};
//!
//! assert!(Size::new(0, 720).is_err());
//! let empty = Map { title: "Nowhere", ..Map::default() };
//! assert!(empty.svg().contains("Nowhere"));
//! ```

mod error;
mod map;
mod picture;
mod render;
mod shot;

pub use error::Error;
pub use map::{Crop, Fault, Map, base_map};
pub use picture::{Picture, Size};
pub use shot::{Camera, Instance, Shot, Target, Viewpoint, contact_sheet, object_views};
