//! From each file's section of the world to one stage.

mod behavior;
mod catalogue;
mod economy;
mod header;
mod includes;
mod land;
mod outline;
mod paving;
mod places;
mod population;
mod routes;
mod scenario;
mod section;
mod sport;
mod staging;

pub(crate) use catalogue::Catalogue;
pub(crate) use includes::Included;
use oneiro_scene::Scene;
use oneiro_scene::dream::{self, Asset, Furnish};
use oneiro_syntax::{Code, Diagnostic};
pub(crate) use outline::Outline;
pub(crate) use section::{Holes, Section};

use crate::findings::Findings;
use crate::limits;
use crate::load::Project;
use crate::unit::{Library, Unit, imported};
use crate::usage::Usage;

/// Makes all that it can, whatever has failed.
pub(crate) fn link(
    project: &Project,
    units: &[Unit],
    library: Library,
    findings: &mut Findings,
) -> (Scene, Usage) {
    // A module that an asset is taken from must hold together too, although none of it is used.
    let assets =
        units.iter().flat_map(|unit| &unit.checked.nodes).filter(|node| node.is::<Asset>());
    let mut lenders: Vec<_> = assets.filter_map(|asset| imported(units, asset).ok()).collect();
    lenders.sort_unstable();
    lenders.dedup();
    for lender in lenders {
        check_together(&Included::by(lender, units, findings), findings);
    }

    let included = Included::by(units.len() - 1, units, findings);
    let mut section = Section { holes: check_together(&included, findings), ..Section::default() };
    included.units.iter().for_each(|unit| section.extend(unit.section.clone()));
    let mut usage = usage_of_text(project, units, &library, &included);

    let mut all_objects = library.objects;
    let keys = included.units.iter().flat_map(|unit| unit.exports.values().flatten());
    let mut objects = keys.filter_map(|key| all_objects.swap_remove_entry(key)).collect();
    let scenario = section.scenario.take();
    if let Some(rule) = included.nodes().find(|node| node.is::<Furnish>())
        && !included.has_world()
        && !section.holes.may_be_anywhere
    {
        let error =
            Diagnostic::error(Code::Context, rule.head(), "`furnish` needs a `world` to furnish");
        findings.report(error.help("check the file that declares `world` and includes this one"));
    }
    let stage = staging::stage(section, &mut objects, &included, &mut usage, findings);
    (Scene { objects, stage, scenario }, usage)
}

/// Checks what no one file could, and gives what is in doubt as a result.
fn check_together(included: &Included, findings: &mut Findings) -> Holes {
    let errors_before = findings.error_count();
    included.check_ids_and_counts(findings);
    let mut waters =
        included.nodes().filter(|node| matches!(node.spec.name, "water" | "watercourse"));
    if let Some(excess) = waters.nth(limits::WATERS) {
        let message =
            format!("a world has at most {} waters and watercourses together", limits::WATERS);
        findings.report(Diagnostic::error(Code::Limit, excess.head(), message));
    }
    let may_be_anywhere = !included.is_complete || findings.error_count() > errors_before;
    let dangling = if included.has_world() { included.check_references(findings) } else { vec![] };
    Holes { commands: dangling.into_iter().collect(), may_be_anywhere }
}

fn usage_of_text(
    project: &Project,
    units: &[Unit],
    library: &Library,
    included: &Included,
) -> Usage {
    let mut usage = Usage::default();
    let characters = project.files.iter().map(|file| project.sources[file.id].characters());
    let steps = units.iter().map(|unit| unit.steps).max().unwrap_or(0);
    usage.record("modules", units.len(), limits::MODULES);
    usage.record("characters", characters.clone().sum(), limits::PROJECT_CHARACTERS);
    usage.record(
        "characters in the longest file",
        characters.max().unwrap_or(0),
        oneiro_syntax::limits::CHARACTERS,
    );
    usage.record("statements run in the busiest file", steps, limits::STEPS);
    usage.record("objects", library.declared, limits::PROJECT_OBJECTS);
    usage.record("voxel cells", library.voxel_cells, limits::PROJECT_VOXEL_CELLS);
    for spec in dream::commands() {
        if let Some(limit) = spec.per_world.filter(|&limit| limit > 1) {
            let count = included.nodes().filter(|node| node.spec.name == spec.name).count();
            usage.record(format!("`{}` statements", spec.name), count, limit);
        }
    }
    usage
}
