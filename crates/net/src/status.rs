//! What the player is told, as the viewer gets it.

use oneiro_scene::dream::VehicleKind;
use oneiro_scene::{self as scene, Activity};
use oneiro_sim::World;
use serde::Serialize;

use crate::affairs::{Occupation, Scoreboard, Wallet};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Status {
    paused: bool,
    #[cfg_attr(test, ts(type = r#""driving" | "passenger" | "walking" | "swimming" | "sitting""#))]
    activity: Activity,
    #[cfg_attr(
        test,
        ts(type = r#""car" | "bicycle" | "skateboard" | "scooter" | "boat" | "plane" | null"#)
    )]
    vehicle: Option<VehicleKind>,
    prompts: Vec<Prompt>,
    speech: Vec<Speech>,
    room: Option<u32>,
    boost: Option<f64>,
    laps: Option<Laps>,
    wallet: Option<Wallet>,
    occupation: Option<Occupation>,
    scoreboard: Option<Scoreboard>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Prompt {
    verb: &'static str,
    command: String,
    instance: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Speech {
    instance: u32,
    text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Laps {
    next: u32,
    count: u32,
    started_s: f64,
    last_s: Option<f64>,
    best_s: Option<f64>,
}

impl Status {
    /// From the status of a world's latest frame.
    pub fn new(world: &World, status: &scene::Status, paused: bool) -> Self {
        let prompts = status.prompts.iter().map(|(action, target)| Prompt {
            verb: action.verb(),
            command: format!("act {action}"),
            instance: target.map(|it| it.index()),
        });
        Self {
            paused,
            activity: status.activity,
            vehicle: status.vehicle,
            prompts: prompts.collect(),
            speech: status
                .speech
                .iter()
                .map(|(npc, text)| Speech { instance: npc.index(), text: text.clone() })
                .collect(),
            room: status.room.map(|it| it.index()),
            boost: status.boost.map(coarse),
            wallet: Wallet::new(world),
            occupation: status.occupation.as_ref().map(Occupation::new),
            scoreboard: status.scoreboard.as_ref().and_then(|it| Scoreboard::new(world, it)),
            laps: status.laps.as_ref().map(|it| Laps {
                next: it.next,
                count: it.count,
                started_s: it.started_s,
                last_s: it.last_s,
                best_s: it.best_s,
            }),
        }
    }
}

/// A share from 0 to 1, in steps. Finer ones would send a notice every tick.
pub(crate) fn coarse(share: f64) -> f64 {
    const STEPS: f64 = 20.0;
    (share * STEPS).floor() / STEPS
}
