//! What is said of a rule that makes too much, or nothing.

use indexmap::IndexMap;
use oneiro_scene::dream::{Furnish, Strip};
use oneiro_syntax::{Code, Diagnostic};

use crate::check::Node;

pub(super) fn excess(
    node: &Node,
    rule: &Furnish,
    count: usize,
    what: &str,
    limit: usize,
) -> Diagnostic {
    let message = format!("this rule {what} {count} objects; the limit is {limit}");
    let (remedy, targets) = match rule.streets {
        Some(_) => ("raise `spacing`", "streets"),
        None => ("lower `count`", "sites"),
    };
    Diagnostic::error(Code::Limit, node.head(), message)
        .help(format!("{remedy}, or share its `{targets}` among more rules"))
}

pub(super) fn nothing_placed(
    node: &Node,
    rule: &Furnish,
    skipped: &IndexMap<&str, usize>,
) -> Diagnostic {
    let why = match skipped.iter().max_by_key(|(_, count)| **count) {
        None => "its streets are too short for its `spacing`".into(),
        Some(_) if rule.on == Strip::Verge && rule.setback == 0.0 => {
            "with a `setback` of 0, each would touch the street".into()
        }
        Some((obstacle, _)) => format!("{obstacle} is in the way"),
    };
    Diagnostic::warning(Code::NoEffect, node.head(), format!("this rule places nothing: {why}"))
}
