//! `shot`: is a picture of the city drawn within a second, from above and from the street?

use std::fs;

use anyhow::{Result, ensure};

use super::Subject;
use super::cost::Cost;
use super::report::{Comparison, Target};

const RUNS: usize = 9;
/// A picture of bare grass or sky packs smaller than this.
const FEWEST_BYTES: u64 = 200_000;

pub(super) fn measure() -> Result<Comparison> {
    let subject = &Subject::build()?;
    let tour = subject.city.tour();
    let [eye, target] = [tour[0], tour[1]].map(|point| format!("{},40,{}", point.x, point.y));
    let overview = cost_of(subject, &[])?;
    let street = cost_of(subject, &["--eye", &eye, "--target", &target])?;
    let [overview_ms, street_ms] = [overview, street].map(|cost| cost.cpu_seconds * 1e3);
    Ok(Comparison {
        work: format!(
            "`oneiro shot` at 1280x720, the slower of the overview ({overview_ms:.0} ms) and a \
             street ({street_ms:.0} ms); median of {RUNS} runs"
        ),
        unit: "ms",
        ours: overview_ms.max(street_ms),
        peak_mib: overview.peak_mib.max(street.peak_mib),
        peer: None,
        target: Target::OursAtMost(1000.0),
    })
}

fn cost_of(subject: &Subject, camera: &[&str]) -> Result<Cost> {
    let picture = subject.entry.with_file_name("shot.png");
    let run = |_| {
        let (cost, _) = Cost::of(subject.oneiro("shot").arg("-o").arg(&picture).args(camera))?;
        ensure!(fs::metadata(&picture)?.len() >= FEWEST_BYTES, "the picture is nearly empty");
        Ok(cost)
    };
    Ok(Cost::over((0..RUNS).map(run).collect::<Result<_>>()?))
}
