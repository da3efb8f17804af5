//! Streets meet cleanly, and all of them join up.

use indexmap::IndexSet;
use oneiro_kernel::Id;
use oneiro_scene::Street;
use oneiro_space::plane::{nearest_on, segments};
use oneiro_space::streets::{ON_CENTRELINE, circuit};
use oneiro_space::{Cover, Patch};
use oneiro_syntax::{Code, Diagnostic};

use super::sites::has_footways;
use super::{Proof, Trial, ensure};
use crate::check::Node;
use crate::figures::{number, point};
use crate::graph::closure;

pub(super) fn check_ends(trial: &Trial) {
    let paving = &trial.stage.paving;
    if has_footways(paving) {
        trial.each(&["street"], &paving.streets, |node, street| {
            [0, street.points.len() - 1]
                .into_iter()
                .try_for_each(|end| ends_cleanly(trial, node, street, end))
        });
    }
}

fn ends_cleanly(trial: &Trial, node: &Node, street: &Street, end: usize) -> Proof {
    let (at, field) = (street.points[end], node.line_field());
    let mut others = trial.stage.paving.streets.iter().filter(|(id, _)| *id != node.id());
    others.try_for_each(|(id, other)| {
        let foot = nearest_on(segments(&other.points, false), at).0;
        let gap = foot.distance(at);
        ensure(gap <= ON_CENTRELINE || gap >= other.riding_reach(), || {
            let message = format!(
                "`{}` ends at {}, inside `{id}` but {} from its centreline; \
                 a junction must be within {ON_CENTRELINE}",
                node.id(),
                point(at),
                number(gap)
            );
            let help = match field {
                "via" => format!("move this junction to {}", point(foot)),
                _ => format!("`{}` would do", point(foot)),
            };
            Diagnostic::error(Code::Distance, node.span_of_item(field, end), message)
                .at(at)
                .help(help)
        })
    })
}

/// Reports one street of each group that does not join the circuit or, without one, the spawn.
pub(super) fn check_joins(trial: &Trial) {
    let (paving, streets) = (&trial.stage.paving, trial.streets);
    if !trial.is_sound(&["road"]) || paving.road.is_none() && trial.is_blamed(trial.world) {
        return;
    }
    let neighbours = |id: &Id| {
        let own = streets.carriageways.patches().iter().filter(|patch| patch.id == *id);
        own.flat_map(|patch| touched(&streets.carriageways, patch)).collect()
    };
    let at_spawn = streets.riding.under(trial.stage.car.at(), -1.0).map(|patch| &patch.id);
    let on_circuit =
        streets.circuit.patches().iter().flat_map(|patch| touched(&streets.carriageways, patch));
    let joined = closure(on_circuit.chain(at_spawn.filter(|_| paving.road.is_none())), neighbours);

    // A street that has been blamed may be the missing link of its group.
    let blamed = paving.streets.keys().filter(|id| !trial.stands("street", id));
    let mut seen = closure(joined.iter().copied().chain(blamed), neighbours);
    trial.each(&["street"], &paving.streets, |node, street| {
        ensure(seen.contains(node.id()), || {
            seen.extend(closure([node.id()], neighbours));
            cut_off(trial, node, street, &joined)
        })
    });
}

fn cut_off(trial: &Trial, node: &Node, street: &Street, joined: &IndexSet<&Id>) -> Diagnostic {
    let paving = &trial.stage.paving;
    let home = paving.road.as_ref().map_or("spawn", |road| &road.id);
    let message = format!("no chain of carriageways joins `{}` to `{home}`", node.id());
    let error = Diagnostic::error(Code::Unreachable, node.span_of(node.line_field()), message);

    let streets = joined.iter().map(|&id| (id, paving.streets[id].points.clone(), false));
    let lines: Vec<_> =
        streets.chain(paving.road.iter().map(|it| (&it.id, circuit(it), true))).collect();
    let links = lines.iter().flat_map(|(id, line, closed)| {
        street.points.iter().map(move |&end| (id, end, nearest_on(segments(line, *closed), end).0))
    });
    match links.min_by(|a, b| a.1.distance(a.2).total_cmp(&b.1.distance(b.2))) {
        Some((other, end, to)) => error.at(end).help(format!(
            "join its point {} to `{other}`, {} away at {}",
            point(end),
            number(end.distance(to)),
            point(to)
        )),
        None => error,
    }
}

fn touched<'a>(cover: &'a Cover, patch: &'a Patch) -> impl Iterator<Item = &'a Id> {
    cover.overlaps(&patch.outline).map(|(other, _)| &other.id)
}
