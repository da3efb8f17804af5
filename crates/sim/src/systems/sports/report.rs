//! A match and its athletes, in words.

use oneiro_kernel::{Entity, Store};
use oneiro_scene::Explanation;
use oneiro_scene::components::{Match, Period};

use super::Ground;
use super::tactics::{Move, choose};
use crate::fixed::Fixed;

/// None for whoever is not an athlete.
pub(crate) fn explain(store: &Store, fixed: &Fixed, entity: Entity) -> Option<Explanation> {
    let entity = fixed.fielded_as(store, entity).unwrap_or(entity);
    let (pitch, athlete) = fixed.pitches.iter().find_map(|it| Some((it, it.athlete(entity)?)))?;
    let ground = Ground::new(store, fixed, pitch)?;
    if let waiting @ Some(_) = delay(ground) {
        return Some(Explanation {
            doing: "standing by".into(),
            waiting,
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

pub(crate) fn explain_match(store: &Store, fixed: &Fixed, id: &str) -> Option<Explanation> {
    let ground = Ground::new(store, fixed, fixed.pitches.iter().find(|it| it.id == id)?)?;
    let Match { round, home, away, .. } = ground.score;
    let doing = match round {
        0 => "open for practice".to_owned(),
        _ => format!("at {home} to {away} in match {round}"),
    };
    let waiting = delay(ground).filter(|_| !ground.pitch.athletes.is_empty());
    Some(Explanation { doing, waiting, ..Explanation::default() })
}

fn delay(ground: Ground) -> Option<String> {
    let reason = match ground.score.period {
        Period::Ready => "the player has not joined",
        Period::Playing if ground.is_live() => return None,
        Period::Playing => "the player has left the ground",
        Period::Resting => "the player is resting",
        Period::Finished => "the match is over",
    };
    Some(reason.to_owned())
}
