//! What the player is told, as the viewer gets it.

use oneiro_scene::dream::VehicleKind;
use oneiro_scene::{self as scene, Activity};
use serde::Serialize;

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
    pub fn new(status: &scene::Status, paused: bool) -> Self {
        /// Finer steps would send a notice every tick.
        const BOOST_STEPS: f64 = 20.0;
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
            boost: status.boost.map(|charge| (charge * BOOST_STEPS).floor() / BOOST_STEPS),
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
