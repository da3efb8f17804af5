//! What people and markets have, and what people are busy with.

use oneiro_kernel::{Id, Tally};

use super::LATEST;
use crate::Transfers;

states! {
    /// The kind of statement that a task carries out.
    Pursuit {
        #[default]
        Work,
        Delivery,
        Repair,
        Meal,
        Shift,
        Social,
    }

    /// One thing that a task has someone do.
    Step {
        #[default]
        Work,
        GoToSupplier,
        Collect,
        GoToCustomer,
        HandOver,
        GoToWreck,
        Mend,
        GoToShop,
        Buy,
        GoToSeat,
        Eat,
        GoToRest,
        Rest,
        Offer,
        Dine,
        GoHome,
    }
}

oneiro_kernel::components! {
    /// What the holder of an account has, apart from what is reserved.
    Purse = "purse" {
        /// Money.
        credits: u32,
        /// What is in the bag.
        goods: Tally,
    }

    /// What the market that someone keeps has, apart from what is reserved.
    Till = "till" {
        /// Money.
        credits: u32,
        /// What is on the shelves.
        goods: Tally,
        /// The account whose business it is.
        owner: Option<Id> [own_reference()],
        /// When it was bought. It is never sold again.
        sold_s: Option<f64> [within(0, LATEST)],
    }

    /// How well fed the holder of an account is.
    Appetite = "appetite" {
        /// 100 is full, and at 40 or less an NPC is hungry.
        satiety: f64 [within(0, 100)],
    }

    /// What someone has to show for their time. Milestones follow from it.
    Career = "career" {
        /// How often they have finished each plan.
        done: Tally,
    }

    /// What an NPC remembers of meals with the player.
    Friendship = "friendship" {
        /// How many they have shared.
        meals: u32,
        /// When the last one ended, or was last offered.
        last_s: Option<f64> [within(0, LATEST)],
    }

    /// The one thing that someone is busy with. Whatever it has claimed or reserved ends with it.
    Task = "task" {
        /// What kind of statement its plan is.
        kind: Pursuit,
        /// That statement.
        plan: Id [own_reference()],
        /// Where it has got to.
        step: Step,
        /// The ticks of effort put into that step.
        ticks: u32,
        /// When it began.
        began_s: f64 [within(0, LATEST)],
        /// The market chosen for a meal.
        market: Option<Id> [own_reference()],
        /// The placement on which it has a claim.
        thing: Option<Id> [own_reference()],
        /// The seat or broken part of it that is claimed.
        part: Option<Id> [own_reference()],
        /// What has been reserved for it.
        escrow: Transfers,
    }

    /// A replanted tree that is not yet full grown.
    Sapling = "sapling" {
        /// The share of its full size.
        size: f64 [within(0.1, 1)],
        /// What that gains in a second.
        rate: f64 [within(0, 1)],
    }
}

impl Step {
    pub fn is_a_walk(self) -> bool {
        use Step::*;
        matches!(
            self,
            GoToSupplier | GoToCustomer | GoToWreck | GoToShop | GoToSeat | GoToRest | GoHome
        )
    }
}

impl Task {
    /// Its `thing` and `part`.
    pub fn claim(&self) -> Option<(&Id, &Id)> {
        self.thing.as_ref().zip(self.part.as_ref())
    }
}
