//! Builds the viewer, so that one `cargo build` gives a binary with everything in it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// A copy of the lockfile that the packages were installed from.
const INSTALLED: &str = "node_modules/.installed-lock.json";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let web = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../../web");
    for input in ["src", "index.html", "package-lock.json", "vite.config.ts", INSTALLED] {
        println!("cargo::rerun-if-changed={}", web.join(input).display());
    }

    let (lockfile, installed) = (web.join("package-lock.json"), web.join(INSTALLED));
    if fs::read(&installed).ok() != Some(fs::read(&lockfile)?) {
        npm(&web, &["ci", "--include=dev", "--no-audit", "--no-fund"])?;
        fs::copy(lockfile, installed)?;
    }
    let out = format!("{}/viewer", env::var("OUT_DIR")?);
    npm(&web, &["run", "build", "--", "--outDir", &out, "--emptyOutDir"])
}

fn npm(web: &Path, arguments: &[&str]) -> Result<(), Box<dyn std::error::Error>> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir(web).status();
    let status = status.map_err(|error| {
        format!("the viewer needs Node 20.19 or later, but npm did not start: {error}")
    })?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("`npm {}` failed", arguments.join(" ")).into())
    }
}
