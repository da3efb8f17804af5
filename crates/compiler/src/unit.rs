//! Compiles each file on its own: its objects, and its section of the world.

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_scene::Object;
use oneiro_scene::dream::{self, Asset, OBJECTS};
use oneiro_syntax::{Code, Diagnostic, Span, Word};

use crate::check::{Checked, Node, check};
use crate::eval::Evaluator;
use crate::findings::{Failed, Findings, Outcome};
use crate::load::{File, Project};
use crate::object::Rules;
use crate::world::{Catalogue, Section};
use crate::{limits, object};

/// A compiled file.
pub(crate) struct Unit<'a> {
    pub(crate) file: &'a File,
    pub(crate) checked: Checked<'a>,
    pub(crate) exports: Exports,
    pub(crate) section: Section,
    /// How many statements it ran.
    pub(crate) steps: usize,
}

/// For each of a file's objects and assets, its key in the [`Library`].
pub(crate) type Exports = IndexMap<Id, Outcome<Id>>;

/// The objects of every file.
#[derive(Default)]
pub(crate) struct Library {
    pub(crate) objects: IndexMap<Id, Object>,
    pub(crate) declared: usize,
    pub(crate) voxel_cells: usize,
    rules: Rules,
}

impl Unit<'_> {
    /// Whether everything that it was meant to declare is among its nodes.
    pub(crate) fn is_complete(&self) -> bool {
        self.file.is_intact && self.checked.is_complete
    }
}

/// The unit that an `asset` or `include` names. The loader has reported any that is missing.
pub(crate) fn imported(units: &[Unit], node: &Node) -> Outcome<usize> {
    let Word { text, .. } =
        node.statement.field("module").and_then(|module| module.word()).ok_or(Failed)?;
    units.iter().position(|unit| unit.file.module.as_ref() == Some(&text)).ok_or(Failed)
}

pub(crate) fn compile_all<'a>(
    project: &'a Project,
    findings: &mut Findings,
) -> (Vec<Unit<'a>>, Library) {
    let checked: Vec<_> =
        project.files.iter().map(|file| check(&file.statements, findings)).collect();
    let entry = &checked[checked.len() - 1].nodes;
    let mut library = Library {
        rules: Rules::read(&mut Evaluator::new(entry, findings), entry),
        ..Library::default()
    };
    let mut units = Vec::new();
    for (file, checked) in project.files.iter().zip(checked) {
        if file.is_intact && checked.is_complete {
            check_not_empty(file, &checked.nodes, findings);
        }
        let mut eval = Evaluator::new(&checked.nodes, findings);
        let exports = library.add_file(&mut eval, file, &checked.nodes, &units);
        let catalogue = Catalogue {
            exports: &exports,
            objects: &library.objects,
            is_entry: file.module.is_none(),
        };
        let section = Section::evaluate(&mut eval, &checked.nodes, catalogue);
        let steps = eval.steps();
        units.push(Unit { file, checked, exports, section, steps });
    }
    (units, library)
}

fn check_not_empty(file: &File, nodes: &[Node], findings: &mut Findings) {
    const NOTHING_ALONE: [&str; 6] =
        ["material", "let", "component", "route", "place", "watercourse"];
    if nodes.iter().all(|node| NOTHING_ALONE.contains(&node.spec.name)) {
        let error =
            Diagnostic::error(Code::Empty, Span::new(file.id, 0..0), "this file makes nothing");
        findings.report(error.help("declare an `object`, a `world` or a `scenario`"));
    }
}

impl Library {
    fn add_file<'a>(
        &mut self,
        eval: &mut Evaluator<'a, '_>,
        file: &File,
        nodes: &'a [Node<'a>],
        earlier: &[Unit],
    ) -> Exports {
        let mut exports = Exports::new();
        for node in nodes.iter().filter(|node| OBJECTS.contains(&node.spec.name)) {
            if exports.len() == limits::FILE_OBJECTS {
                let message = format!(
                    "a file has at most {} objects and assets together",
                    limits::FILE_OBJECTS
                );
                eval.report(
                    Diagnostic::error(Code::Limit, node.head(), message)
                        .help("move some into another module"),
                );
            }
            let key: Id = file
                .module
                .as_ref()
                .map_or(node.id().clone(), |module| format!("{module}.{}", node.id()).into());
            let key = if node.is::<Asset>() {
                self.alias(eval, node, key, earlier)
            } else {
                self.declare(eval, node, key)
            };
            exports.insert(node.id().clone(), key);
        }
        exports
    }

    fn declare<'a>(
        &mut self,
        eval: &mut Evaluator<'a, '_>,
        node: &'a Node<'a>,
        key: Id,
    ) -> Outcome<Id> {
        self.declared += 1;
        if self.declared == limits::PROJECT_OBJECTS + 1 {
            let message = format!("a project has at most {} objects", limits::PROJECT_OBJECTS);
            eval.report(Diagnostic::error(Code::Limit, node.head(), message));
        }
        if self.voxel_cells > limits::PROJECT_VOXEL_CELLS {
            return Err(Failed);
        }
        let object = object::compile(eval, node, &self.rules)?;
        self.voxel_cells += object::cell_count(&object);
        if self.voxel_cells > limits::PROJECT_VOXEL_CELLS {
            let message = format!(
                "a project's voxel grids have at most {} cells",
                limits::PROJECT_VOXEL_CELLS
            );
            return Err(eval.report(Diagnostic::error(Code::Limit, node.head(), message)));
        }
        self.objects.insert(key.clone(), object);
        Ok(key)
    }

    /// The imported object's own key or, if the asset changes it, that of a copy.
    fn alias(
        &mut self,
        eval: &mut Evaluator,
        node: &Node,
        key: Id,
        earlier: &[Unit],
    ) -> Outcome<Id> {
        let dream::Asset { module, object, control } = eval.read(node)?;
        let unit = &earlier[imported(earlier, node)?];
        let original = match unit.exports.get(&object) {
            Some(original) => original.clone()?,
            None if !unit.is_complete() => return Err(Failed),
            None => {
                let message = format!("module `{module}` has no object `{object}`");
                let error = Diagnostic::error(Code::UnknownName, node.span_of("object"), message);
                return Err(
                    eval.report(error.suggest(&object, unit.exports.keys().map(Id::as_str)))
                );
            }
        };
        if control.is_none() {
            return Ok(original);
        }
        let mut copy = self.objects[&original].clone();
        let rule = || format!("`{object}` has no `rideable` seat to drive it from");
        eval.require(copy.rideable.is_some(), node.span_of("control"), rule)?;
        let rule =
            || format!("`{object}` has a `contact`, which a vehicle with a `control` cannot have");
        eval.require(copy.contacts.is_empty(), node.span_of("control"), rule)?;
        copy.rideable.iter_mut().for_each(|seat| seat.control = control);
        self.objects.insert(key.clone(), copy);
        Ok(key)
    }
}
