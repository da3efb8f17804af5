//! What each athlete does next. It depends only on how things stand, so there is no plan to keep.

use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles};
use oneiro_kernel::{Dice, Entity, Store};
use oneiro_scene::components::Pedestrian;
use oneiro_scene::dream::Tactics;
use oneiro_space::plane::nearest_point;

use super::kicks::{self, Kick, SWEET_CHARGE};
use super::referee::SETTLING_SECONDS;
use super::{Ground, ball};
use crate::bodies;
use crate::fixed::Fixed;
use crate::pitch::{Athlete, Pitch, Side};

const CHASERS: usize = 2;
const PRESSING_PACE: f64 = 1.08;
/// A holder passes after this long, or sooner with an opponent near.
const PASS_AFTER_S: f64 = 3.0;
const HURRIED_PASS_AFTER_S: f64 = 0.9;
const PRESSURE: f64 = 17.0;
/// How far from a spot inside something solid an athlete will make do with.
const WIDEST_DETOUR: f64 = 64.0;
const CALL_LASTS_S: f64 = 2.0;

pub(super) enum Move {
    Recover,
    Shoot(Kick),
    Pass(Kick),
    Dribble(DVec2),
    Chase(DVec2),
    KeepGoal(DVec2),
    HoldLane(DVec2),
}

pub(super) fn play(store: &mut Store, fixed: &Fixed, pitch: &Pitch, athlete: &Athlete) {
    let Some(chosen) = Ground::new(store, fixed, pitch).map(|it| choose(it, athlete)) else {
        return;
    };
    let presses = matches!(chosen, Move::Chase(_)) && athlete.style == Tactics::Press;
    let goal = match chosen {
        Move::Recover => None,
        Move::Shoot(kick) | Move::Pass(kick) => {
            return ball::send(store, fixed, pitch, athlete.entity, kick);
        }
        Move::Dribble(to) | Move::Chase(to) | Move::KeepGoal(to) | Move::HoldLane(to) => Some(to),
    };
    let turf = fixed.walkways(pitch.turf);
    if let Some(person) = store.get_mut::<Pedestrian>(athlete.entity) {
        person.stop();
        person.goal =
            goal.and_then(|to| turf.step_on_to(nearest_point(&pitch.outline, to), WIDEST_DETOUR));
        person.speed = pitch.speed_of(athlete) * if presses { PRESSING_PACE } else { 1.0 };
    }
}

pub(super) fn choose(ground: Ground, athlete: &Athlete) -> Move {
    let (pitch, ball, holder) = (ground.pitch, ground.ball(), ground.holder());
    if ground.is_winded(athlete.entity) {
        return Move::Recover;
    }
    if holder == Some(athlete.entity) {
        return with_ball(ground, athlete);
    }
    let is_dead = ground.possession.returns_s.is_some();
    let spot = if is_dead { ground.fixed.home(pitch.ball).xz() } else { ball.position.xz() };
    let receiver =
        ground.player_named(&ground.possession.receiver).filter(|_| ground.seconds() < 2.0);
    if athlete.rank.is_none() && receiver != Some(athlete.entity) {
        let goal = pitch.defended_by(athlete.side);
        // From afar, any angle is covered from near the middle.
        let across = (spot - goal.mouth.xz()).dot(goal.inwards.perp());
        let nearness = (60.0 / spot.distance(goal.mouth.xz())).min(1.0);
        return Move::KeepGoal(pitch.post(athlete, across * nearness, 0.0));
    }
    let attackers = holder.or(receiver).map(|it| pitch.side_of(it));
    let is_attacking = attackers == Some(athlete.side);
    let is_keepers_ball =
        holder.and_then(|it| pitch.athlete(it)).is_some_and(|it| it.rank.is_none());
    let may_chase = !is_dead && !is_attacking && !is_keepers_ball;
    if receiver == Some(athlete.entity) || may_chase && is_a_chaser(ground, athlete, spot) {
        let pace = holder.map_or(ball.velocity, |it| ground.body(it).velocity).xz();
        let lead = (ground.at(athlete.entity).distance(spot) / 300.0).min(0.5);
        return Move::Chase(spot + pace * lead);
    }
    let play = pitch.field.local(spot).x / pitch.field.half.x * athlete.side.way();
    // A side that counters waits deeper, and breaks further.
    let spread = if athlete.style == Tactics::Counter { 1.4 } else { 1.0 };
    let advance = spread * if is_attacking { 0.3 } else { -0.2 };
    Move::HoldLane(pitch.post(athlete, 0.0, 0.7 * play + advance))
}

