//! The land as triangles: small where it bends or changes colour, and large where it is flat.

use indexmap::IndexSet;
use oneiro_kernel::Color;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, dvec2, exp, smooth};
use oneiro_scene::Stage;
use spade::{DelaunayTriangulation, Point2, Triangulation};

use super::sheet::{Sheet, face_up};
use super::structures::deck_look;
use super::{Finish, Look, Mesh};
use crate::Terrain;
use crate::bridge::Deck;
use crate::plane::{Area, distance_to_edge, outside};
use crate::water::Pool;

const LOWLAND: Color = Color::hex(0x52744c);
const UPLAND: Color = Color::hex(0x70865a);
const SHORE: Color = Color::hex(0xa89c78);

pub(super) const LARGEST_CELL: f64 = 512.0;
pub(super) const SMALLEST_CELL: f64 = 4.0;
/// Hills and tints reach this far past the world's edge at most.
const MARGIN: f64 = 6.0 * LARGEST_CELL;
const HORIZON: f64 = 60_000.0;
/// How far the triangles may stray from the true height of dry land.
const TOLERANCE: f64 = 0.2;
pub(super) const DECK_STEP: f64 = 6.0;

pub(super) struct Ground<'a> {
    stage: &'a Stage,
    terrain: &'a Terrain,
    land: Sheet,
    decks: Vec<(&'a Deck, Sheet)>,
}

impl<'a> Ground<'a> {
    pub(super) fn new(stage: &'a Stage, terrain: &'a Terrain, smallest_cell: f64) -> Self {
        let decks = terrain.decks.iter().map(|deck| (deck, deck_sheet(deck, terrain))).collect();
        Self { stage, terrain, land: Survey { stage, terrain, smallest_cell }.sheet(), decks }
    }

    pub(super) fn mesh(&self) -> Mesh {
        let mut mesh = Mesh::default();
        self.land.draw(&mut mesh, |point| Look::plain(Finish::Grass, self.color(point)));
        for (deck, sheet) in &self.decks {
            sheet.draw(&mut mesh, |_| deck_look(deck));
        }
        mesh
    }

    fn color(&self, point: DVec3) -> Color {
        let grass = LOWLAND.mix(UPLAND, point.y.max(0.0) / 350.0);
        let tinted = self.stage.land.tints.values().fold(grass, |color, tint| {
            color.mix(tint.color, 0.8 * smooth(1.0 - tint.at.distance(point.xz()) / tint.radius))
        });
        let waterside = |pool: &Pool| smooth((pool.water.level + 0.5 - point.y) / 1.5);
        tinted.mix(SHORE, self.terrain.pool_at(point.xz()).map_or(0.0, waterside))
    }

    /// The land's own triangles, raised to the surface and clearer where it is shallow.
    pub(super) fn water(&self) -> Mesh {
        let mut mesh = Mesh::default();
        for pool in &self.terrain.pools {
            let depth = |point: &DVec3| {
                if pool.contains(point.xz()) { pool.water.level - point.y } else { 0.0 }
            };
            let depths: Vec<_> = self.land.points.iter().map(depth).collect();
            let wet = self
                .land
                .triangles
                .iter()
                .filter(|corners| corners.iter().any(|&i| depths[i as usize] > 0.0));

            let (first, mut used) = (mesh.next_index(), IndexSet::new());
            mesh.triangles.extend(
                wet.map(|&corners| face_up(corners).map(|i| first + used.insert_full(i).0 as u32)),
            );
            for index in used {
                let position = self.land.points[index as usize].with_y(pool.water.level);
                let opacity = 240.0 * (1.0 - exp(-depths[index as usize].max(0.0) / 2.0));
                let look =
                    Look { opacity: opacity as u8, ..Look::plain(Finish::Toon, pool.water.color) };
                mesh.vertex(position, DVec3::Y, position, look);
            }
        }
        mesh
    }

    /// Lays a convex polygon of positive area on the decks, and what is left of it on the land.
    pub(super) fn drape(&self, polygon: &[DVec2], look: Look, mesh: &mut Mesh) {
        if mesh.is_full() {
            return;
        }
        let area = Area::around(polygon.iter().copied());
        let mut pieces = vec![polygon.to_vec()];
        for (deck, sheet) in
            self.decks.iter().filter(|(deck, _)| deck.footprint.area().overlaps(area))
        {
            sheet.drape(polygon, look, mesh);
            pieces = outside(pieces, &deck.footprint.corners());
        }
        pieces.iter().for_each(|piece| self.land.drape(piece, look, mesh));
    }
}

/// A little too high, so that a deck stays on top where it lies on the land, except at its very ends.
pub(super) fn drawn_height(deck: &Deck, terrain: &Terrain, point: DVec2) -> f64 {
    let to_end = deck.footprint.half.x - deck.footprint.local(point).x.abs();
    deck.height(terrain, point) + 1.5 * TOLERANCE * (to_end / DECK_STEP).clamp(0.0, 1.0)
}

