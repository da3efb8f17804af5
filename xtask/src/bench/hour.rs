//! `city`: how much faster than real time does an hour of play run?

use std::fs::{self, File};

use anyhow::{Result, ensure};

use super::cost::Cost;
use super::rehearsal::Rehearsal;
use super::report::{Comparison, Peer, Target};
use super::{Subject, json_lines, ledger};
use crate::city::City;

pub(super) const SECONDS: u64 = 3600;
pub(super) const TICKS: u64 = SECONDS * 60;
const RUNS: usize = 5;

/// A way to spend the hour.
pub(super) struct Pastime {
    pub(super) name: &'static str,
    pub(super) rehearse: fn(&mut Rehearsal, &City) -> Result<()>,
    /// Fails unless the replies show that it was really done, and says how much was.
    pub(super) prove: fn(&str) -> Result<String>,
}

pub(super) fn in_the_usual_city(pastime: &Pastime) -> Result<Comparison> {
    measure(pastime, &Subject::build()?, "the usual city", 1000.0)
}

pub(super) fn at_the_limits(pastime: &Pastime) -> Result<Comparison> {
    measure(pastime, &Subject::at_the_limits()?, "a city at the limits", 500.0)
}

fn measure(pastime: &Pastime, subject: &Subject, place: &str, target: f64) -> Result<Comparison> {
    let Subject { city, entry, .. } = subject;
    let [script, transactions] =
        ["txt", "jsonl"].map(|it| entry.with_file_name(pastime.name).with_extension(it));
    let console = || {
        let mut command = subject.oneiro("run");
        command.arg("--json").arg("--transactions").arg(&transactions);
        command
    };
    let mut rehearsal = Rehearsal::start(console(), city.breakables.clone())?;
    (pastime.rehearse)(&mut rehearsal, city)?;
    fs::write(&script, rehearsal.into_script()?)?;

    let (mut runs, mut done) = (Vec::new(), String::new());
    for _ in 0..RUNS {
        let (cost, replies) = Cost::of(console().stdin(File::open(&script)?))?;
        let ticks = json_lines::pick(replies.as_bytes(), |reply| reply["tick"].as_u64())?;
        let tick = ticks.last().copied().unwrap_or(0);
        ensure!(tick == TICKS, "the {} ended at tick {tick}", pastime.name);
        done = (pastime.prove)(&replies)?;
        if city.has_economy() {
            done += &format!(", with {}", ledger::prove_busy(File::open(&transactions)?)?);
        }
        runs.push(cost);
    }
    let cost = Cost::over(runs);
    Ok(Comparison {
        work: format!(
            "`oneiro run` of {} minutes' {} in {place}: {done}; median of {RUNS} runs",
            SECONDS / 60,
            pastime.name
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
