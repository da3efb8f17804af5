//! Every check and test, the quickest first.

use std::path::Path;

use anyhow::{Context, Result};

use crate::workspace::{build_release, npm, step, tool};

const WASM: &str = "wasm32-unknown-unknown";
/// The crates that must be able to run in a browser.
const CORE: [&str; 9] =
    ["kernel", "syntax", "scene", "space", "compiler", "sim", "export", "host", "net"];

pub(crate) fn test() -> Result<()> {
    // The server's build script installs them.
    step("viewer packages", &mut tool("cargo check --package oneiro-server"))?;
    step("formatting", &mut tool("cargo fmt --all --check"))?;
    step("lints", &mut tool("cargo clippy --workspace --all-targets -- -D warnings"))?;
    check_core_for_wasm()?;
    step("Rust tests", &mut tool("cargo test --workspace"))?;
    step("viewer lints", &mut npm("lint"))?;
    step("viewer types", &mut npm("typecheck"))?;
    step("viewer tests", &mut npm("test"))?;
    step("browser tests", npm("test:browser").env("ONEIRO", build_release()?))
}

pub(crate) fn test_at_length() -> Result<()> {
    step("long property tests", tool("cargo test --workspace").env("ONEIRO_LONG_TESTS", "1"))
}

pub(crate) fn generate() -> Result<()> {
    step("generated files", tool("cargo test --workspace generated").env("UPDATE_EXPECT", "1"))
}

fn check_core_for_wasm() -> Result<()> {
    let sysroot = tool("rustc --print sysroot").output().context("cannot run rustc")?.stdout;
    if !Path::new(str::from_utf8(&sysroot)?.trim()).join("lib/rustlib").join(WASM).exists() {
        step("WebAssembly target", &mut tool(&format!("rustup target add {WASM}")))?;
    }
    let packages = CORE.map(|name| format!("--package=oneiro-{name}"));
    step("core on WebAssembly", tool(&format!("cargo check --target {WASM}")).args(packages))
}
