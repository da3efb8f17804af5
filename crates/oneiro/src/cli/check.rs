//! `check` and `build`.

use std::cmp::Reverse;
use std::io;
use std::path::Path;

use oneiro::{Budget, Compiled, Coverage, Project, Scene, Usage};
use serde_json::json;

use crate::output::{self, count};
use crate::{Verdict, files};

pub(crate) fn check(project: &Project, as_json: bool, with_usage: bool) -> io::Result<Verdict> {
    let compiled = project.compile()?;
    let Compiled { scene, diagnostics, sources, usage, .. } = &compiled;
    if as_json {
        let reports: Vec<_> =
            diagnostics.iter().map(|diagnostic| diagnostic.report(sources)).collect();
        let mut verdict = json!({ "ok": scene.is_some(), "diagnostics": reports });
        if with_usage {
            (verdict["budgets"], verdict["furnishing"]) =
                (json!(usage.budgets), json!(usage.furnishing));
        }
        output::line(verdict)?;
    } else {
        output::diagnostics(&compiled);
        if with_usage {
            output::line(usage_tables(usage))?;
        }
        scene.iter().try_for_each(|scene| {
            output::line(format_args!("ok: {}", summary(scene, diagnostics.len())))
        })?;
    }
    Ok(Verdict::passed_if(scene.is_some()))
}

/// The fullest budgets come first, and those that are not used at all are left out.
fn usage_tables(usage: &Usage) -> String {
    let share = |budget: &Budget| 100 * budget.used / budget.limit;
    let mut budgets: Vec<_> = usage.budgets.iter().filter(|budget| budget.used > 0).collect();
    budgets.sort_by_key(|budget| Reverse(share(budget)));
    let budgets = budgets
        .iter()
        .map(|it| format!("{:>5}% {:>7} of {:<7} {}\n", share(it), it.used, it.limit, it.what));

    let width = usage.furnishing.iter().map(|it| it.rule.len()).max().unwrap_or(0);
    let rules = usage.furnishing.iter().map(|Coverage { rule, placed, skipped }| {
        let tried = placed + skipped.values().sum::<usize>();
        let reasons: Vec<_> =
            skipped.iter().map(|(obstacle, count)| format!("{obstacle} ({count})")).collect();
        let reasons = if reasons.is_empty() {
            String::new()
        } else {
            format!("; in the way: {}", reasons.join(", "))
        };
        format!("  {rule:<width$} {placed:>4} of {tried} spots{reasons}\n")
    });
    let heading = if usage.furnishing.is_empty() { "" } else { "\nFurnishing\n" };
    format!("Budgets\n{}{heading}{}", budgets.collect::<String>(), rules.collect::<String>())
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
        None if let Some(scenario) = &scene.scenario => format!(
            "a scenario with {} and {}",
            count(scenario.agents.len(), "agent"),
            count(scenario.objectives.len(), "objective")
        ),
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
        Some(path) => files::write(path, json + "\n")?,
        None => output::line(json)?,
    }
    Ok(Verdict::Passed)
}
