//! The player's part: joining, resting, shooting, passing and tackling.

use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_kernel::{Store, TICKS_PER_SECOND};
use oneiro_scene::components::{Match, Period, Possession};
use oneiro_scene::{Play, Refusal, Scoreboard};

use super::kicks::{self, FORGIVEN, Kick, SWEET_CHARGE};
use super::{Ground, ball, tactics};
use crate::denial::Verdict;
use crate::fixed::Fixed;
use crate::pitch::{Pitch, Side, Target};
use crate::{Plan, World};

pub(crate) const MOVES: [Play; 6] =
    [Play::Join, Play::Rest, Play::Shoot(None), Play::Pass, Play::Call, Play::Tackle];

const FULL_CHARGE_S: f64 = 0.9;
const TACKLING_REACH: f64 = 12.0;
/// The cosine of the 23 degrees within which an unaimed kick goes for a goal.
const SNAP: f64 = 0.92;

pub(crate) fn judge(world: &World, action: Play) -> Result<Plan, Refusal> {
    let (store, fixed) = (&world.store, &*world.fixed);
    let ground = Ground::live(store, fixed)
        .ok_or(denial!("range", "you are not on foot on a sports ground"))?;
    let index =
        fixed.pitches.iter().position(|it| it.ball == ground.pitch.ball).unwrap_or_default();
    let kick = |kick| {
        Plan::to(move |store, fixed| {
            ball::send(store, fixed, &fixed.pitches[index], fixed.player, kick)
        })
    };
    let (verdict, change): (_, fn(&mut Store, &Fixed, &Pitch)) = match action {
        Play::Shoot(aim) => return kick(shoot(ground, aim)?),
        Play::Pass => return kick(pass(ground)?),
        Play::Join => (can_join(ground), join),
        Play::Rest => (is_playing(ground), |store, _, pitch| rest(store, pitch)),
        Play::Call => (can_call(ground), call),
        Play::Tackle => (can_tackle(ground), tackle),
    };
    verdict?;
    Plan::to(move |store, fixed| change(store, fixed, &fixed.pitches[index]))
}

fn is_playing(ground: Ground) -> Verdict {
    require!(ground.score.period == Period::Playing, "no_match", "no match is being played here");
    Ok(())
}

fn has_ball(ground: Ground) -> Verdict {
    require!(ground.holder() == Some(ground.fixed.player), "no_ball", "you do not have the ball");
    Ok(())
}

fn can_join(ground: Ground) -> Verdict {
    require!(!ground.pitch.athletes.is_empty(), "no_teams", "this ground is only for practice");
    require!(ground.score.period != Period::Playing, "playing", "you are already in this match");
    Ok(())
}

/// Only one match is ever played at a time. After a rest too it kicks off, since the ball may have been
/// taken anywhere.
fn join(store: &mut Store, fixed: &Fixed, pitch: &Pitch) {
    fixed.pitches.iter().for_each(|other| rest(store, other));
    let joined =
        store.iter::<Match>().map(|(_, it)| it.joined.saturating_add(1)).max().unwrap_or(1);
    let Some(score) = store.get_mut::<Match>(pitch.ball) else { return };
    let is_new = score.period != Period::Resting;
    (score.period, score.joined) = (Period::Playing, joined);
    if is_new {
        (score.round, score.ticks, score.home, score.away) =
            (score.round.saturating_add(1), 0, 0, 0);
    }
    ball::put_back(store, fixed, pitch);
    pitch.athletes.iter().for_each(|it| store.insert(it.entity, pitch.lined_up(it)));
}

fn rest(store: &mut Store, pitch: &Pitch) {
    if let Some(score) =
        store.get_mut::<Match>(pitch.ball).filter(|it| it.period == Period::Playing)
    {
        score.period = Period::Resting;
    }
}

