//! Roads, streets, and all else that lies flat on the ground.

use oneiro_kernel::math::DVec2;
use oneiro_kernel::{Bounds, Id};
use oneiro_scene::dream::{
    self, Checkpoint, Effect, LARGEST_WORLD, Site, SiteKind, Surface, SurfaceFinish,
};
use oneiro_scene::{Marking, Road, Street};
use oneiro_space::plane::{Area, dent};
use oneiro_syntax::{Code, Diagnostic};

use super::Outline;
use crate::check::Node;
use crate::eval::Evaluator;
use crate::figures::point;
use crate::findings::{Outcome, all};

pub(super) fn road(eval: &mut Evaluator, node: &Node) -> Outcome<Road> {
    let dream::Road { width, points, via, style } = eval.read(node)?;
    let anchors = centreline(eval, node, points, via)?;
    anchors.check_spacing(eval, true, 8.001)?;
    Ok(Road { id: node.id().clone(), anchors: anchors.points, width, style })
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
    let outline = Outline::written(node, "points", &surface.points);
    outline.check_polygon(eval, 0.01, Bounds::new(1, 1e6)).and(colored)?;
    let extent = Area::around(surface.points.iter().copied()).size().max_element();
    eval.require_within(
        "a surface's extent along x or y",
        extent,
        Bounds::new(0, 2000),
        outline.span,
    )?;
    if let Some(corner) = dent(&surface.points).filter(|_| surface.walkable) {
        let message = format!(
            "a walkable surface must be convex, and this one bends inwards at {}",
            point(corner)
        );
        return Err(eval.report(
            Diagnostic::error(Code::Rule, outline.span, message)
                .help("split it into convex surfaces that share an edge")
                .at(corner),
        ));
    }
    Ok(surface)
}

pub(super) fn marking<'a>(eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome<Marking> {
    let header = eval.read::<dream::Marking>(node);
    let fewest = if header.as_ref().is_ok_and(|marking| marking.closed) { 3 } else { 2 };
    let mut line = Outline::of_block(node);
    eval.run_block(node, &mut |eval, point| {
        line.add_point(eval, point, "marking", &["x", "y"]).map(drop)
    })?;
    line.check_count(eval, Bounds::new(fewest, 64))?;
    let dream::Marking { color, width, closed } = header?;
    line.check_spacing(eval, closed, 0.1)?;
    Ok(Marking { points: line.points, closed, width, color })
}

pub(super) fn checkpoint(eval: &mut Evaluator, node: &Node) -> Outcome<Checkpoint> {
    let gate: Checkpoint = eval.read(node)?;
    eval.require_all(
        node,
        [(
            gate.dir.try_normalize().is_some(),
            "dir",
            "`dir` must point somewhere; `[0,0]` does not",
        )],
    )?;
    Ok(gate)
}

pub(super) fn effect(eval: &mut Evaluator, node: &Node) -> Outcome<Effect> {
    let effect: Effect = eval.read(node)?;
    let area = Bounds::new(1, LARGEST_WORLD * LARGEST_WORLD);
    Outline::written(node, "points", &effect.points)
        .check_polygon(eval, 0.01, area)
        .map(|()| effect)
}

pub(super) fn site(eval: &mut Evaluator, node: &Node) -> Outcome<Site> {
    let site: Site = eval.read(node)?;
    eval.allow_only(node, &["serves"], site.kind == SiteKind::Stop, "with `kind=stop`")
        .map(|()| site)
}
