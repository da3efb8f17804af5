//! Roads, streets, crossings, surfaces and markings.

use oneiro_kernel::math::DVec2;
use oneiro_kernel::{Bounds, Id};
use oneiro_scene::dream::{self, Surface, SurfaceFinish};
use oneiro_scene::{Marking, Paving, Road, Street};
use oneiro_space::plane::segments;
use oneiro_space::streets::ON_CENTRELINE;
use oneiro_syntax::Diagnostic;

use super::Outline;
use super::includes::Included;
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Findings, Outcome, all};

pub(super) fn road(eval: &mut Evaluator, node: &Node) -> Outcome<Road> {
    let dream::Road { width, points, via, style } = eval.read(node)?;
    let anchors = centreline(eval, node, points, via)?;
    anchors.check_spacing(eval, true, 8.001)?;
    Ok(Road { anchors: anchors.points, width, style })
}

pub(super) fn street(eval: &mut Evaluator, node: &Node) -> Outcome<Street> {
    let dream::Street { width, sidewalk, points, via, cycle_width } = eval.read(node)?;
    let line = centreline(eval, node, points, via)?;
    line.check_spacing(eval, false, 80.0)?;
    all(line.points.windows(3).zip(&line.spans[1..]).map(|(corner, &span)| {
        let turn = (corner[1] - corner[0]).angle_to(corner[2] - corner[1]).abs().to_degrees();
        eval.require_within("the degrees that a street turns by", turn, Bounds::new(0, 120), span)
    }))?;
    Ok(Street { points: line.points, width, sidewalk, cycle_width })
}

fn centreline(
    eval: &mut Evaluator,
    node: &Node,
    points: Option<Vec<DVec2>>,
    via: Option<Vec<Id>>,
) -> Outcome<Outline> {
    match (points, via) {
        (Some(points), None) => Ok(Outline::written(node, "points", &points)),
        (None, Some(via)) => {
            Ok(Outline::written(node, "via", &all(via.iter().map(|name| eval.junction(name)))?))
        }
        _ => Err(eval.needs_one_of(node, ["points", "via"])),
    }
}

pub(super) fn surface(eval: &mut Evaluator, node: &Node) -> Outcome<Surface> {
    let surface: Surface = eval.read(node)?;
    let is_paint = surface.finish == SurfaceFinish::Paint;
    let colored = eval.require(surface.color.is_some() == is_paint, node.span_of("color"), || {
        if is_paint {
            "a painted surface needs a `color`"
        } else {
            "a surface with `finish=terrain` takes no `color`"
        }
        .into()
    });
    Outline::written(node, "points", &surface.points)
        .check_polygon(eval, 0.01, 1.0)
        .and(colored)
        .map(|()| surface)
}

pub(super) fn marking<'a>(eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome<Marking> {
    let header = eval.read::<dream::Marking>(node);
    let fewest = if header.as_ref().is_ok_and(|marking| marking.closed) { 3 } else { 2 };
    let (line, _) = Outline::of_block(eval, node, &["x", "y"], Bounds::new(fewest, 64))?;
    let dream::Marking { color, width, closed } = header?;
    line.check_spacing(eval, closed, 0.1)?;
    Ok(Marking { points: line.points, closed, width, color })
}

pub(super) fn check_crossings(paving: &Paving, included: &Included, findings: &mut Findings) {
    for (id, crossing) in &paving.crossings {
        let Some(street) = paving.streets.get(&crossing.street) else { continue };
        let distance = segments(&street.points, false)
            .map(|it| it.distance(crossing.at))
            .fold(f64::INFINITY, f64::min);
        if let Some(span) = (distance > ON_CENTRELINE).then(|| included.span_of(id, "at")).flatten()
        {
            let message = format!(
                "this is {distance:.1} from the centreline of `{}`; it must be within {ON_CENTRELINE}",
                crossing.street
            );
            findings.report(Diagnostic::error("rule", span, message));
        }
    }
}
