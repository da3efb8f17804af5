//! Where people on errands may walk, and what they may mend.

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, dvec2};
use oneiro_scene::dream::{Repair, Role};
use oneiro_scene::{Object, Stage};

use crate::grounding::room_outline;
use crate::mover::{Hull, PERSON};
use crate::plane::{Area, Rectangle, contains, nearest_on, segments, signed_area};
use crate::{Region, Solid, Space, Streetscape, Terrain, Walkways};

/// Anyone on an errand.
pub const WORKER: Hull = Hull { radius: 4.0, height: 18.0, ..PERSON.hull };
/// How far from where a body fits someone may start, or stop to sit or rest.
pub const SHUFFLE: f64 = 2.0 * WORKER.radius;
/// How far from the edge of something one may mend it.
pub const REPAIR_REACH: f64 = 12.0;
const USUAL_VERGE: f64 = 24.0;

/// The outline, with a positive area, of a surface or of the room of a placement.
pub fn ground(stage: &Stage, objects: &IndexMap<Id, Object>, id: &str) -> Option<Vec<DVec2>> {
    if let Some(placement) = stage.placements.get(id) {
        return Some(room_outline(&objects[&placement.object], placement)?.corners().to_vec());
    }
    let mut outline = stage.paving.surfaces.get(id)?.points.clone();
    if signed_area(&outline) < 0.0 {
        outline.reverse();
    }
    Some(outline)
}

/// Where someone may walk over some grounds, and over the pavement if it is given.
pub fn walkways(
    streets: &Streetscape,
    space: &Space,
    grounds: &[Vec<DVec2>],
    pavement: Option<&Region>,
) -> Walkways {
    let region = pavement.into_iter().fold(streets.dry_ground(grounds), Region::with);
    Walkways::for_body(region, space, WORKER)
}

/// Everywhere that the player can walk without swimming.
pub fn dry_land(streets: &Streetscape, space: &Space) -> Walkways {
    let world = Area::up_to(space.size).corners();
    let land = Region::of([&world[..]].into_iter()).without(streets.waters.outlines());
    Walkways::for_body(land.with(&Region::of(streets.decks.outlines())), space, WORKER)
}

/// Something that a repair service mends: a whole placement, or one of its zones.
pub struct Target {
    /// An index into the stage's placements.
    pub placement: usize,
    pub zone: Option<usize>,
    pub solid: Solid,
    /// For one beside a street: the strip of verge that leads to it.
    pub approach: Option<Vec<DVec2>>,
}

pub fn repair_targets(
    stage: &Stage,
    objects: &IndexMap<Id, Object>,
    terrain: &Terrain,
    repair: &Repair,
) -> Vec<Target> {
    let grounds: Vec<_> = repair.grounds().filter_map(|id| ground(stage, objects, id)).collect();
    let mut targets = Vec::new();
    for (index, placement) in stage.placements.values().enumerate() {
        let object = &objects[&placement.object];
        if placement.role != Role::Prop
            || !repair.categories().any(|kind| object.kind() == Some(kind))
        {
            continue;
        }
        let whole = Solid::of_placed(object, placement).next().filter(|_| object.is_destructible());
        let zones = object
            .zones
            .iter()
            .enumerate()
            .map(|(zone, it)| (Some(zone), Solid::placed(it.contact, placement)));
        let low_zones = zones
            .filter(|(_, solid)| solid.bottom <= terrain.standing(solid.center()) + WORKER.height);
        for (zone, solid) in whole.map(|solid| (None, solid)).into_iter().chain(low_zones) {
            let is_on_grounds = grounds.iter().any(|outline| contains(outline, solid.center()));
            let approach = approach(stage, repair, &solid).filter(|_| !is_on_grounds);
            if is_on_grounds || approach.is_some() {
                targets.push(Target { placement: index, zone, solid, approach });
            }
        }
    }
    targets
}

fn approach(stage: &Stage, repair: &Repair, solid: &Solid) -> Option<Vec<DVec2>> {
    let streets = repair.streets.iter().flatten().filter_map(|id| stage.paving.streets.get(id));
    let to_streets = streets.map(|street| {
        let way = nearest_on(segments(&street.points, false), solid.center()).0 - solid.center();
        (way, way.length() - street.reserved_reach())
    });
    let (way, gap) = to_streets.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let room = solid.reach() + REPAIR_REACH + WORKER.radius;
    let (along, half_gap) = (way.normalize_or(DVec2::X), gap.max(0.0) / 2.0);
    let strip = Rectangle {
        center: solid.center() + along * half_gap,
        along,
        half: dvec2(half_gap + room, room),
    };
    (gap - solid.reach() <= repair.verge.unwrap_or(USUAL_VERGE)).then(|| strip.corners().to_vec())
}
