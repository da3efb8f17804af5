//! The player's car can start, and can get everywhere that it must.

use indexmap::IndexSet;
use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, lifted};
use oneiro_scene::dream::Role;
use oneiro_space::plane::{contains, middle, nearest_on, ring, segments};
use oneiro_space::streets::{CIRCUIT_KERB, circuit};
use oneiro_space::{Cover, Drivable, Patch};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::{Placed, Proof, Trial, ensure, refute};
use crate::figures::{number, point};
use crate::graph::closure;

/// What the car keeps from solids at its start and at gates, and what they keep from a roadway.
const MARGIN: f64 = 2.0;
const HEADROOM: f64 = 24.0;

pub(super) fn check_circuit(trial: &Trial) {
    let Some(road) = &trial.stage.paving.road else { return };
    let (node, line) = (trial.node(&["road"], &road.id), circuit(road));
    trial.judge(trial.inside(
        node.span_of("points"),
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
        let span =
            node.span_of_item(if node.has("via") { "via" } else { "points" }, anchor.unwrap_or(0));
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
            let help = format!(
                "add `checkpoint start(at={}, dir=[1,0], width={});` and the like",
                point(road.anchors[0]),
                road.width
            );
            error(trial.node(&["road"], &road.id).head(), "a circuit needs at least 2 checkpoints")
                .help(help)
        }),
        (None, Some((id, _))) => ensure(false, || {
            error(trial.node(&["checkpoint"], id).head(), "checkpoints need a circuit: a `road`")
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

pub(super) fn check_roads(trial: &Trial) {
    let (stage, paving) = (trial.stage, &trial.stage.paving);
    if paving.road.is_none() && paving.streets.is_empty() {
        return;
    }
    let body = &trial.objects[&stage.car.object].body;
    let car = Car {
        trial,
        roads: Drivable::new(stage.size, trial.streets),
        radius: body.radius * stage.car.scale,
        height: body.height * stage.car.scale,
    };
    trial.each(&["effect"], &paving.effects, |node, effect| {
        let at = middle(&effect.points);
        ensure(contains(&effect.points, at) && car.roads.holds(at), || {
            let message = format!(
                "the middle of `{}`, {}, must be inside it and on a road",
                node.id(),
                point(at)
            );
            Diagnostic::error(Code::OffRoad, node.span_of("points"), message)
                .at(at)
                .help(car.nearest_road(at))
        })
    });

    let can_start = trial.judge(car.fits(trial.world.span_of("spawn"), "spawn", stage.car.at()));
    let gates_fit = trial.each(&["checkpoint"], &paving.checkpoints, |node, gate| {
        car.fits(node.span_of("at"), "at", gate.at)
    });
    let is_clear = trial.each_placed(
        |it| it.is_static() && !it.model.is_decor(),
        |it| keeps_off_streets(trial, it).and_then(|()| car.is_not_crowded_by(it)),
    );
    if can_start && are_streets_joined(trial) && gates_fit && is_clear {
        car.check_reach();
    }
}

struct Car<'a> {
    trial: &'a Trial<'a>,
    roads: Drivable,
    radius: f64,
    height: f64,
}

impl Car<'_> {
    fn fits(&self, span: Span, field: &str, at: DVec2) -> Proof {
        refute(self.roads.overhang(at, self.radius), |wheel| {
            let how = if self.roads.holds(at) {
                format!("hangs off the road at {}", point(wheel))
            } else {
                "is off the road".into()
            };
            let message = format!(
                "at {}, the car {how}; all of its radius of {} must be on a road or street",
                point(at),
                number(self.radius)
            );
            let error =
                Diagnostic::error(Code::OffRoad, span, message).at(at).help(self.nearest_road(at));
            self.trial.advise_move(error, field, self.roads.nearest(at).unwrap_or(at), |to| {
                self.roads.overhang(to, self.radius).is_none()
            })
        })
    }

    fn nearest_road(&self, to: DVec2) -> String {
        format!("the nearest road is at {}", point(self.roads.nearest(to).unwrap_or(to)))
    }

    fn is_not_crowded_by(&self, placed: Placed) -> Proof {
        let (stage, needed) = (self.trial.stage, self.radius + MARGIN);
        let gates = stage.paving.checkpoints.iter().map(|(id, gate)| (id.as_str(), gate.at));
        let mut spots = [("spawn", stage.car.at())]
            .into_iter()
            .chain(gates)
            .filter(|_| placed.model.is_solid() && placed.role != Role::Npc);
        let solids: Vec<_> = placed.solids().collect();
        let crowding = spots.find_map(|(name, at)| {
            let mut near =
                solids.iter().filter(|solid| solid.center().distance(at) < solid.reach() + needed);
            near.find_map(|solid| {
                solid.intrusion(lifted(at, self.trial.terrain().standing(at)), needed, self.height)
            })
            .map(|depth| (name, at, depth))
        });
        refute(crowding, |(name, at, depth)| {
            let gap = number((needed - depth).max(0.0));
            placed.error(
                Code::Blocked,
                format!(
                    "`{}` is {gap} from `{name}` at {}; the car needs {} there",
                    placed.id,
                    point(at),
                    number(needed)
                ),
            )
        })
    }

    fn check_reach(&self) {
        let (trial, paving) = (self.trial, &self.trial.stage.paving);
        let reached =
            self.roads.reachable(trial.stage.car.at(), self.radius, self.height, &trial.space);
        let reaches = |span: Span, what: String, at: DVec2| {
            ensure(ring(at, 4.0, 8).any(|near| reached.holds(near)), || {
                let end = reached.nearest(at).unwrap_or(trial.stage.car.at());
                let message = format!(
                    "the car cannot drive from `spawn` to {what} at {}; it gets no nearer than {}",
                    point(at),
                    point(end)
                );
                let help = format!(
                    "it needs a way {} wide, on the road and clear of solids",
                    number(2.0 * self.radius)
                );
                Diagnostic::error(Code::Unreachable, span, message).at(end).help(help)
            })
        };
        // What cuts off one place cuts off those beyond it, so only the first is reported.
        let mut gates = paving.checkpoints.iter();
        trial.judge(gates.try_for_each(|(id, gate)| {
            reaches(trial.node(&["checkpoint"], id).span_of("at"), format!("`{id}`"), gate.at)
        }));
        trial.judge(paving.streets.iter().filter(|_| paving.road.is_none()).try_for_each(
            |(id, street)| {
                let span = trial.node(&["street"], id).span_of("points");
                street
                    .points
                    .iter()
                    .try_for_each(|&at| reaches(span, format!("the point of `{id}`"), at))
            },
        ));
    }
}

fn keeps_off_streets(trial: &Trial, placed: Placed) -> Proof {
    let intruding = placed.solids().find_map(|solid| {
        let mut patches = trial.streets.riding.near(solid.area().grown(MARGIN));
        let (patch, gap) = patches.find_map(|patch| {
            Some((patch, solid.gap_to(&patch.outline))).filter(|(_, gap)| *gap < MARGIN - 1e-9)
        })?;
        let road = trial.terrain().standing(solid.center());
        solid.spans(road, road + HEADROOM).then_some((patch, gap))
    });
    refute(intruding, |(patch, gap)| {
        let how = if gap > 0.0 { format!("{} from", number(gap)) } else { "on".into() };
        placed.error(Code::Blocked, format!("`{}`, at {}, is {how} the roadway of `{}`; only decor may be within {MARGIN} of it", placed.id, point(placed.at()), patch.id))
    })
}

/// Reports one street of each group that does not join the circuit or, without one, the spawn.
fn are_streets_joined(trial: &Trial) -> bool {
    let (paving, streets) = (&trial.stage.paving, trial.streets);
    let neighbours = |id: &Id| {
        let own = streets.carriageways.patches().iter().filter(|patch| patch.id == *id);
        own.flat_map(|patch| touched(&streets.carriageways, patch)).collect()
    };
    let at_spawn = streets
        .riding
        .under(trial.stage.car.at(), -1.0)
        .map(|patch| &patch.id)
        .filter(|_| paving.road.is_none());
    let joined = closure(
        streets
            .circuit
            .patches()
            .iter()
            .flat_map(|patch| touched(&streets.carriageways, patch))
            .chain(at_spawn),
        neighbours,
    );

    let mut seen: IndexSet<_> = joined.clone();
    trial.each(&["street"], &paving.streets, |node, street| {
        let is_first_of_group = !seen.contains(node.id());
        if is_first_of_group {
            seen.extend(closure([node.id()], neighbours));
        }
        ensure(!is_first_of_group, || {
            let ring_road = paving.road.iter().map(|road| (&road.id, circuit(road), true));
            let lines: Vec<_> = joined
                .iter()
                .map(|&id| (id, paving.streets[id].points.clone(), false))
                .chain(ring_road)
                .collect();
            let links = lines.iter().flat_map(|(id, line, closed)| {
                street
                    .points
                    .iter()
                    .map(move |&end| (id, end, nearest_on(segments(line, *closed), end).0))
            });
            let home =
                paving.road.as_ref().map_or("`spawn`".into(), |road| format!("`{}`", road.id));
            let error = Diagnostic::error(
                Code::Unreachable,
                node.span_of("points"),
                format!("no chain of carriageways joins `{}` to {home}", node.id()),
            );
            links.min_by(|a, b| a.1.distance(a.2).total_cmp(&b.1.distance(b.2))).into_iter().fold(
                error,
                |error, (other, end, to)| {
                    error.at(end).help(format!(
                        "join its point {} to `{other}`, {} away at {}",
                        point(end),
                        number(end.distance(to)),
                        point(to)
                    ))
                },
            )
        })
    })
}

fn touched<'a>(cover: &'a Cover, patch: &'a Patch) -> impl Iterator<Item = &'a Id> {
    cover.overlaps(&patch.outline).map(|(other, _)| &other.id)
}
