//! `city`: what does it cost to fork the fullest world?

use std::process::Command;

use anyhow::{Result, ensure};

use super::Subject;
use super::cost::Cost;
use super::report::{Comparison, Target};
use crate::workspace::{step, target, tool};

const FORKS: u32 = 20_000;

pub(super) fn measure() -> Result<Comparison> {
    let subject = Subject::at_the_limits()?;
    step("forker", &mut tool("cargo build --release --package oneiro --example fork"))?;
    let run = |forks: u32| {
        let mut command = Command::new(target()?.join("release/examples/fork"));
        let (cost, ticks) = Cost::of(command.arg(&subject.entry).arg(forks.to_string()))?;
        ensure!(ticks.trim() == forks.to_string(), "{forks} forks ran {ticks} ticks");
        Ok(cost)
    };
    let (start, whole) = (run(0)?, run(FORKS)?);
    Ok(Comparison {
        work: format!("a fork of a city at the limits, with its first tick; mean of {FORKS}"),
        unit: "µs",
        ours: (whole.cpu_seconds - start.cpu_seconds) * 1e6 / f64::from(FORKS),
        peak_mib: whole.peak_mib,
        peer: None,
        target: Target::OursAtMost(100.0),
    })
}
