use std::ops::RangeInclusive;

use oneiro_kernel::Id;
use oneiro_scene::dream::{CommandSpec, Declared};
use oneiro_syntax::{Span, Statement};

/// A statement of a known command, in a place where it may stand.
pub(crate) struct Node<'a> {
    pub(crate) spec: &'static CommandSpec,
    pub(crate) statement: &'a Statement,
    pub(crate) children: Vec<Node<'a>>,
    /// Its id and fields passed every check, so it can be evaluated.
    pub(crate) is_sound: bool,
    /// None of its block was left out of `children`.
    pub(crate) is_complete: bool,
}

impl<'a> Node<'a> {
    pub(crate) fn is<T: Declared>(&self) -> bool {
        self.spec.name == T::NAME
    }

    /// Its id or, if it has none, its keyword.
    pub(crate) fn id(&self) -> &'a Id {
        &self.statement.id.as_ref().unwrap_or(&self.statement.keyword).text
    }

    pub(crate) fn head(&self) -> Span {
        self.statement.head()
    }

    /// The spans of its head and its fields, and not of its block.
    pub(crate) fn own_spans(&self) -> RangeInclusive<Span> {
        let last = self.statement.fields.iter().flatten().next_back();
        self.head()..=last.map_or(self.head(), |field| field.value.span).after()
    }

    pub(crate) fn has(&self, field: &str) -> bool {
        self.statement.field(field).is_some()
    }

    /// The statement of its block that has an id or, lacking one, a keyword. Failing that, itself.
    pub(crate) fn child(&self, id: &str) -> &Self {
        self.children.iter().find(|child| child.id() == id).unwrap_or(self)
    }

    /// Where one item of a list is written.
    pub(crate) fn span_of_item(&self, field: &str, index: usize) -> Span {
        self.item_spans(field).get(index).copied().unwrap_or(self.span_of(field))
    }

    /// Where a field's value is written or, if it is left out, the statement's head.
    pub(crate) fn span_of(&self, field: &str) -> Span {
        self.statement.field(field).map_or(self.head(), |value| value.span)
    }

    /// The field that lists the points of a road or street.
    pub(crate) fn line_field(&self) -> &'static str {
        if self.has("via") { "via" } else { "points" }
    }

    /// Where each item of a list is written.
    pub(crate) fn item_spans(&self, field: &str) -> Vec<Span> {
        self.statement
            .field(field)
            .iter()
            .flat_map(|list| list.items())
            .map(|item| item.span)
            .collect()
    }
}
