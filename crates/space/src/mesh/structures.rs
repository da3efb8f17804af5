//! What the engine builds that is not flat: bridge sides and rails, plinths, and the world's hedge.

use std::ops::Range;

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, dvec2, lifted};
use oneiro_scene::dream::BridgeStyle;
use oneiro_scene::{Object, Stage};

use super::ground::{DECK_STEP, drawn_height};
use super::{Finish, Look, Mesh};
use crate::Terrain;
use crate::bridge::Deck;
use crate::grounding::plinth;
use crate::plane::{Rectangle, segments};

const HEDGE: Look = Look::new(Finish::Grain, 0x3b5c3a, 0x3b5c3a);

pub(super) fn structures(stage: &Stage, objects: &IndexMap<Id, Object>, terrain: &Terrain) -> Mesh {
    let mut mesh = Mesh::default();
    for deck in &terrain.decks {
        bridge(&mut mesh, deck, terrain);
    }
    for plinth in
        stage.placements.values().filter_map(|it| plinth(terrain, &objects[&it.object], it))
    {
        let Rectangle { half, .. } = plinth.footprint;
        let ends = [-half.x, half.x].map(|x| lifted(plinth.footprint.point(dvec2(x, 0.0)), 0.0));
        mesh.wall(
            &ends,
            2.0 * half.y,
            plinth.bottom..plinth.top,
            Look::plain(Finish::Grain, plinth.color),
        );
    }
    hedge(&mut mesh, stage.size, terrain);
    mesh
}

pub(super) fn deck_look(deck: &Deck) -> Look {
    match deck.bridge.style {
        BridgeStyle::Timber => Look::new(Finish::Wood, 0x96704a, 0x5e4229),
        BridgeStyle::Stone => Look::new(Finish::Stone, 0xaaa496, 0x767165),
    }
}

fn bridge(mesh: &mut Mesh, deck: &Deck, terrain: &Terrain) {
    let (look, edge) = (deck_look(deck), deck.footprint.half.y);
    let line = |offset: f64, spacing: f64| -> Vec<DVec3> {
        let points = deck.line(offset, spacing).into_iter();
        points.map(|point| lifted(point, drawn_height(deck, terrain, point))).collect()
    };

    let [left, right] = [-edge, edge].map(|offset| line(offset, DECK_STEP));
    let down = DVec3::NEG_Y * Deck::THICKNESS;
    for (left, right) in left.windows(2).zip(right.windows(2)) {
        mesh.quad([left[0], left[1], right[1], right[0]].map(|corner| corner + down), look);
        // The deck itself is part of the ground, which casts no shadow.
        mesh.quad([right[0], right[1], left[1], left[0]].map(|corner| corner + down / 2.0), look);
        mesh.quad([left[0], left[1], left[1] + down, left[0] + down], look);
        mesh.quad([right[1], right[0], right[0] + down, right[1] + down], look);
    }
    for (from, to) in [(right[0], left[0]), (left[left.len() - 1], right[right.len() - 1])] {
        mesh.quad([from, to, to + down, from + down], look);
    }

    let (post, rails): (f64, &[(f64, Range<f64>)]) = match deck.bridge.style {
        BridgeStyle::Timber => (3.0, &[(1.5, 4.5..6.5), (2.0, 10.0..12.0)]),
        BridgeStyle::Stone => (5.8, &[(3.5, -1.0..9.0), (4.8, 9.0..10.5)]),
    };
    for offset in deck.rail_offsets() {
        for (width, heights) in rails {
            mesh.wall(&line(offset, DECK_STEP), *width, heights.clone(), look);
        }
        let half = lifted(deck.footprint.along * post / 2.0, 0.0);
        for foot in line(offset, 10.0 * post) {
            mesh.wall(&[foot - half, foot + half], post, -1.0..13.5, look);
        }
    }
}

/// The world's edges are walls, so something must be seen there.
fn hedge(mesh: &mut Mesh, size: DVec2, terrain: &Terrain) {
    const WIDTH: f64 = 10.0;
    let outline = Rectangle { center: size / 2.0, along: DVec2::X, half: (size + WIDTH) / 2.0 };
    for side in segments(&outline.corners(), true) {
        // Each side runs up to the next one's flank, so that the corners are filled once.
        let shift = -side.direction() * WIDTH / 2.0;
        let count = (side.length() / 48.0).ceil();
        let points =
            (0..=count as u32).map(|i| side.from.lerp(side.to, f64::from(i) / count) + shift);
        let line: Vec<_> = points.map(|point| lifted(point, terrain.ground(point))).collect();
        mesh.wall(&line, WIDTH, -8.0..11.0, HEDGE);
    }
}

impl Mesh {
    /// A closed wall along points that are in a straight line on the map, between two heights above
    /// each.
    fn wall(&mut self, line: &[DVec3], width: f64, heights: Range<f64>, look: Look) {
        let (first, last) = (line[0], line[line.len() - 1]);
        let side = lifted((last - first).xz().normalize().perp() * width / 2.0, 0.0);
        let (bottom, top) = (DVec3::Y * heights.start, DVec3::Y * heights.end);
        let section = [bottom - side, bottom + side, top + side, top - side];

        self.quad(section.map(|corner| first + corner), look);
        self.quad([3, 2, 1, 0].map(|corner| last + section[corner]), look);
        for pair in line.windows(2) {
            for corner in 0..4 {
                let (a, b) = (section[corner], section[(corner + 1) % 4]);
                self.quad([pair[0] + a, pair[1] + a, pair[1] + b, pair[0] + b], look);
            }
        }
    }
}
