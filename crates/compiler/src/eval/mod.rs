//! Turns checked statements into typed values, and expands blocks within the file's budgets.

mod blocks;
mod bounds;
mod numbers;

use indexmap::IndexMap;
use numbers::Constant;
use oneiro_kernel::math::DVec2;
use oneiro_kernel::{Call, FieldSpec, FieldType, Id, Kind, Value};
use oneiro_scene::Nested;
use oneiro_scene::dream::{self, CommandSpec, Declared, Junction, Material};
use oneiro_syntax::{Code, Diagnostic, Expr, ExprKind, Field, Span};

use crate::check::Node;
use crate::findings::{Failed, Findings, Outcome, all};

/// Evaluates the statements of one file.
pub(crate) struct Evaluator<'a, 'f> {
    pub(crate) findings: &'f mut Findings,
    /// The file's top-level statements, by id.
    globals: IndexMap<&'a str, &'a Node<'a>>,
    constants: IndexMap<&'a str, Constant>,
    /// The constants being worked out, each for the sake of the one before.
    constant_chain: Vec<&'a Node<'a>>,
    locals: Locals,
    /// The containers around the statement being run, outermost first.
    trail: Vec<Container<'a>>,
    steps: usize,
}

/// What a block sees besides the file's own names. Later ones shadow earlier ones.
#[derive(Default)]
struct Locals {
    numbers: Vec<(Id, Outcome<f64>)>,
    materials: Vec<(Id, Material)>,
}

struct Container<'a> {
    node: &'a Node<'a>,
    /// For a `repeat`.
    iteration: Option<u32>,
}

