//! What each athlete does next. It depends only on how things stand, so there is no plan to keep.

use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_kernel::{Dice, Entity, Store};
use oneiro_scene::Explanation;
use oneiro_scene::components::{Pedestrian, Period};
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
const CALL_LASTS_S: f64 = 2.0;

enum Move {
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
    if let Some(person) = store.get_mut::<Pedestrian>(athlete.entity) {
        person.stop();
        person.goal = goal.map(|to| nearest_point(&pitch.outline, to));
        person.speed = pitch.speed_of(athlete) * if presses { PRESSING_PACE } else { 1.0 };
    }
}

fn choose(ground: Ground, athlete: &Athlete) -> Move {
    let (pitch, ball, holder) = (ground.pitch, ground.ball(), ground.holder());
    if ground.is_winded(athlete.entity) {
        return Move::Recover;
    }
    if holder == Some(athlete.entity) {
        return with_ball(ground, athlete);
    }
    let is_dead = ground.possession.returns_s.is_some();
    let spot = if is_dead { ground.fixed.home(pitch.ball).xz() } else { ball.position.xz() };
    if athlete.rank.is_none() {
        let goal = pitch.defended_by(athlete.side);
        // From afar, any angle is covered from near the middle.
        let across = (spot - goal.mouth.xz()).dot(goal.inwards.perp());
        let nearness = (60.0 / spot.distance(goal.mouth.xz())).min(1.0);
        return Move::KeepGoal(pitch.post(athlete, across * nearness, 0.0));
    }
    let receiver =
        ground.player_named(&ground.possession.receiver).filter(|_| ground.seconds() < 2.0);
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

/// The athlete in the open who is nearest to a point, and does not keep goal.
pub(super) fn best_mate(ground: Ground, holder: Entity, point: DVec2) -> Option<Entity> {
    let mates = ground.team(ground.pitch.side_of(holder)).filter(|it| it.rank.is_some());
    let open = mates.map(|it| it.entity).filter(|&it| it != holder && kicks::is_open(ground, it));
    open.min_by(|&a, &b| ground.at(a).distance(point).total_cmp(&ground.at(b).distance(point)))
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

/// None for whoever is not an athlete.
pub(crate) fn explain(store: &Store, fixed: &Fixed, entity: Entity) -> Option<Explanation> {
    let entity = fixed.fielded_as(store, entity).unwrap_or(entity);
    let (pitch, athlete) = fixed.pitches.iter().find_map(|it| Some((it, it.athlete(entity)?)))?;
    let ground = Ground::new(store, fixed, pitch)?;
    if !ground.is_in_play() {
        let is_playing = ground.score.period == Period::Playing;
        let waiting =
            if is_playing { "the player has left the ground" } else { "the player has not joined" };
        return Some(Explanation {
            doing: "standing by".into(),
            waiting: Some(waiting.into()),
            ..Explanation::default()
        });
    }
    let (doing, because) = match choose(ground, athlete) {
        Move::Recover => ("recovering", "it has just lost the ball"),
        Move::Shoot(_) => ("shooting", "it has the ball within range"),
        Move::Pass(_) => ("passing", "it has held the ball long enough, or has been called"),
        Move::Dribble(_) => ("running with the ball", "it is not yet time to shoot or pass"),
        Move::Chase(_) => {
            ("going for the ball", "it is one of the nearest, or the ball is meant for it")
        }
        Move::KeepGoal(_) => ("keeping goal", "it is the keeper"),
        Move::HoldLane(_) => ("holding its lane", "others are nearer the ball, or its side has it"),
    };
    Some(Explanation {
        doing: doing.into(),
        because: Some(because.into()),
        ..Explanation::default()
    })
}
