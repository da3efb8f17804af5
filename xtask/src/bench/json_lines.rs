//! Reads long output a line at a time. Linux starts a child's peak memory at its parent's, so holding
//! all of it parsed would be counted against the next process that is measured.

use std::io::{BufRead, BufReader, Read};

use anyhow::Result;
use serde_json::Value;

/// What `wanted` finds in each line.
pub(super) fn pick<T>(text: impl Read, wanted: impl Fn(&Value) -> Option<T>) -> Result<Vec<T>> {
    let mut found = Vec::new();
    for line in BufReader::new(text).lines() {
        found.extend(wanted(&serde_json::from_str(&line?)?));
    }
    Ok(found)
}
