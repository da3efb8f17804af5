//! Passing others, and giving way to them.
//!
//! In the open, people veer early to miss each other. In a crush, whoever is held up presses, and
//! those whose turn comes later back out of the way. They borrow the turn that they give way to, so
//! that those behind them give way as well: this is what clears a doorway.

use oneiro_kernel::math::DVec2;
use oneiro_scene::components::Pedestrian;

use super::STILL;
use super::neighbours::Meeting;

/// People aim to pass at this many times the distance at which they would touch.
pub(super) const BERTH: f64 = 1.15;
/// Meetings further off than this are left for later.
pub(super) const FORESIGHT_SECONDS: f64 = 2.0;
/// No one veers as if a meeting were sooner than this.
const REACTION_SECONDS: f64 = 0.3;
/// People veer right unless the left is this many times easier.
const KEEP_RIGHT: f64 = 1.3;
/// People press while they are delayed, or held below this share of their speed.
const PRESS_BELOW: f64 = 0.7;
/// Pressing is felt across this share of the distance at which two would touch.
pub(super) const PRESS_REACH: f64 = 0.7;
/// A borrowed turn is one later at each remove, and lapses after this many. Otherwise a ring of
/// people could lend one to each other for ever.
const REMOVES: u32 = 16;
/// Someone who has long been blocked lets everyone else go first for a while, in case it is their
/// own pressing that has wedged the others.
const RELENTING_SECONDS: f64 = 2.0;
/// The share of their speed at which people who overlap part.
const PARTING: f64 = 0.5;

/// One person's thoughts on the neighbours met so far.
pub(super) struct Manners<'a> {
    person: &'a Pedestrian,
    wish: DVec2,
    /// The sideways velocities that would pass everyone in the way on the left, and on the right.
    veers: [DVec2; 2],
    parting: DVec2,
    turn: u32,
    /// The direction that clears the way of whoever has the earliest turn.
    giving_way: Option<DVec2>,
}

pub(super) struct Decision {
    pub(super) velocity: DVec2,
    pub(super) turn: u32,
    pub(super) pressing: DVec2,
}

impl<'a> Manners<'a> {
    pub(super) fn new(person: &'a Pedestrian, index: usize, wish: DVec2) -> Self {
        let is_relenting = person.delay > Pedestrian::LONGEST_DELAY - RELENTING_SECONDS;
        let turn = if is_relenting { u32::MAX } else { index as u32 * REMOVES };
        Self { person, wish, veers: [DVec2::ZERO; 2], parting: DVec2::ZERO, turn, giving_way: None }
    }

    pub(super) fn consider(&mut self, meeting: &Meeting) {
        if meeting.gap < 0.0 {
            self.parting -= meeting.towards * self.person.speed * PARTING;
        }
        // Those who mean to stand keep their place.
        if self.wish != DVec2::ZERO {
            self.look_ahead(meeting);
            if meeting.other.pressing != DVec2::ZERO {
                self.give_way(meeting);
            }
        }
    }

    #[inline(always)]
    pub(super) fn decide(&self) -> Decision {
        let &Self { person, wish, veers: [left, right], parting, turn, giving_way } = self;
        if let Some(way) = giving_way {
            return Decision { velocity: way * person.speed, turn, pressing: way };
        }
        let keeps_right = right.length_squared() <= KEEP_RIGHT * KEEP_RIGHT * left.length_squared();
        let veer = parting + if keeps_right { right } else { left };
        let velocity =
            if veer == DVec2::ZERO { wish } else { (wish + veer).clamp_length_max(person.speed) };
        let is_slowed = person.velocity.dot(wish) < PRESS_BELOW * wish.length_squared();
        let is_pressing = is_slowed || person.delay > 0.0;
        let pressing = if is_pressing { wish.normalize_or_zero() } else { DVec2::ZERO };
        Decision { velocity, turn, pressing }
    }

    fn look_ahead(&mut self, &Meeting { other, offset, touching, .. }: &Meeting) {
        let closing = self.wish - other.velocity;
        let slowness = closing.length().max(1e-6).recip();
        let along = closing * slowness;
        let (seconds, to_right) = (offset.dot(along) * slowness, along.perp_dot(offset));
        let berth = BERTH * touching;
        if (seconds > 0.0) & (seconds < FORESIGHT_SECONDS) & (to_right.abs() < berth) {
            for (veer, side) in self.veers.iter_mut().zip([-1.0, 1.0]) {
                let needed =
                    along.perp() * (to_right + side * berth) / seconds.max(REACTION_SECONDS);
                if needed.length_squared() > veer.length_squared() {
                    *veer = needed;
                }
            }
        }
    }

    fn give_way(&mut self, &Meeting { other, towards, touching, gap, .. }: &Meeting) {
        let borrowed = other.turn.saturating_add(1);
        let is_in_the_way = gap < PRESS_REACH * touching && other.pressing.dot(towards) < 0.0;
        if is_in_the_way && borrowed < self.turn && !borrowed.is_multiple_of(REMOVES) {
            (self.turn, self.giving_way) = (borrowed, Some(self.way_out(other.pressing, towards)));
        }
    }

    fn way_out(&self, pressing: DVec2, towards: DVec2) -> DVec2 {
        const LEADS_AWAY: f64 = -0.3;
        const SWERVE: f64 = 0.7;
        const CASTING_SECONDS: f64 = 0.5;
        let own = self.wish.normalize_or_zero();
        if own.dot(towards) < LEADS_AWAY {
            return own;
        }
        let aside = pressing.perp() * -pressing.perp_dot(towards).signum();
        // Carrying on keeps them from being pinned to a wall. If stopped they cast about, to each side
        // in turn, since one of the two may be the very side on which they are wedged.
        let &Pedestrian { velocity, delay, pressing: last_try, .. } = self.person;
        let side = if ((delay / CASTING_SECONDS) as u32).is_multiple_of(2) { 1.0 } else { -1.0 };
        let onward =
            if velocity.length() > STILL { velocity.normalize() } else { last_try.perp() * side };
        ((aside + onward) * SWERVE - towards).normalize_or_zero()
    }
}
