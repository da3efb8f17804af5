//! A file with all that it includes, and the rules that span them.

use indexmap::IndexMap;
use indexmap::map::Entry;
use oneiro_kernel::{FieldSpec, Reference};
use oneiro_scene::dream::{self, Economy, Include};
use oneiro_syntax::{Code, Diagnostic, Span, Word, one_of};

use crate::check::{Node, Tally};
use crate::findings::Findings;
use crate::unit::{Unit, imported};

pub(crate) struct Included<'a> {
    /// A file's own things come first, then those of each include in order.
    pub(super) units: Vec<&'a Unit<'a>>,
    /// No file or statement is missing, so a name that is not found is truly unknown.
    pub(super) is_complete: bool,
    project: &'a [Unit<'a>],
    /// The statements at the top of each file and of the economy, by command and id.
    index: IndexMap<(&'static str, &'a str), &'a Node<'a>>,
}

impl<'a> Included<'a> {
    pub(super) fn by(root: usize, units: &'a [Unit<'a>], findings: &mut Findings) -> Self {
        let mut walk = Walk { units, findings, first_included: IndexMap::new(), is_complete: true };
        walk.visit(root, Span::new(units[root].file.id, 0..0));
        let project = units;
        let units: Vec<_> = walk.first_included.keys().map(|&index| &units[index]).collect();
        let nodes = units.iter().flat_map(|unit| &unit.checked.nodes);
        let economy =
            nodes.clone().filter(|node| node.is::<Economy>()).flat_map(|economy| &economy.children);
        let index =
            nodes.chain(economy).map(|node| ((node.spec.name, node.id().as_str()), node)).collect();
        Self { units, is_complete: walk.is_complete, project, index }
    }

    /// Every top-level statement.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = &'a Node<'a>> {
        self.units.iter().flat_map(|unit| &unit.checked.nodes)
    }

    /// The statement of a command that has an id or, if the command takes none, its keyword.
    pub(crate) fn find(&self, command: &'static str, id: &str) -> Option<&'a Node<'a>> {
        let index: &IndexMap<(&str, &str), _> = &self.index;
        index.get(&(command, id)).copied()
    }

    /// The `object` statement of a key of the scene, in whichever module of the project it is.
    pub(crate) fn declaration(&self, key: &str) -> Option<&'a Node<'a>> {
        let (module, id) =
            key.split_once('.').map_or((None, key), |(module, id)| (Some(module), id));
        let unit = self.project.iter().find(|unit| unit.file.module.as_deref() == module)?;
        unit.checked.nodes.iter().find(|node| node.spec.name == "object" && node.id() == id)
    }

    /// Whether a statement has taken one of the ids that the whole world shares.
    pub(crate) fn has_shared_id(&self, id: &str) -> bool {
        dream::commands().iter().any(|spec| spec.shared_id && self.find(spec.name, id).is_some())
    }

    /// Whether any statement refers to something in the world.
    pub(crate) fn names(&self, id: &str) -> bool {
        self.units
            .iter()
            .flat_map(|unit| &unit.checked.world_references)
            .any(|(name, _)| name.text == id)
    }

    pub(super) fn has_world(&self) -> bool {
        self.find("world", "world").is_some()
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
                            Code::Duplicate,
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

    /// Gives the commands of the statements that name something unknown.
    pub(super) fn check_references(&self, findings: &mut Findings) -> Vec<&'static str> {
        let mut dangling = Vec::new();
        for Unit { checked, .. } in self.units.iter().filter(|_| self.is_complete) {
            for (name, field) in &checked.world_references {
                let Some(error) = self.unknown(name, field) else { continue };
                findings.report(error);
                let holder = checked.nodes.iter().rfind(|node| node.head() < name.span);
                dangling.extend(holder.map(|node| node.spec.name));
            }
        }
        dangling
    }

    fn unknown(&self, Word { text, span }: &Word, field: &FieldSpec) -> Option<Diagnostic> {
        let Some(Reference::World(commands)) = field.reference else { return None };
        let is_known = field.built_in == Some(text)
            || commands.iter().any(|&command| self.find(command, text).is_some());
        (!is_known).then(|| {
            let message =
                format!("the world has no {} named `{text}`", one_of(commands.iter().copied()));
            let candidates = self.index.keys().filter(|(command, _)| commands.contains(command));
            Diagnostic::error(Code::UnknownName, *span, message)
                .suggest(text, candidates.map(|(_, id)| *id).chain(field.built_in))
        })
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
                let message = "this module is already included, \
                     so its part of the world would be there twice";
                self.findings.report(
                    Diagnostic::error(Code::Duplicate, included_at, message)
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
