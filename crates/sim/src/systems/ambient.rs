//! Walkers stroll and animals roam. Each only chooses where to go next: the one walker does the rest.

use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};
use oneiro_kernel::{Dice, Store};
use oneiro_scene::components::{Pedestrian, Roamer};
use oneiro_scene::dream::{AmbientMotion, Roam, Walk};
use oneiro_space::crowd::STEP_SECONDS;
use oneiro_space::{Cover, Walkways};

use crate::fixed::Fixed;
use crate::{bodies, pedestrians};

/// Seconds before someone with nowhere to go looks again.
const PUZZLED_SECONDS: f64 = 1.0;

pub(super) fn stroll_and_roam(store: &mut Store, fixed: &Fixed) {
    let ambients = &fixed.ambients;
    if ambients.members.is_empty() || !pedestrians::begins_step(store) {
        return;
    }
    let player = bodies::body(store, fixed, fixed.player).position;
    let aloft = player.y - fixed.space.terrain.standing(player.xz());
    let (seed, tick) = (store.seed(), store.tick());
    let ((entities, people), (_, roamers)) = store.both_mut::<Pedestrian, Roamer>();
    let (mut people, mut roamers) = (entities.iter().zip(people), roamers.iter_mut());
    for member in &ambients.members {
        let (_, person) = people
            .find(|(entity, _)| **entity == member.entity)
            .expect("every one is a pedestrian");
        let dice = || Dice::new(seed, "ambient", [member.entity.index().into(), tick]);
        match &member.motion {
            AmbientMotion::Walk(walk) if needs_goal(person) => {
                stroll(person, walk, &member.ground, &ambients.zebras, dice());
            }
            AmbientMotion::Walk(_) => {}
            AmbientMotion::Roam(roam) => {
                let roamer = roamers.next().expect("every animal is a roamer");
                let is_alarmed = watch(person, roamer, roam, player.with_y(aloft));
                match (needs_goal(person), is_alarmed) {
                    (true, true) => flee(person, &member.ground, player.xz()),
                    (true, false) => wander(person, &member.ground, dice()),
                    (false, _) => {}
                }
            }
        }
    }
}

fn needs_goal(person: &Pedestrian) -> bool {
    person.is_idle() || person.is_blocked()
}

/// Onward after a pause or, if the way is blocked, straight back.
fn stroll(person: &mut Pedestrian, walk: &Walk, ground: &Walkways, zebras: &Cover, mut dice: Dice) {
    const TRIES: usize = 4;
    let (ahead, wait) = match person.corners.first().filter(|_| person.is_blocked()) {
        Some(&corner) => (person.at - corner, 0.0),
        None => (person.facing, dice.between(0.0, walk.wait_s)),
    };
    let mut choice = None;
    for _ in 0..TRIES {
        let goal = ground.ramble(person.at, dice.between(100.0, 400.0), || dice.unit());
        if !zebras.holds(goal) && goal.distance(person.at) > 2.0 * person.radius {
            choice = Some(goal);
            if ahead.dot(goal - person.at) > 0.0 {
                break;
            }
        }
    }
    match choice {
        Some(goal) => person.set_out(goal, wait),
        None => person.set_out(person.at, PUZZLED_SECONDS),
    }
}

/// Whether an animal is alarmed. Its pace follows from that. The player's height is over the land.
fn watch(animal: &mut Pedestrian, roamer: &mut Roamer, roam: &Roam, player: DVec3) -> bool {
    let was_alarmed = roamer.alarm > 0.0;
    let is_near = lifted(animal.at, 0.0).distance_squared(player) < roam.alert * roam.alert;
    roamer.alarm = if is_near { roam.recover_s } else { (roamer.alarm - STEP_SECONDS).max(0.0) };
    let is_alarmed = roamer.alarm > 0.0;
    if is_alarmed != was_alarmed {
        animal.stop();
    }
    animal.speed = if is_alarmed { roam.flee_speed } else { roam.speed };
    is_alarmed
}

/// In short dashes, each as nearly straight away from the player as the ground allows.
fn flee(animal: &mut Pedestrian, ground: &Walkways, player: DVec2) {
    const DASH_SECONDS: f64 = 0.5;
    const CORNERED_SECONDS: f64 = 0.25;
    const SWERVES: [f64; 7] = [0.0, 0.5, -0.5, 1.0, -1.0, 1.5, -1.5];
    let away = (animal.at - player).normalize_or(animal.facing);
    let legs = SWERVES.map(|swerve| (swerve, DASH_SECONDS));
    set_out_on_first_open(animal, ground, away, legs, CORNERED_SECONDS);
}

/// A leg of 1 to 4 seconds after a turn of up to 1.1 radians, or of more where there is no room.
fn wander(animal: &mut Pedestrian, ground: &Walkways, mut dice: Dice) {
    const TURNS: [f64; 5] = [1.1, 1.1, 2.2, 3.2, 3.2];
    let legs = TURNS.map(|most| (dice.between(-most, most), dice.between(1.0, 4.0)));
    set_out_on_first_open(animal, ground, animal.facing, legs, PUZZLED_SECONDS);
}

/// Each leg is a turn from a direction, and a time. With none mostly open, the animal waits.
fn set_out_on_first_open(
    animal: &mut Pedestrian,
    ground: &Walkways,
    direction: DVec2,
    legs: impl IntoIterator<Item = (f64, f64)>,
    wait: f64,
) {
    let open_end = |(turn, seconds): (f64, f64)| {
        let leg = DVec2::from_angle(turn).rotate(direction) * animal.speed * seconds;
        let end = ground.stride(animal.at, animal.at + leg);
        (end.distance(animal.at) > 0.4 * leg.length()).then_some(end)
    };
    match legs.into_iter().find_map(open_end) {
        Some(end) => animal.set_out(end, 0.0),
        None => animal.set_out(animal.at, wait),
    }
}
