//! What a name means where it is written. Each block has one namespace for all its commands.

use indexmap::IndexMap;
use indexmap::map::Entry;
use oneiro_scene::dream;
use oneiro_syntax::{Code, Diagnostic, ExprKind, Span, Statement, one_of};

use crate::findings::Findings;

#[derive(Default)]
pub(super) struct Scope<'a> {
    /// Outermost first.
    blocks: Vec<Names<'a>>,
}

#[derive(Default)]
struct Names<'a> {
    declared: IndexMap<&'a str, Declaration<'a>>,
    /// The parameters or index that the block's own statement gives it.
    formals: Vec<(&'a str, Declaration<'a>)>,
    has_lost_formals: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    /// None if the keyword is misspelt, when it passes for anything.
    command: Option<&'static str>,
    pub(super) span: Span,
    pub(super) statement: &'a Statement,
    /// A local constant is not visible until after its `let`.
    is_visible: bool,
}

impl Declaration<'_> {
    fn is_one_of(&self, commands: &[&str]) -> bool {
        self.command.is_none_or(|command| commands.contains(&command))
    }
}

impl<'a> Scope<'a> {
    pub(super) fn enter_block(&mut self, statements: &'a [Statement], findings: &mut Findings) {
        let mut names = Names::default();
        for (statement, id) in statements.iter().filter_map(|it| Some((it, it.id.as_ref()?))) {
            let command = dream::command(&statement.keyword.text).map(|spec| spec.name);
            match names.declared.entry(&id.text) {
                Entry::Vacant(slot) => {
                    slot.insert(Declaration {
                        command,
                        span: id.span,
                        statement,
                        is_visible: command != Some("let"),
                    });
                }
                Entry::Occupied(mut first) => {
                    let error = Diagnostic::error(
                        Code::Duplicate,
                        id.span,
                        format!("the id `{}` is already taken", id.text),
                    );
                    let error = error.note(first.get().span, "it is first used here");
                    findings.report(error.help("a block has one set of ids, whatever they name"));
                    // Either may be the one that is meant elsewhere.
                    (first.get_mut().command, first.get_mut().is_visible) = (None, true);
                }
            }
        }
        self.blocks.push(names);
    }

    pub(super) fn leave_block(&mut self) {
        self.blocks.pop();
    }

    /// Makes all of this block's constants visible, whatever their order.
    pub(super) fn reveal_constants(&mut self) {
        self.innermost()
            .declared
            .values_mut()
            .for_each(|declaration| declaration.is_visible = true);
    }

    /// Makes a constant visible from here on.
    pub(super) fn reveal(&mut self, statement: &Statement) {
        let constant = statement.id.as_ref().filter(|_| statement.keyword.text == "let");
        if let Some(declaration) =
            constant.and_then(|id| self.innermost().declared.get_mut(&*id.text))
        {
            declaration.is_visible = true;
        }
    }

    /// Gives the innermost block the names that its statement introduces.
    pub(super) fn bind_formals(&mut self, statement: &'a Statement) {
        let fields: &[_] = match &*statement.keyword.text {
            "component" => &[("params", "let"), ("materials", "material")],
            "repeat" => &[("index", "let")],
            _ => &[],
        };
        self.innermost().has_lost_formals = !fields.is_empty() && statement.fields.is_none();
        for &(field, command) in fields {
            for formal in statement.field(field).iter().flat_map(|value| value.items()) {
                let ExprKind::Word(name) = &formal.kind else { continue };
                let declaration = Declaration {
                    command: Some(command),
                    span: formal.span,
                    statement,
                    is_visible: true,
                };
                self.innermost().formals.push((name, declaration));
            }
        }
    }

    /// The nearest visible declaration of a name by one of some commands.
    pub(super) fn find(&self, name: &str, commands: &[&str]) -> Option<Declaration<'a>> {
        self.named(name)
            .find(|declaration| declaration.is_visible && declaration.is_one_of(commands))
    }

    /// What a command declares under a name at the top of the file, beyond doubt.
    pub(super) fn find_global(&self, name: &str, command: &str) -> Option<Declaration<'a>> {
        self.blocks[0]
            .declared
            .get(name)
            .filter(|declaration| declaration.command == Some(command))
            .copied()
    }

    /// Whether a syntax error hid some formals, so that any name might be one.
    pub(super) fn has_lost_formals(&self) -> bool {
        self.blocks.iter().any(|names| names.has_lost_formals)
    }

    /// Says as much as it can about a name that was not found.
    pub(super) fn unknown(&self, name: &str, span: Span, commands: &[&str]) -> Diagnostic {
        let wanted = if commands == ["let"] {
            "constant".to_owned()
        } else {
            one_of(commands.iter().copied())
        };
        let error = Diagnostic::error(
            Code::UnknownName,
            span,
            format!("there is no {wanted} named `{name}`"),
        );
        match self.named(name).next() {
            Some(later) if later.is_one_of(commands) => {
                error.note(later.span, "a constant in a block can be used only after its `let`")
            }
            Some(other) => error
                .note(other.span, format!("`{name}` is this `{}`", other.statement.keyword.text)),
            None => {
                let all = self.blocks.iter().flat_map(|names| {
                    names.declared.iter().chain(names.formals.iter().map(|(a, b)| (a, b)))
                });
                let candidates = all.filter(|(_, declaration)| declaration.is_one_of(commands));
                error.suggest(name, candidates.map(|(name, _)| *name))
            }
        }
    }

    /// Everything of a name, nearest first.
    fn named(&self, name: &str) -> impl Iterator<Item = Declaration<'a>> {
        self.blocks.iter().rev().flat_map(move |names| {
            let formals = names.formals.iter().filter(move |(formal, _)| *formal == name);
            names
                .declared
                .get(name)
                .into_iter()
                .chain(formals.map(|(_, declaration)| declaration))
                .copied()
        })
    }

    fn innermost(&mut self) -> &mut Names<'a> {
        self.blocks.last_mut().expect("the file's own block is never left")
    }
}
