//! Each tick, once everything has moved: who has the ball, what has been scored, and the clock.

use oneiro_kernel::math::{DVec3, Vec3Swizzles};
use oneiro_kernel::{Entity, Store, TICKS_PER_SECOND};
use oneiro_scene::components::{Controls, Match, Motion, Period, Possession};
use oneiro_scene::dream::SportKind;
use oneiro_space::mover::Body;
use oneiro_space::plane::distance;

use super::targets::Flight;
use super::{Ground, ball};
use crate::bodies;
use crate::fixed::Fixed;
use crate::pitch::{Pitch, Side, Target};

const REACH: f64 = 10.0;
const STEALING_REACH: f64 = 9.0;
/// A ball is safe for this long after it is taken.
pub(super) const SETTLING_SECONDS: f64 = 0.65;
const RETURN_AFTER_SCORE_S: f64 = 1.5;
const RETURN_FROM_OUTSIDE_S: f64 = 2.0;
const FURTHEST_OUTSIDE: f64 = 24.0;

pub(crate) fn referee(store: &mut Store, fixed: &Fixed) {
    for pitch in &fixed.pitches {
        if Ground::new(store, fixed, pitch).is_some_and(is_awake) {
            _ = watch_possession(store, fixed, pitch);
            _ = watch_ball(store, fixed, pitch);
            _ = watch_clock(store, fixed, pitch);
        }
    }
}

fn is_awake(ground: Ground) -> bool {
    let Possession { holder, returns_s, was, .. } = ground.possession;
    let has_moved = || ground.pitch.middle_of_ball(ground.ball().position) != *was;
    let is_astir = ground.store.get::<Motion>(ground.pitch.ball).is_some() && has_moved();
    holder.is_some() || returns_s.is_some() || is_astir || ground.is_live()
}

fn watch_possession(store: &mut Store, fixed: &Fixed, pitch: &Pitch) -> Option<()> {
    let ground = Ground::new(store, fixed, pitch)?;
    let may_hold = |it| if it == fixed.player { ground.is_live() } else { ground.is_in_play() };
    match (ground.holder().filter(|&it| may_hold(it)), ground.possession.holder.is_some()) {
        (Some(holder), _) => match thief(ground, holder) {
            Some(thief) => ball::win(store, pitch, thief, holder),
            None => ball::carry(store, fixed, pitch, holder),
        },
        (None, true) => ball::drop(store, fixed, pitch),
        (None, false) => taker(ground).into_iter().for_each(|it| ball::take(store, pitch, it)),
    }
    let is_charging = Ground::new(store, fixed, pitch)?.holder() == Some(fixed.player)
        && store.get::<Controls>(fixed.player)?.charge > 0.0;
    let charged = &mut store.get_mut::<Possession>(pitch.ball)?.charged;
    *charged = if is_charging { charged.saturating_add(1) } else { 0 };
    Some(())
}

/// A keeper's ball is left alone.
fn thief(ground: Ground, holder: Entity) -> Option<Entity> {
    let is_keeper = ground.pitch.athlete(holder).is_some_and(|it| it.rank.is_none());
    if is_keeper || ground.seconds() <= SETTLING_SECONDS || !ground.is_in_play() {
        return None;
    }
    let (side, ball) = (ground.pitch.side_of(holder), ground.ball().position.xz());
    let opponents = ground.pitch.athletes.iter().filter(|it| it.side != side).map(|it| it.entity);
    opponents
        .filter(|&it| !ground.is_winded(it))
        .find(|&it| ground.at(it).distance(ball) <= STEALING_REACH)
}

