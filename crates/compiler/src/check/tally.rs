use std::collections::BTreeMap;

use oneiro_syntax::{Code, Diagnostic, Span};

use super::Node;
use crate::findings::{Failed, Findings, Outcome};

/// Counts the statements of each command in a block, file or project.
pub(crate) struct Tally {
    place: &'static str,
    /// How many so far, and the first.
    counts: BTreeMap<&'static str, (usize, Span)>,
}

impl Tally {
    pub(crate) fn new(place: &'static str) -> Self {
        Self { place, counts: BTreeMap::new() }
    }

    /// Fails for each statement past the limit, and reports the first.
    pub(crate) fn count(
        &mut self,
        node: &Node,
        limit: Option<usize>,
        findings: &mut Findings,
    ) -> Outcome {
        let Some(most) = limit else { return Ok(()) };
        let (place, name) = (self.place, node.spec.name);
        let (count, first) = self.counts.entry(name).or_insert((0, node.head()));
        *count += 1;
        if *count == most + 1 {
            findings.report(if most == 1 {
                let message = format!("a {place} has only one `{name}`");
                Diagnostic::error(Code::Duplicate, node.head(), message)
                    .note(*first, "the first is here")
            } else {
                let message = format!("a {place} has at most {most} `{name}` statements");
                Diagnostic::error(Code::Limit, node.head(), message).label("the first one too many")
            });
        }
        if *count <= most { Ok(()) } else { Err(Failed) }
    }
}
