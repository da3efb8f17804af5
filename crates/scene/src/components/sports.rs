//! The state of play on a sports ground.

use oneiro_kernel::Id;
use oneiro_kernel::math::DVec3;

use super::{FARTHEST, LATEST};

states! {
    /// Where a match has got to. Outside of one, the ground is open for practice.
    Period {
        #[default]
        Ready,
        Playing,
        Resting,
        Finished,
    }
}

oneiro_kernel::components! {
    /// The match on a ground, kept on its ball.
    Match = "match" {
        /// Where it has got to.
        period: Period,
        /// How many have been begun here.
        round: u32,
        /// How long it has been played.
        ticks: u32,
        /// The score of the player's side.
        home: u32,
        /// The score of the other.
        away: u32,
        /// What the player has scored outside of matches.
        practice: u32,
        /// The roster is on the ground with the highest of these.
        joined: u32,
    }

    /// Who has a ground's ball, or last had it.
    Possession = "possession" {
        /// Who has it.
        holder: Option<Id> [own_reference()],
        /// Who last sent it off.
        kicker: Option<Id> [own_reference()],
        /// Whom it was passed to.
        receiver: Option<Id> [own_reference()],
        /// When it was last taken or sent off.
        since_s: f64 [within(0, LATEST)],
        /// What the shot in the air is worth.
        worth: u32 [within(0, 3)],
        /// The ticks for which the player has charged a shot.
        charged: u32,
        /// When the player last called for it.
        called_s: Option<f64> [within(0, LATEST)],
        /// After a score, or out of play: when it goes back to its spot.
        returns_s: Option<f64> [within(0, LATEST)],
        /// Where its middle was a tick ago.
        was: DVec3 [plus_or_minus(FARTHEST)],
    }

    /// Whoever tackles, or is tackled, can do nothing more for a moment.
    Winded = "winded" {
        /// When they have recovered.
        until_s: f64 [within(0, LATEST)],
    }
}
