//! The JSON Schema of a [`Scene`], for the types of its declared fields.

use oneiro_kernel::math::{DVec2, DVec3, UVec3};
use oneiro_kernel::{Color, FieldSpec, Id};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::Scene;

/// The JSON Schema of what `oneiro build` writes.
pub fn scene_schema() -> serde_json::Value {
    let settings = schemars::generate::SchemaSettings::default().for_serialize();
    settings.into_generator().into_root_schema_for::<Scene>().into()
}

/// A type that is written the way `Form` is. Vectors and colours have no schema of their own.
pub(crate) trait Json {
    type Form: JsonSchema;
}

macro_rules! written_as {
    ($($type:ty => $form:ty),* $(,)?) => {$(
        impl $crate::json::Json for $type {
            type Form = $form;
        }
    )*};
}

written_as! {
    f64 => f64, u32 => u32, bool => bool, String => String, Id => String, Color => String,
    [Color; 2] => [String; 2], DVec2 => [f64; 2], DVec3 => [f64; 3], UVec3 => [u32; 3],
}

impl<T: Json> Json for Option<T> {
    type Form = Option<T::Form>;
}

impl<T: Json> Json for Vec<T> {
    type Form = Vec<T::Form>;
}

pub(crate) fn of_field<T: Json>(generator: &mut SchemaGenerator) -> Schema {
    generator.subschema_for::<T::Form>()
}

/// An object with each of a command's fields, described as they are declared.
pub(crate) fn of_command(name: &str, fields: Vec<Schema>) -> Schema {
    let command = crate::dream::command(name).expect("the command is declared");
    let described = |(field, mut schema): (&FieldSpec, Schema)| {
        schema.insert("description".into(), field.doc.into());
        (field.name.to_owned(), schema.to_value())
    };
    json_schema!({
        "type": "object",
        "description": command.doc,
        "properties": command.fields.iter().zip(fields).map(described).collect::<serde_json::Map<_, _>>(),
        "required": command.fields.iter().map(|field| field.name).collect::<Vec<_>>(),
    })
}
