//! Reads the ledger of the city at the limits, to see that its economy kept working.

use std::io::Read;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::hour::TICKS;
use super::json_lines;
use crate::city::Activity;

const LAST_QUARTER: u64 = TICKS / 4 * 3;

/// Fails unless everything was still being done late in the hour, and says how much was in all.
pub(super) fn prove_busy(ledger: impl Read) -> Result<String> {
    let completions = json_lines::pick(ledger, completion)?;
    let tally = |activity: Activity| {
        let ticks = || completions.iter().filter(|it| it.0 == activity).map(|it| it.1);
        let name = activity.plural();
        ensure!(ticks().any(|tick| tick >= LAST_QUARTER), "no {name} in the last quarter hour");
        Ok(format!("{} {name}", ticks().count()))
    };
    Ok(Activity::ALL.into_iter().map(tally).collect::<Result<Vec<_>>>()?.join(", "))
}

/// What an entry completes, and at which tick.
fn completion(entry: &Value) -> Option<(Activity, u64)> {
    let is_final = entry["entry"] == "commit" || entry["entry"] == "trade";
    let activity = Activity::of(entry["account"].as_str()?, entry["cause"].as_str()?)?;
    is_final.then_some((activity, entry["tick"].as_u64()?))
}
