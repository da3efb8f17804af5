//! Puts the merged sections on the land, furnishes the result, and has it accepted.

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::{facing, wrapped};
use oneiro_scene::dream::{self, Role};
use oneiro_scene::{Object, Placement, Site, Stage};
use oneiro_space::grounding::{floor_of_room, settle};
use oneiro_space::route::Track;
use oneiro_space::{Streetscape, Terrain};

use super::header::WorldHeader;
use super::{Included, Section};
use crate::accept::Trial;
use crate::findings::Findings;
use crate::furnish::Furnisher;
use crate::stock;
use crate::usage::Usage;

/// None if there is no `world`, or it failed.
pub(super) fn stage(
    section: Section,
    objects: &mut IndexMap<Id, Object>,
    included: &Included,
    usage: &mut Usage,
    findings: &mut Findings,
) -> Option<Stage> {
    let WorldHeader { terms: world, is_in_entry } = section.world?;
    let car = world.player.unwrap_or_else(|| stock::add(stock::CAR, objects));
    let car = Placement::prop(
        car.clone(),
        world.spawn,
        wrapped(world.heading_deg.to_radians()),
        objects[&car].scale,
    );
    let mut stage = Stage {
        size: world.size,
        land: section.land,
        paving: section.paving,
        car: Placement { role: Role::Controllable, ..car },
        avatar: stock::add(stock::AVATAR, objects),
        placements: section.placements,
        behaviors: section.behaviors,
        flocks: section.flocks,
        sports: section.sports,
        economy: section.economy,
        daylight: section.daylight,
        voxel_world: section.voxel_world,
        damage_pool: world.damage_pool,
        unresolved: section.unresolved,
    };
    if let Some(look) = &stage.voxel_world {
        objects.values_mut().for_each(|object| object.cell = Some(look.object_cell / object.scale));
    }
    let mut holes = section.holes;
    for (id, site) in section.sites {
        match with_door(site, &stage) {
            Some(site) => _ = stage.paving.sites.insert(id, site),
            None => _ = holes.commands.insert("site"),
        }
    }

    let (terrain, streets) = (Terrain::new(&stage.land), Streetscape::new(&stage, objects));
    let mut furnisher = Furnisher::new(
        &mut stage,
        objects,
        &terrain,
        &streets,
        included,
        world.damage_pool && is_in_entry,
    );
    for (id, rule) in &section.furnishings {
        match furnisher.run(included.find("furnish", id)?, rule, findings) {
            Ok(coverage) => usage.furnishing.push(coverage),
            Err(_) => _ = holes.commands.insert("furnish"),
        }
    }
    furnisher.pave();
    settle_all(&mut stage, objects, &terrain);
    Trial::new(&stage, objects, &streets, included, &holes)?.run(usage, findings);
    Some(stage)
}

fn with_door(site: dream::Site, stage: &Stage) -> Option<Site> {
    let dream::Site { object, kind, label, entry, street, width, points, serves } = site;
    let path = [stage.placements.get(&object)?.on_map(entry)].into_iter().chain(points).collect();
    Some(Site {
        placement: object,
        kind,
        label,
        street,
        path,
        width,
        serves: serves.unwrap_or_default(),
    })
}

/// Gives every placement its height, and those on routes their starting places.
fn settle_all(stage: &mut Stage, objects: &IndexMap<Id, Object>, terrain: &Terrain) {
    stage.car.position.y = terrain.standing(stage.car.at());
    for placement in stage.placements.values_mut() {
        if let Some(on) = &placement.route {
            (placement.position, placement.heading) =
                Track::new(&stage.paving.routes[&on.id]).pose(terrain, on.phase_s, on.offset);
            placement.rotation = facing(placement.heading);
        } else {
            settle(terrain, &objects[&placement.object], placement);
        }
    }

    let buildings = stage
        .placements
        .values()
        .map(|it| (&objects[&it.object], it))
        .filter(|(object, _)| object.interior.is_some());
    let buildings: Vec<_> =
        buildings.map(|(object, placement)| (object, placement.clone())).collect();
    for placement in stage.placements.values_mut().filter(|it| it.route.is_none()) {
        let object = &objects[&placement.object];
        let floor =
            buildings.iter().find_map(|(building, at)| floor_of_room(building, at, placement.at()));
        if let Some(floor) = floor.filter(|_| object.foundation.is_none()) {
            placement.position.y = floor - object.bounds.min.y.min(0.0) * placement.scale;
            placement.rotation = facing(placement.heading);
        }
    }
}