fn is_a_chaser(ground: Ground, athlete: &Athlete, ball: DVec2) -> bool {
    let gap = |it: &Athlete| (ground.at(it.entity).distance_squared(ball), it.entity);
    let own = gap(athlete);
    ground.team(athlete.side).filter(|it| it.rank.is_some() && gap(it) < own).count() < CHASERS
}

fn with_ball(ground: Ground, athlete: &Athlete) -> Move {
    let (here, held) = (ground.at(athlete.entity), ground.seconds());
    let target = ground.pitch.attacked_by(athlete.side).mouth.xz();
    let (is_keeper, range) =
        (athlete.rank.is_none(), if ground.is_football() { 260.0 } else { 110.0 });
    if !is_keeper && held >= SETTLING_SECONDS && here.distance(target) <= range {
        return Move::Shoot(attempt(ground, athlete));
    }
    let is_pressed = ground.opponents(athlete.side).any(|at| at.distance(here) <= PRESSURE);
    let patience = if is_pressed || is_keeper { HURRIED_PASS_AFTER_S } else { PASS_AFTER_S };
    let called =
        ground.possession.called_s.is_some_and(|it| ground.store.time() - it < CALL_LASTS_S);
    let player = ground.fixed.player;
    let mate = match called && athlete.side == Side::Home && kicks::is_open(ground, player) {
        true => Some(player),
        false => best_mate(ground, athlete.entity, target).filter(|_| held >= patience),
    };
    match mate {
        Some(mate) => Move::Pass(kicks::pass(ground, mate)),
        // With no one to give it to, a keeper clears it to the middle.
        None if is_keeper && held >= PASS_AFTER_S => Move::Pass(kicks::shot(
            ground,
            ground.body(athlete.entity),
            ground.pitch.field.center,
            0.5,
        )),
        None if is_keeper => Move::KeepGoal(here),
        None => Move::Dribble(target),
    }
}

/// Whoever in the open is nearest to a point. A keeper, or a player who stands idle, is passed to only
/// by the other, and only for want of anyone else.
pub(super) fn best_mate(ground: Ground, holder: Entity, point: DVec2) -> Option<Entity> {
    let (side, player) = (ground.pitch.side_of(holder), ground.fixed.player);
    let is_outfield = |who: Entity| ground.pitch.athlete(who).is_some_and(|it| it.rank.is_some());
    let is_eager =
        |who: Entity| is_outfield(who) || who == player && ground.body(who).velocity != DVec3::ZERO;
    let mates = ground.team(side).map(|it| it.entity).chain((side == Side::Home).then_some(player));
    let open = mates.filter(|&it| {
        it != holder && (is_eager(it) || !is_outfield(holder)) && kicks::is_open(ground, it)
    });
    open.min_by_key(|&it| (!is_eager(it), ground.at(it).distance(point).to_bits()))
}

/// A shot for the corner that the keeper has left, or a throw. Less skill errs by more.
fn attempt(ground: Ground, athlete: &Athlete) -> Kick {
    let (store, target) = (ground.store, ground.pitch.attacked_by(athlete.side));
    let mut dice = Dice::new(store.seed(), "shot", [athlete.entity.index().into(), store.tick()]);
    let error = (1.0 - athlete.skill) * dice.between(-1.0, 1.0);
    // An athlete plants its feet first.
    let body = bodies::standing(ground.body(athlete.entity).position, 0.0);
    if !ground.is_football() {
        return kicks::throw(ground, body, target, SWEET_CHARGE + error * 0.7);
    }
    let keeper =
        ground.pitch.athletes.iter().find(|it| it.side != athlete.side && it.rank.is_none());
    let covered = keeper
        .map_or(0.0, |it| (ground.at(it.entity) - target.mouth.xz()).dot(target.inwards.perp()));
    let across = (error * 1.5 - 0.33 * covered.signum()) * target.size.x;
    kicks::shot(ground, body, target.mouth.xz() + target.inwards.perp() * across, 0.85)
}
