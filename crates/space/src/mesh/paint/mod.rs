//! All that lies flat on the ground, painted in order so that junctions form by overlap.

mod brush;
mod lines;
mod routes;

use brush::Brush;
use lines::Layout;
use oneiro_kernel::math::{DVec2, dvec2};
use oneiro_scene::dream::{Checkpoint, EffectKind, RoadStyle};
use oneiro_scene::{Paving, Road, Street};

use super::ground::Ground;
use super::{Finish, Look, Mesh};
use crate::plane::{Rectangle, ribbon};
use crate::streets::{CIRCUIT_KERB, band, circuit};

const ASPHALT: Look = Look::new(Finish::Asphalt, 0x4b5057, 0x4b5057);
const SIDEWALK: Look = Look::new(Finish::Paving, 0xb8b1a2, 0x9d9687);
const KERB: Look = Look::new(Finish::Toon, 0xd6d0c2, 0xd6d0c2);
const RED_KERB: Look = Look::new(Finish::Toon, 0xc2493d, 0xc2493d);
const CYCLE_TRACK: Look = Look::new(Finish::Asphalt, 0x9c5a4c, 0x9c5a4c);
const LINE: Look = Look::new(Finish::Toon, 0xebe7da, 0xebe7da);
const ICE: Look = Look::new(Finish::Toon, 0xbfe3ee, 0xbfe3ee);
const BOOST: Look = Look::new(Finish::Glow, 0xf2a33a, 0xf2a33a);

const STREET_KERB: f64 = 1.5;

pub(super) fn paint(paving: &Paving, ground: &Ground) -> Mesh {
    let mut brush = Brush { ground, mesh: Mesh::default() };
    let circuit = paving.road.as_ref().map(|road| (road, circuit(road)));

    for (surface, color) in paving.surfaces.values().filter_map(|it| Some((it, it.color?))) {
        brush.polygon(&surface.points, Look::plain(Finish::Grain, color));
    }
    for site in paving.sites.values() {
        brush.ribbon(&site.path, false, site.width / 2.0, SIDEWALK);
    }
    paving.routes.values().for_each(|route| routes::bed(&mut brush, route));
    roads(&mut brush, paving, circuit.as_ref());

    let layout = Layout::new(paving, circuit.as_ref());
    layout.dashes().chain(layout.stripes()).for_each(|mark| brush.rectangle(mark, LINE));
    layout.cycle_signs().for_each(|(center, along)| brush.cycle_sign(center, along));
    paving.routes.values().for_each(|route| routes::rails(&mut brush, route));
    for effect in paving.effects.values() {
        brush.polygon(&effect.points, if effect.kind == EffectKind::Ice { ICE } else { BOOST });
    }
    if let Some(start) = paving.checkpoints.values().next() {
        chequers(start).for_each(|square| brush.rectangle(square, LINE));
    }
    for marking in paving.markings.values() {
        brush.ribbon(
            &marking.points,
            marking.closed,
            marking.width / 2.0,
            Look::plain(Finish::Toon, marking.color),
        );
    }
    brush.mesh
}

/// Each band of every street, from the outside in, between the circuit's kerbs and its asphalt.
fn roads(brush: &mut Brush, paving: &Paving, circuit: Option<&(&Road, Vec<DVec2>)>) {
    type Reach = fn(&Street) -> Option<f64>;
    const BANDS: [(Look, Reach); 5] = [
        (SIDEWALK, |street| Some(street.reserved_reach())),
        (KERB, |street| Some(street.riding_reach() + STREET_KERB.min(street.sidewalk))),
        (CYCLE_TRACK, |street| street.cycle_width.map(|_| street.riding_reach())),
        (KERB, |street| street.cycle_width.map(|_| street.carriageway_reach() + Street::SEPARATOR)),
        (ASPHALT, |street| Some(street.carriageway_reach())),
    ];
    if let Some((road, line)) = circuit {
        let stripes = if road.style == RoadStyle::Racing { [RED_KERB, KERB] } else { [KERB; 2] };
        for (piece, look) in ribbon(line, true, road.width / 2.0 + CIRCUIT_KERB)
            .into_iter()
            .zip(stripes.iter().cycle())
        {
            brush.pieces(&[piece], *look);
        }
    }
    for (look, reach) in BANDS {
        for pieces in
            paving.streets.values().filter_map(|street| Some(band(street, reach(street)?)))
        {
            brush.pieces(&pieces, look);
        }
    }
    if let Some((road, line)) = circuit {
        brush.ribbon(line, true, road.width / 2.0 - CIRCUIT_KERB, ASPHALT);
    }
}

/// The white squares of a start line.
fn chequers(start: &Checkpoint) -> impl Iterator<Item = Rectangle> {
    let count = (start.width / 7.0).ceil();
    let half = DVec2::splat(start.width / count / 2.0);
    let gate = Rectangle { center: start.at, along: start.dir.normalize(), half };
    let local = move |index: u32| {
        dvec2(f64::from(index % 2) * 2.0 - 1.0, f64::from(2 * index + 1) - count) * half
    };
    (0..count as u32).map(move |index| Rectangle { center: gate.point(local(index)), ..gate })
}
