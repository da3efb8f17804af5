//! Reads and parses the entry file and every module that it reaches.

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_syntax::{Code, Diagnostic, FileId, Source, Sources, Span, Statement, Word, parse};

use crate::check::is_id;
use crate::findings::{Failed, Findings, Outcome};
use crate::{Bundle, Modules, limits};

pub(crate) struct Project {
    pub(crate) sources: Sources,
    /// Each after all that it imports, so the entry is last.
    pub(crate) files: Vec<File>,
}

pub(crate) struct File {
    /// None for the entry.
    pub(crate) module: Option<Id>,
    pub(crate) id: FileId,
    pub(crate) statements: Vec<Statement>,
    /// It has no syntax error, so what is not among its statements is truly missing.
    pub(crate) is_intact: bool,
}

impl Project {
    /// Bundles travel in saves, so they name no folder.
    pub(crate) fn bundle(&self) -> Bundle {
        let source = |file: &File| {
            let Source { name, text, .. } = &self.sources[file.id];
            Source::new(name.rsplit(['/', '\\']).next().unwrap_or(name), text)
        };
        let modules =
            self.files.iter().filter_map(|file| Some((file.module.clone()?, source(file))));
        Bundle { entry: source(&self.files[self.files.len() - 1]), modules: modules.collect() }
    }
}

pub(crate) fn load(entry: Source, modules: &mut dyn Modules, findings: &mut Findings) -> Project {
    let project = Project { sources: Sources::default(), files: Vec::new() };
    let mut loader =
        Loader { modules, findings, project, open: IndexMap::new(), count: 0, characters: 0 };
    loader.add(None, entry);
    loader.project
}

struct Loader<'a> {
    modules: &'a mut dyn Modules,
    findings: &'a mut Findings,
    project: Project,
    /// The modules being read, outermost first, and where each was asked for.
    open: IndexMap<Id, Span>,
    count: usize,
    characters: usize,
}

impl Loader<'_> {
    fn add(&mut self, module: Option<Id>, source: Source) {
        self.count += 1;
        self.characters += source.characters();
        let id = self.project.sources.add(source);
        let (statements, errors) = parse(id, &self.project.sources[id]);
        let is_intact = errors.is_empty();
        for error in errors {
            self.findings.report(error);
        }
        for module in statements.iter().filter_map(imported_module) {
            _ = self.import(&module);
        }
        self.project.files.push(File { module, id, statements, is_intact });
    }

    fn import(&mut self, module: &Word) -> Outcome {
        let name = &module.text;
        if self.project.files.iter().any(|file| file.module.as_ref() == Some(name)) {
            return Ok(());
        }
        if self.open.contains_key(name) {
            return Err(self.refuse(
                Code::Cycle,
                module,
                format!("module `{name}` ends up importing itself"),
            ));
        }
        if self.open.len() + 2 > limits::MODULE_DEPTH {
            let message =
                format!("modules nest at most {} deep, the entry included", limits::MODULE_DEPTH);
            return Err(self.refuse(Code::Limit, module, message));
        }
        if self.count >= limits::MODULES {
            let message =
                format!("a project has at most {} modules, the entry included", limits::MODULES);
            return Err(self.refuse(Code::Limit, module, message));
        }
        let source = self.modules.load(name);
        let source = source.map_err(|why| {
            self.refuse(Code::UnknownModule, module, format!("cannot load module `{name}`: {why}"))
        })?;
        if self.characters + source.characters() > limits::PROJECT_CHARACTERS {
            let message = format!(
                "`{name}` takes the project past {} characters",
                limits::PROJECT_CHARACTERS
            );
            return Err(self.refuse(Code::Limit, module, message));
        }
        self.open.insert(name.clone(), module.span);
        self.add(Some(name.clone()), source);
        self.open.pop();
        Ok(())
    }

    fn refuse(&mut self, code: Code, module: &Word, message: String) -> Failed {
        let error = Diagnostic::error(code, module.span, message);
        let chain = self.open.iter().rev();
        self.findings.report(chain.fold(error, |error, (name, span)| {
            error.note(*span, format!("`{name}` is imported here"))
        }))
    }
}

/// A name that is not an id is left for the checker to report.
fn imported_module(statement: &Statement) -> Option<Word> {
    let imports = matches!(statement.keyword.text.as_str(), "asset" | "include");
    statement.field("module").filter(|_| imports)?.word().filter(|module| is_id(&module.text))
}
