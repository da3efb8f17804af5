//! Diagnostics for readers: drawn over the source for people, and as JSON for programs.

use std::fmt;

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;

use crate::{Code, Diagnostic, Severity, Sources, Span};

/// A diagnostic with its places spelled out.
#[derive(Debug, Serialize)]
pub struct Report<'a> {
    pub severity: Severity,
    pub code: Code,
    #[serde(flatten)]
    pub place: Place<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Place<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[f64; 2]>,
}

/// Something said about a place in a file.
#[derive(Debug, Serialize)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
    pub message: &'a str,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.line, self.column, self.message)
    }
}

impl Diagnostic {
    pub fn report<'a>(&'a self, sources: &'a Sources) -> Report<'a> {
        let place = |span: Span, message| {
            let source = &sources[span.file];
            let (line, column) = source.locate(span.bytes().start);
            Place { file: &source.name, line, column, message }
        };
        Report {
            severity: self.severity,
            code: self.code,
            place: place(self.span, &self.message),
            label: self.label.as_deref(),
            help: self.help.as_deref(),
            notes: self.notes.iter().map(|(span, note)| place(*span, note)).collect(),
            at: self.at.map(|point| ((point * 100.0).round() / 100.0).into()),
        }
    }

    /// The source line, a caret and the message, as plain text.
    pub fn render(&self, sources: &Sources) -> String {
        self.render_with(&Renderer::plain(), sources)
    }

    /// The same, with a terminal's colours.
    pub fn render_styled(&self, sources: &Sources) -> String {
        self.render_with(&Renderer::styled(), sources)
    }

    fn render_with(&self, renderer: &Renderer, sources: &Sources) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(&self.message).id(<&str>::from(self.code));
        let help = self.help.as_ref().map(|help| Level::HELP.message(help));
        let main = title.element(excerpt(sources, self.span, self.label.as_deref())).elements(help);
        let notes = self.notes.iter().map(|(span, note)| {
            Level::NOTE.secondary_title(note).element(excerpt(sources, *span, None))
        });
        renderer.render(&std::iter::once(main).chain(notes).collect::<Vec<_>>())
    }
}

/// Only the lines that the span touches, so that drawing it costs the same in any size of file.
fn excerpt<'a>(
    sources: &'a Sources,
    span: Span,
    label: Option<&'a str>,
) -> Snippet<'a, Annotation<'a>> {
    let (source, bytes) = (&sources[span.file], span.bytes());
    let start = source.text[..bytes.start].rfind('\n').map_or(0, |newline| newline + 1);
    let end =
        source.text[bytes.end..].find('\n').map_or(source.text.len(), |rest| bytes.end + rest + 1);
    Snippet::source(&source.text[start..end])
        .path(&source.name)
        .line_start(source.locate(start).0)
        .annotation(
            AnnotationKind::Primary.span(bytes.start - start..bytes.end - start).label(label),
        )
}
