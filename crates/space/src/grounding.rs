//! How objects stand on the land.

use oneiro_kernel::Color;
use oneiro_kernel::math::{DVec2, Vec3Swizzles, dvec2, facing, facing_on};
use oneiro_scene::dream::{Foundation, Grounding};
use oneiro_scene::{Object, Placement};

use crate::plane::{Area, Rectangle};
use crate::route::DRAUGHT;
use crate::terrain::slope;
use crate::{Terrain, shapes};

/// Sets a placement's height and rotation: on the ground at its origin, then raised until no
/// vertex, and no part of its foundation, is underground. A boat floats.
pub fn settle(terrain: &Terrain, object: &Object, placement: &mut Placement) {
    let at = placement.position.xz();
    placement.rotation = facing(placement.heading);
    if let Some(pool) = terrain.pool_at(at).filter(|_| object.is_boat()) {
        placement.position.y = (pool.water.level - DRAUGHT).max(terrain.ground(at));
        return;
    }
    if object.grounding == Grounding::Surface {
        placement.rotation =
            facing_on(slope(|point| terrain.standing(point), at), placement.heading);
    }
    let under_foundation =
        object.foundation.iter().flat_map(|it| heights_under(terrain, footprint(it, placement)));
    let base = under_foundation.fold(terrain.standing(at), f64::max);
    placement.position.y = clear_of_ground(terrain, object, placement, base);
}

fn clear_of_ground(
    terrain: &Terrain,
    object: &Object,
    placement: &Placement,
    mut base: f64,
) -> f64 {
    let Placement { position, rotation, scale, .. } = *placement;
    let reach = object.bounds.min.abs().max(object.bounds.max.abs()).length() * scale;
    let ceiling = terrain.ceiling_in(Area::near(position.xz(), reach));
    let is_upright = rotation == facing(placement.heading);
    if is_upright && base + object.bounds.min.y * scale >= ceiling {
        return base;
    }
    shapes::for_each_vertex(&object.parts, &object.joints, |vertex| {
        let offset = rotation * vertex * scale;
        if base + offset.y < ceiling {
            base = base.max(terrain.ground(position.xz() + offset.xz()) - offset.y);
        }
    });
    base
}

/// Where the room of a placed object is on the map.
pub fn room_outline(object: &Object, placement: &Placement) -> Option<Rectangle> {
    object.interior.as_ref().map(|room| own_rectangle(placement, room.at.xz(), room.size.xz()))
}

/// The height of the floor, if a point is in the room of a placed object.
pub fn floor_of_room(object: &Object, placement: &Placement, point: DVec2) -> Option<f64> {
    let room = object.interior.as_ref()?;
    (room_outline(object, placement)?.excess(point) <= 0.0).then(|| placement.in_space(room.at).y)
}

/// The part of a foundation that shows above the ground.
pub(crate) struct Plinth {
    pub(crate) footprint: Rectangle,
    pub(crate) bottom: f64,
    pub(crate) top: f64,
    pub(crate) color: Color,
}

/// None where the ground is level, since nothing of the foundation shows there.
pub(crate) fn plinth(terrain: &Terrain, object: &Object, placement: &Placement) -> Option<Plinth> {
    const UNNOTICED_GAP: f64 = 0.05;
    const BURIED: f64 = 1.0;
    let foundation = object.foundation.as_ref()?;
    let (footprint, top) = (footprint(foundation, placement), placement.position.y);
    let lowest = heights_under(terrain, footprint).fold(top, f64::min);
    (top - lowest > UNNOTICED_GAP).then_some(Plinth {
        footprint,
        bottom: lowest - BURIED,
        top,
        color: foundation.color,
    })
}

fn footprint(foundation: &Foundation, placement: &Placement) -> Rectangle {
    own_rectangle(placement, DVec2::ZERO, foundation.size)
}

/// A rectangle given in an object's own X and Z.
fn own_rectangle(placement: &Placement, center: DVec2, size: DVec2) -> Rectangle {
    let along = DVec2::from_angle(placement.heading);
    Rectangle { center: placement.on_map(center), along, half: size * placement.scale / 2.0 }
}

fn heights_under(terrain: &Terrain, footprint: Rectangle) -> impl Iterator<Item = f64> {
    const SHARES: [f64; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];
    let samples = SHARES.into_iter().flat_map(|x| SHARES.map(|y| dvec2(x, y)));
    samples.map(move |share| terrain.ground(footprint.point(footprint.half * share)))
}
