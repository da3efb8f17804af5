//! Routes, and whether all that follows one can get round it.

use indexmap::IndexSet;
use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_scene::dream::{Role, RouteKind, SiteKind};
use oneiro_scene::{Placement, Route};
use oneiro_space::plane::{Area, Segment, nearest_on, offset, ring, samples, segments};
use oneiro_space::route::{Track, is_loop};
use oneiro_space::{Cover, Grid, Solid};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::driving::widest_reach;
use super::{Placed, Proof, Trial, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};

pub(super) fn check_lines(trial: &Trial) {
    const EDGE: f64 = 40.0;
    trial.each(&["route"], &trial.stage.paving.routes, |node, route| {
        check_stops(trial, node, route);
        trial.inside(
            node.head(),
            &format!("the point of `{}`", node.id()),
            route.points.iter().copied(),
            EDGE,
        )?;
        route.terms.width.map_or(Ok(()), |width| {
            bends_gently(node, route, width)
                .and_then(|()| has_own_ground(trial, node, route, width))
        })
    });
}

fn check_stops(trial: &Trial, node: &Node, route: &Route) {
    const FURTHEST: f64 = 120.0;
    for (id, stop) in &route.stops {
        let (Some(site), node, at) =
            (trial.stage.paving.sites.get(&stop.site), node.child(id), route.points[stop.point])
        else {
            continue;
        };
        let is_halt = !route.terms.kind.has_wheels()
            || matches!(site.kind, SiteKind::Station | SiteKind::Stop);
        trial.judge(ensure(is_halt, || {
            let message = format!("a {} route stops only at a site with `kind=station` or `kind=stop`, and `{}` has `kind={}`", route.terms.kind, stop.site, site.kind);
            Diagnostic::error(Code::Site, node.span_of("site"), message).at(at)
        }));
        let door = site.path[0];
        trial.judge(ensure(at.distance(door) <= FURTHEST, || {
            let message = format!(
                "this stop is {} from the entry of `{}` at {}; it must be within {FURTHEST}",
                number(at.distance(door)),
                stop.site,
                point(door)
            );
            let help = format!(
                "the route is nearest to that entry at {}",
                point(nearest_on(segments(&route.points, is_loop(route)), door).0)
            );
            Diagnostic::error(Code::Distance, node.span_of("at"), message).at(at).help(help)
        }));
    }
}

fn bends_gently(node: &Node, route: &Route, width: f64) -> Proof {
    let (line, closed) = (segments(&route.points, is_loop(route)), is_loop(route));
    let turns = line
        .clone()
        .zip(line.clone().cycle().skip(1))
        .filter(|(before, after)| before.to == after.from);
    let turn = |(before, after): (Segment, Segment)| {
        (before.to, before.direction().angle_to(after.direction()).abs().to_degrees())
    };
    let fault = |at, message| {
        Diagnostic::error(Code::Bend, node.head(), message)
            .at(at)
            .help("round the corner off with more points, further apart")
    };
    refute(turns.map(turn).find(|(_, degrees)| *degrees > 120.0 + 1e-9), |(at, degrees)| {
        fault(
            at,
            format!(
                "`{}` turns by {} degrees at {}; a path with a `width` turns by at most 120",
                node.id(),
                number(degrees),
                point(at)
            ),
        )
    })?;
    let edge = offset(&route.points, closed, 1.0);
    let mut reaches = line.zip(segments(&edge, closed)).map(|(middle, edge)| {
        let step = middle.to - middle.from;
        (middle.from, widest_reach(step, edge.to - edge.from - step))
    });
    refute(reaches.find(|(_, reach)| *reach <= width / 2.0), |(at, reach)| {
        fault(
            at,
            format!(
                "the edge of `{}` folds over after {}, where it has room for a `width` of {}",
                node.id(),
                point(at),
                number(2.0 * reach)
            ),
        )
    })
}

