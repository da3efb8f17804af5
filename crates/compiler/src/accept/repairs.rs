//! A repair service has things to mend, and its people start on its ground.

use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;
use oneiro_scene::dream::Repair;
use oneiro_space::errands::{Target, WORKER};
use oneiro_space::plane::distance;
use oneiro_syntax::{Code, Diagnostic};

use super::{PLACEMENTS, Placed, Proof, Trial, ensure, refute};
use crate::check::Node;
use crate::feature::Feature;
use crate::figures::{number, point};

pub(super) fn is_on_ground(node: &Node, person: Placed, on: &Id, outline: &[DVec2]) -> Proof {
    let gap = distance(outline, person.at());
    ensure(gap <= 1e-6, || {
        let message = format!(
            "`{}` at {} is {} outside `{on}`; a repair's supplies and workers start on its `on`",
            person.id,
            point(person.at()),
            number(gap)
        );
        person
            .error(Code::Distance, message)
            .help(format!("move it in, or make `{on}` larger"))
            .note(node.span_of("on"), "the ground is named here")
    })
}

pub(super) fn check_targets(
    trial: &Trial,
    node: &Node,
    repair: &Repair,
    targets: &[Target],
) -> Proof {
    const MOST_BY_STREETS: usize = 512;
    const NARROWEST_SIDEWALK: f64 = 2.0 * WORKER.radius;
    let mut streets = repair
        .streets
        .iter()
        .flatten()
        .zip(node.item_spans("streets"))
        .filter_map(|(id, span)| Some((id, trial.stage.paving.streets.get(id)?, span)));
    refute(
        streets.find(|(_, street, _)| street.sidewalk < NARROWEST_SIDEWALK),
        |(id, street, span)| {
            Diagnostic::error(
                Code::OffPavement,
                span,
                format!(
                    "a worker needs a sidewalk of {NARROWEST_SIDEWALK}, and that of `{id}` is {}",
                    street.sidewalk
                ),
            )
            .note(trial.node(&["street"], id).span_of("sidewalk"), "widen it here")
        },
    )?;
    ensure(!targets.is_empty() || !trial.is_sound(PLACEMENTS), || {
        let error = Diagnostic::error(
            Code::Unused,
            node.head(),
            format!("`{}` has nothing to mend", node.id()),
        );
        error.help(
            "place a prop on its grounds that has a `measure` of its kind, \
             and that breaks, topples or has a `zone`",
        )
    })?;
    let by_streets = targets.iter().filter(|target| target.approach.is_some()).count();
    ensure(by_streets <= MOST_BY_STREETS, || {
        Diagnostic::error(
            Code::Limit,
            node.span_of("streets"),
            format!(
                "these streets have {by_streets} things to mend; the limit is {MOST_BY_STREETS}"
            ),
        )
    })?;
    let can_regrow =
        |it: &Placed| Feature::Topple.is_in(it.model) && !Feature::Lamp.is_in(it.model);
    let mut replanted = targets
        .iter()
        .map(|target| trial.placed[target.placement])
        .filter(|_| repair.regrow_s.is_some());
    refute(replanted.find(|it| !can_regrow(it)), |tree| {
        let message = format!(
            "`{}` cannot regrow: that needs a tree that topples whole, and has no `lamp`",
            tree.id
        );
        trial.noting(
            Diagnostic::error(Code::Rule, node.span_of("regrow_s"), message).at(tree.at()),
            Some(tree.index),
        )
    })
}
