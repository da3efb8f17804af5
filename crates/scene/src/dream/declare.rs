//! How commands are declared.

use oneiro_kernel::{FieldSpec, FieldType};
use serde::{Serialize, Serializer};

/// The struct of a command.
pub trait Declared: FieldType {
    const NAME: &'static str;
}

/// All that is known about a command.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CommandSpec {
    #[serde(skip)]
    pub name: &'static str,
    pub doc: &'static str,
    /// The kinds of block, or of constructor field, in which it may stand.
    pub contexts: &'static [&'static str],
    /// Whether it takes an id.
    pub id: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<Block>,
    /// How many one block, or the top of one file, may have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<usize>,
    /// How many a file and all that it includes may have together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_world: Option<usize>,
    /// It must be in the file that declares `world`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub beside_world: bool,
    /// Its id is unique across included modules, and may be referred to from any of them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shared_id: bool,
    /// It, and anything in its block, is checked but has no effect yet.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pending: bool,
    #[serde(skip)]
    pub fields: Vec<FieldSpec>,
}

/// The block that follows a command.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The context of its statements, or [`Block::INHERIT`].
    pub context: &'static str,
    pub optional: bool,
}

impl Block {
    /// The context that the command itself is in.
    pub const INHERIT: &'static str = "inherit";
}

impl Serialize for Block {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!(
            "{}{}",
            self.context,
            if self.optional { "?" } else { "" }
        ))
    }
}

impl CommandSpec {
    /// Where a field comes among the command's fields.
    pub fn position(&self, field: &str) -> Option<usize> {
        self.fields.iter().position(|spec| spec.name == field)
    }

    /// It takes an id, and may stand in these contexts.
    pub(super) fn named_in(self, contexts: &'static [&'static str]) -> Self {
        Self { id: true, contexts, ..self }
    }

    /// It takes no id, and may stand once in each of these contexts.
    pub(super) fn once_in(self, contexts: &'static [&'static str]) -> Self {
        self.unnamed_in(contexts).at_most(1)
    }

    pub(super) fn unnamed_in(self, contexts: &'static [&'static str]) -> Self {
        Self { contexts, ..self }
    }

    /// It takes an id that the whole world shares.
    pub(super) fn named_in_world(self) -> Self {
        Self { shared_id: true, ..self.named_in(&["top"]) }
    }

    pub(super) fn block(self, context: &'static str) -> Self {
        Self { block: Some(Block { context, optional: false }), ..self }
    }

    pub(super) fn optional_block(self, context: &'static str) -> Self {
        Self { block: Some(Block { context, optional: true }), ..self }
    }

    pub(super) fn at_most(self, count: usize) -> Self {
        Self { at_most: Some(count), ..self }
    }

    pub(super) fn per_world(self, count: usize) -> Self {
        Self { per_world: Some(count), ..self }
    }

    pub(super) fn beside_world(self) -> Self {
        Self { beside_world: true, ..self }
    }

    pub(super) fn pending(self) -> Self {
        Self { pending: true, ..self }
    }
}

/// Bounds that many fields share.
pub(super) trait CommonBounds {
    /// A point of the world.
    fn on_map(self) -> Self;
    /// A point of an object, on or above its ground.
    fn on_object(self) -> Self;
    fn label(self) -> Self;
    fn heading(self) -> Self;
    fn seed(self) -> Self;
}

impl CommonBounds for FieldSpec {
    fn on_map(self) -> Self {
        self.within(0, super::LARGEST_WORLD)
    }

    fn on_object(self) -> Self {
        self.plus_or_minus(64).within(0, 128).plus_or_minus(64)
    }

    fn label(self) -> Self {
        self.length(1, 40)
    }

    fn heading(self) -> Self {
        self.plus_or_minus(360)
    }

    fn seed(self) -> Self {
        self.within(0, 65_535)
    }
}

/// Declares commands: a struct for each, and `specs`, which describes them all.
macro_rules! commands {
    ($(
        $(#[doc = $doc:literal])+
        $command:ident = $name:literal [$($rule:ident $arguments:tt),*] {$(
            $(#[doc = $field_doc:literal])+
            $field:ident: $type:ty $([$($field_rules:tt)*])? $(= $default:expr)?,
        )*}
    )*) => {
        $(
            $(#[doc = $doc])+
            #[derive(Clone, Debug, PartialEq, serde::Serialize)]
            pub struct $command {
                $($(#[doc = $field_doc])+ pub $field: $type,)*
            }

            impl super::Declared for $command {
                const NAME: &'static str = $name;
            }

            written_as!($command => $command);

            impl schemars::JsonSchema for $command {
                fn schema_name() -> std::borrow::Cow<'static, str> {
                    stringify!($command).into()
                }

                #[allow(unused_variables, reason = "a command may have no fields")]
                fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    crate::json::of_command($name, vec![$(crate::json::of_field::<$type>(generator)),*])
                }
            }

            impl oneiro_kernel::FieldType for $command {
                const KIND: oneiro_kernel::Kind = oneiro_kernel::Kind::Call($name);

                #[allow(unused_mut, unused_variables, reason = "a command may have no fields")]
                fn from_value(value: oneiro_kernel::Value) -> Option<Self> {
                    let oneiro_kernel::Value::Call(call) = value else { return None };
                    let mut values = (call.name == $name).then(|| call.fields.into_iter())?;
                    Some(Self {$(
                        $field: match values.next()? {
                            Some(value) => <$type>::from_value(value)?,
                            None => <$type>::when_absent()$(.or(Some($default)))??,
                        },
                    )*})
                }
            }
        )*

        pub(super) fn specs() -> Vec<super::CommandSpec> {
            vec![$(
                super::CommandSpec {
                    name: $name,
                    doc: concat!($($doc),+).trim(),
                    fields: vec![$(oneiro_kernel::field_spec!(
                        $($field_doc)+, $field: $type [$($($field_rules)*)?] $(= $default)?
                    )),*],
                    ..Default::default()
                }$(.$rule $arguments)*
            ),*]
        }
    };
}

/// Declares enums whose variants are written as words, in snake case.
macro_rules! choices {
    ($($(#[doc = $doc:literal])* $choice:ident { $($variant:ident),+ $(,)? })*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
        #[derive(strum::Display, strum::EnumString, strum::VariantNames)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $choice {
            $($variant),+
        }

        written_as!($choice => $choice);

        impl oneiro_kernel::FieldType for $choice {
            const KIND: oneiro_kernel::Kind =
                oneiro_kernel::Kind::Choice(<Self as strum::VariantNames>::VARIANTS);

            fn from_value(value: oneiro_kernel::Value) -> Option<Self> {
                oneiro_kernel::Id::from_value(value)?.parse().ok()
            }
        }
    )*};
}

/// Declares enums of the constructors that stand in one context.
macro_rules! constructors {
    ($($(#[doc = $doc:literal])* $union:ident = $context:literal { $($command:ident),+ })*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $union {
            $($command($command)),+
        }

        written_as!($union => $union);

        impl oneiro_kernel::FieldType for $union {
            const KIND: oneiro_kernel::Kind = oneiro_kernel::Kind::Call($context);

            fn from_value(value: oneiro_kernel::Value) -> Option<Self> {
                None$(.or_else(|| $command::from_value(value.clone()).map(Self::$command)))+
            }
        }
    )*};
}
