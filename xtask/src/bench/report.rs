//! Results, for people and for programs.

use serde_json::{Value, json};

const MOST_MIB: f64 = 64.0;

pub(crate) struct Comparison {
    pub(super) work: String,
    pub(super) unit: &'static str,
    pub(super) ours: f64,
    pub(super) peak_mib: f64,
    pub(super) peer: Option<Peer>,
    pub(super) target: Target,
}

#[derive(Clone, Copy)]
pub(super) struct Peer {
    pub(super) figure: f64,
    pub(super) name: &'static str,
    /// Otherwise the peer cannot be run, and its figure is a stated baseline.
    pub(super) is_measured: bool,
}

pub(super) enum Target {
    RatioAtMost(f64),
    /// The same where speed could be bought with worse results, and whether ours are as good.
    RatioAtMostIfAsGood(f64, bool),
    OursAtLeast(f64),
    /// With no bound on memory.
    OursAtMost(f64),
}

impl Peer {
    fn source(self) -> &'static str {
        if self.is_measured { "measured" } else { "stated baseline" }
    }
}

impl Comparison {
    fn ratio(&self) -> Option<f64> {
        self.peer.map(|peer| self.ours / peer.figure)
    }

    fn target(&self) -> String {
        match self.target {
            Target::RatioAtMost(most) | Target::RatioAtMostIfAsGood(most, _) => {
                format!("ratio <= {most}, <= {MOST_MIB} MiB")
            }
            Target::OursAtLeast(least) => format!("ours >= {least}, <= {MOST_MIB} MiB"),
            Target::OursAtMost(most) => format!("ours <= {most}"),
        }
    }

    fn is_met(&self) -> bool {
        let is_small = self.peak_mib <= MOST_MIB;
        match self.target {
            Target::RatioAtMostIfAsGood(_, false) => false,
            Target::RatioAtMost(most) | Target::RatioAtMostIfAsGood(most, true) => {
                is_small && self.ratio().is_some_and(|it| it <= most)
            }
            Target::OursAtLeast(least) => is_small && self.ours >= least,
            Target::OursAtMost(most) => self.ours <= most,
        }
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
            &result.peer.map_or("-".into(), |peer| format!("{:.1}", peer.figure)),
            &result.ratio().map_or("-".into(), |ratio| format!("{ratio:.3}")),
            &format!("{:.1}", result.peak_mib),
            &result.target(),
            if result.is_met() { "yes" } else { "NO" },
        ]);
        notes += &format!("{area}: {}\n", result.work);
        notes
            .extend(result.peer.map(|peer| format!("  peer ({}): {}\n", peer.source(), peer.name)));
    }
    format!("{rows}\n{notes}Except in `view`, times are the CPU time of the whole process.")
}

pub(crate) fn json(results: &[(&str, Comparison)]) -> String {
    let fields = |result: &Comparison| {
        json!({
            "work": result.work,
            "unit": result.unit,
            "ours": result.ours,
            "peer": result.peer.map(|peer| peer.figure),
            "peer_name": result.peer.map(|peer| peer.name),
            "peer_source": result.peer.map(Peer::source),
            "ratio": result.ratio(),
            "peak_mib": result.peak_mib,
            "target": result.target(),
            "met": result.is_met(),
        })
    };
    let entry = |(index, (_, result)): (usize, &(_, _))| (key(results, index), fields(result));
    results.iter().enumerate().map(entry).collect::<Value>().to_string()
}

/// An area with several figures has a key for each: by unit, and then by number.
fn key(results: &[(&str, Comparison)], index: usize) -> String {
    let (area, Comparison { unit, .. }) = &results[index];
    if results.iter().filter(|it| it.0 == *area).count() == 1 {
        return (*area).to_owned();
    }
    match results[..index].iter().filter(|it| it.0 == *area && it.1.unit == *unit).count() {
        0 => format!("{area}_{unit}"),
        earlier => format!("{area}_{unit}_{}", earlier + 1),
    }
}
