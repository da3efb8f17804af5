//! Minding what will not give way: vehicles and players.

use oneiro_kernel::math::DVec2;
use oneiro_scene::components::Pedestrian;

use super::neighbours::{Neighbour, Neighbours, SIGHT};
use crate::plane::{Area, Segment};

/// People halt if something would come within this gap of them, within this time.
const MARGIN: f64 = 5.0;
const FORESIGHT_SECONDS: f64 = 2.0;
/// Something slower than this is walked round, since waiting for it might never end.
const CREEPING: f64 = 2.0;

/// A disc that goes its own way, or stands in everyone's.
#[derive(Clone, Copy, Debug)]
pub struct Hazard {
    pub at: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
}

impl Hazard {
    /// Where someone must be for it to matter to them.
    pub(super) fn menaced_area(&self, people: &Neighbours) -> Area {
        let approach = MARGIN + people.highest_speed * FORESIGHT_SECONDS;
        let notice = if self.is_moving() { approach.max(SIGHT) } else { SIGHT };
        Area::around([self.at, self.at + self.velocity * FORESIGHT_SECONDS])
            .grown(self.radius + people.largest_radius + notice)
    }

    fn is_moving(&self) -> bool {
        self.velocity.length_squared() > CREEPING * CREEPING
    }

    /// The least gap that there will soon be to someone who keeps a velocity.
    fn closest_gap(&self, person: &Pedestrian, velocity: DVec2) -> f64 {
        let to = self.at + (self.velocity - velocity) * FORESIGHT_SECONDS;
        Segment { from: self.at, to }.distance(person.at) - self.radius - person.radius
    }
}

/// What the hazards mean for one person.
#[derive(Clone, Copy, Default)]
pub(super) struct Caution {
    must_halt: bool,
    /// Out of the paths of those that would hit them if they did halt.
    escape: DVec2,
    /// The nearest in sight, and the gap to it.
    nearest: Option<(Hazard, f64)>,
}

impl Caution {
    pub(super) fn notice(&mut self, hazard: &Hazard, person: &Pedestrian, wish: DVec2) {
        let gap = hazard.at.distance(person.at) - hazard.radius - person.radius;
        if gap < self.nearest.map_or(SIGHT, |(_, gap)| gap) {
            self.nearest = Some((*hazard, gap));
        }
        if !person.minds_traffic || !hazard.is_moving() {
            return;
        }
        if hazard.closest_gap(person, wish) < MARGIN {
            self.must_halt = true;
            if hazard.closest_gap(person, DVec2::ZERO) < 0.0 {
                let across = hazard.velocity.normalize().perp();
                let outwards = across * across.dot(person.at - hazard.at).signum();
                self.escape =
                    (self.escape + outwards * person.speed).clamp_length_max(person.speed);
            }
        }
    }

    pub(super) fn temper(&self, wish: DVec2) -> DVec2 {
        if self.must_halt { self.escape } else { wish }
    }

    /// The nearest hazard, as a neighbour that asks for no room and makes none.
    pub(super) fn obstacle(&self) -> Option<Neighbour> {
        let (Hazard { at, velocity, radius }, _) = self.nearest?;
        Some(Neighbour { at, velocity, radius, ..Neighbour::default() })
    }
}
