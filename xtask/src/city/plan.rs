//! The street plan: an uneven grid on both banks of the river, with a ring road round the west.

use glam::{DVec2, dvec2};

use super::dice::Dice;

const COLUMNS: usize = 9;
const ROWS: usize = 7;
/// The river runs between this column and the one before.
const EAST_BANK: usize = 6;
const BRIDGE_ROWS: [usize; 3] = [1, 3, 5];

const NORTH_WEST: DVec2 = dvec2(2200.0, 2300.0);
const BLOCK: f64 = 1050.0;
const RIVER_MEADOWS: f64 = 1400.0;
const UNEVENNESS: f64 = 70.0;
const RING_MARGIN: f64 = 650.0;

pub(super) const SIDEWALK: f64 = 24.0;
pub(super) const CYCLE_TRACK: f64 = 20.0;
const CYCLE_SEPARATOR: f64 = 6.0;

/// The corners of the tour, as (column, row). It keeps off the streets that carry traffic.
const TOUR: [(usize, usize); 8] = [(1, 1), (7, 1), (7, 3), (3, 3), (3, 5), (8, 5), (8, 3), (1, 3)];

#[derive(Clone)]
pub(super) struct Junction {
    pub(super) id: String,
    pub(super) at: DVec2,
}

pub(super) struct Street {
    pub(super) id: String,
    pub(super) via: Vec<Junction>,
    pub(super) has_cycle_tracks: bool,
    pub(super) has_traffic: bool,
}

/// A plot of land beside a street.
#[derive(Clone, Copy)]
pub(super) struct Lot<'a> {
    pub(super) street: &'a Street,
    /// The middle of the sidewalk in front of it.
    pub(super) kerb: DVec2,
    /// The direction away from the street.
    pub(super) inward: DVec2,
}

pub(super) struct Plan {
    /// By row, then by column.
    pub(super) grid: Vec<Vec<Junction>>,
    pub(super) ring: Vec<Junction>,
    /// Those that run east come first.
    pub(super) streets: Vec<Street>,
}

impl Plan {
    pub(super) fn new(dice: &mut Dice) -> Self {
        let mut junction = |column, row| {
            // A street must meet its bridge squarely.
            let is_riverside = column == EAST_BANK - 1 || column == EAST_BANK;
            let nudge = if is_riverside { DVec2::ZERO } else { dice.offset(UNEVENNESS).round() };
            Junction { id: format!("j{column}_{row}"), at: grid_point(column, row) + nudge }
        };
        let grid: Vec<Vec<_>> = (0..ROWS)
            .map(|row| (0..COLUMNS).map(|column| junction(column, row)).collect())
            .collect();
        let ring = ring();
        let streets = streets(&grid, &ring);
        Self { grid, ring, streets }
    }

    pub(super) fn bridge_ys(&self) -> [f64; 3] {
        BRIDGE_ROWS.map(|row| self.grid[row][EAST_BANK].at.y)
    }

    pub(super) fn tour(&self) -> Vec<DVec2> {
        let towards = |from: usize, to| from.saturating_add_signed(usize::cmp(&to, &from) as isize);
        let (mut tour, mut here) = (Vec::new(), TOUR[0]);
        for &corner in TOUR[1..].iter().chain(&TOUR[..1]) {
            while here != corner {
                tour.push(self.grid[here.1][here.0].at);
                here = (towards(here.0, corner.0), towards(here.1, corner.1));
            }
        }
        tour
    }