fn deck_sheet(deck: &Deck, terrain: &Terrain) -> Sheet {
    const STRIPS: u32 = 8;
    let offset = |line: u32| deck.bridge.width * (f64::from(line) / f64::from(STRIPS) - 0.5);
    let points: Vec<_> = (0..=STRIPS).flat_map(|line| deck.line(offset(line), DECK_STEP)).collect();
    let row = points.len() as u32 / (STRIPS + 1);
    let corners = (0..STRIPS).flat_map(|strip| strip * row..(strip + 1) * row - 1);
    let triangles =
        corners.flat_map(|i| [[i, i + 1, i + row + 1], [i, i + row + 1, i + row]]).collect();
    Sheet::new(
        &points,
        triangles,
        |point| drawn_height(deck, terrain, point),
        deck.footprint.area(),
    )
}

/// Chooses the land's vertices, by halving square cells until each is nearly flat.
struct Survey<'a> {
    stage: &'a Stage,
    terrain: &'a Terrain,
    smallest_cell: f64,
}

impl Survey<'_> {
    fn sheet(&self) -> Sheet {
        let world = Area { min: DVec2::ZERO, max: self.stage.size };
        let mut corners = Self::corners(world.grown(HORIZON)).to_vec();
        let cells = (world.grown(MARGIN).size() / LARGEST_CELL).ceil().as_uvec2();
        for (x, y) in (0..cells.y).flat_map(|y| (0..cells.x).map(move |x| (x, y))) {
            let center = (dvec2(x.into(), y.into()) + 0.5) * LARGEST_CELL - MARGIN;
            self.divide(center, LARGEST_CELL, &mut corners);
        }
        corners.sort_unstable_by_key(|corner| (corner.y as i32, corner.x as i32));
        corners.dedup();

        let corners = corners.iter().map(|corner| Point2::new(corner.x, corner.y)).collect();
        let net = DelaunayTriangulation::<Point2<f64>>::bulk_load(corners)
            .expect("the corners are whole numbers");
        let points: Vec<_> =
            net.vertices().map(|vertex| dvec2(vertex.data().x, vertex.data().y)).collect();
        let triangles = net
            .inner_faces()
            .map(|face| face.vertices().map(|vertex| vertex.index() as u32))
            .collect();
        Sheet::new(
            &points,
            triangles,
            |point| self.terrain.ground(point),
            world.grown(LARGEST_CELL),
        )
    }

    fn divide(&self, center: DVec2, side: f64, corners: &mut Vec<DVec2>) {
        let needs_detail = |feature: f64| side > feature || self.bends(center, side);
        if side > self.smallest_cell && self.finest_feature(center, side).is_some_and(needs_detail)
        {
            for quarter in Self::corners(Area::near(center, side / 4.0)) {
                self.divide(quarter, side / 2.0, corners);
            }
        } else {
            corners.extend(Self::corners(Area::near(center, side / 2.0)));
        }
    }

    /// The largest cell that would not miss a hill, tint or bank that is here.
    fn finest_feature(&self, center: DVec2, side: f64) -> Option<f64> {
        let cell = Area::near(center, side / 2.0);
        let touches = |at: DVec2, radius: DVec2| ((cell.nearest(at) - at) / radius).length() < 1.0;
        let land = &self.stage.land;
        let hills = land.hills.values().map(|hill| (hill.at, hill.radius));
        let tints = land.tints.values().map(|tint| (tint.at, DVec2::splat(tint.radius)));
        let round = hills.chain(tints).filter(|&(at, radius)| touches(at, radius));

        let on_bank = |pool: &&Pool| {
            let bank = if pool.contains(center) { pool.water.bank } else { 0.0 };
            pool.area.overlaps(cell)
                && distance_to_edge(&pool.water.points, center) < bank + side * 0.75
        };
        let banks = self.terrain.pools.iter().filter(on_bank).map(|pool| pool.water.bank / 2.0);
        round.map(|(_, radius)| radius.min_element() / 8.0).chain(banks).reduce(f64::min)
    }

    /// Whether a straight line between two corners strays from the ground.
    fn bends(&self, center: DVec2, side: f64) -> bool {
        let corners =
            Self::corners(Area::near(center, side / 2.0)).map(|at| (at, self.terrain.ground(at)));
        // Under water, faults are harder to see.
        let depth = self
            .terrain
            .pool_at(center)
            .map_or(0.0, |pool| pool.water.level - self.terrain.ground(center));
        let tolerance = TOLERANCE + 0.2 * depth.max(0.0);
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter().any(|(a, b)| {
            let ((a, height_a), (b, height_b)) = (corners[a], corners[b]);
            (self.terrain.ground(a.midpoint(b)) - height_a.midpoint(height_b)).abs() > tolerance
        })
    }

    fn corners(Area { min, max }: Area) -> [DVec2; 4] {
        [min, dvec2(max.x, min.y), dvec2(min.x, max.y), max]
    }
}
