//! Checks every statement of a file against its declaration, without evaluating anything: where it
//! stands, its id, its fields' types and what they refer to. Unused components are checked too.

mod components;
mod fields;
mod node;
mod scope;
mod tally;

pub(crate) use node::Node;
use oneiro_kernel::FieldSpec;
use oneiro_scene::dream::{self, Block, CommandSpec};
use oneiro_syntax::{Code, Diagnostic, Span, Statement, Word, one_of};
use scope::Scope;
pub(crate) use tally::Tally;

use crate::findings::{Failed, Findings, Outcome, all};
use crate::limits;

const TOP: &str = "top";

/// A checked file.
pub(crate) struct Checked<'a> {
    pub(crate) nodes: Vec<Node<'a>>,
    /// Names that may be declared in another file, to be looked up once the world is linked.
    pub(crate) world_references: Vec<(Word, &'static FieldSpec)>,
    /// No statement was left out of `nodes` for being unknown or misplaced.
    pub(crate) is_complete: bool,
}

pub(crate) fn check<'a>(statements: &'a [Statement], findings: &mut Findings) -> Checked<'a> {
    let recursive_uses = components::recursive_uses(statements, findings);
    let has_world = statements.iter().any(|statement| statement.keyword.text == "world");
    let mut checker = Checker {
        findings,
        scope: Scope::default(),
        world_references: Vec::new(),
        recursive_uses,
        has_world,
    };
    checker.scope.enter_block(statements, checker.findings);
    checker.scope.reveal_constants();
    let nodes = checker.block(statements, TOP);
    Checked {
        is_complete: nodes.len() == statements.len(),
        nodes,
        world_references: checker.world_references,
    }
}

pub(crate) fn is_id(text: &str) -> bool {
    text.len() <= limits::ID_LENGTH
        && text.starts_with(|first: char| first.is_ascii_lowercase())
        && !text.contains(|character: char| character.is_ascii_uppercase())
}