    /// Three on each side of every street, between one junction and the next.
    pub(super) fn lots(&self) -> Vec<Lot<'_>> {
        let mut lots = Vec::new();
        for street in &self.streets {
            for (from, to) in street.blocks() {
                for (share, side) in [0.3, 0.5, 0.7].into_iter().flat_map(|t| [(t, -1.0), (t, 1.0)])
                {
                    let inward = (to - from).normalize().perp() * side;
                    let kerb = from.lerp(to, share) + inward * street.sidewalk_offset();
                    lots.push(Lot { street, kerb, inward });
                }
            }
        }
        lots
    }

    /// The middle one on the east side of a lane, between a row and the next.
    pub(super) fn lot_on_lane(&self, column: usize, row: usize) -> Lot<'_> {
        let middle = self.grid[row][column].at.midpoint(self.grid[row + 1][column].at);
        let lots = self.lots().into_iter().filter(|lot| lot.inward.x > 0.0);
        lots.min_by_key(|lot| lot.kerb.distance(middle) as u32).expect("the plan has lots")
    }

    /// The middles of the blocks on the west bank, which no lot reaches.
    pub(super) fn courtyards(&self) -> impl Iterator<Item = DVec2> {
        let row = |row| (0..EAST_BANK - 1).map(move |column| grid_point(column, row) + BLOCK / 2.0);
        (0..ROWS - 1).flat_map(row)
    }
}

impl Street {
    pub(super) fn width(&self) -> f64 {
        if self.has_cycle_tracks { 100.0 } else { 80.0 }
    }

    /// From the centre line to the middle of a sidewalk.
    pub(super) fn sidewalk_offset(&self) -> f64 {
        let track = if self.has_cycle_tracks { CYCLE_SEPARATOR + CYCLE_TRACK } else { 0.0 };
        self.width() / 2.0 + track + SIDEWALK / 2.0
    }

    /// The segments of the grid itself: not those over the river or out to the ring.
    pub(super) fn blocks(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let segments = self.via.windows(2).map(|pair| (pair[0].at, pair[1].at));
        segments.filter(|(from, to)| (from.distance(*to) - BLOCK).abs() < 3.0 * UNEVENNESS)
    }
}

fn grid_point(column: usize, row: usize) -> DVec2 {
    let meadows = if column < EAST_BANK { 0.0 } else { RIVER_MEADOWS };
    NORTH_WEST + dvec2(column as f64 * BLOCK + meadows, row as f64 * BLOCK)
}

/// Clockwise from the north-west, with five anchors along each side of the west bank.
fn ring() -> Vec<Junction> {
    let (east, south) = (EAST_BANK - 1, ROWS - 1);
    let corners = [(0, 0), (east, 0), (east, south), (0, south)].map(|(x, y)| grid_point(x, y));
    let anchor = |index: usize| {
        let (from, to) = (corners[index / 5], corners[(index / 5 + 1) % 4]);
        let outward = -(to - from).normalize().perp();
        let at = from.lerp(to, (index % 5) as f64 / 4.0) + outward * RING_MARGIN;
        Junction { id: format!("ring_{index}"), at }
    };
    (0..20).map(anchor).collect()
}

fn streets(grid: &[Vec<Junction>], ring: &[Junction]) -> Vec<Street> {
    let mut streets = Vec::new();
    let mut add = |id, via: &[Junction], has_cycle_tracks, has_traffic| {
        streets.push(Street { id, via: via.to_vec(), has_cycle_tracks, has_traffic });
    };
    for (row, via) in grid.iter().enumerate() {
        if BRIDGE_ROWS.contains(&row) {
            add(format!("avenue_{row}"), via, true, false);
        } else {
            let is_outermost = row == 0 || row == ROWS - 1;
            add(format!("west_street_{row}"), &via[..EAST_BANK], false, is_outermost);
            add(format!("east_street_{row}"), &via[EAST_BANK..], false, is_outermost);
        }
    }
    for column in 0..COLUMNS {
        let via: Vec<_> = grid.iter().map(|row| row[column].clone()).collect();
        let has_cycle_tracks = column.is_multiple_of(2);
        add(format!("north_lane_{column}"), &via[..=ROWS / 2], has_cycle_tracks, column == 0);
        add(format!("south_lane_{column}"), &via[ROWS / 2..], has_cycle_tracks, column == 0);
    }
    let gate = &grid[ROWS / 2][0];
    let distance = |anchor: &&Junction| anchor.at.distance(gate.at) as u32;
    let nearest = ring.iter().min_by_key(distance).expect("the ring has anchors");
    add("gate_road".into(), &[nearest.clone(), gate.clone()], false, false);
    streets
}
