//! The bridge from what authors write to the Rust types that declare it.

use crate::math::{DQuat, DVec2, DVec3, UVec3};
use crate::{ArrayVec, Color, Id, Kind};

/// An evaluated field.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Bool(bool),
    Text(String),
    Word(Id),
    Color(Color),
    List(Vec<Value>),
    Call(Call),
}

/// An evaluated command or constructor.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub name: &'static str,
    /// One for each declared field, in order.
    pub fields: Vec<Option<Value>>,
}

/// A Rust type that a declared field may have.
pub trait FieldType: Sized {
    const KIND: Kind;
    /// Whether its numbers are integers.
    const WHOLE: bool = false;

    /// `None` if the value is not of this type's kind.
    fn from_value(value: Value) -> Option<Self>;

    /// What the field is when left out, if it may be.
    fn when_absent() -> Option<Self> {
        None
    }
}

impl<T: FieldType> FieldType for Option<T> {
    const KIND: Kind = T::KIND;
    const WHOLE: bool = T::WHOLE;

    fn from_value(value: Value) -> Option<Self> {
        T::from_value(value).map(Some)
    }

    fn when_absent() -> Option<Self> {
        Some(None)
    }
}

/// A few points, for state that must change without allocating.
impl<const MOST: usize> FieldType for ArrayVec<DVec2, MOST> {
    const KIND: Kind = Kind::Points;

    fn from_value(value: Value) -> Option<Self> {
        Vec::from_value(value)?.as_slice().try_into().ok()
    }
}

/// Lets a component have a field of a type that no author writes.
#[macro_export]
macro_rules! state_only {
    ($type:ty: $kind:expr) => {
        impl $crate::FieldType for $type {
            const KIND: $crate::Kind = $kind;

            fn from_value(_: $crate::Value) -> Option<Self> {
                None
            }
        }
    };
}

macro_rules! field_types {
    ($($type:ty $(where WHOLE = $whole:literal)?: $kind:expr, $value:pat => $typed:expr;)*) => {$(
        impl FieldType for $type {
            const KIND: Kind = $kind;
            $(const WHOLE: bool = $whole;)?

            fn from_value(value: Value) -> Option<Self> {
                if let $value = value { $typed } else { None }
            }
        }
    )*};
}

field_types! {
    f64: Kind::Number, Value::Number(number) => Some(number);
    u32 where WHOLE = true: Kind::Number, Value::Number(number) => Some(number as u32);
    bool: Kind::Bool, Value::Bool(truth) => Some(truth);
    String: Kind::Text, Value::Text(text) => Some(text);
    Id: Kind::Name, Value::Word(word) => Some(word);
    Color: Kind::Color, Value::Color(color) => Some(color);
    [Color; 2]: Kind::Colors, Value::List(items) => array(items);
    DVec2: Kind::Vector(2), Value::List(items) => array(items).map(DVec2::from_array);
    DVec3: Kind::Vector(3), Value::List(items) => array(items).map(DVec3::from_array);
    DQuat: Kind::Vector(4), Value::List(items) => array(items).map(DQuat::from_array);
    UVec3 where WHOLE = true: Kind::Vector(3), Value::List(items) => array(items).map(UVec3::from_array);
    Vec<f64>: Kind::Numbers, Value::List(items) => list(items);
    Vec<Id>: Kind::Names, Value::List(items) => list(items);
    Vec<DVec2>: Kind::Points, Value::List(items) => list(items);
}

fn list<T: FieldType>(items: Vec<Value>) -> Option<Vec<T>> {
    items.into_iter().map(T::from_value).collect()
}

fn array<T: FieldType, const N: usize>(items: Vec<Value>) -> Option<[T; N]> {
    list(items)?.try_into().ok()
}
