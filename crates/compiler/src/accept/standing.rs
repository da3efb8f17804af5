//! Whatever follows no route can stand where it is put.

use oneiro_kernel::math::lifted;
use oneiro_scene::dream::{AmbientMotion, Role, VehicleKind};
use oneiro_space::Solid;
use oneiro_space::plane::{Area, ring};
use oneiro_syntax::Code;

use super::driving::Car;
use super::travellers::floats;
use super::{LAND, PAVEMENT, Placed, Proof, Trial, refute};
use crate::figures::{number, point};

/// What the car keeps from solids at its start and at gates, and what they keep from a roadway.
pub(super) const MARGIN: f64 = 2.0;

pub(super) fn check_positions(trial: &Trial) {
    for placed in trial.placements().filter(|it| it.route.is_none()) {
        trial.judge_position(placed, |placed| stands_well(trial, placed));
    }
    for placed in trial.placements().filter(|it| it.route.is_some() && !it.is_traveller()) {
        trial.judge(
            stands_well(trial, placed)
                .map_err(|error| error.help("give it an `at` in place of its `route`").into()),
        );
    }
}

pub(super) fn stands_well(trial: &Trial, placed: Placed) -> Proof {
    trial.inside(placed.node.span_of("at"), &format!("`{}`", placed.id), [placed.at()], 0.0)?;
    if trial.holes.are_among(LAND) {
        return Ok(());
    }
    if placed.is_static() && !placed.model.is_decor() {
        keeps_off_streets(trial, placed)?;
    }
    if placed.is_obstacle() && placed.role != Role::Npc {
        leaves_room_for_car(trial, placed)?;
    }
    if placed.role == Role::Prop { Ok(()) } else { can_start(trial, placed) }
}

fn keeps_off_streets(trial: &Trial, placed: Placed) -> Proof {
    const HEADROOM: f64 = 24.0;
    let intruding = placed.solids().find_map(|solid| {
        let patches = trial.streets.riding.near(solid.area().grown(MARGIN));
        let mut gaps = patches.map(|patch| (patch, solid.gap_to(&patch.outline)));
        let nearness = gaps.find(|(_, gap)| *gap < MARGIN - 1e-9)?;
        let road = trial.terrain().standing(solid.center());
        solid.spans(road, road + HEADROOM).then_some(nearness)
    });
    refute(intruding, |(patch, gap)| {
        let how = if gap > 0.0 { format!("{} from", number(gap)) } else { "on".into() };
        let message = format!(
            "`{}` at {} is {how} the roadway of `{}`; only decor may be within {MARGIN} of it",
            placed.id,
            point(placed.at()),
            patch.id
        );
        placed.error(Code::Blocked, message)
    })
}

fn leaves_room_for_car(trial: &Trial, placed: Placed) -> Proof {
    let (stage, car) = (trial.stage, Car::of(trial));
    let needed = car.radius + MARGIN;
    let spawn = ("spawn", stage.car.at());
    let gates = stage.paving.checkpoints.iter().map(|(id, gate)| (id.as_str(), gate.at));
    let crowding = placed.solids().find_map(|solid| {
        let spots = [spawn].into_iter().chain(gates.clone());
        let mut near = spots.filter(|&(name, at)| {
            solid.distance(at) < needed && !trial.is_blamed(trial.node(&["checkpoint"], name))
        });
        near.find_map(|(name, at)| {
            solid.intrusion(lifted(at, trial.terrain().standing(at)), needed, car.height)?;
            Some((name, at, solid.distance(at).max(0.0)))
        })
    });
    refute(crowding, |(name, at, gap)| {
        let message = format!(
            "`{}` is {} from `{name}` at {}; the car needs {} there",
            placed.id,
            number(gap),
            point(at),
            number(needed)
        );
        placed.error(Code::Blocked, message)
    })
}

fn can_start(trial: &Trial, placed: Placed) -> Proof {
    const AMBIENT_HEADROOM: f64 = 22.0;
    let (span, what) = (placed.node.span_of("at"), &format!("`{}`", placed.id));
    let (body, visual) = (placed.radius(), placed.visual_radius());
    let (radius, height) = match placed.role {
        Role::Ambient => (visual, AMBIENT_HEADROOM),
        Role::Npc => (visual, placed.height()),
        _ => (body, placed.height()),
    };
    trial.inside(span, what, [placed.at()], radius)?;
    match (placed.role, placed.model.control()) {
        (Role::Controllable, Some(VehicleKind::Boat)) => {
            floats(trial, span, what, &placed, body.max(visual), 0.0)?
        }
        (Role::Controllable, control) if control != Some(VehicleKind::Plane) => {}
        _ => trial.dry(span, what, ring(placed.at(), radius, 8))?,
    }
    trial.clear(span, what, (placed.position, radius, height), Some(placed.index))?;
    match &placed.motion {
        Some(AmbientMotion::Walk(_)) => is_on_pavement(trial, placed),
        Some(AmbientMotion::Roam(_)) => is_on_open_ground(trial, placed),
        None => is_apart(trial, placed, radius),
    }
}

/// From the player's car, and from where the other things that move begin.
fn is_apart(trial: &Trial, placed: Placed, radius: f64) -> Proof {
    let car = &trial.stage.car;
    let car = Solid::of_placed(&trial.objects[&car.object], car)
        .filter(|_| placed.role == Role::Controllable && !placed.parked);
    let others = trial.movers.near(Area::near(placed.at(), radius));
    let others = others.filter(|it| it.owner != Some(placed.index) && trial.stays(it)).copied();
    let mut hits = others.chain(car).filter_map(|solid| {
        Some((solid, solid.intrusion(placed.position, radius, placed.height())?))
    });
    refute(hits.next(), |(solid, depth)| {
        let other =
            if solid.owner.is_some() { trial.name_of(&solid) } else { "the player's car".into() };
        let message = format!(
            "`{}` at {} starts {} into {other}; it needs a clear radius of {}",
            placed.id,
            point(placed.at()),
            number(depth),
            number(radius)
        );
        trial.noting(placed.error(Code::Blocked, message), solid.owner)
    })
}

fn is_on_pavement(trial: &Trial, placed: Placed) -> Proof {
    let radius = placed.visual_radius();
    let stray = ring(placed.at(), radius, 8).find(|&at| !trial.streets.is_pavement(at));
    refute(stray.filter(|_| !trial.holes.are_among(PAVEMENT)), |stray| {
        let message = format!(
            "`{}` is off the pavement at {}; a walker starts with all of its radius of {} on it",
            placed.id,
            point(stray),
            number(radius)
        );
        placed.error(Code::OffPavement, message)
    })
}

fn is_on_open_ground(trial: &Trial, placed: Placed) -> Proof {
    let (streets, needed) = (trial.streets, placed.visual_radius() + MARGIN);
    refute(streets.paved().iter().find_map(|it| it.nearest(placed.at(), needed)), |(patch, gap)| {
        let message = format!(
            "`{}` at {} is {} from `{}`; an animal starts on open ground, {} from any paving",
            placed.id,
            point(placed.at()),
            number(gap),
            patch.id,
            number(needed)
        );
        placed.error(Code::Distance, message)
    })
}
