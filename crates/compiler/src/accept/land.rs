//! Water, bridges, and whether things are inside the world and apart from each other.

use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, dvec2};
use oneiro_scene::dream::Bridge;
use oneiro_space::Cover;
use oneiro_space::bridge::{Deck, footprint, usable_reach};
use oneiro_space::plane::{
    Rectangle, intersection, middle, outside, ribbon, samples, segments, signed_area,
};
use oneiro_space::streets::{CIRCUIT_KERB, band, circuit};
use oneiro_syntax::{Code, Diagnostic};

use super::{Proof, Trial, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};

const WATERS: &[&str] = &["water", "watercourse"];
const TOLERANCE: f64 = 0.001;

pub(super) fn check_extents(trial: &Trial) {
    let (land, paving) = (&trial.stage.land, &trial.stage.paving);
    let inside = |node: &Node, part: &str, points: Vec<DVec2>| {
        trial.inside(node.span_of("points"), &format!("{part} of `{}`", node.id()), points, 0.0)
    };
    trial.each(WATERS, &land.waters, |node, it| inside(node, "the shore", it.points.clone()));
    trial.each(&["bridge"], &land.bridges, |node, it| {
        inside(node, "a corner", footprint(it).corners().to_vec())
    });
    trial.each(&["surface"], &paving.surfaces, |node, it| {
        inside(node, "a corner", it.points.clone())
    });
    trial
        .each(&["effect"], &paving.effects, |node, it| inside(node, "a corner", it.points.clone()));
    trial.each(&["marking"], &paving.markings, |node, it| {
        inside(node, "the edge", ribbon(&it.points, it.closed, it.width / 2.0).concat())
    });
    trial.each(&["street"], &paving.streets, |node, it| {
        let label = format!(
            "with its sidewalks, a street reaches {} to each side and past each end",
            it.reserved_reach()
        );
        inside(node, "a corner", band(it, it.reserved_reach()).concat())
            .map_err(|error| error.label(label).into())
    });
    for placed in trial.placed.iter().filter(|it| it.route.is_none()) {
        trial.judge(trial.inside(
            placed.node.span_of("at"),
            &format!("`{}`", placed.id),
            [placed.at()],
            0.0,
        ));
    }
    trial.each(&["flock"], &trial.stage.flocks, |node, flock| {
        const LARGEST: f64 = 20.0;
        let bird = &trial.objects[&flock.object];
        let size = bird.visual_radius() * bird.scale;
        ensure(size <= LARGEST, || {
            let message = format!(
                "this bird reaches {} from its origin; the limit is {LARGEST}",
                number(size)
            );
            Diagnostic::error(Code::Proportions, node.span_of("object"), message)
                .help("make it smaller, with `measure`")
        })?;
        let range = [-1.0, 1.0]
            .into_iter()
            .flat_map(|sign| DVec2::AXES.map(|axis| flock.at + axis * flock.radius * sign));
        trial.inside(
            node.span_of("at"),
            &format!("the range of `{}`", node.id()),
            range,
            size + 8.0,
        )
    });
}

