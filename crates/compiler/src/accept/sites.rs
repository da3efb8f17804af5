//! The pedestrian network: crossings, the paths to sites, and walkable surfaces.

use indexmap::IndexSet;
use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_scene::dream::{Category, Role, RouteKind, SiteKind, Surface};
use oneiro_scene::{Paving, Site};
use oneiro_space::bridge::{footprint, usable_reach};
use oneiro_space::plane::{
    self, Area, intersection, middle, nearest_on, offset, outside, ribbon, ring, samples, segments,
    signed_area,
};
use oneiro_space::streets::ON_CENTRELINE;
use oneiro_space::{SLACK, Walkways, errands};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::{Placed, Proof, Trial, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};
use crate::graph::closure;

const HEADROOM: f64 = 20.0;

/// A world without any has no pedestrian rules to keep.
fn has_footways(paving: &Paving) -> bool {
    !paving.sites.is_empty()
        || !paving.crossings.is_empty()
        || paving.surfaces.values().any(|it| it.walkable)
}

pub(super) fn check_crossings(trial: &Trial) {
    const NARROWEST_SIDEWALK: f64 = 12.0;
    let paving = &trial.stage.paving;
    trial.each(&["crossing"], &paving.crossings, |node, crossing| {
        let Some(street) = paving.streets.get(&crossing.street) else { return Ok(()) };
        let foot = nearest_on(segments(&street.points, false), crossing.at).0;
        ensure(foot.distance(crossing.at) <= ON_CENTRELINE, || {
            let message = format!(
                "{} is {} from the centreline of `{}`; it must be within {ON_CENTRELINE}",
                point(crossing.at),
                number(foot.distance(crossing.at)),
                crossing.street
            );
            Diagnostic::error(Code::Distance, node.span_of("at"), message)
                .at(crossing.at)
                .help(format!("`at={}` would do", point(foot)))
        })?;
        has_sidewalk(trial, node, &crossing.street, NARROWEST_SIDEWALK)
    });
    trial.each(&["street"], &paving.streets, |node, street| {
        let ends = [0, street.points.len() - 1].into_iter().filter(|_| has_footways(paving));
        let others = paving.streets.iter().filter(|(id, _)| *id != node.id());
        let mut near_misses = ends.flat_map(|end| others.clone().map(move |(id, other)| (end, id, other, nearest_on(segments(&other.points, false), street.points[end]).0)));
        let is_near_miss = |gap: f64, reach: f64| gap > ON_CENTRELINE && gap < reach;
        refute(near_misses.find(|&(end, _, other, foot)| is_near_miss(foot.distance(street.points[end]), other.riding_reach())), |(end, id, _, foot)| {
            let (at, field) = (street.points[end], if node.has("via") { "via" } else { "points" });
            let message = format!("`{}` ends at {}, inside `{id}` but {} from its centreline; a junction must be within {ON_CENTRELINE}", node.id(), point(at), number(foot.distance(at)));
            Diagnostic::error(Code::Distance, node.span_of_item(field, end), message).at(at).help(format!("`{}` would do", point(foot)))
        })
    });
}

fn has_sidewalk(trial: &Trial, node: &Node, street: &str, needed: f64) -> Proof {
    refute(trial.stage.paving.streets.get(street).filter(|it| it.sidewalk < needed), |it| {
        let message = format!(
            "`{}` needs a sidewalk of {needed}, and that of `{street}` is {}",
            node.id(),
            it.sidewalk
        );
        Diagnostic::error(Code::OffPavement, node.span_of("street"), message)
            .note(trial.node(&["street"], street).span_of("sidewalk"), "widen it here")
    })
}

pub(super) fn check_sites(trial: &Trial) {
    let paving = &trial.stage.paving;
    let are_sound = trial.each(&["site"], &paving.sites, |node, site| {
        trial
            .placement(&site.placement)
            .map_or(Ok(()), |building| has_door(node, site, building))?;
        has_sidewalk(trial, node, &site.street, site.width)?;
        ends_on_sidewalk(trial, node, site)?;
        has_clear_path(trial, node, site)
    });
    if are_sound && paving.sites.values().any(|site| !site.serves.is_empty()) {
        let network = Walkways::over(trial.pavement());
        trial.each(&["site"], &paving.sites, |node, stop| serves(node, stop, paving, &network));
    }

    let with_sites: IndexSet<_> = paving.sites.values().map(|site| &site.placement).collect();
    for building in trial
        .placed
        .iter()
        .filter(|it| it.model.kind() == Some(Category::Building) && it.route.is_none())
    {
        trial.judge(ensure(!has_footways(paving) || with_sites.contains(building.id), || {
            let message = format!("`{}` is a building with no way in; in a world with sites, crossings or walkable surfaces, each needs a `site`", building.id);
            let help = format!("add `site {0}_door(object={0}, kind=home, entry=[…], street=…, width=12, points=[…]);`", building.id);
            Diagnostic::error(Code::Site, building.node.head(), message).at(building.at()).help(help)
        }));
    }
}

