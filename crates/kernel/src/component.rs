use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::FieldSpec;

/// A piece of an entity's state. Declare one with [`components!`](crate::components).
pub trait Component: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    const NAME: &'static str;

    fn spec() -> ComponentSpec;
}

/// The description of a component.
#[derive(Clone, Debug)]
pub struct ComponentSpec {
    pub name: &'static str,
    pub doc: &'static str,
    pub fields: Vec<FieldSpec>,
}

/// Declares components: a struct for each, and `component_specs` and `register_components`, which
/// cover them all.
#[macro_export]
macro_rules! components {
    ($(
        $(#[doc = $doc:literal])+
        $component:ident = $name:literal {$(
            $(#[doc = $field_doc:literal])+
            $field:ident: $type:ty $([$($rules:tt)*])?,
        )*}
    )*) => {
        $(
            $(#[doc = $doc])+
            #[derive(Clone, Debug, Default, PartialEq)]
            #[derive($crate::macro_support::serde::Serialize, $crate::macro_support::serde::Deserialize)]
            #[serde(crate = "oneiro_kernel::macro_support::serde", deny_unknown_fields)]
            pub struct $component {
                $($(#[doc = $field_doc])+ pub $field: $type,)*
            }

            impl $crate::Component for $component {
                const NAME: &'static str = $name;

                fn spec() -> $crate::ComponentSpec {
                    $crate::ComponentSpec {
                        name: $name,
                        doc: concat!($($doc),+).trim(),
                        fields: vec![$($crate::field_spec!($($field_doc)+, $field: $type [$($($rules)*)?])),*],
                    }
                }
            }
        )*

        /// The description of every component.
        pub fn component_specs() -> Vec<$crate::ComponentSpec> {
            vec![$(<$component as $crate::Component>::spec()),*]
        }

        /// Gives a store a column for every component.
        pub fn register_components(store: &mut $crate::Store) {
            $(store.register::<$component>();)*
        }
    };
}
