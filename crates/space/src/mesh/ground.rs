//! The land and the decks as triangles, and the water over them.

use indexmap::IndexSet;
use oneiro_kernel::Color;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, exp, smooth};
use oneiro_scene::Stage;

use super::sheet::{Sheet, face_up};
use super::structures::deck_look;
use super::survey::{Survey, TOLERANCE};
use super::{Finish, Look, Mesh};
use crate::Terrain;
use crate::bridge::Deck;
use crate::plane::{Area, outside};
use crate::water::Pool;

const LOWLAND: Color = Color::hex(0x52744c);
const UPLAND: Color = Color::hex(0x70865a);
const SHORE: Color = Color::hex(0xa89c78);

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
        for (number, pool) in self.terrain.pools.iter().enumerate() {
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
                let depth = depths[index as usize];
                let opacity = 240.0 * (1.0 - exp(-depth.max(0.0) / 2.0));
                let look =
                    Look { opacity: opacity as u8, ..Look::plain(Finish::Toon, pool.water.color) };
                mesh.vertex(position, DVec3::Y, position.with_y(depth), look);
            }
            mesh.assign(first, number);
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
    Sheet::smooth(
        &points,
        triangles,
        |point| drawn_height(deck, terrain, point),
        deck.footprint.area(),
    )
}