struct Checker<'a, 'f> {
    findings: &'f mut Findings,
    scope: Scope<'a>,
    world_references: Vec<(Word, &'static FieldSpec)>,
    recursive_uses: Vec<Span>,
    has_world: bool,
}

impl<'a> Checker<'a, '_> {
    /// The statements that belong in the block, whose scope has been entered.
    fn block(&mut self, statements: &'a [Statement], context: &'static str) -> Vec<Node<'a>> {
        let mut tally = Tally::new(if context == TOP { "file" } else { "block" });
        let mut nodes = Vec::with_capacity(statements.len());
        for statement in statements {
            let Ok(spec) = self.command(&statement.keyword, context) else { continue };
            let node = self.statement(statement, spec, context);
            self.scope.reveal(statement);
            // One too many is kept if it has an id, for the sake of whatever refers to it.
            if tally.count(&node, spec.at_most, self.findings).is_ok() || spec.id {
                nodes.push(node);
            }
        }
        nodes
    }

    /// The command that a keyword names, if it may stand here.
    fn command(&mut self, keyword: &Word, context: &str) -> Outcome<&'static CommandSpec> {
        let name = &keyword.text;
        let found = dream::command(name);
        if let Some(spec) = found.filter(|spec| spec.contexts.contains(&context)) {
            return Ok(spec);
        }
        let error = match found {
            Some(spec) => {
                let homes: Vec<_> = spec.contexts.iter().map(|home| describe(home)).collect();
                Diagnostic::error(
                    Code::Context,
                    keyword.span,
                    format!("`{name}` cannot stand here"),
                )
                .help(format!("it belongs {}", homes.join(", or ")))
            }
            None => Diagnostic::error(
                Code::UnknownCommand,
                keyword.span,
                format!("there is no command `{name}`"),
            )
            .suggest(name, commands_in(context)),
        };
        let error = if error.help.is_some() {
            error
        } else {
            error.help(format!("expected {}", one_of(commands_in(context))))
        };
        Err(self.findings.report(error))
    }

    fn statement(
        &mut self,
        statement: &'a Statement,
        spec: &'static CommandSpec,
        context: &'static str,
    ) -> Node<'a> {
        if spec.pending {
            self.findings.pending(spec.name, statement.head());
        }
        let inner = statement.block.as_deref().filter(|_| spec.block.is_some()).unwrap_or_default();

        // A statement's fields see the ids in its block, but not its constants or its own formals.
        self.scope.enter_block(inner, self.findings);
        let header = statement.fields.as_ref().ok_or(Failed).and_then(|fields| {
            let outcomes =
                [self.outline(statement, spec), self.fields(spec, fields, statement.head())];
            all(outcomes).and_then(|_| self.component_rules(statement))
        });
        self.scope.bind_formals(statement);
        let children =
            spec.block.map_or(Vec::new(), |block| self.block(inner, inner_context(block, context)));
        self.scope.leave_block();

        Node {
            spec,
            statement,
            is_sound: header.is_ok(),
            is_complete: children.len() == inner.len(),
            children,
        }
    }

    /// Its id, its block, and the file that it is in.
    fn outline(&mut self, statement: &Statement, spec: &CommandSpec) -> Outcome {
        let (name, head) = (spec.name, statement.head());
        let error = match (&statement.id, &statement.block) {
            (None, _) if spec.id => {
                Diagnostic::error(Code::Id, head, format!("`{name}` needs an id"))
                    .help(format!("write `{name} my_{name}(…)`"))
            }
            (Some(id), _) if !spec.id => {
                Diagnostic::error(Code::Id, id.span, format!("`{name}` takes no id"))
                    .help(format!("write `{name}(…)`"))
            }
            (_, Some(_)) if spec.block.is_none() => {
                Diagnostic::error(Code::Block, head, format!("`{name}` takes no block"))
                    .help("end it with `;`")
            }
            (_, None) if spec.block.is_some_and(|block| !block.optional) => {
                Diagnostic::error(Code::Block, head, format!("`{name}` needs a block"))
                    .help("write `{ … }` in place of `;`")
            }
            _ if spec.beside_world && !self.has_world => Diagnostic::error(
                Code::Context,
                head,
                format!("`{name}` must be in the file that declares `world`"),
            ),
            (id, _) => return id.as_ref().map_or(Ok(()), |id| self.id(id)),
        };
        Err(self.findings.report(error))
    }

    fn id(&mut self, word: &Word) -> Outcome {
        if is_id(&word.text) {
            return Ok(());
        }
        let error =
            Diagnostic::error(Code::Id, word.span, format!("`{}` is not a valid id", word.text))
                .label(format!(
                    "expected a lower-case letter, then up to {} more of `a-z`, `0-9` and `_`",
                    limits::ID_LENGTH - 1
                ));
        let lower_case = word.text.to_lowercase();
        Err(self
            .findings
            .report(error.suggest(&word.text, [&*lower_case].into_iter().filter(|id| is_id(id)))))
    }
}

fn inner_context(block: Block, outer: &'static str) -> &'static str {
    match (block.context, outer) {
        (Block::INHERIT, "object") => "visual",
        (Block::INHERIT, _) => outer,
        (context, _) => context,
    }
}

fn commands_in(context: &str) -> impl Iterator<Item = &'static str> {
    dream::commands()
        .iter()
        .filter(move |spec| spec.contexts.contains(&context))
        .map(|spec| spec.name)
}

/// A context, in terms of the commands that open it.
fn describe(context: &str) -> String {
    let named = |wanted: &dyn Fn(&CommandSpec) -> bool| {
        one_of(dream::commands().iter().filter(|it| wanted(it)).map(|it| it.name))
    };
    let blocks = named(&|spec| spec.block.is_some_and(|block| block.context == context));
    let fields = named(&|spec| spec.fields.iter().any(|field| field.kind.constructs(context)));
    match context {
        TOP => "at the top of a file".to_owned(),
        "object" => "directly in an `object`".to_owned(),
        "visual" => format!("in an object's `repeat`, or in {blocks}"),
        _ if blocks.is_empty() => format!("in a field of {fields}"),
        _ => format!("in {blocks}"),
    }
}
