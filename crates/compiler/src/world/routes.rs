//! Routes and their stops.

use indexmap::IndexMap;
use oneiro_kernel::Bounds;
use oneiro_scene::dream::{self, RouteKind, RouteMode, Stop};
use oneiro_scene::{Route, RouteStop};
use oneiro_space::route::Track;

use super::Outline;
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};

pub(super) fn route<'a>(eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome<Route> {
    let terms = eval.read(node).and_then(|terms| check_terms(eval, node, &terms).map(|()| terms));
    let may_stop =
        terms.as_ref().map_or(true, |it| it.kind.has_wheels() || it.kind == RouteKind::Walk);
    let (mut line, mut stops) = (Outline::of_block(node), IndexMap::new());
    eval.run_block(node, &mut |eval, node| {
        if !node.is::<Stop>() {
            return line.add_point(eval, node, "route", &["x", "y"]).map(drop);
        }
        let Stop { at, wait_s, site } = eval.read(node)?;
        eval.require(may_stop, node.head(), || {
            "only a street, tram, rail or walk route has stops".into()
        })?;
        let is_new = stops
            .insert(node.id().clone(), RouteStop { point: line.points.len(), wait_s, site })
            .is_none();
        line.push(at, node.span_of("at"));
        eval.require(is_new, node.head(), || {
            format!("this route already has a stop `{}`", node.id())
        })
    })?;
    let terms = terms?;

    let is_loop = terms.mode == RouteMode::Loop;
    line.check_count(eval, Bounds::new(if is_loop { 3 } else { 2 }, 64))?;
    line.check_spacing(eval, is_loop, 8.0)?;
    eval.require_within(
        "the number of stops",
        stops.len() as f64,
        Bounds::new(0, 16),
        node.head(),
    )?;
    let route = Route { terms, points: line.points, stops };
    eval.require_within(
        "a route's length",
        Track::new(&route).length(),
        Bounds::new(0, 12_000),
        node.head(),
    )?;
    Ok(route)
}

fn check_terms(eval: &mut Evaluator, node: &Node, terms: &dream::Route) -> Outcome {
    use RouteKind::*;
    let (kind, span) = (terms.kind, node.span_of("speed"));
    let slowest = if matches!(kind, Walk | Ambient) { 0.5 } else { 12.0 };
    all([
        eval.require_within(
            &format!("`speed`, with `kind={kind}`,"),
            terms.speed,
            Bounds::new(slowest, 160),
            span,
        ),
        eval.allow_only(
            node,
            &["altitude"],
            matches!(kind, Air | Ambient),
            "with `kind=air` or `kind=ambient`",
        ),
        eval.allow_only(node, &["width"], kind == Path, "with `kind=path`"),
        eval.allow_only(
            node,
            &["surface"],
            kind == Path && terms.width.is_some(),
            "with `kind=path` and a `width`",
        ),
        eval.allow_only(
            node,
            &["gauge"],
            matches!(kind, Rail | Tram),
            "with `kind=rail` or `kind=tram`",
        ),
        eval.require_all(
            node,
            [(kind != Air || terms.altitude.is_some(), "kind", "an air route needs an `altitude`")],
        ),
    ])
    .map(drop)
}