fn has_door(node: &Node, site: &Site, building: Placed) -> Proof {
    ensure(building.role == Role::Prop, || {
        Diagnostic::error(
            Code::Site,
            node.span_of("object"),
            format!("`{}` can move, and a site must be a prop", building.id),
        )
    })?;
    let walls = Area { min: building.model.bounds.min.xz(), max: building.model.bounds.max.xz() };
    let entry =
        DVec2::from_angle(-building.heading).rotate(site.path[0] - building.at()) / building.scale;
    let (gap, allowed) = (walls.excess(entry).abs(), (0.2 * walls.size().min_element()).max(2.0));
    ensure(gap <= allowed + 1e-6, || {
        let corners = [
            walls.min,
            DVec2::new(walls.max.x, walls.min.y),
            walls.max,
            DVec2::new(walls.min.x, walls.max.y),
        ];
        let message = format!(
            "this entry is {} from the outer walls of `{}`, which run from {} to {}; it must be within {}",
            number(gap),
            building.id,
            point(walls.min),
            point(walls.max),
            number(allowed)
        );
        let help =
            format!("`entry={}` would do", point(nearest_on(segments(&corners, true), entry).0));
        Diagnostic::error(Code::Site, node.span_of("entry"), message).at(site.path[0]).help(help)
    })
}

fn ends_on_sidewalk(trial: &Trial, node: &Node, site: &Site) -> Proof {
    let (streets, end) = (trial.streets, site.path[site.path.len() - 1]);
    let Some(street) = trial.stage.paving.streets.get(&site.street) else { return Ok(()) };
    let is_on_it = |at: DVec2| {
        streets.reserved.under(at, -SLACK).any(|patch| patch.id == site.street)
            && streets.riding.under(at, SLACK).next().is_none()
    };
    let fits = |end: DVec2| ring(end, site.width / 2.0, 8).all(is_on_it);
    ensure(fits(end), || {
        let foot = nearest_on(segments(&street.points, false), end).0;
        let [least, most] =
            [street.riding_reach() + site.width / 2.0, street.reserved_reach() - site.width / 2.0];
        let message = format!(
            "the path of `{}` ends at {}, {} from the centreline of `{}`; to be on its sidewalk it must be {least} to {most} from it, and clear of other roadways",
            node.id(),
            point(end),
            number(end.distance(foot)),
            site.street
        );
        let error = Diagnostic::error(
            Code::OffPavement,
            node.span_of_item("points", site.path.len() - 2),
            message,
        )
        .at(end);
        let ideal = foot + (end - foot).normalize_or(DVec2::Y) * least.midpoint(most);
        let spot = Some((ideal * 10.0).round() / 10.0)
            .filter(|&spot| fits(spot))
            .or_else(|| trial.nearby(ideal, fits));
        spot.into_iter()
            .fold(error, |error, spot| error.help(format!("`{}` would do", point(spot))))
    })
}

fn has_clear_path(trial: &Trial, node: &Node, site: &Site) -> Proof {
    const LONGEST: f64 = 800.0;
    let (span, what, line) = (
        node.span_of("points"),
        format!("the path of `{}`", node.id()),
        segments(&site.path, false),
    );
    let length = plane::length(line.clone());
    ensure(length <= LONGEST, || {
        Diagnostic::error(
            Code::Distance,
            span,
            format!("{what} is {} long; the limit is {LONGEST}", number(length)),
        )
        .at(site.path[0])
    })?;
    refute(line.clone().find(|it| it.length() < 0.1), |it| {
        Diagnostic::error(
            Code::Distance,
            span,
            format!(
                "{what} has two points at {}; the entry is its first, and is not listed",
                point(it.from)
            ),
        )
        .at(it.from)
    })?;
    trial.inside(span, &what, site.path.iter().copied(), 0.0)?;
    trial.dry(span, &what, samples(line, 12.0))?;

    let own = trial.stage.placements.get_index_of(&site.placement);
    ribbon(&site.path, false, site.width / 2.0 - SLACK).iter().try_for_each(|piece| {
        let zebras: Vec<_> = trial.streets.zebras.near(Area::around(piece.iter().copied())).collect();
        let off_zebras = |area| zebras.iter().fold(vec![area], |left, zebra| outside(left, &zebra.outline)).pop();
        refute(trial.streets.riding.overlaps(piece).find_map(|(patch, area)| Some((patch, off_zebras(area)?))), |(patch, area)| {
            let message = format!("{what} is on the roadway of `{}` at {}, where there is no crossing", patch.id, point(middle(&area)));
            Diagnostic::error(Code::OffPavement, span, message).at(middle(&area)).help(format!("end it on the near sidewalk, or add a `crossing` there with `width={}` or more", site.width))
        })?;
        is_unobstructed(trial, span, &what, piece, 0.0, own)
    })
}

