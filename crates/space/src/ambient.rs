//! Where ambient walkers and animals may go.

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;
use oneiro_scene::dream::Role;
use oneiro_scene::{Object, Stage};

use crate::errands::WORKER;
use crate::mover::Hull;
use crate::plane::{Area, clip, distance, ring, segments};
use crate::{Region, Space, Streetscape, Walkways};

/// The pedestrian network, round the furniture on its sidewalks, for walkers no thinner than a
/// radius. Wider ones brush the kerb, and so fit wherever someone on an errand does.
pub fn pavement(
    stage: &Stage,
    objects: &IndexMap<Id, Object>,
    streets: &Streetscape,
    space: &Space,
    radius: f64,
) -> Walkways {
    // Furnishing leaves a way past. Decor that is placed by hand may be an arch or an awning.
    let furniture = stage
        .placements
        .values()
        .filter(|it| it.role == Role::Prop && it.furnished_by.is_some())
        .filter(|it| streets.is_sidewalk(it.at()));
    let footprints: Vec<_> = furniture
        .map(|it| {
            let object = &objects[&it.object];
            polygon(it.at(), object.body.radius.min(object.visual_radius()) * it.scale, 4)
        })
        .collect();
    let region = streets.pavement().without(footprints.iter().map(Vec::as_slice));
    Walkways::for_body(region, space, Hull { radius: radius.min(WORKER.radius), ..WORKER })
}

/// The dry, unpaved ground on which an animal's centre is within a reach of its home.
pub fn range(
    streets: &Streetscape,
    space: &Space,
    home: DVec2,
    reach: f64,
    radius: f64,
) -> Walkways {
    let world = Area::up_to(space.size).corners();
    // Less a little, because walkways let a body squeeze into their edges.
    let disc = polygon(home, reach + radius - 0.5, 16);
    let disc = segments(&world, true).fold(disc, |disc, edge| clip(&disc, edge));
    let area = Area::near(home, reach + radius);
    let barred = streets.paved().into_iter().chain([&streets.corridors, &streets.waters]);
    let barred = barred.flat_map(|cover| cover.near(area)).map(|patch| patch.outline.as_slice());
    // Dream lets an animal start on a track, and then it has to be allowed there.
    let barred = barred.filter(|outline| distance(outline, home) >= radius);
    let region = Region::of([disc.as_slice()].into_iter()).without(barred);
    Walkways::for_body(region, space, Hull { radius, ..WORKER })
}

fn polygon(center: DVec2, radius: f64, corners: u32) -> Vec<DVec2> {
    ring(center, radius, corners).skip(1).collect()
}
