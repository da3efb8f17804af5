use oneiro_kernel::FieldSpec;
use serde_json::{Map, Value, json};

use crate::components::component_specs;
use crate::dream::{self, CommandSpec};

/// Every command and component, as JSON made from their declarations.
pub fn schema() -> Value {
    let commands =
        dream::commands().iter().map(|command| (command.name.to_owned(), describe(command)));
    let components = component_specs().into_iter().map(|component| {
        let (fields, details) = describe_fields(&component.fields);
        (
            component.name.to_owned(),
            json!({ "doc": component.doc, "fields": fields, "details": details }),
        )
    });
    json!({
        "language": "dream",
        "version": 2,
        "commands": commands.collect::<Map<_, _>>(),
        "components": components.collect::<Map<_, _>>(),
    })
}

fn describe(command: &CommandSpec) -> Value {
    let mut description = json!(command);
    (description["fields"], description["details"]) = describe_fields(&command.fields);
    description
}

/// Each field's type by name, and the rest of what is known about it by name.
fn describe_fields(fields: &[FieldSpec]) -> (Value, Value) {
    (
        fields.iter().map(|field| (field.name, field.type_name())).collect(),
        fields.iter().map(|field| (field.name, json!(field))).collect(),
    )
}
