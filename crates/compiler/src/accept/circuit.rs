//! The circuit can be laid, and a world has the roads and gates that it needs.

use oneiro_kernel::math::DVec2;
use oneiro_scene::Road;
use oneiro_space::streets::{CIRCUIT_KERB, circuit};
use oneiro_syntax::{Code, Diagnostic};

use super::{Trial, ensure, refute};
use crate::figures::{number, point};

pub(super) fn check_circuit(trial: &Trial) {
    let Some(road) = &trial.stage.paving.road else { return };
    let (node, line) = (trial.node(&["road"], &road.id), circuit(road));
    trial.judge(trial.inside(
        node.span_of(node.line_field()),
        &format!("the centreline of `{}`", road.id),
        line.iter().copied(),
        road.width / 2.0,
    ));

    let at = |index: usize| line[index % line.len()];
    let normal =
        |index: usize| (at(index + 1) - at(index + line.len() - 1)).normalize_or_zero().perp();
    let bends = (0..line.len()).map(|index| {
        (at(index), widest_reach(at(index + 1) - at(index), normal(index + 1) - normal(index)))
    });
    let tightest = bends
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|(_, reach)| *reach <= road.width / 2.0 + CIRCUIT_KERB);
    trial.judge(refute(tightest, |(bend, reach)| {
        let anchor = (0..road.anchors.len()).min_by(|&a, &b| {
            road.anchors[a].distance(bend).total_cmp(&road.anchors[b].distance(bend))
        });
        let span = node.span_of_item(node.line_field(), anchor.unwrap_or(0));
        let message = format!(
            "`{}` bends at {} with room for {} on the inside; with its kerb it needs {}",
            road.id,
            point(bend),
            number(reach),
            road.width / 2.0 + CIRCUIT_KERB
        );
        Diagnostic::error(Code::Bend, span, message)
            .at(bend)
            .help("spread the anchors here into a wider curve, or make the road narrower")
    }));
}

/// How far to the side of a step an edge can be before it folds over, given how its normal turns.
pub(super) fn widest_reach(step: DVec2, turn: DVec2) -> f64 {
    0.95 * step.length_squared() / turn.dot(step).abs()
}

pub(super) fn check_layout(trial: &Trial) {
    let paving = &trial.stage.paving;
    let error = |span, message: &str| Diagnostic::error(Code::Rule, span, message);
    trial.judge(match (&paving.road, paving.checkpoints.first()) {
        (Some(road), _) => ensure(paving.checkpoints.len() >= 2, || {
            let help = format!("add `{}`", sample_gates(road, 2 - paving.checkpoints.len()));
            error(trial.node(&["road"], &road.id).head(), "a circuit needs at least 2 checkpoints")
                .help(help)
        }),
        (None, Some((id, _))) => ensure(false, || {
            error(trial.node(&["checkpoint"], id).head(), "checkpoints need a circuit")
                .help("add a `road` through them, or remove them")
        }),
        (None, None) => ensure(!paving.streets.is_empty(), || {
            error(
                trial.world.head(),
                "a world needs a `street` or a `road`, for the car to start on",
            )
            .help("lay a `street` through `spawn`")
        }),
    });
}

/// Statements for the one or two checkpoints that a circuit lacks.
fn sample_gates(road: &Road, count: usize) -> String {
    let (anchors, width) = (&road.anchors, road.width);
    let gate = |(name, index): (&str, usize)| {
        let [at, dir] = [anchors[index], anchors[index + 1] - anchors[index]].map(point);
        format!("checkpoint {name}(at={at}, dir={dir}, width={width});")
    };
    [("start_line", 0), ("halfway", anchors.len() / 2)].map(gate)[2 - count..].join(" ")
}
