//! Where things are in the repository, and how its tools are run.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Found from this program's own path, which follows however cargo is configured.
pub(crate) fn target() -> Result<PathBuf> {
    let program = env::current_exe()?;
    Ok(program.ancestors().nth(2).context("xtask is not in a target directory")?.into())
}

/// Builds the release binary and returns its path.
pub(crate) fn build_release() -> Result<PathBuf> {
    step("release build", &mut tool("cargo build --release"))?;
    Ok(target()?.join("release/oneiro").with_extension(env::consts::EXE_EXTENSION))
}

/// A command to run in the workspace's root. No argument may hold a space.
pub(crate) fn tool(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().expect("a command line names its program"));
    command.args(words).current_dir(root());
    command
}

/// One of the viewer's package scripts.
pub(crate) fn npm(script: &str) -> Command {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let mut command = tool(&format!("{program} run {script}"));
    command.current_dir(root().join("web"));
    command
}

/// Runs a command in plain view, and names it if it fails.
pub(crate) fn step(name: &str, command: &mut Command) -> Result<()> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("==> {name}: {line}");
    let failure = format!("the step \"{name}\" failed (`{line}`)");
    ensure!(command.status().context(failure.clone())?.success(), failure);
    Ok(())
}
