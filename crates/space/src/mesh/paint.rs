//! Roads, sidewalks, surfaces and markings, painted in order so that junctions form by overlap.

use std::f64::consts::TAU;

use oneiro_kernel::math::{DVec2, dvec2};
use oneiro_scene::dream::RoadStyle;
use oneiro_scene::{Paving, Road, Street};

use super::ground::Ground;
use super::{Finish, Look, Mesh};
use crate::grid::Grid;
use crate::plane::{
    Area, Rectangle, Segment, extended, offset, positive, segments, stations, triangulate,
};
use crate::streets::{Zebra, circuit, zebras};

const ASPHALT: Look = Look::new(Finish::Asphalt, 0x4b5057, 0x4b5057);
const SIDEWALK: Look = Look::new(Finish::Paving, 0xb8b1a2, 0x9d9687);
const KERB: Look = Look::new(Finish::Toon, 0xd6d0c2, 0xd6d0c2);
const RED_KERB: Look = Look::new(Finish::Toon, 0xc2493d, 0xc2493d);
const CYCLE_TRACK: Look = Look::new(Finish::Asphalt, 0x9c5a4c, 0x9c5a4c);
const LINE: Look = Look::new(Finish::Toon, 0xebe7da, 0xebe7da);

const STREET_KERB: f64 = 1.5;
/// The circuit's kerb reaches this far to each side of its edge.
const CIRCUIT_KERB: f64 = 3.5;
/// One stripe of a zebra and the gap after it.
const STRIPE_PITCH: f64 = 10.0;

pub(super) fn paint(paving: &Paving, ground: &Ground) -> Mesh {
    let circuit = paving.road.as_ref().map(|road| (road, circuit(road)));
    let layout = Layout::new(paving, circuit.as_ref());
    let streets = || paving.streets.values();
    let mut brush = Brush { ground, mesh: Mesh::default() };

    for surface in paving.surfaces.values() {
        surface
            .color
            .into_iter()
            .for_each(|color| brush.polygon(&surface.points, Look::plain(Finish::Grain, color)));
    }
    circuit.iter().for_each(|(road, line)| brush.circuit_kerbs(road, line));
    streets().for_each(|street| brush.street(street, street.reserved_reach(), SIDEWALK));
    streets().for_each(|street| {
        brush.street(street, street.riding_reach() + STREET_KERB.min(street.sidewalk), KERB)
    });
    let with_tracks = || streets().filter(|street| street.cycle_width.is_some());
    with_tracks().for_each(|street| brush.street(street, street.riding_reach(), CYCLE_TRACK));
    with_tracks().for_each(|street| {
        brush.street(street, street.carriageway_reach() + Street::SEPARATOR, KERB)
    });
    streets().for_each(|street| brush.street(street, street.carriageway_reach(), ASPHALT));
    circuit.iter().for_each(|(road, line)| {
        brush.ribbon(line, true, road.width / 2.0 - CIRCUIT_KERB, |_| ASPHALT)
    });

    layout.dashes().chain(layout.stripes()).for_each(|mark| brush.rectangle(mark, LINE));
    layout.cycle_signs().for_each(|(center, along)| brush.cycle_sign(center, along));
    for marking in paving.markings.values() {
        let look = Look::plain(Finish::Toon, marking.color);
        brush.ribbon(&marking.points, marking.closed, marking.width / 2.0, |_| look);
    }
    brush.mesh
}

struct Brush<'a> {
    ground: &'a Ground<'a>,
    mesh: Mesh,
}

impl Brush<'_> {
    fn rectangle(&mut self, rectangle: Rectangle, look: Look) {
        self.ground.drape(&rectangle.corners(), look, &mut self.mesh);
    }

    fn polygon(&mut self, outline: &[DVec2], look: Look) {
        triangulate(outline)
            .iter()
            .for_each(|triangle| self.ground.drape(triangle, look, &mut self.mesh));
    }

    /// A band that reaches to each side of a line, with a look for each of its segments.
    fn ribbon(&mut self, line: &[DVec2], closed: bool, reach: f64, look: impl Fn(usize) -> Look) {
        let [left, right] = [-reach, reach].map(|distance| offset(line, closed, distance));
        for (index, (left, right)) in
            segments(&left, closed).zip(segments(&right, closed)).enumerate()
        {
            // Two triangles stay convex even where a tight corner folds the band.
            for triangle in [[left.from, left.to, right.to], [left.from, right.to, right.from]] {
                self.ground.drape(&positive(triangle), look(index), &mut self.mesh);
            }
        }
    }

    fn street(&mut self, street: &Street, reach: f64, look: Look) {
        self.ribbon(&extended(&street.points, reach), false, reach, |_| look);
    }

    fn circuit_kerbs(&mut self, road: &Road, line: &[DVec2]) {
        let look = |index: usize| {
            if road.style == RoadStyle::Racing && index.is_multiple_of(2) { RED_KERB } else { KERB }
        };
        self.ribbon(line, true, road.width / 2.0 + CIRCUIT_KERB, look);
    }

    /// A bicycle, drawn across its track to be read by someone riding along it.
    fn cycle_sign(&mut self, center: DVec2, along: DVec2) {
        let place = |[x, y]: [f64; 2]| center + along.perp() * x + along * y * 1.5;
        let wheel = |x: f64| {
            let rim = (0..10).map(|step| DVec2::from_angle(TAU * f64::from(step) / 10.0) * 2.2);
            rim.map(|point| place([x + point.x, point.y])).collect::<Vec<_>>()
        };
        self.ribbon(&wheel(-3.6), true, 0.35, |_| LINE);
        self.ribbon(&wheel(3.6), true, 0.35, |_| LINE);
        let frame = [[-3.6, 0.0], [-1.4, 3.4], [2.4, 3.4], [0.0, 0.0]];
        self.ribbon(&frame.map(place), true, 0.3, |_| LINE);
        self.ribbon(&[[3.6, 0.0], [2.0, 4.8], [0.8, 4.8]].map(place), false, 0.3, |_| LINE);
    }
}

