//! An hour of football, one match after another. The player runs for the ball, and shoots.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::hour::{Pastime, TICKS};
use super::json_lines;
use super::rehearsal::{Rehearsal, on_map};
use crate::city::{City, Pitch};

pub(super) const FOOTBALL: Pastime = Pastime { name: "football", rehearse, prove };

/// How far inside the lines the player aims to stay, since leaving the pitch pauses a match.
const MARGIN: f64 = 40.0;
/// A moment passes between one match and the next.
const LEAST_SHARE_IN_PLAY: f64 = 0.99;

/// What `get` says of the match on a ball, once one has begun.
struct Score {
    round: u64,
    ticks: u64,
    goals: [u64; 2],
}

impl Score {
    fn in_reply(reply: &Value) -> Option<Self> {
        let number = |field: &str| reply["components"]["match"][field].as_u64();
        let goals = [number("home")?, number("away")?];
        Some(Self { round: number("round").filter(|&it| it > 0)?, ticks: number("ticks")?, goals })
    }
}

fn rehearse(rehearsal: &mut Rehearsal, city: &City) -> Result<()> {
    let pitch = city.pitch();
    let [home, away] = pitch.goals();
    let start = pitch.clamp(home, MARGIN);
    rehearsal.play("act exit")?;
    rehearsal.play(&format!("teleport player {} {}", start.x, start.y))?;
    while rehearsal.tick() < TICKS {
        let (player, ball) = (rehearsal.look_at("player")?, rehearsal.look_at(Pitch::BALL)?);
        if ball["components"]["match"]["period"] != "playing" {
            // The result is gone once the next match begins.
            rehearsal.play(&format!("get {}", Pitch::BALL))?;
            rehearsal.play("act join")?;
        } else if ball["components"]["possession"]["holder"] == "player" {
            rehearsal.play(&format!("act shoot {} {}", away.x, away.y))?;
        }
        let position = |it: &Value| on_map(&it["position"]).context("a reply has no position");
        let way = (pitch.clamp(position(&ball)?, MARGIN) - position(&player)?).normalize_or_zero();
        rehearsal.play(&format!("input move_x={:.3} move_y={:.3}", way.x, way.y))?;
        rehearsal.advance(Pitch::BALL)?;
    }
    Ok(())
}

/// Matches must have filled the hour, with goals at both ends.
fn prove(replies: &str) -> Result<String> {
    let seen = json_lines::pick(replies.as_bytes(), Score::in_reply)?;
    let results: Vec<_> =
        seen.chunk_by(|a, b| a.round == b.round).filter_map(<[_]>::last).collect();
    let ticks: u64 = results.iter().map(|result| result.ticks).sum();
    ensure!(
        ticks as f64 >= TICKS as f64 * LEAST_SHARE_IN_PLAY,
        "matches ran for only {ticks} of {TICKS} ticks"
    );
    let [home, away] = [0, 1].map(|side| results.iter().map(|it| it.goals[side]).sum::<u64>());
    ensure!(home > 0 && away > 0, "the goals were {home} to {away}");
    Ok(format!("{} matches, {home} goals to {away}", results.len()))
}
