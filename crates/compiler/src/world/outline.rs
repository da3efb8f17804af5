//! Lines and polygons, and the rules that keep them drawable.

use oneiro_kernel::Bounds;
use oneiro_kernel::math::DVec2;
use oneiro_scene::dream::Point;
use oneiro_space::plane::{segments, self_intersection, signed_area};
use oneiro_syntax::{Code, Diagnostic, Span};

use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};

/// Points, and where each is written.
pub(crate) struct Outline {
    pub(super) points: Vec<DVec2>,
    pub(super) spans: Vec<Span>,
    /// For errors about the whole.
    pub(super) span: Span,
}

impl Outline {
    /// From a field that lists the points, or their junctions.
    pub(crate) fn written(node: &Node, field: &str, points: &[DVec2]) -> Self {
        Self { points: points.to_vec(), spans: node.item_spans(field), span: node.span_of(field) }
    }

    /// With no points yet.
    pub(super) fn of_block(block: &Node) -> Self {
        Self { points: Vec::new(), spans: Vec::new(), span: block.head() }
    }

    pub(super) fn push(&mut self, point: DVec2, span: Span) {
        self.points.push(point);
        self.spans.push(span);
    }

    /// Adds a `point` of the form that a command wants, and gives any number after x and y.
    pub(super) fn add_point(
        &mut self,
        eval: &mut Evaluator,
        node: &Node,
        command: &str,
        form: &[&str],
    ) -> Outcome<Option<f64>> {
        let Point { at } = eval.read(node)?;
        let rule = || format!("a point of a `{command}` is `[{}]`", form.join(","));
        eval.require(at.len() == form.len(), node.span_of("at"), rule)?;
        self.push(DVec2::from_slice(&at), node.span_of("at"));
        Ok(at.get(2).copied())
    }

    pub(super) fn check_count(&self, eval: &mut Evaluator, count: Bounds) -> Outcome {
        eval.require_within("the number of points", self.points.len() as f64, count, self.span)
    }

    /// Every point is at least some distance from the one before.
    pub(super) fn check_spacing(
        &self,
        eval: &mut Evaluator,
        closed: bool,
        shortest: f64,
    ) -> Outcome {
        let checks = segments(&self.points, closed).enumerate().map(|(index, segment)| {
            let (length, is_closing) = (segment.length(), index + 1 == self.points.len());
            let (span, other) = if is_closing {
                (self.spans[index], "the first")
            } else {
                (self.spans[index + 1], "the one before")
            };
            eval.require(length >= shortest, span, || {
                format!("this point is {length:.2} from {other}; it must be at least {shortest}")
            })
        });
        all(checks).map(drop)
    }

    pub(crate) fn check_polygon(
        &self,
        eval: &mut Evaluator,
        shortest_edge: f64,
        area: Bounds,
    ) -> Outcome {
        self.check_spacing(eval, true, shortest_edge)?;
        if let Some((first, second)) = self_intersection(&self.points) {
            let error = Diagnostic::error(
                Code::Rule,
                self.spans[second],
                "the edge that starts here crosses or touches another",
            );
            return Err(eval.report(error.note(self.spans[first], "the other starts here")));
        }
        eval.require_within("this polygon's area", signed_area(&self.points).abs(), area, self.span)
    }
}
