//! Drives a tour through the console once, and writes down what it did. The engine is
//! deterministic, so that script drives the same tour again with nobody watching the road.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use serde_json::Value;

const TICKS_PER_DECISION: u64 = 15;
/// How often the script asks where the car is, as proof of the drive.
const DECISIONS_PER_REPORT: u64 = 8;

const CRUISING_SPEED: f64 = 220.0;
const JUNCTION_SPEED: f64 = 100.0;
const SLOWING_DISTANCE: f64 = 240.0;
const TURNING_DISTANCE: f64 = 50.0;
const THROTTLE_PER_SPEED: f64 = 0.012;
const STEERING_PER_RADIAN: f64 = 1.2;

/// What `get player` says.
pub(super) struct Car {
    pub(super) position: DVec2,
    pub(super) height: f64,
    pub(super) speed: f64,
    forward: DVec2,
}

impl Car {
    pub(super) fn in_reply(reply: &Value) -> Option<Self> {
        let on_map = |vector: &Value| Some(DVec2::new(vector[0].as_f64()?, vector[2].as_f64()?));
        Some(Self {
            position: on_map(&reply["position"])?,
            height: reply["position"][1].as_f64()?,
            speed: on_map(&reply["velocity"])?.length(),
            forward: DVec2::from_angle(reply["components"]["motion"]["heading"].as_f64()?),
        })
    }

    fn input_towards(&self, goal: DVec2) -> String {
        let way = goal - self.position;
        let wanted = if way.length() < SLOWING_DISTANCE { JUNCTION_SPEED } else { CRUISING_SPEED };
        let throttle = ((wanted - self.speed) * THROTTLE_PER_SPEED).clamp(-1.0, 1.0);
        let steer = (self.forward.angle_to(way) * STEERING_PER_RADIAN).clamp(-1.0, 1.0);
        format!("input throttle={throttle:.3} steer={steer:.3}")
    }
}

/// The script that goes round and round `tour` for so many ticks.
pub(super) fn rehearse(mut console: Command, tour: &[DVec2], ticks: u64) -> Result<String> {
    let mut engine =
        console.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut requests = engine.stdin.take().expect("it is piped");
    let mut replies = BufReader::new(engine.stdout.take().expect("it is piped")).lines();
    let mut ask = move |request: &str| -> Result<Value> {
        writeln!(requests, "{request}").with_context(|| format!("{console:?} has stopped"))?;
        let reply = replies.next().with_context(|| format!("{console:?} did not answer"))??;
        let reply: Value = serde_json::from_str(&reply)?;
        ensure!(reply["ok"] == true, "`{request}` was refused: {reply}");
        Ok(reply)
    };

    let (mut script, mut goal) = (String::new(), 0);
    for decision in 1..=ticks / TICKS_PER_DECISION {
        let car = Car::in_reply(&ask("get player")?).context("the player has no motion")?;
        if car.position.distance(tour[goal]) < TURNING_DISTANCE {
            goal = (goal + 1) % tour.len();
        }
        for request in [car.input_towards(tour[goal]), format!("step {TICKS_PER_DECISION}")] {
            ask(&request)?;
            script += &(request + "\n");
        }
        if decision.is_multiple_of(DECISIONS_PER_REPORT) {
            script += "get player\n";
        }
    }
    // The end of its input stops the engine.
    drop(ask);
    engine.wait()?;
    Ok(script)
}