fn shoot(ground: Ground, aim: Option<DVec2>) -> Verdict<Kick> {
    has_ball(ground)?;
    let (body, charge) = (ground.body(ground.fixed.player), charge(ground));
    let (here, ahead) = (body.position.xz(), DVec2::from_angle(body.heading));
    let way = aim.map_or(ahead, |aim| (aim - here).normalize_or(ahead));
    let target = target_towards(ground, way);
    if !ground.is_football() {
        return Ok(kicks::throw(ground, body, target, charge));
    }
    let is_facing_goal = (target.mouth.xz() - here).normalize_or_zero().dot(way) >= SNAP;
    let unaimed = if is_facing_goal { target.mouth.xz() } else { here + way * 1e3 };
    Ok(kicks::shot(ground, body, aim.unwrap_or(unaimed), charge))
}

/// In a match, the one that the home side attacks.
fn target_towards(ground: Ground<'_>, way: DVec2) -> &Target {
    let here = ground.at(ground.fixed.player);
    let alignment = |it: &Target| (it.mouth.xz() - here).normalize_or_zero().dot(way);
    let [own, other] = &ground.pitch.targets;
    let is_practice = ground.score.period != Period::Playing;
    if is_practice && alignment(own) > alignment(other) { own } else { other }
}

fn charge(ground: Ground) -> f64 {
    (f64::from(ground.possession.charged) / (FULL_CHARGE_S * TICKS_PER_SECOND as f64)).min(1.0)
}

/// To whoever in the open is nearest to where the player faces.
fn pass(ground: Ground) -> Verdict<Kick> {
    const AHEAD: f64 = 150.0;
    is_playing(ground).and(has_ball(ground))?;
    let (player, body) = (ground.fixed.player, ground.body(ground.fixed.player));
    let mate = tactics::best_mate(
        ground,
        player,
        body.position.xz() + DVec2::from_angle(body.heading) * AHEAD,
    );
    Ok(kicks::pass(ground, mate.ok_or(denial!("marked", "no team-mate is in the open"))?))
}

fn can_call(ground: Ground) -> Verdict {
    is_playing(ground)?;
    let holder = ground.holder().and_then(|it| ground.pitch.athlete(it));
    require!(
        holder.is_some_and(|it| it.side == Side::Home),
        "no_ball",
        "no team-mate has the ball"
    );
    Ok(())
}

fn call(store: &mut Store, _: &Fixed, pitch: &Pitch) {
    let now = store.time();
    store.get_mut::<Possession>(pitch.ball).into_iter().for_each(|it| it.called_s = Some(now));
}

fn can_tackle(ground: Ground) -> Verdict {
    is_playing(ground)?;
    let carrier = ground.holder().filter(|&it| ground.pitch.side_of(it) == Side::Away);
    let carrier = carrier.ok_or(denial!("no_ball", "no opponent has the ball"))?;
    require!(!ground.is_winded(ground.fixed.player), "winded", "you have not yet recovered");
    let body = ground.body(ground.fixed.player);
    let offset = ground.at(carrier) - body.position.xz();
    let is_in_reach =
        offset.length() <= TACKLING_REACH && offset.dot(DVec2::from_angle(body.heading)) >= 0.0;
    require!(is_in_reach, "range", "get close to whoever has the ball, and face them");
    Ok(())
}

fn tackle(store: &mut Store, fixed: &Fixed, pitch: &Pitch) {
    if let Some(carrier) = Ground::new(store, fixed, pitch).and_then(Ground::holder) {
        ball::win(store, pitch, fixed.player, carrier);
        ball::wind(store, fixed.player);
    }
}

pub(crate) fn scoreboard(store: &Store, fixed: &Fixed) -> Option<Scoreboard> {
    let ground = Ground::live(store, fixed)?;
    let facing = DVec2::from_angle(ground.body(fixed.player).heading);
    Some(Scoreboard {
        sport: ground.pitch.id.clone(),
        score: ground.score.clone(),
        charge: has_ball(ground).ok().map(|()| charge(ground)),
        true_charges: (!ground.is_football())
            .then_some([SWEET_CHARGE - FORGIVEN, SWEET_CHARGE + FORGIVEN]),
        ball: ground.pitch.ball,
        target: target_towards(ground, facing).mouth,
    })
}
