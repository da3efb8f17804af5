//! The names and types of fields, and what their values refer to.

use oneiro_kernel::{FieldSpec, Kind, Reference};
use oneiro_scene::dream::{self, CommandSpec};
use oneiro_syntax::{Code, Diagnostic, Expr, ExprKind, Field, Span, Word, closest, one_of};

use super::{Checker, commands_in};
use crate::findings::{Failed, Outcome, all};

impl Checker<'_, '_> {
    pub(super) fn fields(
        &mut self,
        spec: &'static CommandSpec,
        fields: &[Field],
        head: Span,
    ) -> Outcome {
        let is_given = |name: &str| fields.iter().any(|field| field.name.text == name);
        let absent = || spec.fields.iter().filter(|field| !is_given(field.name));
        let mut misspelt = Vec::new();

        let given = all(fields.iter().enumerate().map(|(index, Field { name, value })| {
            let Some(position) = spec.position(&name.text) else {
                let meant = closest(&name.text, absent().map(|field| field.name));
                misspelt.extend(meant);
                return Err(self.findings.report(unknown_field(spec, name, meant)));
            };
            if let Some(first) =
                fields[..index].iter().find(|earlier| earlier.name.text == name.text)
            {
                let error = Diagnostic::error(
                    Code::Duplicate,
                    name.span,
                    format!("`{}` is given twice", name.text),
                );
                return Err(self
                    .findings
                    .report(error.note(first.name.span, "it is first given here")));
            }
            let field = &spec.fields[position];
            self.value(field, field.kind, value)
        }));

        let missing = absent().filter(|field| !field.optional && !misspelt.contains(&field.name));
        let missing = all(missing.map(|field| -> Outcome {
            let error = Diagnostic::error(
                Code::MissingField,
                head,
                format!("`{}` needs `{}`", spec.name, field.name),
            );
            let error =
                error.label(format!("expected `{}=` and {}", field.name, expectation(field.kind)));
            Err(self
                .findings
                .report_another(error.help(format!("`{}`: {}", field.name, field.doc))))
        }));
        given.and(missing).map(drop)
    }

    /// `kind` is the field's own, or that of the items of its list.
    fn value(&mut self, spec: &'static FieldSpec, kind: Kind, value: &Expr) -> Outcome {
        use ExprKind as Written;
        let mut list_of = |kind, items: &[Expr]| {
            all(items.iter().map(|item| self.value(spec, kind, item))).map(drop)
        };
        match (kind, &value.kind) {
            (Kind::Bool, Written::Bool(_))
            | (Kind::Text, Written::Text(_))
            | (Kind::Color, Written::Color(_)) => Ok(()),
            (Kind::Number, Written::Number(_)) => Ok(()),
            (Kind::Number, Written::Apply(_, argument)) => self.value(spec, kind, argument),
            (Kind::Number, Written::Binary(_, operands)) => list_of(kind, &**operands),
            (Kind::Number, Written::Word(name)) => self.name_in_file(name, value.span, &["let"]),
            (Kind::Name | Kind::Position, Written::Word(text)) => {
                self.name(spec, Word { text: text.clone(), span: value.span })
            }
            (Kind::Choice(choices), Written::Word(word)) if choices.contains(&word.as_str()) => {
                Ok(())
            }
            (Kind::Call(context), Written::Call(name, fields)) => {
                self.constructor(context, name, fields)
            }
            (_, Written::List(items)) => match kind.item(items.len()) {
                Some(item) => list_of(item, items),
                None => Err(self.findings.report(mismatch(spec, kind, value))),
            },
            _ => Err(self.findings.report(mismatch(spec, kind, value))),
        }
    }

    fn constructor(&mut self, context: &str, name: &Word, fields: &[Field]) -> Outcome {
        if let Some(spec) =
            dream::command(&name.text).filter(|spec| spec.contexts.contains(&context))
        {
            return self.fields(spec, fields, name.span);
        }
        let error = Diagnostic::error(
            Code::UnknownConstructor,
            name.span,
            format!("`{}` cannot be used here", name.text),
        );
        let error = error.label(format!("expected {}", one_of(commands_in(context))));
        Err(self.findings.report(error.suggest(&name.text, commands_in(context))))
    }

