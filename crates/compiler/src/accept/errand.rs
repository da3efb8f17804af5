//! One of an economy's plans as places to walk to, and what is said when there is no way there.

use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;
use oneiro_scene::dream::Account;
use oneiro_space::errands::WORKER;
use oneiro_space::{NoPath, Walkways};
use oneiro_syntax::{Code, Diagnostic};

use super::{Placed, Proof, refute};
use crate::check::Node;
use crate::figures::{number, point};

/// How far from where a body fits someone may start, or stop to sit or rest.
pub(super) const SHUFFLE: f64 = 2.0 * WORKER.radius;

/// The ground that a plan covers, and the places that it leads to.
pub(super) struct Errand<'a> {
    pub(super) node: &'a Node<'a>,
    /// `on` comes first. There are none if any has failed.
    pub(super) grounds: Vec<Vec<DVec2>>,
    pub(super) may_use_pavement: bool,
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

pub(super) fn reaches_all(walkways: &Walkways, errand: &Errand, walker: Placed) -> Proof {
    errand.goals.iter().try_for_each(|goal| {
        let arrivals =
            goal.spots.iter().map(|&spot| walkways.arrival(walker.at(), SHUFFLE, spot, goal.reach));
        refute(arrivals.reduce(Result::or).and_then(Result::err), |why| match why {
            NoPath::Stranded => stranded(walkways, errand.node, walker),
            NoPath::CutOff(end) => cut_off(errand.node, walker, goal, end),
        })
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
    let help = format!(
        "close the gap with a surface in `grounds`, a sidewalk or a `crossing`, \
         and leave a way {} wide between solids",
        2.0 * WORKER.radius
    );
    let start = format!("`{}` starts here, at {}", walker.id, point(walker.at()));
    Diagnostic::error(Code::NoPath, plan.head(), message)
        .at(end)
        .help(help)
        .note(walker.node.head(), start)
}
