//! `compile`: is a whole city checked before Node has even started?

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Subject;
use super::cost::Cost;
use super::report::{Comparison, Peer, Target};
use crate::workspace::{build_release, tool};

const RUNS: usize = 41;

pub(super) fn measure() -> Result<Comparison> {
    let Subject { binary, city, entry } = Subject::build()?;
    let is_whole = |summary: &str| {
        count(summary, "streets") == Some(city.streets())
            && count(summary, "placements") >= Some(city.standing_places())
    };
    compare(
        &binary,
        &entry,
        &format!("{} modules, {} KB", city.modules(), city.bytes() / 1000),
        is_whole,
    )
}

pub(super) fn measure_world(entry: &Path) -> Result<Comparison> {
    compare(&build_release()?, entry, &entry.display().to_string(), |summary| {
        summary.starts_with("ok")
    })
}

fn compare(
    binary: &Path,
    entry: &Path,
    what: &str,
    is_whole: impl Fn(&str) -> bool,
) -> Result<Comparison> {
    let (mut ours, mut node) = (Vec::new(), Vec::new());
    // Taking turns spreads any other load on the machine over both sides.
    for _ in 0..RUNS {
        let (cost, summary) = Cost::of(Command::new(binary).arg("check").arg(entry))?;
        ensure!(is_whole(&summary), "the check did not see the whole world: {summary}");
        ours.push(cost);
        node.push(Cost::of(&mut tool("node -e 0"))?.0);
    }
    let (ours, node) = (Cost::over(ours), Cost::over(node));
    Ok(Comparison {
        work: format!("`oneiro check` of {what}; median of {RUNS} runs"),
        unit: "ms",
        ours: ours.cpu_seconds * 1e3,
        peak_mib: ours.peak_mib,
        peer: Some(Peer { figure: node.cpu_seconds * 1e3, name: "`node -e 0`", is_measured: true }),
        target: Target::RatioAtMost(1.0),
    })
}

/// The number before a noun, as in "with 30 streets".
fn count(summary: &str, noun: &str) -> Option<usize> {
    summary.split_once(noun)?.0.split_whitespace().last()?.parse().ok()
}
