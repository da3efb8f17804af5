//! The rules of components: their formals, their uses' arguments, and no recursion.

use indexmap::IndexMap;
use oneiro_syntax::{Code, Diagnostic, Expr, Span, Statement, Word};

use super::Checker;
use crate::findings::{Failed, Findings, Outcome, all};
use crate::limits;

impl Checker<'_, '_> {
    /// For a statement whose fields are well typed.
    pub(super) fn component_rules(&mut self, statement: &Statement) -> Outcome {
        match &*statement.keyword.text {
            "component" => self.formals(statement),
            "use" if self.recursive_uses.contains(&statement.head()) => Err(Failed),
            "use" => self.arguments(statement),
            _ => Ok(()),
        }
    }

    fn formals(&mut self, component: &Statement) -> Outcome {
        let words = |field| items(component, field).iter().filter_map(Expr::word);
        let formals: Vec<_> = words("params").chain(words("materials")).collect();
        let first_material = items(component, "params").len();
        let outcomes = formals.iter().enumerate().map(|(index, Word { text, span })| {
            let constant = self.scope.find_global(text, "let").filter(|_| index >= first_material);
            let error = if index == limits::FORMALS {
                let message = format!(
                    "a component has at most {} formals, numbers and materials together",
                    limits::FORMALS
                );
                Diagnostic::error(Code::Limit, *span, message)
            } else if let Some(first) =
                formals[..index].iter().find(|earlier| earlier.text == *text)
            {
                Diagnostic::error(Code::Duplicate, *span, format!("two formals are named `{text}`"))
                    .note(first.span, "the first is here")
            } else if let Some(constant) = constant {
                Diagnostic::error(
                    Code::Duplicate,
                    *span,
                    format!("a material formal cannot be named `{text}`"),
                )
                .note(constant.span, "this constant has that name")
            } else {
                return Ok(());
            };
            Err(self.findings.report(error))
        });
        all(outcomes).map(drop)
    }

    fn arguments(&mut self, statement: &Statement) -> Outcome {
        let name = used_component(statement).ok_or(Failed)?;
        let component = self.scope.find_global(&name.text, "component").ok_or(Failed)?.statement;
        component.fields.as_ref().ok_or(Failed)?;
        let outcomes =
            [("args", "params"), ("materials", "materials")].map(|(actuals, formals)| {
                let (given, wanted) =
                    (items(statement, actuals).len(), items(component, formals).len());
                if given == wanted {
                    return Ok(());
                }
                let span = statement.field(actuals).map_or(name.span, |list| list.span);
                let message =
                    format!("`{}` takes {wanted} in `{actuals}`, but is given {given}", name.text);
                let declared = component.field(formals).map_or(component.head(), |list| list.span);
                Err(self.findings.report_another(
                    Diagnostic::error(Code::Arity, span, message)
                        .note(declared, "it is declared here"),
                ))
            });
        all(outcomes).map(drop)
    }
}

fn items<'a>(statement: &'a Statement, field: &str) -> &'a [Expr] {
    statement.field(field).map(Expr::items).unwrap_or_default()
}

fn used_component(statement: &Statement) -> Option<Word> {
    statement.field("component").filter(|_| statement.keyword.text == "use")?.word()
}

/// Reports each use that closes a loop of components, and gives their heads.
pub(super) fn recursive_uses(file: &[Statement], findings: &mut Findings) -> Vec<Span> {
    let components = file.iter().filter(|statement| statement.keyword.text == "component");
    let mut unvisited: IndexMap<&str, Vec<&Statement>> =
        components.filter_map(|it| Some((&*it.id.as_ref()?.text, uses_in(it)))).rev().collect();
    let mut recursive = Vec::new();

    while let Some((root, uses)) = unvisited.pop() {
        // The components being walked, each with the use that led to it and those still to follow.
        let mut path = vec![(root, None, uses.into_iter())];
        while let Some((_, _, uses)) = path.last_mut() {
            let Some((statement, target)) = uses.find_map(|it| Some((it, used_component(it)?)))
            else {
                path.pop();
                continue;
            };
            if let Some(start) = path.iter().position(|(name, ..)| *name == target.text) {
                let error = Diagnostic::error(
                    Code::Cycle,
                    target.span,
                    format!("component `{}` uses itself", target.text),
                );
                let chain = path[start + 1..]
                    .iter()
                    .rev()
                    .filter_map(|(name, via, _)| Some((name, (*via)?)));
                findings.report(chain.take(limits::NESTING).fold(error, |error, (name, via)| {
                    error.note(via, format!("by way of `{name}`"))
                }));
                recursive.push(statement.head());
            } else if let Some((name, uses)) = unvisited.shift_remove_entry(&*target.text) {
                path.push((name, Some(statement.head()), uses.into_iter()));
            }
        }
    }
    recursive
}

fn uses_in(statement: &Statement) -> Vec<&Statement> {
    let within = |child| if used_component(child).is_some() { vec![child] } else { uses_in(child) };
    statement.block.iter().flatten().flat_map(within).collect()
}