/// A path with a `width` crosses nothing.
fn has_own_ground(trial: &Trial, node: &Node, route: &Route, width: f64) -> Proof {
    let (streets, id, reach) = (trial.streets, node.id(), width / 2.0 + 12.0);
    let obstacles = trial.placed.iter().filter(|it| it.is_static() && !it.model.is_decor());
    let obstacles = Grid::new(
        256.0,
        obstacles.flat_map(|it| {
            it.solids().map(move |solid| (solid.area().grown(reach), (it.id, solid)))
        }),
    );
    let covers: [(&Cover, f64); 4] = [
        (&streets.circuit, reach + 7.0),
        (&streets.waters, reach),
        (&streets.reserved, reach),
        (&streets.corridors, reach),
    ];
    let points: Vec<_> = samples(segments(&route.points, is_loop(route)), 8.0).collect();
    trial.inside(
        node.head(),
        &format!("the centreline of `{id}`"),
        points.iter().copied(),
        reach,
    )?;
    let too_near = points.iter().flat_map(|&at| {
        let patches = covers.into_iter().flat_map(move |(cover, needed)| {
            cover.within(at, needed).map(move |(patch, gap)| (at, &patch.id, gap, needed))
        });
        let solids = obstacles
            .near(Area::near(at, 0.0))
            .map(move |(other, solid)| (at, *other, solid.distance(at).max(0.0), reach));
        patches.chain(solids).filter(|&(_, other, gap, needed)| other != id && gap < needed)
    });
    refute(too_near.min_by(|a, b| a.2.total_cmp(&b.2)), |(at, other, gap, needed)| {
        let message = format!(
            "at {}, the centreline of `{id}` is {} from `{other}`; a path this wide must keep {needed} away",
            point(at),
            number(gap)
        );
        Diagnostic::error(Code::Blocked, node.head(), message)
            .at(at)
            .help("lead it round, or leave out `width` for a plain trail that may cross things")
    })
}

pub(super) fn check_travellers(trial: &Trial) {
    let mut tried = IndexSet::new();
    for &placed in trial.placed.iter().filter(|it| it.role == Role::Npc) {
        let Some(on) =
            placed.placement.route.as_ref().filter(|on| {
                tried.insert((&on.id, &placed.placement.object, placed.scale.to_bits()))
            })
        else {
            continue;
        };
        let (route, span) =
            (&trial.stage.paving.routes[&on.id], trial.node(&["route"], &on.id).head());
        let (track, mut moved, what) = (
            Track::new(route),
            placed.placement.clone(),
            format!("on `{}`, `{}`", on.id, placed.id),
        );
        let proof = track.samples(12.0).try_for_each(|distance| {
            (moved.position, moved.heading) =
                (track.position(trial.terrain(), distance), track.direction(distance).to_angle());
            can_pass(trial, span, &what, route, Placed { placement: &moved, ..placed })
        });
        trial.judge(
            proof.map_err(|error| error.note(placed.node.head(), "this follows the route").into()),
        );
    }
}

fn can_pass(trial: &Trial, span: Span, what: &str, route: &Route, placed: Placed) -> Proof {
    let (kind, at, streets) = (route.terms.kind, placed.at(), trial.streets);
    let radius = if kind == RouteKind::Ambient { placed.visual_radius() } else { placed.radius() };
    trial.inside(span, what, [at], radius)?;
    let columns = || {
        placed.solids().map(|solid: Solid| (solid.base(), solid.reach(), solid.top - solid.bottom))
    };
    let go_round =
        |error: Box<Diagnostic>| Box::new(error.help("lead the route round it, or move it"));
    columns().try_for_each(|column| trial.clear(span, what, column, None)).map_err(go_round)?;
    let fault = |code, stray: DVec2, way: &str, radius: f64| {
        let message = format!(
            "{what} leaves the {way} at {}; all of its radius of {} must stay on it",
            point(stray),
            number(radius)
        );
        Diagnostic::error(code, span, message).at(stray)
    };
    match kind {
        RouteKind::Walk => {
            refute(ring(at, radius, 8).find(|&it| !streets.is_pavement(it)), |stray| {
                fault(Code::OffPavement, stray, "pavement", radius).help(
                    "keep to the middle of sidewalks, crossings, site paths and walkable surfaces",
                )
            })
        }
        RouteKind::Street | RouteKind::Tram => columns().try_for_each(|(base, radius, _)| {
            refute(streets.off_road(base.xz(), radius), |stray| {
                fault(Code::OffRoad, stray, "carriageway", radius)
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
    const SHALLOWEST: f64 = 0.5;
    const UNDER_DECKS: f64 = 4.0;
    let terrain = trial.terrain();
    ring(boat.at(), radius, 12).try_for_each(|at| {
        ensure(terrain.depth(at) > SHALLOWEST, || {
            let message = format!("{what} is aground at {}, in water {} deep; it needs {SHALLOWEST} under all of its radius of {}", point(at), number(terrain.depth(at)), number(radius));
            Diagnostic::error(Code::Aground, span, message).at(at)
        })?;
        let headroom = terrain.deck_at(at).map(|deck| deck.height(terrain, at) - boat.position.y - height);
        refute(headroom.filter(|&room| room < UNDER_DECKS), |room| {
            let message = format!("{what} has {} between its top and a bridge's deck at {}; it needs {UNDER_DECKS}", number(room), point(at));
            Diagnostic::error(Code::Blocked, span, message).at(at).help(format!("raise the bridge's `arch` by {} or more", (UNDER_DECKS - room).ceil()))
        })
    })
}
