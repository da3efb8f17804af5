//! `check` and `build`.

use std::io;
use std::path::Path;

use oneiro::{Compiled, Project, Scene};
use serde_json::json;

use crate::output::{self, count};
use crate::{Verdict, files};

pub(crate) fn check(project: &Project, as_json: bool) -> io::Result<Verdict> {
    let compiled = project.compile()?;
    let Compiled { scene, diagnostics, sources, .. } = &compiled;
    if as_json {
        let reports: Vec<_> =
            diagnostics.iter().map(|diagnostic| diagnostic.report(sources)).collect();
        output::line(json!({ "ok": scene.is_some(), "diagnostics": reports }))?;
    } else {
        output::diagnostics(&compiled);
        scene.iter().try_for_each(|scene| {
            output::line(format_args!("ok: {}", summary(scene, diagnostics.len())))
        })?;
    }
    Ok(Verdict::passed_if(scene.is_some()))
}

fn summary(scene: &Scene, warnings: usize) -> String {
    let contents = match &scene.stage {
        Some(stage) => {
            let (streets, placements) = (
                count(stage.paving.streets.len(), "street"),
                count(stage.placements.len(), "placement"),
            );
            format!(
                "a world of {} by {}, with {streets} and {placements}",
                stage.size.x, stage.size.y
            )
        }
        None => format!("{} and no world", count(scene.objects.len(), "object")),
    };
    if warnings == 0 { contents } else { format!("{contents}; {}", count(warnings, "warning")) }
}

pub(crate) fn build(project: &Project, path: Option<&Path>) -> io::Result<Verdict> {
    let compiled = project.compile()?;
    output::diagnostics(&compiled);
    let Some(scene) = &compiled.scene else { return Ok(Verdict::Failed) };
    let json = serde_json::to_string(scene)?;
    match path {
        Some(path) => files::write(path, &(json + "\n"))?,
        None => output::line(json)?,
    }
    Ok(Verdict::Passed)
}