/// Decides where line markings go: they keep clear of junctions and zebras.
struct Layout<'a> {
    /// The streets and then any circuit.
    ways: Vec<Way<'a>>,
    stretches: Grid<(usize, Segment)>,
    zebras: Vec<Zebra>,
}

struct Way<'a> {
    line: &'a [DVec2],
    /// From the centreline to the kerb.
    reach: f64,
    /// None for the circuit.
    street: Option<&'a Street>,
}

impl<'a> Layout<'a> {
    /// The furthest that anything keeps from another way's kerb.
    const JUNCTION_MARGIN: f64 = 40.0;

    fn new(paving: &'a Paving, circuit: Option<&'a (&Road, Vec<DVec2>)>) -> Self {
        let streets = paving.streets.values().map(|it| Way {
            line: &it.points,
            reach: it.riding_reach(),
            street: Some(it),
        });
        let circuit =
            circuit.map(|(road, line)| Way { line, reach: road.width / 2.0, street: None });
        let ways: Vec<_> = streets.chain(circuit).collect();
        let stretches = ways.iter().enumerate().flat_map(|(index, way)| {
            let area = |it: Segment| {
                Area::around([it.from, it.to]).grown(way.reach + Self::JUNCTION_MARGIN)
            };
            segments(way.line, way.street.is_none())
                .map(move |stretch| (area(stretch), (index, stretch)))
        });
        let zebras =
            paving.crossings.values().flat_map(|crossing| zebras(paving, crossing)).collect();
        Self { stretches: Grid::new(256.0, stretches), ways, zebras }
    }

    /// The ways, other than one, whose kerbs a point is inside or within a margin of.
    fn others_at(&self, point: DVec2, own: usize, margin: f64) -> impl Iterator<Item = &Way<'a>> {
        self.stretches.near(Area::near(point, 0.0)).filter_map(move |&(index, stretch)| {
            let way = &self.ways[index];
            (index != own && stretch.distance(point) < way.reach + margin).then_some(way)
        })
    }

    fn is_clear(&self, point: DVec2, own: usize) -> bool {
        self.others_at(point, own, Self::JUNCTION_MARGIN).next().is_none()
            && self.zebras.iter().all(|zebra| zebra.footprint.excess(point) > 14.0)
    }

    fn dashes(&self) -> impl Iterator<Item = Rectangle> {
        self.ways.iter().enumerate().flat_map(move |(index, way)| {
            let stations =
                stations(segments(way.line, way.street.is_none()), 16.0).skip(1).step_by(3);
            let clear = stations.filter(move |&(center, _)| self.is_clear(center, index));
            clear.map(|(center, along)| Rectangle { center, along, half: dvec2(10.0, 0.9) })
        })
    }

    fn cycle_signs(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let tracks =
            self.streets().filter_map(|(index, street)| Some((index, street, street.cycle_width?)));
        tracks.flat_map(move |(index, street, width)| {
            let out = street.riding_reach() - width / 2.0;
            let stations = stations(segments(&street.points, false), 400.0);
            let sides = stations.flat_map(move |(at, along)| {
                [along, -along].map(|way| (at + way.perp() * out, way))
            });
            sides.filter(move |&(center, _)| self.is_clear(center, index))
        })
    }

    fn stripes(&self) -> impl Iterator<Item = Rectangle> {
        let declared = self.zebras.iter().flat_map(|&Zebra { footprint, kerb }| {
            let [from, to] = [-kerb, kerb].map(|y| footprint.point(dvec2(0.0, y)));
            stations([Segment { from, to }].into_iter(), STRIPE_PITCH)
                .map(move |at| stripe(at, footprint.half.x))
        });
        declared.chain(
            self.streets().flat_map(|(index, street)| self.stripes_over_circuit(index, street)),
        )
    }

    /// A sidewalk carries on across the circuit as a zebra, unless it runs along it.
    fn stripes_over_circuit(&self, index: usize, street: &Street) -> Vec<Rectangle> {
        let has_sidewalk = street.sidewalk >= STRIPE_PITCH;
        let Some(circuit) = self.ways.last().filter(|way| way.street.is_none() && has_sidewalk)
        else {
            return Vec::new();
        };
        let is_over_circuit = |&(point, _): &(DVec2, DVec2)| {
            let mut others = self.others_at(point, index, -CIRCUIT_KERB).peekable();
            others.peek().is_some() && others.all(|way| way.street.is_none())
        };
        let middle = street.riding_reach() + street.sidewalk / 2.0;
        let mut stripes = Vec::new();
        for side in [-middle, middle] {
            let sidewalk = offset(&extended(&street.points, middle), false, side);
            let stations: Vec<_> = stations(segments(&sidewalk, false), STRIPE_PITCH).collect();
            let runs = stations.split(|station| !is_over_circuit(station));
            let across = runs.filter(|run| run.len() as f64 * STRIPE_PITCH < 4.0 * circuit.reach);
            stripes.extend(across.flatten().map(|&station| stripe(station, street.sidewalk / 2.0)));
        }
        stripes
    }

    fn streets(&self) -> impl Iterator<Item = (usize, &'a Street)> {
        self.ways.iter().enumerate().filter_map(|(index, way)| Some((index, way.street?)))
    }
}

/// One bar of a zebra, at a point of the way across.
fn stripe((center, across): (DVec2, DVec2), reach: f64) -> Rectangle {
    Rectangle { center, along: across, half: dvec2(STRIPE_PITCH / 4.0, reach) }
}
