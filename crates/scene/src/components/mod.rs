//! What the entities of a running world are made of.

/// Declares enums that components hold. Each is stored by the names of its variants.
macro_rules! states {
    ($($(#[$about:meta])* $state:ident { $($(#[$detail:meta])* $variant:ident,)+ })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[derive(strum::IntoStaticStr, strum::VariantNames)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $state {
            $($(#[$detail])* $variant),+
        }

        oneiro_kernel::state_only!(
            $state: oneiro_kernel::Kind::Choice(<Self as strum::VariantNames>::VARIANTS)
        );
    )*};
}

mod bodies;
mod economy;
mod sports;

pub use bodies::*;
pub use economy::*;
use oneiro_kernel::{ComponentSpec, Store};
pub use sports::*;

/// Far beyond any world, and small enough that arithmetic on it stays finite.
const FARTHEST: f64 = 1e6;
const FASTEST: f64 = 1e4;
const LATEST: f64 = 1e15;

/// The description of every component.
pub fn component_specs() -> Vec<ComponentSpec> {
    [bodies::component_specs(), economy::component_specs(), sports::component_specs()].concat()
}

/// Gives a store a column for every component.
pub fn register_components(store: &mut Store) {
    bodies::register_components(store);
    economy::register_components(store);
    sports::register_components(store);
}
