//! A file with all that it includes, and the rules that span them.

use indexmap::map::Entry;
use indexmap::{IndexMap, IndexSet};
use oneiro_kernel::Reference;
use oneiro_scene::dream::Include;
use oneiro_syntax::{Diagnostic, Span, Word, one_of};

use crate::check::{Node, Tally};
use crate::findings::Findings;
use crate::unit::{Unit, imported};

pub(super) struct Included<'a> {
    /// A file's own things come first, then those of each include in order.
    pub(super) units: Vec<&'a Unit<'a>>,
    /// No file or statement is missing, so a name that is not found is truly unknown.
    is_complete: bool,
}

impl<'a> Included<'a> {
    pub(super) fn by(root: usize, units: &'a [Unit<'a>], findings: &mut Findings) -> Self {
        let mut walk = Walk { units, findings, first_included: IndexMap::new(), is_complete: true };
        walk.visit(root, Span::new(units[root].file.id, 0..0));
        Self {
            units: walk.first_included.keys().map(|&index| &units[index]).collect(),
            is_complete: walk.is_complete,
        }
    }

    /// Every top-level statement.
    pub(super) fn nodes(&self) -> impl Iterator<Item = &'a Node<'a>> {
        self.units.iter().flat_map(|unit| &unit.checked.nodes)
    }

    /// Where a field of a statement with a shared id is written.
    pub(super) fn span_of(&self, id: &str, field: &str) -> Option<Span> {
        self.nodes()
            .find(|node| node.spec.shared_id && node.id() == id)
            .map(|node| node.span_of(field))
    }

    pub(super) fn check_ids_and_counts(&self, findings: &mut Findings) {
        let mut ids: IndexMap<&str, Span> = IndexMap::new();
        let mut tally = Tally::new("project");
        for node in self.nodes() {
            if let Some(id) = node.statement.id.as_ref().filter(|_| node.spec.shared_id) {
                match ids.entry(&id.text) {
                    Entry::Vacant(slot) => _ = slot.insert(id.span),
                    Entry::Occupied(first) => {
                        let error = Diagnostic::error(
                            "duplicate",
                            id.span,
                            format!("the id `{}` is already taken", id.text),
                        );
                        let error = error.note(*first.get(), "it is first used here");
                        findings.report(
                            error.help(
                                "included modules share the ids of what they put in the world",
                            ),
                        );
                    }
                }
            }
            _ = tally.count(node, node.spec.per_world, findings);
        }
    }

    pub(super) fn check_references(&self, findings: &mut Findings) {
        if !self.is_complete {
            return;
        }
        // An economy's milestones are named from outside it.
        let inner = self
            .nodes()
            .filter(|node| node.spec.name == "economy")
            .flat_map(|economy| &economy.children);
        let shared = self.nodes().filter(|node| node.spec.shared_id).chain(inner);
        let declared: IndexSet<(&str, &str)> =
            shared.map(|node| (node.spec.name, node.id().as_str())).collect();

        for (Word { text, span }, field) in
            self.units.iter().flat_map(|unit| &unit.checked.world_references)
        {
            let Some(Reference::World(commands)) = field.reference else { continue };
            if field.built_in == Some(text)
                || commands.iter().any(|&command| declared.contains(&(command, text.as_str())))
            {
                continue;
            }
            let message =
                format!("the world has no {} named `{text}`", one_of(commands.iter().copied()));
            let candidates = declared
                .iter()
                .filter(|(command, _)| commands.contains(command))
                .map(|(_, id)| *id);
            findings.report(
                Diagnostic::error("unknown-name", *span, message)
                    .suggest(text, candidates.chain(field.built_in)),
            );
        }
    }
}

struct Walk<'a, 'f> {
    units: &'a [Unit<'a>],
    findings: &'f mut Findings,
    /// Each unit met, where it was included, and whether it or its includes add to the world.
    first_included: IndexMap<usize, (Span, bool)>,
    is_complete: bool,
}

impl Walk<'_, '_> {
    /// Gives whether the unit adds anything to the world. Only one that does not may be met twice.
    fn visit(&mut self, index: usize, included_at: Span) -> bool {
        if let Some(&(first, adds_to_world)) = self.first_included.get(&index) {
            if adds_to_world {
                let message = "this module is already included, so its part of the world would be there twice";
                self.findings.report(
                    Diagnostic::error("duplicate", included_at, message)
                        .note(first, "it is first included here"),
                );
            }
            return adds_to_world;
        }
        let (units, unit) = (self.units, &self.units[index]);
        let nodes = &unit.checked.nodes;
        self.is_complete &= unit.is_complete();
        self.first_included.insert(index, (included_at, false));

        let mut adds_to_world =
            nodes.iter().any(|node| node.spec.shared_id || node.spec.per_world.is_some());
        for include in nodes.iter().filter(|node| node.is::<Include>()) {
            match imported(&units[..index], include) {
                Ok(module) => adds_to_world |= self.visit(module, include.span_of("module")),
                Err(_) => self.is_complete = false,
            }
        }
        self.first_included[&index].1 = adds_to_world;
        adds_to_world
    }
}
