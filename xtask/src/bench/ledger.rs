//! Reads the ledger of the city at the limits, to see that its economy kept working.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::hour::TICKS;
use crate::city::Activity;

const LAST_QUARTER: u64 = TICKS / 4 * 3;

/// Fails unless everything was still being done late in the hour, and says how much was in all.
pub(super) fn prove_busy(entries: &[Value]) -> Result<String> {
    let tally = |activity: Activity| {
        let done = || entries.iter().filter(|entry| completed(entry) == Some(activity));
        let is_late = |entry: &Value| entry["tick"].as_u64() >= Some(LAST_QUARTER);
        ensure!(done().any(is_late), "there were no {} in the last quarter", activity.plural());
        Ok(format!("{} {}", done().count(), activity.plural()))
    };
    Ok(Activity::ALL.into_iter().map(tally).collect::<Result<Vec<_>>>()?.join(", "))
}

fn completed(entry: &Value) -> Option<Activity> {
    let (account, cause) = (entry["account"].as_str()?, entry["cause"].as_str()?);
    Activity::of(account, cause).filter(|_| entry["entry"] == "commit" || entry["entry"] == "trade")
}
