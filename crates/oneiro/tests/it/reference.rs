//! Keeps `docs/reference.md` the same as the declarations, and the manual's examples compiling.

use std::fmt::Write;

use oneiro::scene::components::component_specs;
use oneiro::scene::dream::{CommandSpec, chapters};
use oneiro::{Bundle, Source};
use oneiro_kernel::{FieldSpec, Reference};

use crate::support::*;

const PREFACE: &str = "\
<!-- Generated from crates/scene by `cargo xtask generate`. Do not edit. -->
# Reference

Every command of [the language](language.md), and every component of a running world. `oneiro schema`
prints the same as JSON.

A type that ends in `?` may be left out. `n` is a number, `v2` and `v3` are lists of two and three,
`nums` is a list of any length, and `points2` is a list of `[x,y]`. `position2` is `[x,y]` or a
junction. `ref` and `symbol` are ids, and `symbols` is a list of them. Any other word is a context,
and stands for the constructors of that context.

† marks what is checked but does not act in play yet, along with everything in its block.
";

#[test]
fn generated_reference_is_current() {
    let mut page = PREFACE.to_owned();
    for (heading, commands) in chapters() {
        write!(page, "\n## {heading}\n{}", commands.iter().map(command).collect::<String>())
            .unwrap();
    }
    page += "\n## Components\n";
    for component in component_specs() {
        write!(
            page,
            "\n### `{}`\n\n{}\n{}",
            component.name,
            component.doc,
            table(&component.fields)
        )
        .unwrap();
    }
    expect_test::expect_file!["../../../../docs/reference.md"].assert_eq(&page);
}

#[test]
fn the_manuals_whole_examples_compile() {
    let pages =
        [include_str!("../../../../README.md"), include_str!("../../../../docs/language.md")]
            .concat();
    let examples: Vec<_> =
        pages.split("```").filter_map(|block| block.strip_prefix("dream\n")).collect();
    assert!(examples.len() >= 2);
    for example in examples {
        assert_eq!(rendered(&Bundle::of(Source::new("example", example)).compile()), "");
    }
}

fn command(spec: &CommandSpec) -> String {
    let facts = [
        Some(format!("Context: {}.", spec.contexts.join(", "))),
        Some(if spec.id { "Takes an id." } else { "Takes no id." }.to_owned()),
        spec.block.map(|block| {
            format!("{} block: {}.", if block.optional { "Optional" } else { "Its" }, block.context)
        }),
        spec.at_most.map(|most| {
            format!(
                "At most {most} in a {}.",
                if spec.contexts == ["top"] { "file" } else { "block" }
            )
        }),
        spec.per_world.map(|most| format!("At most {most} in a project.")),
        spec.beside_world.then(|| "Goes in the file that declares `world`.".to_owned()),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let mark = if spec.pending { " †" } else { "" };
    format!("\n### `{}`{mark}\n\n{}\n\n{facts}\n{}", spec.name, spec.doc, table(&spec.fields))
}

fn table(fields: &[FieldSpec]) -> String {
    let row = |field: &FieldSpec| {
        format!(
            "| `{}` | {} | {} | {} |\n",
            field.name,
            field.type_name().replace('|', ", "),
            limits(field),
            field.doc
        )
    };
    let header = if fields.is_empty() {
        ""
    } else {
        "\n| Field | Type | Limits | Meaning |\n|---|---|---|---|\n"
    };
    header.to_owned() + &fields.iter().map(row).collect::<String>()
}

fn limits(field: &FieldSpec) -> String {
    let axes = if field.bounds.len() > 1 { &["X ", "Y ", "Z "][..] } else { &[""] };
    let bounds = axes.iter().zip(&field.bounds).map(|(axis, bounds)| format!("{axis}{bounds}"));
    let others = [
        field.whole.then(|| "whole".to_owned()),
        field.once_placed.then(|| "after groups".to_owned()),
        field.length.map(|length| format!("length {length}")),
        field.unique.then(|| "no repeats".to_owned()),
        field.not_blank.then(|| "not blank".to_owned()),
        match field.reference {
            Some(Reference::File(commands)) => {
                Some(format!("this file's {}", commands.join(" or ")))
            }
            Some(Reference::World(commands)) => {
                Some(format!("any module's {}", commands.join(" or ")))
            }
            _ => None,
        },
        field.built_in.map(|name| format!("or `{name}`")),
        field.default.as_ref().map(|value| {
            format!("default `{}`", value.to_string().replace(".0", "").replace('"', ""))
        }),
    ];
    bounds.chain(others.into_iter().flatten()).collect::<Vec<_>>().join("; ")
}
