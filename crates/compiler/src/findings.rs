use std::collections::BTreeSet;

use indexmap::IndexMap;
use oneiro_syntax::{Code, Diagnostic, Span};

/// Something could not be compiled, and the cause has been reported.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Failed;

pub(crate) type Outcome<T = ()> = Result<T, Failed>;

/// Like `collect`, but goes on past a failure, so that every item's errors are reported.
pub(crate) fn all<T>(outcomes: impl IntoIterator<Item = Outcome<T>>) -> Outcome<Vec<T>> {
    let outcomes = outcomes.into_iter();
    let mut failed = false;
    let mut values = Vec::with_capacity(outcomes.size_hint().0);
    values.extend(outcomes.filter_map(|outcome| outcome.inspect_err(|_| failed = true).ok()));
    if failed { Err(Failed) } else { Ok(values) }
}

/// The diagnostics so far.
#[derive(Default)]
pub(crate) struct Findings {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// A statement that runs many times is reported once.
    reported: BTreeSet<(Span, Code)>,
    /// For each command that has no effect yet, its first use and how many there are.
    pending: IndexMap<&'static str, (Span, usize)>,
}

impl Findings {
    pub(crate) fn report(&mut self, error: Diagnostic) -> Failed {
        if self.reported.insert((error.span, error.code)) {
            self.errors.push(error);
        }
        Failed
    }

    /// Reports an error that is different from any other at its place.
    pub(crate) fn report_another(&mut self, error: Diagnostic) -> Failed {
        self.errors.push(error);
        Failed
    }

    pub(crate) fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }

    pub(crate) fn error_count(&self) -> usize {
        self.errors.len()
    }

    pub(crate) fn error_spans(&self) -> impl Iterator<Item = Span> {
        self.errors.iter().map(|error| error.span)
    }

    pub(crate) fn pending(&mut self, command: &'static str, span: Span) {
        let (first, count) = self.pending.entry(command).or_insert((span, 0));
        (*first, *count) = (span.min(*first), *count + 1);
    }

    pub(crate) fn verdict(&self) -> Outcome {
        if self.errors.is_empty() { Ok(()) } else { Err(Failed) }
    }

    /// Warnings wait until the errors are fixed, so that they hide none.
    pub(crate) fn finish(self) -> Vec<Diagnostic> {
        let warning = |(command, (span, count)): (&str, (Span, usize))| {
            let warning = Diagnostic::warning(
                Code::NoEffect,
                span,
                format!("`{command}` is checked, but does not act in play yet"),
            );
            if count > 1 { warning.label(format!("the first of {count}")) } else { warning }
        };
        let mut diagnostics = match self.verdict() {
            Ok(()) => self.pending.into_iter().map(warning).chain(self.warnings).collect(),
            Err(Failed) => self.errors,
        };
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        diagnostics
    }
}
