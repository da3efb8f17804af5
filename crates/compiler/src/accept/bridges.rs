//! Each bridge carries what crosses it, and each street over water has one.

use oneiro_kernel::math::{DVec2, dvec2};
use oneiro_scene::Street;
use oneiro_scene::dream::Bridge;
use oneiro_space::bridge::{Deck, footprint, usable_reach};
use oneiro_space::plane::{Rectangle, intersection, middle, outside, segments};
use oneiro_space::streets::{CIRCUIT_KERB, band, circuit};
use oneiro_syntax::{Code, Diagnostic};

use super::{Proof, Trial, WATERS, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};

const TOLERANCE: f64 = 0.001;

pub(super) fn check_bridges(trial: &Trial) {
    let bridges = &trial.stage.land.bridges;
    trial.each(&["bridge"], bridges, |node, bridge| {
        if trial.holes.are_among(&["street"]) {
            return Ok(());
        }
        carries_circuit(trial, node, bridge)?;
        carries_streets(trial, node, bridge)?;
        let deck = bridges.get_index_of(node.id()).filter(|_| trial.is_sound(WATERS));
        deck.map_or(Ok(()), |it| is_high_enough(trial, node, bridge, &trial.terrain().decks[it]))
    });
    trial.each(&["street"], &trial.stage.paving.streets, |node, it| is_bridged(trial, node, it));
}

fn is_bridged(trial: &Trial, node: &Node, street: &Street) -> Proof {
    let reach = street.reserved_reach();
    // A bridge that is too narrow or askew has been told so, and is taken here as wide enough.
    let bridges = trial.stage.land.bridges.values();
    let spans: Vec<_> = bridges.map(|it| widened(footprint(it), reach).corners()).collect();
    let pieces = band(street, reach);
    let mut wet = pieces.iter().flat_map(|piece| trial.streets.waters.overlaps(piece));
    let unbridged = wet.find_map(|(water, area)| {
        let left = spans.iter().fold(vec![area], |left, span| outside(left, span));
        let at = middle(left.last()?);
        (!trial.is_blamed(trial.node(WATERS, &water.id))).then_some((water, at))
    });
    refute(unbridged, |(water, at)| {
        let message = format!(
            "`{}` runs over `{}` at {}, with no bridge under it",
            node.id(),
            water.id,
            point(at)
        );
        let help = format!(
            "lay a `bridge` with `width={}` or more along the street's centreline, \
             from beyond one shore to beyond the other",
            2.0 * (reach + Deck::RAIL_WIDTH)
        );
        Diagnostic::error(Code::NeedsBridge, node.span_of(node.line_field()), message)
            .at(at)
            .help(help)
    })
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
            "`{}` touches `{}`, but no straight stretch of street \
             runs along it and {RUN_OFF} past both ends",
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
                "at {}, `{way}` reaches {} from the centreline of `{}`, \
                 which has room for {usable}",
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
            let help =
                "raise `arch`, or move the ends apart: the last 24 at each lie on the ground";
            Diagnostic::error(Code::Bridge, node.span_of("arch"), message).at(at).help(help)
        },
    )
}
