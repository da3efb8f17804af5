//! Routes stay in the world and stop by their sites, and a wide path has ground of its own.

use oneiro_scene::Route;
use oneiro_scene::dream::SiteKind;
use oneiro_space::plane::{Area, Segment, nearest_on, offset, samples, segments};
use oneiro_space::route::is_loop;
use oneiro_space::{Cover, Grid};
use oneiro_syntax::{Code, Diagnostic};

use super::circuit::widest_reach;
use super::{Proof, Trial, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};

pub(super) fn check_lines(trial: &Trial) {
    const EDGE: f64 = 40.0;
    trial.each(&["route"], &trial.stage.paving.routes, |node, route| {
        check_stops(trial, node, route);
        trial.inside(
            node.head(),
            &format!("a point of `{}`", node.id()),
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
        if trial.placement(&site.placement).is_none() || !trial.stands("site", &stop.site) {
            continue;
        }
        let is_halt = !route.terms.kind.has_wheels()
            || matches!(site.kind, SiteKind::Station | SiteKind::Stop);
        trial.judge(ensure(is_halt, || {
            let message = format!(
                "a {} route stops only at a site with `kind=station` or `kind=stop`, \
                 and `{}` has `kind={}`",
                route.terms.kind, stop.site, site.kind
            );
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
    let obstacles = trial.placements().filter(|it| it.is_static() && !it.model.is_decor());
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
    // Of two paths that meet, only the first is told.
    let is_blamed_route =
        |id: &str| trial.stage.paving.routes.contains_key(id) && !trial.stands("route", id);
    let too_near = points.iter().flat_map(|&at| {
        let patches = covers.into_iter().flat_map(move |(cover, needed)| {
            cover.within(at, needed).map(move |(patch, gap)| (at, &patch.id, gap, needed))
        });
        let solids = obstacles
            .near(Area::near(at, 0.0))
            .map(move |(other, solid)| (at, *other, solid.distance(at).max(0.0), reach));
        patches.chain(solids).filter(|&(_, other, gap, needed)| {
            other != id && gap < needed && !is_blamed_route(other)
        })
    });
    refute(too_near.min_by(|a, b| a.2.total_cmp(&b.2)), |(at, other, gap, needed)| {
        let message = format!(
            "at {}, the centreline of `{id}` is {} from `{other}`; \
             a path this wide must keep {needed} away",
            point(at),
            number(gap)
        );
        Diagnostic::error(Code::Blocked, node.head(), message)
            .at(at)
            .help("lead it round, or leave out `width` for a plain trail that may cross things")
    })
}
