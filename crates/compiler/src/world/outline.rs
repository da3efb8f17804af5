//! Lines and polygons, and the rules that keep them drawable.

use oneiro_kernel::Bounds;
use oneiro_kernel::math::DVec2;
use oneiro_scene::dream::Point;
use oneiro_space::plane::{segments, self_intersection, signed_area};
use oneiro_syntax::{Diagnostic, Span};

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

    /// From a block of `point` statements of some form. It also gives any numbers after x and y.
    pub(super) fn of_block<'a>(
        eval: &mut Evaluator<'a, '_>,
        block: &'a Node<'a>,
        form: &[&str],
        count: Bounds,
    ) -> Outcome<(Self, Vec<f64>)> {
        let (mut outline, mut extras) =
            (Self { points: Vec::new(), spans: Vec::new(), span: block.head() }, Vec::new());
        eval.run_block(block, &mut |eval, node| {
            let Point { at } = eval.read(node)?;
            let rule = || format!("a point of a `{}` is `[{}]`", block.spec.name, form.join(","));
            eval.require(at.len() == form.len(), node.span_of("at"), rule)?;
            outline.points.push(DVec2::from_slice(&at));
            outline.spans.push(node.span_of("at"));
            extras.extend(&at[2..]);
            Ok(())
        })?;
        eval.require_within(
            "the number of points",
            outline.points.len() as f64,
            count,
            block.head(),
        )?;
        Ok((outline, extras))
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
        least_area: f64,
    ) -> Outcome {
        self.check_spacing(eval, true, shortest_edge)?;
        if let Some((first, second)) = self_intersection(&self.points) {
            let error = Diagnostic::error(
                "rule",
                self.spans[second],
                "the edge that starts here crosses or touches another",
            );
            return Err(eval.report(error.note(self.spans[first], "the other starts here")));
        }
        let area = signed_area(&self.points).abs();
        eval.require(area >= least_area, self.span, || {
            format!("this polygon's area is {area:.3}; it must be at least {least_area}")
        })
    }
}
