//! A walkable surface is dry and clear, and joins the rest of the pavement.

use oneiro_kernel::math::DVec2;
use oneiro_scene::dream::RouteKind;
use oneiro_space::bridge::{footprint, usable_reach};
use oneiro_space::plane::{
    Area, Rectangle, intersection, middle, offset, samples, segments, signed_area,
};
use oneiro_space::{SLACK, errands};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::site_paths::is_unobstructed;
use super::{PAVEMENT, Proof, Trial, ensure, refute};
use crate::figures::point;
use crate::graph::closure;

pub(super) fn check_surfaces(trial: &Trial) {
    let surfaces = &trial.stage.paving.surfaces;
    trial.each(&["surface"], surfaces, |node, surface| {
        let outline = errands::ground(trial.stage, trial.objects, node.id());
        let Some(outline) = outline.filter(|_| surface.walkable) else { return Ok(()) };
        let (span, what) =
            (node.span_of("points"), format!("the walkable surface `{}`", node.id()));
        let pools = trial.streets.waters.overlaps(&outline).map(|(_, shared)| middle(&shared));
        trial.dry(span, &what, samples(segments(&outline, true), 12.0).chain(pools))?;
        keeps_off_tracks(trial, span, &what, &outline)?;
        keeps_within_rails(trial, span, &what, &outline)?;
        let inner = offset(&outline, true, SLACK);
        is_unobstructed(trial, span, &what, &inner, errands::WORKER.step, None)
    });
    if trial.is_sound(PAVEMENT) {
        check_joined(trial);
    }
}

fn keeps_off_tracks(trial: &Trial, span: Span, what: &str, outline: &[DVec2]) -> Proof {
    let is_track = |id: &str| trial.stage.paving.routes[id].terms.kind != RouteKind::Path;
    let track = trial.streets.corridors.overlaps(outline).find(|(patch, _)| is_track(&patch.id));
    refute(track, |(patch, area)| {
        let at = middle(&area);
        let message =
            format!("{what} overlaps the railway or runway `{}` at {}", patch.id, point(at));
        let help = "keep it 20 from the centreline of a railway, and 30 from that of a runway";
        Diagnostic::error(Code::Overlap, span, message).at(at).help(help)
    })
}

fn keeps_within_rails(trial: &Trial, span: Span, what: &str, outline: &[DVec2]) -> Proof {
    trial.stage.land.bridges.iter().try_for_each(|(id, bridge)| {
        let (deck, usable) = (footprint(bridge), usable_reach(bridge));
        let wider = Rectangle { half: deck.half + DVec2::Y, ..deck };
        let on_deck = intersection(outline, &deck.corners())
            .and_then(|_| intersection(outline, &wider.corners()));
        let stray =
            on_deck.into_iter().flatten().find(|&at| deck.local(at).y.abs() > usable + SLACK);
        refute(stray, |at| {
            let message = format!(
                "{what} reaches the side of `{id}` at {}; \
                 it must stay within {usable} of the bridge's centreline",
                point(at)
            );
            let help = "make it narrower, and lead it onto the bridge at an end";
            Diagnostic::error(Code::Bridge, span, message).at(at).help(help)
        })
    })
}

/// Reports one surface of each group that joins no sidewalk or site path.
fn check_joined(trial: &Trial) {
    let (streets, floors) = (trial.streets, trial.streets.floors.patches());
    let neighbours = |index: usize| {
        let is_beside = |&other: &usize| adjoin(&floors[index].outline, &floors[other].outline);
        (0..floors.len()).filter(is_beside).collect()
    };
    let starts = (0..floors.len()).filter(|&index| {
        let outline = &floors[index].outline;
        let area = Area::around(outline.iter().copied()).grown(1.0);
        let mut near = streets.reserved.near(area).chain(streets.site_paths.near(area));
        near.any(|patch| adjoin(outline, &patch.outline))
    });
    let mut seen = closure(starts, neighbours);
    trial.each(&["surface"], &trial.stage.paving.surfaces, |node, surface| {
        let own = floors.iter().position(|floor| floor.id == *node.id());
        ensure(own.is_none_or(|own| seen.contains(&own)), || {
            seen.extend(closure(own, neighbours));
            let at = middle(&surface.points);
            let message = format!(
                "`{}`, around {}, is walkable but joins no sidewalk or site path",
                node.id(),
                point(at)
            );
            let help = "let it overlap one or share an edge of 8, perhaps by way of other surfaces";
            Diagnostic::error(Code::OffPavement, node.span_of("points"), message).at(at).help(help)
        })
    });
}

/// Whether two convex polygons overlap, or share enough of an edge to walk across.
fn adjoin(first: &[DVec2], second: &[DVec2]) -> bool {
    const DOORWAY: f64 = 8.0;
    let grown = || intersection(&offset(first, true, -SLACK), second);
    intersection(first, second).is_some()
        || grown().is_some_and(|strip| signed_area(&strip).abs() >= 0.99 * DOORWAY * SLACK)
}
