use oneiro_kernel::{Color, Id};

use crate::Span;

/// `keyword id(field=value, …);`, or the same with a block in place of the semicolon.
#[derive(Clone, Debug)]
pub struct Statement {
    pub keyword: Word,
    pub id: Option<Word>,
    /// `None` where a syntax error, already reported, left them unreadable.
    pub fields: Option<Vec<Field>>,
    pub block: Option<Vec<Statement>>,
}

impl Statement {
    /// The keyword and id: what a diagnostic about the whole statement points at.
    pub fn head(&self) -> Span {
        self.keyword.span.to(self.id.as_ref().unwrap_or(&self.keyword).span)
    }

    pub fn field(&self, name: &str) -> Option<&Expr> {
        self.fields.iter().flatten().find(|field| field.name.text == name).map(|field| &field.value)
    }
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: Id,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Word,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    pub fn word(&self) -> Option<Word> {
        let ExprKind::Word(text) = &self.kind else { return None };
        Some(Word { text: text.clone(), span: self.span })
    }

    /// The items of a list, or else the expression itself.
    pub fn items(&self) -> &[Self] {
        if let ExprKind::List(items) = &self.kind { items } else { std::slice::from_ref(self) }
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(f64),
    Bool(bool),
    Color(Color),
    Text(String),
    /// A constant, an id or a choice: only the field's type says which.
    Word(Id),
    List(Vec<Expr>),
    /// A constructor.
    Call(Box<Word>, Vec<Field>),
    Apply(Function, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Plus,
    Minus,
    Sin,
    Cos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}