    fn name(&mut self, spec: &'static FieldSpec, word: Word) -> Outcome {
        match spec.reference {
            Some(Reference::File(commands)) => self.name_in_file(&word.text, word.span, commands),
            Some(Reference::World(_)) => {
                self.id(&word).map(|()| self.world_references.push((word, spec)))
            }
            Some(Reference::Own) | None => self.id(&word),
        }
    }

    fn name_in_file(&mut self, name: &str, span: Span, commands: &[&str]) -> Outcome {
        match self.scope.find(name, commands) {
            Some(_) => Ok(()),
            None if self.scope.has_lost_formals() => Err(Failed),
            None => Err(self.findings.report(self.scope.unknown(name, span, commands))),
        }
    }
}

fn unknown_field(command: &CommandSpec, name: &Word, meant: Option<&str>) -> Diagnostic {
    let error = Diagnostic::error(
        Code::UnknownField,
        name.span,
        format!("`{}` has no field `{}`", command.name, name.text),
    );
    match meant {
        Some(meant) => error.suggest(&name.text, [meant]),
        None if command.fields.is_empty() => error.label("expected `)`"),
        None => error
            .label(format!("expected {}", one_of(command.fields.iter().map(|field| field.name)))),
    }
}

fn mismatch(spec: &FieldSpec, kind: Kind, value: &Expr) -> Diagnostic {
    let found = match &value.kind {
        ExprKind::Number(_) | ExprKind::Apply(..) | ExprKind::Binary(..) => "a number".to_owned(),
        ExprKind::Bool(truth) => format!("`{truth}`"),
        ExprKind::Color(_) => "a colour".to_owned(),
        ExprKind::Text(_) => "text".to_owned(),
        ExprKind::Word(word) => format!("`{word}`"),
        ExprKind::List(items) => format!("a list of {}", items.len()),
        ExprKind::Call(name, _) => format!("`{}(…)`", name.text),
    };
    let subject = if kind == spec.kind { "" } else { "each item of " };
    let expected = expectation(kind);
    let error = Diagnostic::error(
        Code::Type,
        value.span,
        format!("{subject}`{}` must be {expected}, not {found}", spec.name),
    );
    match (kind, &value.kind) {
        (Kind::Choice(choices), ExprKind::Word(word)) => {
            error.suggest(word, choices.iter().copied())
        }
        (Kind::Choice(_) | Kind::Name | Kind::Color, ExprKind::Text(_)) => {
            error.help("write it without quotes")
        }
        (Kind::Text, ExprKind::Word(word)) => error.help(format!("write `\"{word}\"`")),
        (Kind::Colors, ExprKind::Color(color)) => error.help(format!("write `[{color},{color}]`")),
        _ => error,
    }
}

fn expectation(kind: Kind) -> String {
    let phrase = match kind {
        Kind::Number => "a number",
        Kind::Bool => "`true` or `false`",
        Kind::Text => "text in double quotes",
        Kind::Name => "an id",
        Kind::Color => "a colour such as `#c85c43`",
        Kind::Colors => "a list of 2 colours",
        Kind::Vector(length) => return format!("a list of {length} numbers"),
        Kind::Position => "`[x,y]` or a junction",
        Kind::Point => "a list of 2 or 3 numbers",
        Kind::Numbers => "a list of numbers",
        Kind::Names => "a list of ids",
        Kind::Points => "a list of `[x,y]` points",
        Kind::Choice(choices) => return one_of(choices.iter().copied()),
        Kind::Call(context) => {
            let calls: Vec<_> = commands_in(context).map(|name| format!("{name}(…)")).collect();
            return one_of(calls.iter().map(String::as_str));
        }
    };
    phrase.to_owned()
}
