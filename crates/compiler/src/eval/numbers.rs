//! Arithmetic and constants.

use oneiro_kernel::math::{cos, sin};
use oneiro_scene::dream::{LARGEST_NUMBER, Let};
use oneiro_syntax::{Code, Diagnostic, Expr, ExprKind, Function, Operator, Span};

use super::Evaluator;
use crate::check::Node;
use crate::findings::{Failed, Outcome};
use crate::limits;

pub(super) type Constant = Outcome<f64>;

impl<'a> Evaluator<'a, '_> {
    pub(super) fn number(&mut self, expr: &Expr) -> Outcome<f64> {
        let number = match &expr.kind {
            ExprKind::Number(number) => *number,
            ExprKind::Word(name) => {
                match self.locals.numbers.iter().rfind(|(local, _)| local == name) {
                    Some((_, number)) => (*number)?,
                    None => self.constant(self.global(name)?, expr.span)?,
                }
            }
            ExprKind::Apply(function, argument) => apply(*function, self.number(argument)?),
            ExprKind::Binary(operator, operands) => {
                let (left, right) = (self.number(&operands[0]), self.number(&operands[1]));
                if *operator == Operator::Divide && right.is_ok_and(|divisor| divisor == 0.0) {
                    return Err(self.report(Diagnostic::error(
                        Code::Number,
                        expr.span,
                        "this divides by zero",
                    )));
                }
                combine(*operator, left?, right?)
            }
            _ => return Err(Failed),
        };
        if number.abs() > LARGEST_NUMBER {
            let message = format!("no number may be further from zero than {LARGEST_NUMBER}");
            return Err(self.report(
                Diagnostic::error(Code::Number, expr.span, message)
                    .label(format!("this is {number:e}")),
            ));
        }
        // Adding zero turns -0 into 0, so that `-x` and `0-x` compile alike.
        Ok(number + 0.0)
    }

    /// A top-level constant, worked out the first time that it is used.
    pub(super) fn constant(&mut self, node: &'a Node<'a>, used_at: Span) -> Outcome<f64> {
        let name = node.id().as_str();
        if let Some(known) = self.constants.get(name) {
            return *known;
        }
        if let Some(start) = self.constant_chain.iter().position(|link| link.id() == name) {
            let error = Diagnostic::error(
                Code::Cycle,
                used_at,
                format!("constant `{name}` depends on itself"),
            );
            let links = self.constant_chain[start..].windows(2).rev();
            let error = links.fold(error, |error, link| {
                error.note(link[0].span_of("value"), format!("by way of `{}`", link[1].id()))
            });
            return Err(self.report(error));
        }
        if self.constant_chain.len() >= limits::CONSTANT_CHAIN {
            let message =
                format!("at most {} constants may each depend on the next", limits::CONSTANT_CHAIN);
            return Err(self.report(Diagnostic::error(Code::Limit, used_at, message)));
        }
        self.constant_chain.push(node);
        let value = self.read(node).map(|constant: Let| constant.value);
        self.constant_chain.pop();
        self.constants.insert(name, value);
        value
    }
}

fn apply(function: Function, argument: f64) -> f64 {
    match function {
        Function::Plus => argument,
        Function::Minus => -argument,
        Function::Sin => sin(argument.to_radians()),
        Function::Cos => cos(argument.to_radians()),
    }
}

fn combine(operator: Operator, left: f64, right: f64) -> f64 {
    match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
    }
}
