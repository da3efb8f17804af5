//! All that follows a route can get round it.

use indexmap::IndexSet;
use oneiro_kernel::math::DVec2;
use oneiro_scene::dream::{Role, RouteKind};
use oneiro_scene::{Placement, Route};
use oneiro_space::Solid;
use oneiro_space::plane::ring;
use oneiro_space::route::Track;
use oneiro_space::water::SHALLOWEST;
use oneiro_syntax::{Code, Diagnostic, Span};

use super::{PAVEMENT, Placed, Proof, ROADS, Trial, WATERS, ensure, refute};
use crate::figures::{number, point};

pub(super) fn check_travellers(trial: &Trial) {
    let mut tried = IndexSet::new();
    for placed @ Placed { placement, .. } in trial.placements().filter(|it| it.role == Role::Npc) {
        let Some(on) = &placement.route else { continue };
        let (route, node) = (&trial.stage.paving.routes[&on.id], trial.node(&["route"], &on.id));
        let is_new = tried.insert((&on.id, &placement.object, placement.scale.to_bits()));
        let is_adrift = route.terms.kind == RouteKind::Water && !trial.is_sound(WATERS);
        if !is_new || is_adrift || trial.is_blamed(node) {
            continue;
        }
        let (track, mut moved) = (Track::new(route), placement.clone());
        let what = format!("on `{}`, `{}`", on.id, placed.id);
        let has_way = trial.is_sound(match route.terms.kind {
            RouteKind::Walk => PAVEMENT,
            RouteKind::Street | RouteKind::Tram => ROADS,
            _ => WATERS,
        });
        let proof = track.samples(12.0).try_for_each(|distance| {
            moved.position = track.position(trial.terrain(), distance);
            moved.heading = track.direction(distance).to_angle();
            let moved = Placed { placement: &moved, ..placed };
            can_pass(trial, node.head(), &what, route, moved)?;
            if has_way { keeps_to_way(trial, node.head(), &what, route, moved) } else { Ok(()) }
        });
        trial.judge(
            proof.map_err(|it| it.note(placed.node.head(), "this follows the route").into()),
        );
    }
}

fn radius_on(route: &Route, placed: Placed) -> f64 {
    if route.terms.kind == RouteKind::Ambient { placed.visual_radius() } else { placed.radius() }
}

fn can_pass(trial: &Trial, span: Span, what: &str, route: &Route, placed: Placed) -> Proof {
    trial.inside(span, what, [placed.at()], radius_on(route, placed))?;
    let column = |it: Solid| (it.base(), it.reach(), it.top - it.bottom);
    let proof = placed.solids().try_for_each(|it| trial.clear(span, what, column(it), None));
    let help = match route.terms.kind {
        RouteKind::Water => "lead the route round it; to pass under a bridge, raise its `arch`",
        _ => "lead the route round it, or move it",
    };
    proof.map_err(|error| error.help(help).into())
}

/// It stays on what its kind of route runs on.
fn keeps_to_way(trial: &Trial, span: Span, what: &str, route: &Route, placed: Placed) -> Proof {
    let (at, radius, streets) = (placed.at(), radius_on(route, placed), trial.streets);
    let fault = |code, stray: DVec2, way: &str, radius: f64| {
        let message = format!(
            "{what} leaves the {way} at {}; all of its radius of {} must stay on it",
            point(stray),
            number(radius)
        );
        Diagnostic::error(code, span, message).at(stray)
    };
    match route.terms.kind {
        RouteKind::Walk => {
            refute(ring(at, radius, 8).find(|&it| !streets.is_pavement(it)), |stray| {
                fault(Code::OffPavement, stray, "pavement", radius).help(
                    "keep to the middle of sidewalks, crossings, site paths and walkable surfaces",
                )
            })
        }
        RouteKind::Street | RouteKind::Tram => placed.solids().try_for_each(|solid| {
            refute(streets.off_road(solid.center(), solid.reach()), |stray| {
                fault(Code::OffRoad, stray, "carriageway", solid.reach())
                    .help("keep the route nearer to the centreline")
            })
        }),
        RouteKind::Water => floats(trial, span, what, placed.placement, radius, placed.height()),
        RouteKind::Ambient if route.terms.altitude.is_none() => {
            trial.dry(span, what, ring(at, radius, 8))
        }
        _ => Ok(()),
    }
}

pub(super) fn floats(
    trial: &Trial,
    span: Span,
    what: &str,
    boat: &Placement,
    radius: f64,
    height: f64,
) -> Proof {
    const UNDER_DECKS: f64 = 4.0;
    let terrain = trial.terrain();
    ring(boat.at(), radius, 12).try_for_each(|at| {
        ensure(terrain.depth(at) > SHALLOWEST, || {
            let message = format!(
                "{what} is aground at {}, in water {} deep; \
                 it needs more than {SHALLOWEST} under all of its radius of {}",
                point(at),
                number(terrain.depth(at)),
                number(radius)
            );
            Diagnostic::error(Code::Aground, span, message)
                .at(at)
                .help("keep further from the shore")
        })?;
        let deck = terrain.deck_at(at).filter(|_| !trial.is_blamed(trial.bridge_at(at)));
        let headroom = deck.map(|deck| deck.height(terrain, at) - boat.position.y - height);
        refute(headroom.filter(|&room| room < UNDER_DECKS), |room| {
            let bridge = trial.bridge_at(at);
            let message = format!(
                "{what} clears the deck of `{}` by {} at {}; it needs {UNDER_DECKS}",
                bridge.id(),
                number(room),
                point(at)
            );
            Diagnostic::error(Code::Blocked, span, message)
                .at(at)
                .help("pass under the middle of the bridge, or raise it")
                .note(bridge.span_of("arch"), "this is how high it rises")
        })
    })
}
