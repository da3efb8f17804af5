//! Who matters to whom.

use oneiro_kernel::math::DVec2;
use oneiro_scene::components::Pedestrian;

use super::cells::Cells;
use super::manners::{BERTH, FORESIGHT_SECONDS, PRESS_REACH};
use super::room::CLOSING_SECONDS;
use crate::plane::Area;

/// The gap across which people take notice of each other.
pub(super) const SIGHT: f64 = 20.0;
/// How many people one glance takes in.
const LANES: usize = 8;

/// What others can see of someone. It fills one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Neighbour {
    pub(super) at: DVec2,
    pub(super) velocity: DVec2,
    pub(super) pressing: DVec2,
    pub(super) radius: f64,
    pub(super) turn: u32,
    pub(super) index: u32,
}

/// A neighbour, as one person sees them.
pub(super) struct Meeting<'a> {
    pub(super) other: &'a Neighbour,
    pub(super) offset: DVec2,
    pub(super) towards: DVec2,
    /// The sum of the two radii.
    pub(super) touching: f64,
    /// Negative if they overlap.
    pub(super) gap: f64,
}

impl<'a> Meeting<'a> {
    pub(super) fn of(person: &Pedestrian, index: usize, other: &'a Neighbour) -> Self {
        let (offset, touching) = (other.at - person.at, person.radius + other.radius);
        let distance = offset.length();
        // Two on the very same spot must choose opposite ways to part.
        let apart = if index < other.index as usize { DVec2::ONE } else { DVec2::NEG_ONE };
        let towards = if distance > 1e-9 { offset * distance.recip() } else { apart.normalize() };
        Self { other, offset, towards, touching, gap: distance - touching }
    }
}

/// Everyone, as they were before the step.
#[derive(Default)]
pub(super) struct Neighbours {
    cells: Cells,
    /// By slot.
    everyone: Vec<Neighbour>,
    /// What a glance needs of them, by slot, as a column for each number of [`sketch`]. Each has
    /// spare lanes at its end.
    sketches: [Vec<f32>; 6],
    pub(super) largest_radius: f64,
    pub(super) highest_speed: f64,
}

impl Neighbours {
    pub(super) fn survey(&mut self, people: &[Pedestrian]) {
        (self.largest_radius, self.highest_speed) = (0.0, 0.0);
        self.cells.sort(people.iter().map(|it| it.at));
        self.everyone.resize(people.len(), Neighbour::default());
        self.sketches.iter_mut().for_each(|column| column.resize(people.len() + LANES, 0.0));
        for ((person, &slot), index) in people.iter().zip(&self.cells.slots).zip(0..) {
            let &Pedestrian { at, velocity, pressing, radius, speed, turn, .. } = person;
            self.largest_radius = self.largest_radius.max(radius);
            self.highest_speed = self.highest_speed.max(speed);
            self.everyone[slot as usize] =
                Neighbour { at, velocity, pressing, radius, turn, index };
            let press_reach = PRESS_REACH * f64::from(pressing != DVec2::ZERO);
            let numbers = sketch(at, velocity, radius, press_reach);
            for (column, number) in self.sketches.iter_mut().zip(numbers) {
                column[slot as usize] = number;
            }
        }
    }

    /// The index of everyone in an area.
    pub(super) fn within(&self, area: Area, mut visit: impl FnMut(usize)) {
        self.cells.visit(area, |slots| {
            let inside = self.everyone[slots].iter().filter(|other| area.contains(other.at));
            inside.for_each(|other| visit(other.index as usize));
        });
    }

    /// Those who are close to the person at an index, or in the way of the velocity that they want.
    pub(super) fn of(
        &self,
        person: &Pedestrian,
        index: usize,
        wish: DVec2,
        mut meet: impl FnMut(&Neighbour),
    ) {
        let own = sketch(person.at, wish, person.radius, person.speed * CLOSING_SECONDS);
        let own_slot = self.cells.slots[index] as usize;
        let sight = Area::near(person.at, person.radius + SIGHT + self.largest_radius);
        self.cells.visit(sight, |slots| {
            let mut first = slots.start;
            // Glancing at an empty run costs less than a branch that is hard to predict.
            loop {
                let others = !(1 << own_slot.wrapping_sub(first).min(LANES));
                let in_run = (1 << (slots.end - first).min(LANES)) - 1;
                let mut lanes = self.glance(own, first) & in_run & others;
                while lanes != 0 {
                    let slot = first + lanes.trailing_zeros() as usize;
                    meet(&self.everyone[slot]);
                    lanes &= lanes - 1;
                }
                first += LANES;
                if first >= slots.end {
                    break;
                }
            }
        });
    }

    /// A bit for each of [`LANES`] slots whose person matters. Most do not, so this is where the
    /// time goes: it has no branch, root or division, and compiles to vector instructions.
    #[inline(always)]
    fn glance(&self, [x, y, wish_x, wish_y, radius, braking]: [f32; 6], first: usize) -> u32 {
        let column = |number: usize| &self.sketches[number][first..first + LANES];
        let [xs, ys, velocity_xs, velocity_ys, radii, press_reaches] =
            [column(0), column(1), column(2), column(3), column(4), column(5)];
        let mut lanes = 0;
        for lane in 0..LANES {
            let (offset_x, offset_y) = (xs[lane] - x, ys[lane] - y);
            let (closing_x, closing_y) = (wish_x - velocity_xs[lane], wish_y - velocity_ys[lane]);
            let distance_squared = offset_x * offset_x + offset_y * offset_y;
            let closing_squared = closing_x * closing_x + closing_y * closing_y;
            let ahead = offset_x * closing_x + offset_y * closing_y;
            let aside = offset_y * closing_x - offset_x * closing_y;

            let touching = radius + radii[lane];
            let close = touching + touching * press_reaches[lane] + braking;
            let (berth, sight) = (touching * BERTH as f32, touching + SIGHT as f32);
            let is_in_the_way = (distance_squared < sight * sight)
                & (ahead > 0.0)
                & (ahead < closing_squared * FORESIGHT_SECONDS as f32)
                & (aside * aside < berth * berth * closing_squared);
            lanes |= u32::from(is_in_the_way | (distance_squared < close * close)) << lane;
        }
        lanes
    }
}

/// Single precision is enough to choose who is worth an exact look, and fills twice the lanes.
fn sketch(at: DVec2, velocity: DVec2, radius: f64, reach: f64) -> [f32; 6] {
    let (at, velocity) = (at.as_vec2(), velocity.as_vec2());
    [at.x, at.y, velocity.x, velocity.y, radius as f32, reach as f32]
}
