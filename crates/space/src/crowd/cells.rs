//! People in the order of the grid cells that they are in.

use std::ops::Range;

use oneiro_kernel::math::{DVec2, dvec2};

use crate::plane::Area;

/// A glance round covers at most two rows, and little of each to spare.
const CELL_SIZE: DVec2 = dvec2(32.0, 64.0);

/// A grid that repeats across the map, so that its size follows the number of people and not how
/// far apart they are. Each person has a slot, and the slots of a row of cells are consecutive.
#[derive(Default)]
pub(super) struct Cells {
    /// Along each side: a power of two.
    side: usize,
    /// The first slot of each cell, row by row, and then the number of slots.
    starts: Vec<u32>,
    /// For each person.
    pub(super) slots: Vec<u32>,
}

impl Cells {
    /// A counting sort.
    pub(super) fn sort(&mut self, places: impl ExactSizeIterator<Item = DVec2>) {
        let side = places.len().isqrt().next_power_of_two();
        let Self { starts, slots, .. } = self;
        self.side = side;
        starts.clear();
        starts.resize(side * side + 1, 0);
        slots.clear();
        slots.extend(places.map(|at| {
            let [x, y] = coordinates(at).map(|it| it as usize & (side - 1));
            starts[y * side + x] += 1;
            (y * side + x) as u32
        }));
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for cell_then_slot in slots {
            let start = &mut starts[*cell_then_slot as usize];
            *start -= 1;
            *cell_then_slot = *start;
        }
    }

    /// Runs of slots that hold everyone in an area once, and some who are outside it.
    #[inline(always)]
    pub(super) fn visit(&self, area: Area, mut visit: impl FnMut(Range<usize>)) {
        let wrapped = |coordinate: i64| coordinate as usize & (self.side - 1);
        let ([left, top], [right, bottom]) = (coordinates(area.min), coordinates(area.max));
        let span = |first: i64, last: i64| self.side.min((last - first + 1) as usize);
        let (first, width) = (wrapped(left), span(left, right));
        let spill = (first + width).saturating_sub(self.side);
        for y in top..top + span(top, bottom) as i64 {
            let row = &self.starts[wrapped(y) * self.side..];
            visit(row[first] as usize..row[first + width - spill] as usize);
            if spill > 0 {
                visit(row[0] as usize..row[spill] as usize);
            }
        }
    }
}

/// Truncating is much quicker than rounding down, and only makes the cells on the axes larger.
fn coordinates(point: DVec2) -> [i64; 2] {
    let cell = point / CELL_SIZE;
    [i64::from(cell.x as i32), i64::from(cell.y as i32)]
}
