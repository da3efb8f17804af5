//! `crowd`: what does an update of ten thousand walkers cost, beside DetourCrowd's?
//!
//! Each side is a small program that reads these numbers, with lengths in units:
//!
//! 1. the updates to run, and the updates between reports;
//! 2. the number of walkers and of streets;
//! 3. a walker's radius and speed, and how near to a goal counts as arriving;
//! 4. two opposite corners of each street, each walker's start, and then rounds of a goal each.
//!
//! A report is a line for each walker: `x y arrivals`, with the position in millimetres.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, dvec2};

use super::cost::Cost;
use super::report::{Comparison, Peer, Target};
use crate::workspace::{step, target, tool};

const WALKERS: usize = 10_000;
const UPDATES: usize = 600;
const REPORT_EVERY: usize = 100;
const REPORTS: usize = UPDATES / REPORT_EVERY;
const GOALS_EACH: usize = 4;
const RADIUS: f64 = 3.0;
const SPEED: f64 = 14.0;
const REACH: f64 = 10.0;
/// Centres nearer than this overlap.
const OVERLAP: f64 = 0.8 * 2.0 * RADIUS;

const BLOCKS: u32 = 10;
const STREET_WIDTH: f64 = 100.0;
const STREET_SPACING: f64 = 500.0;
const MAP_WIDTH: f64 = BLOCKS as f64 * STREET_SPACING + STREET_WIDTH;

/// How one side did.
struct Outcome {
    update_ms: f64,
    peak_mib: f64,
    arrivals: u32,
    /// Pairs, over all the reports.
    overlaps: usize,
}

pub(super) fn measure() -> Result<Comparison> {
    let (folder, peer) = (target()?.join("bench"), target()?.join("bench/detour-crowd"));
    fs::create_dir_all(&folder)?;
    step("walker", &mut tool("cargo build --release --package oneiro-space --example crowd"))?;
    let compile = "g++ -O2 -I/usr/include/recastnavigation xtask/peers/crowd.cpp \
                   -lDetourCrowd -lDetour -lRecast -o";
    step("DetourCrowd", tool(compile).arg(&peer)).context("it needs g++ and librecast-dev")?;

    let ours = run(Command::new(target()?.join("release/examples/crowd")), &folder)?;
    let [fastest, finest] = ["fastest", "finest"].map(|setting| {
        let mut command = Command::new(&peer);
        command.arg(setting);
        run(command, &folder)
    });
    // The peer is credited with the better of its two settings on every count.
    let (fastest, finest) = (fastest?, finest?);
    let arrivals = fastest.arrivals.max(finest.arrivals);
    let overlaps = fastest.overlaps.min(finest.overlaps);
    Ok(Comparison {
        work: format!(
            "{UPDATES} updates of {WALKERS} walkers; {} arrivals to the peer's {arrivals}, and {} \
             overlaps to its {overlaps}",
            ours.arrivals, ours.overlaps
        ),
        unit: "ms an update",
        ours: ours.update_ms,
        peak_mib: ours.peak_mib,
        peer: Some(Peer {
            figure: fastest.update_ms.min(finest.update_ms),
            name: "DetourCrowd, at the better of its fastest and finest settings on each count",
            is_measured: true,
        }),
        target: Target::RatioAtMostIfAsGood(
            0.1,
            ours.arrivals >= arrivals && ours.overlaps <= overlaps,
        ),
    })
}

fn run(mut command: Command, folder: &Path) -> Result<Outcome> {
    let mut cost_of = |updates: usize| {
        let path = folder.join("crowd.txt");
        fs::write(&path, input(updates))?;
        Cost::of(command.stdin(File::open(path)?))
    };
    // Building the navmesh and planning the first ways are in both runs, and so cancel out.
    let ((setup, _), (whole, output)) = (cost_of(1)?, cost_of(UPDATES)?);
    let numbers: Vec<f64> = output.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let lines: &[[f64; 3]] = numbers.as_chunks().0;
    ensure!(lines.len() == REPORTS * WALKERS, "{command:?} reported {} lines", lines.len());

    let places: Vec<_> = lines.iter().map(|&[x, y, _]| dvec2(x, y) / 100.0).collect();
    // Recast simplifies its outlines, which cuts some corners a little.
    ensure!(places.iter().all(|&at| is_on_street(at, -RADIUS)), "{command:?} left the streets");
    let strides = places.iter().zip(&places[WALKERS..]).map(|(from, &to)| from.distance(to));
    let pace = strides.sum::<f64>() / ((UPDATES - REPORT_EVERY) * WALKERS) as f64 * 20.0 / SPEED;
    ensure!((0.75..=1.01).contains(&pace), "{command:?} walked at {pace:.2} of the speed");
    let arrivals = lines[lines.len() - WALKERS..].iter().map(|&[.., count]| count as u32).sum();
    ensure!(arrivals > 0, "no one arrived in {command:?}");
    Ok(Outcome {
        update_ms: (whole.cpu_seconds - setup.cpu_seconds) * 1e3 / (UPDATES - 1) as f64,
        peak_mib: whole.peak_mib,
        arrivals,
        overlaps: places.chunks(WALKERS).map(overlaps).sum(),
    })
}

fn input(updates: usize) -> String {
    let corners = (0..=BLOCKS).map(|n| f64::from(n) * STREET_SPACING).flat_map(|near| {
        let far = near + STREET_WIDTH;
        [dvec2(near, 0.0), dvec2(far, MAP_WIDTH), dvec2(0.0, near), dvec2(MAP_WIDTH, far)]
    });
    let mut dice = fastrand::Rng::with_seed(1);
    let anywhere = std::iter::repeat_with(|| dvec2(dice.f64(), dice.f64()) * MAP_WIDTH);
    let spots = anywhere.filter(|&at| is_on_street(at, RADIUS)).take(WALKERS * (1 + GOALS_EACH));
    let points: String =
        corners.chain(spots).map(|at| format!("{:.2} {:.2}\n", at.x, at.y)).collect();
    let streets = 2 * (BLOCKS + 1);
    format!("{updates} {REPORT_EVERY}\n{WALKERS} {streets}\n{RADIUS} {SPEED} {REACH}\n{points}")
}

/// Whether a point is at least a margin inside a street. A negative margin reaches outside.
fn is_on_street(at: DVec2, margin: f64) -> bool {
    let axes = (at - margin).to_array();
    axes.iter().all(|it| (0.0..=MAP_WIDTH - 2.0 * margin).contains(it))
        && axes.iter().any(|it| it % STREET_SPACING <= STREET_WIDTH - 2.0 * margin)
}

fn overlaps(places: &[DVec2]) -> usize {
    let mut places = places.to_vec();
    places.sort_by(|a, b| a.x.total_cmp(&b.x));
    let later_ones = |(index, &at): (usize, &DVec2)| {
        let near = places[index + 1..].iter().take_while(|other| other.x - at.x < OVERLAP);
        near.filter(|other| other.distance(at) < OVERLAP).count()
    };
    places.iter().enumerate().map(later_ones).sum()
}
