//! `map`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use oneiro::export::{Crop, Error, Map};
use oneiro::math::{DVec2, dvec2};

use crate::{SourceOptions, Verdict, files, numbers, output};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    source: SourceOptions,
    /// The SVG to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Show only what is between these two corners
    #[arg(long, value_name = "X,Y,X,Y", value_parser = corners, allow_hyphen_values = true)]
    area: Option<[DVec2; 2]>,
}

fn corners(text: &str) -> Result<[DVec2; 2], String> {
    let [left, top, right, bottom] = numbers::separated(text, ',', "200,100,800,500")?;
    Ok([dvec2(left, top), dvec2(right, bottom)])
}

/// A world that fails is drawn as far as it was made, since that is when a map helps most.
pub(crate) fn map(Options { source, output, area }: Options) -> io::Result<Verdict> {
    let project = source.project()?;
    let compiled = project.compile()?;
    output::diagnostics(&compiled);
    let passed = compiled.scene.is_some();
    let scene = compiled.scene.as_ref().or(compiled.draft.as_ref());
    let stage = scene.and_then(|scene| scene.stage.as_ref());
    if passed && stage.is_none() {
        output::error(format_args!("{}; `oneiro shot` draws a file's objects", Error::NoWorld));
        return Ok(Verdict::Failed);
    }

    let crop = stage.zip(area).map(|(stage, corners)| Crop::new(stage, corners));
    let crop = crop.transpose().map_err(io::Error::other)?;
    let map = Map { title: &project.title(), scene, crop, faults: &oneiro::faults(&compiled) };
    files::write(&output, map.svg())?;
    Ok(Verdict::passed_if(passed))
}
