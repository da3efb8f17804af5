//! Where dashes, zebra stripes and cycle signs go.

use oneiro_kernel::math::{DVec2, dvec2};
use oneiro_scene::{Paving, Road, Street};

use crate::grid::Grid;
use crate::plane::{Area, Rectangle, Segment, extended, offset, segments, stations};
use crate::streets::{CIRCUIT_KERB, Zebra, zebras};

/// One stripe of a zebra and the gap after it.
const STRIPE_PITCH: f64 = 10.0;

/// Decides where line markings go: they keep clear of junctions and zebras.
pub(super) struct Layout<'a> {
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

    pub(super) fn new(paving: &'a Paving, circuit: Option<&'a (&Road, Vec<DVec2>)>) -> Self {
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

    pub(super) fn dashes(&self) -> impl Iterator<Item = Rectangle> {
        self.ways.iter().enumerate().flat_map(move |(index, way)| {
            let stations =
                stations(segments(way.line, way.street.is_none()), 16.0).skip(1).step_by(3);
            let clear = stations.filter(move |&(center, _)| self.is_clear(center, index));
            clear.map(|(center, along)| Rectangle { center, along, half: dvec2(10.0, 0.9) })
        })
    }

    pub(super) fn cycle_signs(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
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

    pub(super) fn stripes(&self) -> impl Iterator<Item = Rectangle> {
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
