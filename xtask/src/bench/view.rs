//! `view`: what does the city cost to load and to draw in a browser?

use anyhow::{Context, Result};
use serde_json::Value;

use super::Subject;
use super::cost::Cost;
use super::report::{Comparison, Peer, Target};
use crate::workspace::npm;

const BASELINE: &str = "the original Dream engine's published figure";

/// What `web/tools/bench.ts` calls a figure, what it is, its unit, the baseline and the target.
const FIGURES: [(&str, &str, &str, f64, f64); 4] = [
    ("load_seconds", "starting the server and issuing the first picture", "s", 16.9, 1.5),
    ("draws", "the most draws in the main pass", "draws", 275.0, 130.0),
    ("script_ms", "the mean script for a picture and a frame", "ms", 3.7, 1.8),
    ("geometry_mib", "the most vertices and indices held", "MiB", 106.0, 50.0),
];

pub(super) fn measure() -> Result<Vec<Comparison>> {
    let subject = Subject::build()?;
    let mut bench = npm("--silent bench");
    let (_, output) = Cost::of(bench.arg(&subject.entry).env("ONEIRO", &subject.binary))?;
    let figures: Value = serde_json::from_str(&output)?;
    let figure =
        |name: &str| figures[name].as_f64().with_context(|| format!("no {name}: {output}"));
    let compare = |(name, work, unit, peer, most): (&str, &str, _, _, _)| {
        Ok(Comparison {
            work: format!("{work}, at 1080p and the default tier; the memory is geometry"),
            unit,
            ours: figure(name)?,
            peak_mib: figure("geometry_mib")?,
            peer: Some(Peer { figure: peer, name: BASELINE, is_measured: false }),
            target: Target::OursAtMost(most),
        })
    };
    FIGURES.into_iter().map(compare).collect()
}
