//! `city`: how much faster than real time is an hour's drive round the city?

use std::fs::{self, File};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Subject;
use super::autopilot::{self, Car};
use super::cost::Cost;
use super::report::{Comparison, Peer, Target};
use crate::city::is_over_river;

const RUNS: usize = 5;
const SECONDS: u64 = 3600;
const TICKS: u64 = SECONDS * 60;
/// A car that is ever slower than this, in units a second, has hit something.
const SLOWEST: f64 = 40.0;

pub(super) fn measure() -> Result<Comparison> {
    drive(&Subject::build()?, "the usual city", 1000.0)
}

pub(super) fn measure_at_the_limits() -> Result<Comparison> {
    drive(&Subject::at_the_limits()?, "a city at the limits", 500.0)
}

fn drive(subject: &Subject, name: &str, target: f64) -> Result<Comparison> {
    let console = || {
        let mut command = subject.oneiro("run");
        command.arg("--json");
        command
    };
    let script = subject.entry.with_file_name("drive.txt");
    fs::write(&script, autopilot::rehearse(console(), &subject.city.tour(), TICKS)?)?;

    let (mut runs, mut distance) = (Vec::new(), 0.0);
    for _ in 0..RUNS {
        let (cost, replies) = Cost::of(console().stdin(File::open(&script)?))?;
        distance = distance_driven(&replies)?;
        runs.push(cost);
    }
    let cost = Cost::over(runs);
    Ok(Comparison {
        work: format!(
            "`oneiro run` of {} minutes' driving in {name}, {:.0} km; median of {RUNS} runs",
            SECONDS / 60,
            distance / 1e4
        ),
        unit: "x real time",
        ours: SECONDS as f64 / cost.cpu_seconds,
        peak_mib: cost.peak_mib,
        peer: Some(Peer {
            figure: 37.0,
            name: "the original Dream engine's published figure, on an M3 Ultra",
            is_measured: false,
        }),
        target: Target::OursAtLeast(target),
    })
}

/// Fails unless the car kept moving for the whole time, and crossed the river by a bridge.
fn distance_driven(replies: &str) -> Result<f64> {
    let (mut tick, mut seen) = (0, Vec::new());
    for line in replies.lines() {
        let reply: Value = serde_json::from_str(line)?;
        tick = reply["tick"].as_u64().unwrap_or(tick);
        if let Some(car) = Car::in_reply(&reply) {
            ensure!(car.speed >= SLOWEST, "the car was held up at {:.0}", car.position);
            seen.push(car);
        }
    }
    ensure!(tick == TICKS, "the drive ended at tick {tick}");
    let on_a_bridge = |car: &Car| is_over_river(car.position) && car.height > 0.0;
    ensure!(seen.iter().any(on_a_bridge), "the car crossed no bridge");
    let distance = seen.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).sum();
    ensure!(distance >= SLOWEST * SECONDS as f64, "the car went only {distance:.0} units");
    Ok(distance)
}
