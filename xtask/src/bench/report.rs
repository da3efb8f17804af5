//! Results, for people and for programs.

use serde_json::{Value, json};

const MOST_MIB: f64 = 64.0;

pub(crate) struct Comparison {
    pub(super) work: String,
    pub(super) unit: &'static str,
    pub(super) ours: f64,
    pub(super) peak_mib: f64,
    pub(super) peer: f64,
    pub(super) peer_name: &'static str,
    /// Otherwise the peer cannot be run, and its figure is a stated baseline.
    pub(super) peer_is_measured: bool,
    pub(super) target: Target,
}

pub(super) enum Target {
    RatioAtMost(f64),
    OursAtLeast(f64),
}

impl Comparison {
    fn ratio(&self) -> f64 {
        self.ours / self.peer
    }

    fn peer_source(&self) -> &'static str {
        if self.peer_is_measured { "measured" } else { "stated baseline" }
    }

    fn target(&self) -> String {
        match self.target {
            Target::RatioAtMost(most) => format!("ratio <= {most}, <= {MOST_MIB} MiB"),
            Target::OursAtLeast(least) => format!("ours >= {least}, <= {MOST_MIB} MiB"),
        }
    }

    fn is_met(&self) -> bool {
        let is_fast = match self.target {
            Target::RatioAtMost(most) => self.ratio() <= most,
            Target::OursAtLeast(least) => self.ours >= least,
        };
        is_fast && self.peak_mib <= MOST_MIB
    }
}

pub(crate) fn table(results: &[(&str, Comparison)]) -> String {
    let line = |[area, unit, ours, peer, ratio, peak, target, met]: [&str; 8]| {
        format!("{area:<9}{unit:<12}{ours:>9}{peer:>7}{ratio:>9}{peak:>10}  {target:<25}{met}\n")
    };
    let mut rows = line(["area", "unit", "ours", "peer", "ratio", "peak MiB", "target", "met"]);
    let mut notes = String::new();
    for (area, result) in results {
        rows += &line([
            area,
            result.unit,
            &format!("{:.1}", result.ours),
            &format!("{:.1}", result.peer),
            &format!("{:.2}", result.ratio()),
            &format!("{:.1}", result.peak_mib),
            &result.target(),
            if result.is_met() { "yes" } else { "NO" },
        ]);
        let Comparison { work, peer_name, .. } = result;
        notes += &format!("{area}: {work}\n  peer ({}): {peer_name}\n", result.peer_source());
    }
    format!("{rows}\n{notes}Times are the CPU time of the whole process, user and system.")
}

pub(crate) fn json(results: &[(&str, Comparison)]) -> String {
    let fields = |result: &Comparison| {
        json!({
            "work": result.work,
            "unit": result.unit,
            "ours": result.ours,
            "peer": result.peer,
            "peer_name": result.peer_name,
            "peer_source": result.peer_source(),
            "ratio": result.ratio(),
            "peak_mib": result.peak_mib,
            "target": result.target(),
            "met": result.is_met(),
        })
    };
    results.iter().map(|(area, result)| (*area, fields(result))).collect::<Value>().to_string()
}
