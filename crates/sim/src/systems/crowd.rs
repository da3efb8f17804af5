//! Everyone who finds their own way takes a step, whoever chose their goal.

use std::cell::RefCell;

use oneiro_kernel::Store;
use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_scene::components::{Motion, Pedestrian, Trip, Vehicle};
use oneiro_space::crowd::{Crowd, Hazard};
use oneiro_space::errands::WORKER;
use oneiro_space::mover::Body;

use crate::fixed::Fixed;
use crate::grounds::Ground;
use crate::{bodies, pedestrians, trips};

thread_local! {
    /// Only room to work in: no step reads what another left here.
    static WORKSPACE: RefCell<(Crowd, Vec<Hazard>, Vec<Ground>)> = RefCell::default();
}

pub(super) fn step_pedestrians(store: &mut Store, fixed: &Fixed) {
    if !pedestrians::begins_step(store) || store.iter().all(|(_, person)| is_dormant(person)) {
        return;
    }
    // The mover has the last word on where the player is.
    let player = bodies::body(store, fixed, fixed.player).position.xz();
    store.get_mut::<Pedestrian>(fixed.player).into_iter().for_each(|it| it.at = player);

    WORKSPACE.with_borrow_mut(|(crowd, hazards, grounds)| {
        find_hazards(store, fixed, hazards);
        find_grounds(store, fixed, grounds);
        crowd.step(store.rows_mut().1, |index| fixed.walkways(grounds[index]), hazards);
    });
    let ((entities, people), (travellers, trips)) = store.both_mut::<Pedestrian, Trip>();
    for (traveller, trip) in travellers.iter().zip(trips) {
        if let Ok(row) = entities.binary_search(traveller) {
            trips::go_on(fixed, &mut people[row], trip);
        }
    }
}

/// Nothing can move it until it is given a goal.
fn is_dormant(person: &Pedestrian) -> bool {
    let is_still = person.velocity == DVec2::ZERO && person.faced == person.facing;
    is_still && person.is_idle() && !person.minds_traffic
}

fn find_grounds(store: &Store, fixed: &Fixed, grounds: &mut Vec<Ground>) {
    let mut ambients = fixed.ambients.members.iter().enumerate().peekable();
    let turf =
        |athlete| fixed.pitches.iter().find(|it| it.athlete(athlete).is_some()).map(|it| it.turf);
    grounds.clear();
    grounds.extend(store.iter::<Pedestrian>().map(|(entity, _)| {
        let ambient = ambients.next_if(|(_, member)| member.entity == entity);
        (ambient.map(|(index, _)| Ground::Ambient(index)))
            .or_else(|| store.get(entity).map(|trip| trips::ground(fixed, trip)))
            .or_else(|| turf(entity))
            .unwrap_or(Ground::Open)
    }));
}

/// The player, and every vehicle but those that are still parked, which are cut out of the ground.
fn find_hazards(store: &Store, fixed: &Fixed, hazards: &mut Vec<Hazard>) {
    let is_level = |body: &Body| {
        (body.position.y - fixed.space.terrain.standing(body.position.xz())).abs() < WORKER.height
    };
    let on_foot =
        bodies::focus(store, fixed) == fixed.player && store.get::<Trip>(fixed.player).is_none();
    let movers = store.iter::<Motion>().map(|(entity, _)| entity).filter(|&entity| {
        store.get::<Vehicle>(entity).is_some() || entity == fixed.player && on_foot
    });
    hazards.clear();
    let waiting = fixed.unparked.iter().copied().filter(|&it| store.get::<Motion>(it).is_none());
    for entity in movers.chain(waiting) {
        let (body, radius) =
            (bodies::body(store, fixed, entity), bodies::hull(fixed, entity).radius);
        let hazard = Hazard { at: body.position.xz(), velocity: body.velocity.xz(), radius };
        hazards.extend(is_level(&body).then_some(hazard));
    }
    for traveller in fixed.travellers.iter().filter(|it| fixed.object(it.entity).is_solid()) {
        let body = traveller.body(store, fixed);
        if is_level(&body) {
            let (solids, velocity) =
                (bodies::moving_solids(fixed, traveller.entity, body), body.velocity.xz());
            hazards.extend(solids.map(|it| Hazard {
                at: it.center(),
                velocity,
                radius: it.reach(),
            }));
        }
    }
}
