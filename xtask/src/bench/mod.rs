//! Benchmarks: whole processes of release builds, compared with a peer by CPU time.

mod autopilot;
mod compile;
mod cost;
mod crowd;
mod drive;
mod football;
mod fork;
mod hour;
mod json_lines;
mod ledger;
mod rehearsal;
mod report;
mod shot;
mod view;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use drive::DRIVING;
use football::FOOTBALL;
use report::Comparison;
pub(crate) use report::{json, table};

use crate::city::{City, USUAL_SEED};
use crate::workspace;

type Benchmark = fn() -> Result<Vec<Comparison>>;

const AREAS: [(&str, Benchmark); 5] = [
    ("compile", || Ok(vec![compile::measure()?])),
    ("city", || {
        Ok(vec![
            hour::in_the_usual_city(&DRIVING)?,
            hour::at_the_limits(&DRIVING)?,
            hour::at_the_limits(&FOOTBALL)?,
            fork::measure()?,
        ])
    }),
    ("crowd", || Ok(vec![crowd::measure()?])),
    ("shot", || Ok(vec![shot::measure()?])),
    ("view", view::measure),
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

    fn at_the_limits() -> Result<Self> {
        Self::of(City::at_the_limits(USUAL_SEED), "limits")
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
    let chosen: Vec<_> =
        AREAS.into_iter().filter(|&(name, _)| area.is_none_or(|area| area == name)).collect();
    ensure!(!chosen.is_empty(), "the areas are {}", AREAS.map(|(name, _)| name).join(", "));

    let mut results = Vec::new();
    for (name, measure) in chosen {
        results.extend(measure()?.into_iter().map(|result| (name, result)));
    }
    println!("{}", format(&results));
    Ok(())
}

/// `compile`, on a world from elsewhere.
pub(crate) fn compile_world(entry: &Path) -> Result<()> {
    println!("{}", table(&[("compile", compile::measure_world(entry)?)]));
    Ok(())
}