pub(super) fn check_overlaps(trial: &Trial) {
    let (land, streets) = (&trial.stage.land, trial.streets);
    let apart = |node: &Node,
                 own: &Cover,
                 others: &Cover,
                 (commands, what): (&[&'static str], &str),
                 counts: &dyn Fn(&Id) -> bool| {
        let patches = own.patches().iter().filter(|patch| patch.id == *node.id());
        let mut shared = patches
            .flat_map(|patch| others.overlaps(&patch.outline))
            .filter(|(other, _)| counts(&other.id));
        refute(shared.next(), |(other, area)| {
            let message = format!(
                "`{}` overlaps {what}`{}` around {}, by an area of {} or more",
                node.id(),
                other.id,
                point(middle(&area)),
                number(signed_area(&area).abs())
            );
            let error =
                Diagnostic::error(Code::Overlap, node.span_of("points"), message).at(middle(&area));
            error
                .note(trial.node(commands, &other.id).head(), "the other is here")
                .help("they may share an edge, but no area")
        })
    };
    trial.each(WATERS, &land.waters, |node, _| {
        let is_earlier =
            |other: &Id| land.waters.get_index_of(other) < land.waters.get_index_of(node.id());
        apart(node, &streets.waters, &streets.waters, (WATERS, ""), &is_earlier)
    });
    trial.each(&["bridge"], &land.bridges, |node, _| {
        let is_earlier =
            |other: &Id| land.bridges.get_index_of(other) < land.bridges.get_index_of(node.id());
        apart(node, &streets.decks, &streets.decks, (&["bridge"], ""), &is_earlier)
    });
    trial.each(&["surface"], &trial.stage.paving.surfaces, |node, _| {
        apart(node, &streets.surfaces, &streets.riding, (&["street"], "the roadway of "), &|_| true)
    });
}

pub(super) fn check_waters(trial: &Trial) {
    trial.each(WATERS, &trial.stage.land.waters, |node, water| {
        let shore =
            samples(segments(&water.points, true), 20.0).map(|at| (at, trial.terrain().ground(at)));
        refute(
            shore
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .filter(|(_, ground)| *ground < water.level - 0.5),
            |(at, ground)| {
                let message = format!(
                    "`{}` would spill at {}: its level is {}, and its shore there only {}",
                    node.id(),
                    point(at),
                    water.level,
                    number(ground)
                );
                Diagnostic::error(Code::Spill, node.span_of("level"), message)
                    .at(at)
                    .help(format!("`level={}` would do", (ground + 0.5).floor()))
            },
        )
    });
}

pub(super) fn check_bridges(trial: &Trial) {
    let (bridges, mut decks) = (&trial.stage.land.bridges, trial.terrain().decks.iter());
    trial.each(&["bridge"], bridges, |node, bridge| {
        let deck = decks.next();
        carries_circuit(trial, node, bridge)?;
        carries_streets(trial, node, bridge)?;
        deck.map_or(Ok(()), |deck| is_high_enough(trial, node, bridge, deck))
    });
    trial.each(&["street"], &trial.stage.paving.streets, |node, street| {
        let wet = band(street, street.reserved_reach()).into_iter().flat_map(|piece| trial.streets.waters.overlaps(&piece).collect::<Vec<_>>());
        // A bridge that is too narrow has been told so, and is taken here as wide enough.
        let spans: Vec<_> = bridges.values().map(|it| widened(footprint(it), street.reserved_reach()).corners()).collect();
        let mut unbridged = wet.filter_map(|(water, area)| Some((water, spans.iter().fold(vec![area], |left, span| outside(left, span)).pop()?)));
        refute(unbridged.next(), |(water, area)| {
            let at = middle(&area);
            let message = format!("`{}` runs over `{}` at {}, with no bridge under it", node.id(), water.id, point(at));
            let width = 2.0 * (street.reserved_reach() + Deck::RAIL_WIDTH);
            let help = format!("lay a `bridge` with `width={width}` or more along the street's centreline, from beyond one shore to beyond the other");
            Diagnostic::error(Code::NeedsBridge, node.span_of("points"), message).at(at).help(help)
        })
    });
}

fn widened(rectangle: Rectangle, margin: f64) -> Rectangle {
    Rectangle { half: rectangle.half + dvec2(TOLERANCE, margin), ..rectangle }
}

fn carries_circuit(trial: &Trial, node: &Node, bridge: &Bridge) -> Proof {
    const SAMPLE_GAP: f64 = 24.0;
    let deck = footprint(bridge);
    let is_touched = trial.streets.circuit.overlaps(&deck.corners()).next().is_some();
    let Some(road) = trial.stage.paving.road.as_ref().filter(|_| is_touched) else { return Ok(()) };
    let over: Vec<_> = circuit(road)
        .into_iter()
        .filter(|&at| widened(deck, road.width / 2.0).excess(at) <= 0.0)
        .collect();
    let reach =
        over.iter().map(|&at| (at, deck.local(at).y.abs() + road.width / 2.0 + CIRCUIT_KERB));
    fits(node, bridge, &road.id, reach, usable_reach(bridge))?;
    let passes =
        |end: f64| over.iter().any(|&at| deck.local(at).x * end >= deck.half.x - SAMPLE_GAP);
    ensure(passes(-1.0) && passes(1.0), || {
        let message =
            format!("`{}` touches `{}`, but does not cross it from end to end", road.id, node.id());
        Diagnostic::error(Code::Bridge, node.head(), message)
            .at(deck.center)
            .help("put both ends on the road's centreline, or move the bridge clear of it")
    })
}

fn carries_streets(trial: &Trial, node: &Node, bridge: &Bridge) -> Proof {
    const RUN_OFF: f64 = 20.0;
    let (deck, streets) = (footprint(bridge), trial.streets);
    let Some((patch, _)) = streets.reserved.overlaps(&deck.corners()).next() else { return Ok(()) };
    let is_along = |ends: [DVec2; 2]| {
        let [from, to] = ends.map(|end| deck.local(end));
        (to - from).normalize().y.abs() < 1e-6
            && from.y.abs() < deck.half.y
            && from.x.min(to.x).max(-from.x.max(to.x)) <= TOLERANCE - deck.half.x - RUN_OFF
    };
    let mut stretches =
        trial.stage.paving.streets.values().flat_map(|street| segments(&street.points, false));
    ensure(stretches.any(|it| is_along([it.from, it.to])), || {
        let message = format!(
            "`{}` touches `{}`, but no straight stretch of street runs along it and {RUN_OFF} past both ends",
            patch.id,
            node.id()
        );
        Diagnostic::error(Code::Bridge, node.head(), message).at(deck.center).help(
            "put `from` and `to` exactly on one stretch, or move the bridge clear of the street",
        )
    })?;
    // Over water, the room for rails is kept whether or not there are any.
    let is_over_water = streets.waters.overlaps(&deck.corners()).next().is_some();
    let usable = if is_over_water { deck.half.y - Deck::RAIL_WIDTH } else { usable_reach(bridge) };
    streets.reserved.overlaps(&deck.corners()).try_for_each(|(patch, _)| {
        let beside =
            intersection(&patch.outline, &widened(deck, deck.half.y).corners()).unwrap_or_default();
        fits(
            node,
            bridge,
            &patch.id,
            beside.into_iter().map(|at| (at, deck.local(at).y.abs())),
            usable,
        )
    })
}

/// From points of a way, each with how far the way reaches there from the bridge's centreline.
fn fits(
    node: &Node,
    bridge: &Bridge,
    way: &str,
    reaches: impl Iterator<Item = (DVec2, f64)>,
    usable: f64,
) -> Proof {
    refute(
        reaches.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, reach)| *reach > usable + TOLERANCE),
        |(at, reach)| {
            let message = format!(
                "at {}, `{way}` reaches {} from the centreline of `{}`, which has room for {usable}",
                point(at),
                number(reach),
                node.id()
            );
            let width = (bridge.width + 2.0 * (reach - usable) - TOLERANCE).ceil();
            let help = if width <= 240.0 {
                format!("`width={width}` would do")
            } else {
                format!("make `{way}` narrower, or lay it straight along the bridge")
            };
            Diagnostic::error(Code::Bridge, node.span_of("width"), message).at(at).help(help)
        },
    )
}

