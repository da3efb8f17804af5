//! From each file's section of the world to one stage.

mod includes;
mod land;
mod outline;
mod paving;
mod places;
mod section;

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_scene::dream::Asset;
use oneiro_scene::{Object, Scene, Stage};
use oneiro_syntax::Diagnostic;
pub(crate) use outline::Outline;
pub(crate) use section::Section;

use self::includes::Included;
use crate::findings::{Findings, Outcome};
use crate::unit::{Library, Unit, imported};
use crate::{limits, stock};

pub(crate) fn link(units: &[Unit], library: Library, findings: &mut Findings) -> Outcome<Scene> {
    // A module that an asset is taken from must hold together too, although none of it is used.
    let assets =
        units.iter().flat_map(|unit| &unit.checked.nodes).filter(|node| node.is::<Asset>());
    let mut lenders: Vec<_> = assets.filter_map(|asset| imported(units, asset).ok()).collect();
    lenders.sort_unstable();
    lenders.dedup();
    for lender in lenders {
        merge(&Included::by(lender, units, findings), findings);
    }

    let included = Included::by(units.len() - 1, units, findings);
    let section = merge(&included, findings);
    findings.verdict()?;

    let mut all_objects = library.objects;
    let keys = included.units.iter().flat_map(|unit| unit.exports.values().flatten());
    let mut objects = keys.filter_map(|key| all_objects.swap_remove_entry(key)).collect();
    Ok(Scene { stage: stage(section, &mut objects), objects })
}

/// Joins the sections of some files, and checks what no one of them could.
fn merge(included: &Included, findings: &mut Findings) -> Section {
    let mut merged = Section::default();
    included.units.iter().for_each(|unit| merged.extend(&unit.section));
    included.check_ids_and_counts(findings);

    let mut waters =
        included.nodes().filter(|node| matches!(node.spec.name, "water" | "watercourse"));
    if let Some(excess) = waters.nth(limits::WATERS) {
        let message =
            format!("a world has at most {} waters and watercourses together", limits::WATERS);
        findings.report(Diagnostic::error("limit", excess.head(), message));
    }
    if let Some(world) = &merged.world {
        included.check_references(findings);
        paving::check_crossings(&merged.paving, included, findings);
        places::check_inside(world, &merged.placements, included, findings);
    }
    merged
}

fn stage(section: Section, objects: &mut IndexMap<Id, Object>) -> Option<Stage> {
    let Section { world, land, paving, placements } = section;
    let world = world?;
    let car = world.car.clone().unwrap_or_else(|| stock::add(stock::CAR, objects));
    let avatar = stock::add(stock::AVATAR, objects);
    let car = world.car_at_spawn(&car, &objects[&car]);
    let mut stage = Stage { size: world.size, land, paving, car, avatar, placements };
    places::settle_all(&mut stage, objects);
    Some(stage)
}
