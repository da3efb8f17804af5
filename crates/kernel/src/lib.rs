//! What every other crate stands on: ids, portable maths, field descriptions, the store and the
//! tick. It knows no game.
//!
//! ```
//! use oneiro_kernel::{Store, components};
//!
//! components! {
//!     /// How warm something is.
//!     Heat = "heat" {
//!         /// Degrees Celsius.
//!         degrees: f64 [within(-273, 2000)],
//!     }
//! }
//!
//! let mut store = Store::new(7);
//! register_components(&mut store);
//! let stove = store.spawn("stove".into());
//! store.insert(stove, Heat { degrees: 20.0 });
//!
//! let fork = store.clone();
//! store.insert(stove, Heat { degrees: 200.0 });
//! assert_eq!(fork.get::<Heat>(stove), Some(&Heat { degrees: 20.0 }));
//! assert_ne!(fork.digest(), store.digest());
//! ```

mod color;
mod column;
mod component;
mod dice;
mod digest;
mod events;
mod field;
pub mod math;
mod state;
mod store;
mod tally;
mod tick;
mod value;

pub use arrayvec::ArrayVec;
pub use color::Color;
pub use column::Rows;
pub use component::{Component, ComponentSpec};
pub use dice::Dice;
pub use digest::{Digest, Hash};
pub use field::{Bounds, FieldSpec, Kind, Reference};
pub use state::{Components, State, StateError};
pub use store::{Entity, Store};
pub use tally::Tally;
pub use tick::{Phase, Schedule, System, TICK_SECONDS, TICKS_PER_SECOND};
pub use value::{Call, FieldType, Value};

/// A stable name: the author's own, or one derived from it. Cloning one never allocates.
pub type Id = smol_str::SmolStr;

/// For the declaration macros, whose users need not depend on these crates.
#[doc(hidden)]
pub mod macro_support {
    pub use serde;
}
