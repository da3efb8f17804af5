//! One of an economy's plans as places to walk to, and what is said when there is no way there.

use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;
use oneiro_scene::dream::Account;
use oneiro_space::errands::{SHUFFLE, WORKER};
use oneiro_space::grounding::{floor_of_room, room_outline};
use oneiro_space::{NoPath, SLACK, Walkways};
use oneiro_syntax::{Code, Diagnostic};

use super::{Placed, Proof, Trial, ensure};
use crate::check::Node;
use crate::figures::{number, point};

/// The ground that a plan covers, and the places that it leads to.
pub(super) struct Errand<'a> {
    pub(super) node: &'a Node<'a>,
    /// `on` comes first. There are none if any has failed.
    pub(super) grounds: Vec<Vec<DVec2>>,
    pub(super) may_use_pavement: bool,
    /// Cargo changes hands only between people who stand at about one height.
    pub(super) needs_level: bool,
    pub(super) goals: Vec<Goal>,
    /// The accounts that follow it.
    pub(super) is_for: fn(&Account, &Id) -> bool,
}

/// Somewhere to get within reach of any one spot of.
pub(super) struct Goal {
    pub(super) name: String,
    pub(super) spots: Vec<DVec2>,
    pub(super) reach: f64,
}

pub(super) fn reaches_all(
    trial: &Trial,
    walkways: &Walkways,
    errand: &Errand,
    walker: Placed,
) -> Proof {
    errand.goals.iter().try_for_each(|goal| {
        let arrivals =
            goal.spots.iter().map(|&spot| walkways.arrival(walker.at(), SHUFFLE, spot, goal.reach));
        match arrivals.reduce(Result::or) {
            Some(Err(NoPath::Stranded)) => Err(stranded(walkways, errand.node, walker).into()),
            Some(Err(NoPath::CutOff(end))) => {
                Err(cut_off(trial, errand.node, walker, goal, end).into())
            }
            Some(Ok(end)) if errand.needs_level => is_level(trial, errand.node, walker, goal, end),
            _ => Ok(()),
        }
    })
}

fn is_level(
    trial: &Trial,
    plan: &Node,
    walker: Placed,
    Goal { name, spots, .. }: &Goal,
    end: DVec2,
) -> Proof {
    let floor = |at| {
        trial
            .placed
            .iter()
            .find_map(|it| floor_of_room(it.model, it, at))
            .unwrap_or(trial.terrain().standing(at))
    };
    let rise = (floor(spots[0]) - floor(end)).abs();
    ensure(rise < WORKER.step, || {
        let message = format!(
            "`{}` gets no nearer to {name} at {} than {}, which differs in height by {}; for cargo that must be under {}",
            walker.id,
            point(spots[0]),
            point(end),
            number(rise),
            WORKER.step
        );
        Diagnostic::error(Code::NoPath, plan.head(), message)
            .at(end)
            .help("carry a surface in `grounds` right up to the counter")
    })
}

/// If a spot is in a room whose site's path stops short of it: where that path should begin.
fn missed_doorway(trial: &Trial, spot: DVec2) -> Option<String> {
    trial.stage.paving.sites.iter().find_map(|(id, site)| {
        let building = trial.placement(&site.placement)?;
        let room = room_outline(building.model, &building).filter(|room| room.excess(spot) <= 0.0)?;
        let sill = building.model.interior.as_ref()?.nearest_sill(building.local(site.path[0]))?;
        (room.excess(site.path[0]) > SLACK).then(|| format!("the path of `{id}` stops short of the room of `{}`; give that site an `entry` of {}", building.id, point(sill)))
    })
}

fn stranded(walkways: &Walkways, plan: &Node, walker: Placed) -> Diagnostic {
    let message = format!(
        "`{}` at {} is not on the grounds of `{}`, or on pavement that it may use",
        walker.id,
        point(walker.at()),
        plan.id()
    );
    let help = match walkways.nearest_spot(walker.at()) {
        Some(spot) => format!("the nearest such place is {}", point(spot)),
        None => "its grounds have no dry room to stand".into(),
    };
    walker
        .error(Code::NoPath, message)
        .help(help)
        .note(plan.span_of("on"), "the ground is named here")
}

fn cut_off(
    trial: &Trial,
    plan: &Node,
    walker: Placed,
    Goal { name, spots, reach }: &Goal,
    end: DVec2,
) -> Diagnostic {
    let spot = spots
        .iter()
        .copied()
        .min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)))
        .unwrap_or(end);
    let message = format!(
        "`{}` cannot walk to {name} at {}: the way ends at {}, {} away, and must come within {}",
        walker.id,
        point(spot),
        point(end),
        number(end.distance(spot)),
        number(*reach)
    );
    let help = missed_doorway(trial, spot).unwrap_or(format!(
        "close the gap with a surface in `grounds`, a sidewalk or a `crossing`, \
         and leave a way {} wide between solids",
        2.0 * WORKER.radius
    ));
    let start = format!("`{}` starts here, at {}", walker.id, point(walker.at()));
    Diagnostic::error(Code::NoPath, plan.head(), message)
        .at(end)
        .help(help)
        .note(walker.node.head(), start)
}
