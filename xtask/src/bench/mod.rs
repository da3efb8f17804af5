//! Benchmarks: whole processes of release builds, compared with a peer by CPU time.

mod autopilot;
mod compile;
mod cost;
mod crowd;
mod drive;
mod report;
mod shot;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use report::Comparison;
pub(crate) use report::{json, table};

use crate::city::{City, USUAL_SEED};
use crate::workspace;

type Benchmark = fn() -> Result<Comparison>;

const AREAS: &[(&str, Benchmark)] = &[
    ("compile", compile::measure),
    ("city", drive::measure),
    ("limits", drive::measure_at_the_limits),
    ("crowd", crowd::measure),
    ("shot", shot::measure),
];

/// The binary to measure, and the city to measure it on.
struct Subject {
    binary: PathBuf,
    city: City,
    entry: PathBuf,
}

impl Subject {
    fn build() -> Result<Self> {
        Self::of(City::generate(USUAL_SEED), "city")
    }

    fn of(city: City, folder: &str) -> Result<Self> {
        let entry = city.write(&workspace::target()?.join("bench").join(folder))?;
        Ok(Self { binary: workspace::build_release()?, city, entry })
    }

    fn oneiro(&self, verb: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.arg(verb).arg(&self.entry);
        command
    }
}

/// Measures one area, or all of them. A missed target is reported, and is not an error.
pub(crate) fn run(area: Option<&str>, format: fn(&[(&str, Comparison)]) -> String) -> Result<()> {
    // The city is driven twice: as it usually is, and filled to the limits.
    let is_chosen =
        |name| area.is_none_or(|area| area == name || (area, name) == ("city", "limits"));
    let chosen: Vec<_> = AREAS.iter().copied().filter(|&(name, _)| is_chosen(name)).collect();
    let names: Vec<_> = AREAS.iter().map(|&(name, _)| name).collect();
    ensure!(!chosen.is_empty(), "the areas are {}", names.join(", "));

    let results = chosen.into_iter().map(|(name, measure)| Ok((name, measure()?)));
    println!("{}", format(&results.collect::<Result<Vec<_>>>()?));
    Ok(())
}

/// `compile`, on a world from elsewhere.
pub(crate) fn compile_world(entry: &Path) -> Result<()> {
    println!("{}", table(&[("compile", compile::measure_world(entry)?)]));
    Ok(())
}
