//! Holds values to their declared bounds.

use oneiro_kernel::{Bounds, FieldSpec, Value};
use oneiro_scene::dream::{self, Declared};
use oneiro_syntax::{Code, Diagnostic, Expr, Span};

use super::Evaluator;
use crate::findings::{Failed, Outcome};

/// Turning and scaling leave errors smaller than this.
const ROUNDING: f64 = 1e-9;

impl Evaluator<'_, '_> {
    pub(super) fn check_bounds(&mut self, spec: &FieldSpec, value: &Value, expr: &Expr) -> Outcome {
        self.check_length(spec, value, expr)?;
        if spec.once_placed { Ok(()) } else { self.check_numbers(spec, 0, value, expr) }
    }

    /// Holds a number, worked out from what is written at `span`, to some bounds.
    pub(crate) fn require_within(
        &mut self,
        what: &str,
        number: f64,
        bounds: Bounds,
        span: Span,
    ) -> Outcome {
        if [-ROUNDING, ROUNDING].iter().any(|error| bounds.contains(number + error)) {
            return Ok(());
        }
        let message = format!("{what} must be {bounds}, not {}", (number * 1e4).round() / 1e4);
        Err(self.report(Diagnostic::error(Code::Range, span, message)))
    }

    /// Holds numbers that groups have moved and scaled to the bounds of a command's field.
    pub(crate) fn check_placed<T: Declared>(
        &mut self,
        field: &str,
        numbers: &[f64],
        span: Span,
    ) -> Outcome {
        let command = dream::command(T::NAME).ok_or(Failed)?;
        let spec = &command.fields[command.position(field).ok_or(Failed)?];
        for (axis, &number) in numbers.iter().enumerate() {
            if let Some(bounds) = spec.bounds_of(axis).filter(|bounds| !bounds.contains(number)) {
                let axis = if numbers.len() == 3 {
                    ["the X of ", "the Y of ", "the Z of "][axis]
                } else {
                    ""
                };
                let placed =
                    if self.trail.is_empty() { "" } else { ", once placed in its object," };
                self.require_within(&format!("{axis}`{field}`{placed}"), number, bounds, span)?;
            }
        }
        Ok(())
    }

    fn check_numbers(
        &mut self,
        spec: &FieldSpec,
        axis: usize,
        value: &Value,
        expr: &Expr,
    ) -> Outcome {
        match *value {
            Value::List(ref items) => {
                let written = expr.items().iter().chain(std::iter::repeat(expr));
                let checks = items.iter().zip(written).enumerate();
                checks
                    .map(|(axis, (item, expr))| self.check_numbers(spec, axis, item, expr))
                    .fold(Ok(()), Result::and)
            }
            Value::Number(number) => match spec.fault(axis, number) {
                Some(message) => {
                    Err(self.report(Diagnostic::error(Code::Range, expr.span, message)))
                }
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn check_length(&mut self, spec: &FieldSpec, value: &Value, expr: &Expr) -> Outcome {
        let (length, unit) = match value {
            Value::Text(text) => (text.encode_utf16().count(), "characters"),
            Value::List(items) => (items.len(), "items"),
            _ => return Ok(()),
        };
        if let Some(bounds) = spec.length.filter(|bounds| !bounds.contains(length as f64)) {
            let message = format!("`{}` must have {bounds} {unit}, not {length}", spec.name);
            return Err(self.report(Diagnostic::error(Code::Range, expr.span, message)));
        }
        if let (Value::Text(text), true) = (value, spec.not_blank) {
            self.require(!text.trim().is_empty(), expr.span, || {
                format!("`{}` cannot be blank", spec.name)
            })?;
        }
        if let (Value::List(items), true) = (value, spec.unique)
            && let Some(repeat) =
                (0..items.len()).find(|&index| items[..index].contains(&items[index]))
        {
            let message = format!("`{}` lists this twice", spec.name);
            return Err(self.report(Diagnostic::error(
                Code::Duplicate,
                expr.items()[repeat].span,
                message,
            )));
        }
        Ok(())
    }
}
