//! What a process costs, as the operating system counts it.

use std::io;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// User and system time together.
    pub(super) cpu_seconds: f64,
    pub(super) peak_mib: f64,
}

impl Cost {
    /// Runs a command, which must succeed, and returns its standard output too.
    pub(super) fn of(command: &mut Command) -> Result<(Self, String)> {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = child.with_context(|| format!("cannot start {command:?}"))?;
        let output = io::read_to_string(child.stdout.take().expect("it is piped"))?;
        let wait4::ResUse { status, rusage } = child.wait4()?;
        ensure!(status.success(), "{command:?} ended with {status}");
        let cpu_seconds = (rusage.utime + rusage.stime).as_secs_f64();
        Ok((Self { cpu_seconds, peak_mib: rusage.maxrss as f64 / f64::from(1 << 20) }, output))
    }

    /// The median time, with the most memory that any run took.
    pub(super) fn over(mut runs: Vec<Self>) -> Self {
        runs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
        let peak_mib = runs.iter().map(|run| run.peak_mib).fold(0.0, f64::max);
        Self { peak_mib, ..runs[runs.len() / 2] }
    }
}
