//! The player's car can start, and can get everywhere that it must.

use oneiro_kernel::math::{DVec2, lifted};
use oneiro_space::Drivable;
use oneiro_space::plane::{Area, contains, middle, ring};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::standing::MARGIN;
use super::{Proof, Trial, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};

pub(super) fn check_spots(trial: &Trial) {
    let (paving, car) = (&trial.stage.paving, Car::of(trial));
    if paving.road.is_none() && paving.streets.is_empty() {
        return;
    }
    trial.judge(car.fits(trial.world, "spawn", trial.stage.car.at()));
    trial.each(&["checkpoint"], &paving.checkpoints, |node, gate| car.fits(node, "at", gate.at));
    trial.each(&["effect"], &paving.effects, |node, effect| {
        let at = middle(&effect.points);
        let fault = |how: &str| {
            let message = format!("the middle of `{}`, {}, is {how}", node.id(), point(at));
            Diagnostic::error(Code::OffRoad, node.span_of("points"), message).at(at)
        };
        ensure(contains(&effect.points, at), || {
            fault("outside its own outline").help("split it into convex effects")
        })?;
        ensure(trial.roads().holds(at), || fault("off the road").help(car.nearest_road(at)))
    });
}

pub(super) fn check_reach(trial: &Trial) {
    let (paving, car) = (&trial.stage.paving, Car::of(trial));
    if !trial.is_sound(&["world", "checkpoint", "road", "street", "bridge"])
        || trial.placed.iter().any(|it| it.is_obstacle() && trial.is_blamed(it.node))
    {
        return;
    }
    let reached =
        trial.roads().reachable(trial.stage.car.at(), car.radius, car.height, &trial.space);
    // What cuts off one place cuts off those beyond it, so only the first is reported.
    trial.judge(paving.checkpoints.iter().try_for_each(|(id, gate)| {
        car.reaches(&reached, trial.node(&["checkpoint"], id).span_of("at"), id, gate.at)
    }));
    let mut streets = paving.streets.iter().filter(|_| paving.road.is_none());
    trial.judge(streets.try_for_each(|(id, street)| {
        let node = trial.node(&["street"], id);
        let mut points = street.points.iter().zip(node.item_spans(node.line_field()));
        points.try_for_each(|(&at, span)| car.reaches(&reached, span, id, at))
    }));
}

pub(super) struct Car<'a> {
    trial: &'a Trial<'a>,
    pub(super) radius: f64,
    pub(super) height: f64,
}

impl<'a> Car<'a> {
    pub(super) fn of(trial: &'a Trial) -> Self {
        let car = &trial.stage.car;
        let body = &trial.objects[&car.object].body;
        Self { trial, radius: body.radius * car.scale, height: body.height * car.scale }
    }

    fn fits(&self, node: &Node, field: &str, at: DVec2) -> Proof {
        let roads = self.trial.roads();
        refute(roads.overhang(at, self.radius), |wheel| {
            let how = if roads.holds(at) {
                format!("hangs off the road at {}", point(wheel))
            } else {
                "is off the road".into()
            };
            let message = format!(
                "at {}, the car {how}; all of its radius of {} must be on a road or street",
                point(at),
                number(self.radius)
            );
            let error = Diagnostic::error(Code::OffRoad, node.span_of(field), message);
            let spot = self.trial.nearby(roads.nearest(at).unwrap_or(at), |to| self.has_room(to));
            error.at(at).help(match spot {
                Some(to) => format!("`{field}={}` would do", point(to)),
                None => self.nearest_road(at),
            })
        })
    }

    fn has_room(&self, at: DVec2) -> bool {
        let base = lifted(at, self.trial.terrain().standing(at));
        self.trial.roads().overhang(at, self.radius).is_none()
            && self.trial.space.intrusions(base, self.radius + MARGIN, self.height).next().is_none()
    }

    fn nearest_road(&self, to: DVec2) -> String {
        format!("the nearest road is at {}", point(self.trial.roads().nearest(to).unwrap_or(to)))
    }

    fn reaches(&self, reached: &Drivable, span: Span, goal: &str, at: DVec2) -> Proof {
        const BUMPER: f64 = 8.0;
        let trial = self.trial;
        ensure(ring(at, 4.0, 8).any(|near| reached.holds(near)), || {
            let end = reached.nearest(at).unwrap_or(trial.stage.car.at());
            let message = format!(
                "the car cannot drive from `spawn` to `{goal}` at {}; it gets no nearer than {}",
                point(at),
                point(end)
            );
            let help = format!(
                "it needs a way {} wide, on the road and clear of solids",
                number(2.0 * self.radius)
            );
            let room = self.radius + BUMPER;
            let blocker =
                trial.space.solids_near(Area::near(end, room)).find(|it| it.distance(end) < room);
            let error = Diagnostic::error(Code::Unreachable, span, message).at(end).help(help);
            trial.noting(error, blocker.and_then(|solid| solid.owner))
        })
    }
}
