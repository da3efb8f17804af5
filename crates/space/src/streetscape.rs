use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;
use oneiro_scene::dream::Surface;
use oneiro_scene::{Object, Stage, Street};

use crate::cover::{Cover, SLACK};
use crate::grounding::room_outline;
use crate::plane::{Area, convex_pieces, ribbon, ring};
use crate::region::Region;
use crate::route::corridor;
use crate::streets::{band, circuit, zebras};

/// What each part of the map is for. Each cover names its patches by the ids of their statements.
pub struct Streetscape {
    pub carriageways: Cover,
    /// Carriageways and cycle tracks.
    pub riding: Cover,
    /// Whole streets, with their sidewalks.
    pub reserved: Cover,
    pub circuit: Cover,
    pub zebras: Cover,
    pub site_paths: Cover,
    pub surfaces: Cover,
    /// Walkable surfaces, and the rooms of placed buildings.
    pub floors: Cover,
    /// Railways, runways and paths.
    pub corridors: Cover,
    pub waters: Cover,
    pub decks: Cover,
}

impl Streetscape {
    pub fn new(stage: &Stage, objects: &IndexMap<Id, Object>) -> Self {
        let Stage { paving, land, .. } = stage;
        let streets = |reach: fn(&Street) -> f64| {
            Cover::new(paving.streets.iter().map(|(id, it)| (id, band(it, reach(it)))))
        };
        let surfaces = |is_wanted: fn(&Surface) -> bool| {
            paving
                .surfaces
                .iter()
                .filter(move |(_, it)| is_wanted(it))
                .map(|(id, it)| (id, convex_pieces(&it.points)))
        };
        let rooms = stage.placements.iter().filter_map(|(id, it)| {
            Some((id, vec![room_outline(&objects[&it.object], it)?.corners().to_vec()]))
        });
        let zebras_of = |crossing| {
            zebras(paving, crossing).iter().map(|it| it.footprint.corners().to_vec()).collect()
        };
        Self {
            carriageways: streets(Street::carriageway_reach),
            riding: streets(Street::riding_reach),
            reserved: streets(Street::reserved_reach),
            circuit: Cover::new(
                paving
                    .road
                    .iter()
                    .map(|road| (&road.id, ribbon(&circuit(road), true, road.width / 2.0))),
            ),
            zebras: Cover::new(
                paving.crossings.iter().map(|(id, crossing)| (id, zebras_of(crossing))),
            ),
            site_paths: Cover::new(
                paving
                    .sites
                    .iter()
                    .map(|(id, site)| (id, ribbon(&site.path, false, site.width / 2.0))),
            ),
            surfaces: Cover::new(surfaces(|_| true)),
            floors: Cover::new(surfaces(|surface| surface.walkable).chain(rooms)),
            corridors: Cover::new(
                paving
                    .routes
                    .iter()
                    .filter_map(|(id, route)| Some((id, corridor(route)?.pieces()))),
            ),
            waters: Cover::new(
                land.waters.iter().map(|(id, water)| (id, convex_pieces(&water.points))),
            ),
            decks: Cover::new(
                land.bridges
                    .iter()
                    .map(|(id, it)| (id, vec![crate::bridge::footprint(it).corners().to_vec()])),
            ),
        }
    }

    /// Beside a street, or where such a strip carries on across the circuit.
    fn is_beside_street(&self, point: DVec2) -> bool {
        self.reserved.holds(point) && self.riding.under(point, SLACK).next().is_none()
    }

    pub fn is_sidewalk(&self, point: DVec2) -> bool {
        self.is_beside_street(point) && self.circuit.under(point, 0.0).next().is_none()
    }

    /// Whether a point is on the pedestrian network.
    pub fn is_pavement(&self, point: DVec2) -> bool {
        self.is_beside_street(point) || self.footways().any(|cover| cover.holds(point))
    }

    /// A point of a disc that is on neither a carriageway nor the circuit.
    pub fn off_road(&self, center: DVec2, radius: f64) -> Option<DVec2> {
        if self.carriageways.under(center, radius).next().is_some() {
            return None;
        }
        ring(center, radius, 8)
            .find(|&point| !self.carriageways.holds(point) && !self.circuit.holds(point))
    }

    /// What animals keep off.
    pub fn paved(&self) -> [&Cover; 4] {
        [&self.reserved, &self.circuit, &self.surfaces, &self.decks]
    }

    /// The whole pedestrian network.
    pub fn pavement(&self) -> Region {
        let sidewalks = Region::of(self.reserved.outlines()).without(self.riding.outlines());
        sidewalks.with(&Region::grown_from(self.footways().flat_map(Cover::outlines)))
    }

    /// Some areas, less what is wet or ridden on.
    pub fn dry_ground(&self, areas: &[Vec<DVec2>]) -> Region {
        let extent = Area::around(areas.iter().flatten().copied());
        let hazards = [&self.riding, &self.circuit, &self.waters]
            .into_iter()
            .flat_map(|cover| cover.near(extent));
        Region::grown_from(areas.iter().map(Vec::as_slice))
            .without(hazards.map(|patch| patch.outline.as_slice()))
    }

    fn footways(&self) -> impl Iterator<Item = &Cover> {
        [&self.zebras, &self.site_paths, &self.floors].into_iter()
    }
}
