//! The one walker: a pure step, twenty times a second, for everyone who finds their own way on foot.
//!
//! Each [`Pedestrian`] heads for the next corner of their `way`, minds the `traffic`, shows
//! their neighbours some `manners`, and then goes as near to that as there is `room` for. They
//! see each other only as they were before the step, so no one's step waits on another's.
//!
//! ```
//! use oneiro_kernel::math::dvec2;
//! use oneiro_scene::components::Pedestrian;
//! use oneiro_space::{Region, Walkways, crowd::Crowd, plane::Area};
//!
//! let square = Area::near(dvec2(0.0, 0.0), 50.0).corners();
//! let ground = Walkways::over(&Region::of([&square[..]].into_iter()));
//! let mut people = [Pedestrian::standing(dvec2(-20.0, 0.0), 0.0, 4.0, 14.0)];
//! people[0].set_out(dvec2(20.0, 0.0), 0.0);
//!
//! let mut crowd = Crowd::default();
//! for _ in 0..60 {
//!     crowd.step(&mut people, |_| &ground, &[]);
//! }
//! assert!(people[0].is_idle() && people[0].at.x > 18.0);
//! ```

mod cells;
mod manners;
mod neighbours;
mod room;
mod traffic;
mod way;

use manners::Manners;
use neighbours::{Meeting, Neighbours};
use oneiro_kernel::math::{DVec2, dvec2};
use oneiro_scene::components::Pedestrian;
use room::Room;
use traffic::Caution;
pub use traffic::Hazard;

use crate::Walkways;
use crate::walkways::{Footing, Planner};

pub const STEP_SECONDS: f64 = 0.05;
/// The share of a change of mind that one step takes up.
const AGILITY: f64 = 0.4;
/// Slower than this, in units a second, is standing.
const STILL: f64 = 0.05;

/// Room to work in, so that a step allocates nothing. No step depends on what the last left here.
#[derive(Default)]
pub struct Crowd {
    planner: Planner,
    neighbours: Neighbours,
    /// For each person, the velocity that they would have alone.
    wishes: Vec<DVec2>,
    cautions: Vec<Caution>,
}

impl Crowd {
    /// Moves everyone in a straight line for [`STEP_SECONDS`]. `ground` gives the walkways of the
    /// person at an index; anyone who is off theirs is first put on its nearest point.
    pub fn step<'a>(
        &mut self,
        people: &mut [Pedestrian],
        ground: impl Fn(usize) -> &'a Walkways,
        hazards: &[Hazard],
    ) {
        let Self { planner, neighbours, wishes, cautions } = self;
        wishes.clear();
        wishes.extend(
            people.iter_mut().enumerate().map(|(index, it)| way::wish(it, ground(index), planner)),
        );
        neighbours.survey(people);
        cautions.clear();
        cautions.resize(people.len(), Caution::default());
        for hazard in hazards {
            neighbours.within(hazard.menaced_area(neighbours), |index| {
                cautions[index].notice(hazard, &people[index], wishes[index]);
            });
        }

        for (index, person) in people.iter_mut().enumerate() {
            let (wish, caution) = (wishes[index], &cautions[index]);
            let prudent = caution.temper(wish);
            let mut manners = Manners::new(person, index, prudent);
            let mut room = Room::new(person.speed);
            let mut meet = |other: &_| {
                let meeting = Meeting::of(person, index, other);
                manners.consider(&meeting);
                room.leave_for(&meeting);
            };
            caution.obstacle().iter().for_each(&mut meet);
            neighbours.of(person, index, prudent, meet);

            let decision = manners.decide();
            let velocity = person.velocity.lerp(decision.velocity, AGILITY);
            (person.turn, person.pressing) = (decision.turn, decision.pressing);
            advance(person, ground(index), &mut room, velocity);
            way::note_headway(person, wish);
        }
    }
}

/// Someone part of the way through their latest step.
pub struct Midstep {
    pub at: DVec2,
    pub facing: DVec2,
    pub walked: f64,
}

impl Midstep {
    /// `share` runs from 0, where the step before ended, to 1.
    pub fn of(person: &Pedestrian, share: f64) -> Self {
        let to_go = person.velocity * (1.0 - share) * STEP_SECONDS;
        Self {
            at: person.at - to_go,
            facing: person.faced.lerp(person.facing, share),
            walked: person.walked - to_go.length(),
        }
    }
}

fn footing(person: &Pedestrian) -> Footing {
    Footing { at: person.at, triangle: person.triangle as usize }
}

#[inline(always)]
fn advance(person: &mut Pedestrian, ground: &Walkways, room: &mut Room, velocity: DVec2) {
    (person.velocity, person.faced) = (DVec2::ZERO, person.facing);
    if velocity.length_squared() < STILL * STILL || ground.is_empty() {
        return;
    }
    if let Some((end, velocity)) = room.stride(ground, footing(person), velocity) {
        let speed = velocity.length();
        (person.at, person.triangle, person.velocity) = (end.at, end.triangle as u32, velocity);
        person.walked += speed * STEP_SECONDS;
        // Turning with every shuffle would look like a twitch.
        if speed > 0.3 * person.speed {
            person.facing = turned(person.facing, velocity / speed);
        }
    }
    if room.has_met_an_edge() {
        way::check_sight(person, ground);
    }
}

/// A direction after a step of turning towards another.
pub fn turned(from: DVec2, to: DVec2) -> DVec2 {
    /// About 20 degrees.
    const MOST: DVec2 = dvec2(35.0 / 37.0, 12.0 / 37.0);
    if from.dot(to) >= MOST.x {
        return to;
    }
    from.rotate(MOST.with_y(MOST.y.copysign(from.perp_dot(to)))).normalize_or(to)
}