/// No solid prop but one is in an area, between some height and a person's head.
fn is_unobstructed(
    trial: &Trial,
    span: Span,
    what: &str,
    area: &[DVec2],
    above: f64,
    own: Option<usize>,
) -> Proof {
    let is_prop = |owner: usize| Some(owner) != own && trial.placed[owner].role != Role::Npc;
    let mut solids = trial
        .space
        .solids_near(Area::around(area.iter().copied()))
        .filter(|solid| solid.owner.is_some_and(is_prop));
    let in_the_way = solids.find(|solid| {
        let ground = trial.terrain().standing(solid.center());
        solid.gap_to(area) <= 0.0 && solid.spans(ground + above, ground + HEADROOM)
    });
    refute(in_the_way, |solid| {
        let at = plane::nearest_point(area, solid.center());
        let message = format!(
            "{what} is blocked by {} at {}; it must be clear of solids to a height of {HEADROOM}",
            trial.name_of(solid),
            point(at)
        );
        trial.noting(
            Diagnostic::error(Code::Blocked, span, message)
                .at(at)
                .help("lead it round, or move what is in the way"),
            solid.owner,
        )
    })
}

fn serves(node: &Node, stop: &Site, paving: &Paving, network: &Walkways) -> Proof {
    let gate = |site: &Site| site.path[site.path.len() - 1];
    let mut served = stop
        .serves
        .iter()
        .zip(node.item_spans("serves"))
        .filter_map(|(id, span)| Some((id, paving.sites.get(id)?, span)));
    served.try_for_each(|(id, site, span)| {
        ensure(site.kind != SiteKind::Stop, || {
            Diagnostic::error(
                Code::Site,
                span,
                format!("`{id}` is a stop itself, so no stop can serve it"),
            )
        })?;
        refute(network.arrival(gate(stop), 1.0, gate(site), 1.0).err(), |why| {
            let end = why.nearest().unwrap_or(gate(stop));
            let message = format!(
                "no pavement leads from `{}` to `{id}` at {}; it gets no nearer than {}",
                node.id(),
                point(gate(site)),
                point(end)
            );
            Diagnostic::error(Code::NoPath, span, message)
                .at(end)
                .help("add a `crossing` on each street that lies between them")
        })
    })
}

pub(super) fn check_walkable_surfaces(trial: &Trial) {
    let (streets, floors) = (trial.streets, trial.streets.floors.patches());
    let starts = (0..floors.len()).filter(|&index| {
        let mut near = [&streets.reserved, &streets.site_paths].into_iter().flat_map(|cover| {
            cover.near(Area::around(floors[index].outline.iter().copied()).grown(1.0))
        });
        near.any(|patch| adjoin(&floors[index].outline, &patch.outline))
    });
    let joined = closure(starts, |index| {
        (0..floors.len())
            .filter(|&other| adjoin(&floors[index].outline, &floors[other].outline))
            .collect()
    });
    trial.each(&["surface"], &trial.stage.paving.surfaces, |node, surface| {
        let Some(outline) = errands::ground(trial.stage, trial.objects, node.id()).filter(|_| surface.walkable) else { return Ok(()) };
        is_walkable(trial, node, surface, &outline)?;
        ensure(joined.iter().any(|&index| floors[index].id == *node.id()), || {
            let message = format!("`{}` is walkable, but joins no sidewalk or site path", node.id());
            Diagnostic::error(Code::OffPavement, node.span_of("points"), message).at(middle(&outline)).help("let it overlap one, or share an edge of 8 or more, or do so by way of other walkable surfaces")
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

fn is_walkable(trial: &Trial, node: &Node, surface: &Surface, outline: &[DVec2]) -> Proof {
    let (span, what, stage) =
        (node.span_of("points"), format!("the walkable surface `{}`", node.id()), trial.stage);
    let pools = trial.streets.waters.overlaps(outline).map(|(_, shared)| middle(&shared));
    trial.dry(span, &what, samples(segments(&surface.points, true), 12.0).chain(pools))?;
    let mut lines = trial
        .streets
        .corridors
        .overlaps(outline)
        .filter(|(patch, _)| stage.paving.routes[&patch.id].terms.kind != RouteKind::Path);
    refute(lines.next(), |(patch, area)| {
        Diagnostic::error(
            Code::Overlap,
            span,
            format!(
                "{what} overlaps the railway or runway `{}` at {}",
                patch.id,
                point(middle(&area))
            ),
        )
        .at(middle(&area))
    })?;
    stage.land.bridges.iter().try_for_each(|(id, bridge)| {
        let (deck, usable) = (footprint(bridge), usable_reach(bridge));
        let wider = plane::Rectangle { half: deck.half + DVec2::Y, ..deck };
        let on_deck = intersection(outline, &deck.corners()).and_then(|_| intersection(outline, &wider.corners())).unwrap_or_default();
        refute(on_deck.into_iter().find(|&at| deck.local(at).y.abs() > usable + SLACK), |at| {
            let message = format!("{what} reaches the side of `{id}` at {}; it must stay within {usable} of the bridge's centreline", point(at));
            Diagnostic::error(Code::Bridge, span, message).at(at)
        })
    })?;
    is_unobstructed(trial, span, &what, &offset(outline, true, SLACK), errands::WORKER.step, None)
}