impl<'a, 'f> Evaluator<'a, 'f> {
    /// Works out the file's constants, used or not.
    pub(crate) fn new(nodes: &'a [Node<'a>], findings: &'f mut Findings) -> Self {
        let mut evaluator = Self {
            findings,
            globals: nodes.iter().rev().map(|node| (node.id().as_str(), node)).collect(),
            constants: IndexMap::new(),
            constant_chain: Vec::new(),
            locals: Locals::default(),
            trail: Vec::new(),
            steps: 0,
        };
        for node in nodes.iter().filter(|node| node.is::<dream::Let>()) {
            _ = evaluator.constant(node, node.head());
        }
        evaluator
    }

    /// A statement's fields, evaluated and within their bounds.
    pub(crate) fn read<T: Declared>(&mut self, node: &Node) -> Outcome<T> {
        T::from_value(self.statement(node)?).ok_or(Failed)
    }

    /// One field of a statement, whatever is wrong with the rest.
    pub(crate) fn read_field<T: FieldType>(&mut self, node: &Node, name: &str) -> Outcome<T> {
        let spec = &node.spec.fields[node.spec.position(name).ok_or(Failed)?];
        T::from_value(self.field(spec, node.statement.field(name).ok_or(Failed)?)?).ok_or(Failed)
    }

    /// Each statement of a block, by id.
    pub(crate) fn read_block<T>(
        &mut self,
        parent: &'a Node<'a>,
        mut read: impl FnMut(&mut Self, &'a Node<'a>) -> Outcome<T>,
    ) -> Outcome<IndexMap<Id, T>> {
        let mut items = IndexMap::new();
        self.run_block(parent, &mut |eval, node| {
            read(eval, node).map(|item| _ = items.insert(node.id().clone(), item))
        })?;
        Ok(items)
    }

    /// A statement, and each one in its block.
    pub(crate) fn read_nested<Head: Declared, Item>(
        &mut self,
        node: &'a Node<'a>,
        read: impl FnMut(&mut Self, &'a Node<'a>) -> Outcome<Item>,
    ) -> Outcome<Nested<Head, Item>> {
        let (head, items) = (self.read(node), self.read_block(node, read));
        Ok(Nested { head: head?, items: items? })
    }

    /// Statements run so far.
    pub(crate) fn steps(&self) -> usize {
        self.steps
    }

    /// Reports an error, with the uses and repeats that led to it.
    pub(crate) fn report(&mut self, error: Diagnostic) -> Failed {
        let error = self.trail.iter().rev().fold(error, |error, Container { node, iteration }| {
            let name =
                |field| node.statement.field(field).and_then(Expr::word).map(|word| word.text);
            match (name("component"), name("index").zip(*iteration)) {
                (Some(component), _) => {
                    error.note(node.head(), format!("in this use of `{component}`"))
                }
                (_, Some((index, iteration))) => {
                    error.note(node.head(), format!("when `{index}` is {iteration}"))
                }
                _ => error,
            }
        });
        self.findings.report(error)
    }

    /// Reports that a rule is broken, unless it holds.
    pub(crate) fn require(
        &mut self,
        holds: bool,
        span: Span,
        rule: impl FnOnce() -> String,
    ) -> Outcome {
        if holds { Ok(()) } else { Err(self.report(Diagnostic::error(Code::Rule, span, rule()))) }
    }

    /// Reports each rule that does not hold, at the field that it is about.
    pub(crate) fn require_all<const N: usize>(
        &mut self,
        node: &Node,
        rules: [(bool, &str, &str); N],
    ) -> Outcome {
        all(rules
            .map(|(holds, field, rule)| self.require(holds, node.span_of(field), || rule.into())))
        .map(drop)
    }

    /// Reports any of some fields that is written, unless they are allowed by a condition.
    pub(crate) fn allow_only(
        &mut self,
        node: &Node,
        fields: &[&str],
        is_allowed: bool,
        condition: &str,
    ) -> Outcome {
        let stray = fields.iter().filter(|field| !is_allowed && node.has(field));
        all(stray.map(|field| {
            self.require(false, node.span_of(field), || format!("`{field}` goes only {condition}"))
        }))
        .map(drop)
    }

    /// Reports that a statement has both of two fields, or neither.
    pub(crate) fn needs_one_of(&mut self, node: &Node, [first, second]: [&str; 2]) -> Failed {
        let message = format!("`{}` needs exactly one of `{first}` and `{second}`", node.spec.name);
        self.report(Diagnostic::error(Code::Rule, node.span_of(second), message))
    }

    pub(crate) fn material(&mut self, name: &str) -> Outcome<Material> {
        match self.locals.materials.iter().find(|(formal, _)| formal == name) {
            Some((_, material)) => Ok(material.clone()),
            None => self.read(self.global(name)?),
        }
    }

    pub(crate) fn junction(&mut self, name: &str) -> Outcome<DVec2> {
        self.read(self.global(name)?).map(|junction: Junction| junction.at)
    }

    /// The checker has reported any name that is missing.
    fn global(&self, name: &str) -> Outcome<&'a Node<'a>> {
        self.globals.get(name).copied().ok_or(Failed)
    }

    fn statement(&mut self, node: &Node) -> Outcome<Value> {
        let fields = node.statement.fields.as_deref().filter(|_| node.is_sound);
        self.call(node.spec, fields.ok_or(Failed)?)
    }

    fn call(&mut self, command: &'static CommandSpec, fields: &[Field]) -> Outcome<Value> {
        let values = command.fields.iter().map(|spec| {
            let field = fields.iter().find(|field| field.name.text == spec.name);
            field.map(|field| self.field(spec, &field.value)).transpose()
        });
        Ok(Value::Call(Call { name: command.name, fields: all(values)? }))
    }

    fn field(&mut self, spec: &FieldSpec, expr: &Expr) -> Outcome<Value> {
        let value = self.value(spec.kind, expr)?;
        self.check_bounds(spec, &value, expr).map(|()| value)
    }

    fn value(&mut self, kind: Kind, expr: &Expr) -> Outcome<Value> {
        Ok(match (kind, &expr.kind) {
            (Kind::Position, ExprKind::Word(name)) => {
                Value::List(self.junction(name)?.to_array().map(Value::Number).into())
            }
            (Kind::Name | Kind::Choice(_), ExprKind::Word(word)) => Value::Word(word.clone()),
            (_, ExprKind::Bool(truth)) => Value::Bool(*truth),
            (_, ExprKind::Color(color)) => Value::Color(*color),
            (_, ExprKind::Text(text)) => Value::Text(text.clone()),
            (_, ExprKind::Call(name, fields)) => {
                self.call(dream::command(&name.text).ok_or(Failed)?, fields)?
            }
            (_, ExprKind::List(items)) => {
                let kind = kind.item(items.len()).ok_or(Failed)?;
                Value::List(all(items.iter().map(|item| self.value(kind, item)))?)
            }
            _ => Value::Number(self.number(expr)?),
        })
    }
}