fn is_high_enough(trial: &Trial, node: &Node, bridge: &Bridge, deck: &Deck) -> Proof {
    let (terrain, outline) = (trial.terrain(), footprint(bridge));
    let shares = (-15..=15)
        .flat_map(|step| [-1.0, 0.0, 1.0].map(|side| dvec2(f64::from(step) / 15.0, side)));
    let shortfalls = shares.map(|share| outline.point(outline.half * share)).map(|at| {
        let water = terrain.pool_at(at).filter(|_| terrain.depth(at) > 0.1);
        let (what, lowest) = water
            .map_or(("ground", terrain.ground(at) - 0.5), |pool| ("water", pool.water.level + 1.0));
        (at, what, lowest, lowest - deck.height(terrain, at))
    });
    refute(
        shortfalls.max_by(|a, b| a.3.total_cmp(&b.3)).filter(|it| it.3 > 0.0),
        |(at, what, lowest, shortfall)| {
            let message = format!(
                "the deck of `{}` is at a height of {} at {}, where the {what} needs it at {}",
                node.id(),
                number(lowest - shortfall),
                point(at),
                number(lowest)
            );
            Diagnostic::error(Code::Bridge, node.span_of("arch"), message).at(at).help("raise `arch`, or move the ends further apart: a deck lies on the ground for 24 at each end")
        },
    )
}