/// The nearest who can get to a loose ball.
fn taker(ground: Ground) -> Option<Entity> {
    /// An athlete stops nothing faster, unless it is the keeper or the ball is meant for it.
    const FASTEST_STOPPED: f64 = 200.0;
    let (possession, ball) = (ground.possession, ground.ball());
    if possession.returns_s.is_some() || !ground.is_live() {
        return None;
    }
    let [kicker, receiver] =
        [&possession.kicker, &possession.receiver].map(|it| ground.player_named(it));
    let can_take = |&who: &Entity| {
        let athlete = ground.pitch.athlete(who);
        let has_hands = !ground.is_football() || athlete.is_some_and(|it| it.rank.is_none());
        let is_ready = athlete.is_none_or(|it| it.rank.is_none()) || receiver == Some(who);
        let head_start = kicker.map_or(0.0, |kicker| if kicker == who { 0.5 } else { 0.15 });
        ground.at(who).distance(ball.position.xz()) <= REACH
            && ground.seconds() >= head_start
            && ball.position.y - ground.body(who).position.y < if has_hands { 18.0 } else { 10.0 }
            && (is_ready || ball.velocity.length() < FASTEST_STOPPED)
            && !ground.is_winded(who)
    };
    let athletes = ground.pitch.athletes.iter().filter(|_| ground.score.period == Period::Playing);
    let everyone = [ground.fixed.player].into_iter().chain(athletes.map(|it| it.entity));
    let gap = |&who: &Entity| ground.at(who).distance(ball.position.xz());
    everyone.filter(can_take).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

fn watch_ball(store: &mut Store, fixed: &Fixed, pitch: &Pitch) -> Option<()> {
    let (now, ground) = (store.time(), Ground::new(store, fixed, pitch)?);
    if ground.possession.returns_s.is_some_and(|due| now >= due) {
        ball::put_back(store, fixed, pitch);
        return Some(());
    }
    let (body, scorer) = meet_targets(ground);
    let (is_dead, is_held) = (ground.possession.returns_s.is_some(), ground.holder().is_some());
    let is_out = !is_held && is_out(pitch, body);
    let (is_in_play, worth) = (ground.is_in_play(), ground.possession.worth);
    if body != ground.ball() {
        bodies::set_body(store, pitch.ball, body);
    }
    let delay = match scorer.filter(|_| !is_dead) {
        Some(side) => {
            let points = if pitch.terms.kind == SportKind::Football { 1 } else { worth.max(2) };
            award(store.get_mut(pitch.ball)?, side, points, is_in_play);
            ball::drop(store, fixed, pitch);
            Some(RETURN_AFTER_SCORE_S)
        }
        None => (is_out && !is_dead).then_some(RETURN_FROM_OUTSIDE_S),
    };
    let possession = store.get_mut::<Possession>(pitch.ball)?;
    possession.was = pitch.middle_of_ball(body.position);
    possession.returns_s = delay.map(|delay| now + delay).or(possession.returns_s);
    Some(())
}

/// A target may stand well back from the pitch, and a ball on its way there is not out.
fn is_out(pitch: &Pitch, ball: Body) -> bool {
    let (at, outside) = (ball.position.xz(), distance(&pitch.outline, ball.position.xz()));
    let is_far =
        |target: &Target| at.distance(target.mouth.xz()) > FURTHEST_OUTSIDE + target.size.x / 2.0;
    outside > 0.0 && ball.velocity == DVec3::ZERO
        || outside > FURTHEST_OUTSIDE && pitch.targets.iter().all(is_far)
}

/// The ball as the targets leave it, and the side that it has scored for.
fn meet_targets(ground: Ground) -> (Body, Option<Side>) {
    let (pitch, mut ball, mut scorer) = (ground.pitch, ground.ball(), None);
    for side in [Side::Home, Side::Away] {
        let (target, middle) = (pitch.attacked_by(side), pitch.middle_of_ball(ball.position));
        let [from, to] = [ground.possession.was, middle].map(|it| target.local(it - target.mouth));
        let velocity = target.local(ball.velocity);
        let mut flight = Flight { from, to, velocity, radius: pitch.ball_radius };
        let meet = if ground.is_football() { Flight::meet_goal } else { Flight::meet_hoop };
        if meet(&mut flight, target) {
            scorer = Some(side);
        }
        if (flight.to, flight.velocity) != (to, velocity) {
            ball.position += target.global(flight.to - to);
            (ball.velocity, ball.grounded) = (target.global(flight.velocity), false);
        }
    }
    (ball, scorer)
}

/// A match that the player has walked out of counts nothing.
fn award(score: &mut Match, side: Side, points: u32, is_in_play: bool) {
    let tally = match (score.period, side) {
        (Period::Playing, _) if !is_in_play => return,
        (Period::Playing, Side::Home) => &mut score.home,
        (Period::Playing, Side::Away) => &mut score.away,
        _ => &mut score.practice,
    };
    *tally = tally.saturating_add(points);
}

fn watch_clock(store: &mut Store, fixed: &Fixed, pitch: &Pitch) -> Option<()> {
    Ground::new(store, fixed, pitch).filter(|ground| ground.is_in_play())?;
    let score = store.get_mut::<Match>(pitch.ball)?;
    score.ticks = score.ticks.saturating_add(1);
    let is_time_up = f64::from(score.ticks) >= pitch.terms.duration_s * TICKS_PER_SECOND as f64;
    if is_time_up || score.home.max(score.away) >= pitch.terms.score_to {
        score.period = Period::Finished;
    }
    Some(())
}
