use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;

use super::LARGEST_NUMBER;

const MOST_CREDITS: u32 = 100_000;

commands! {
    /// A task for agents, played in whole steps on a graph.
    Scenario = "scenario" [named_in(&["top"]), block("scenario"), per_world(1), pending()] {
        /// Picks who goes first when two want the same thing.
        seed: u32 [within(0, LARGEST_NUMBER)],
        /// When an episode is cut short.
        max_steps: u32 [within(1, 1000)],
    }

    /// Something that agents carry.
    Item = "item" [named_in(&["scenario"]), at_most(32)] {
        /// What people see it called.
        label: String [length(1, 100)],
    }

    /// Somewhere that agents can be.
    Location = "location" [named_in(&["scenario"]), at_most(32)] {
        /// What people see it called.
        label: String [length(1, 100)],
        /// Where it is drawn.
        at: DVec2 [within(0, 14_000)],
    }

    /// A way between two locations, in both directions.
    Link = "link" [named_in(&["scenario"]), at_most(64)] {
        /// One end.
        from: Id [in_file(&["location"])],
        /// The other end.
        to: Id [in_file(&["location"])],
        /// How long it takes.
        steps: u32 [within(1, 100)],
    }

    /// A store that sells an item or takes deliveries of it.
    Stock = "stock" [named_in(&["scenario"]), at_most(64)] {
        /// Where it is.
        at: Id [in_file(&["location"])],
        /// The item.
        item: Id [in_file(&["item"])],
        /// Whether it sells or takes.
        mode: StockMode,
        /// How many at the start.
        quantity: u32 [within(0, 1000)],
        /// What one costs.
        price: u32 [within(0, MOST_CREDITS)] = 0,
    }

    /// Turns one item into another, for a fee.
    Service = "service" [named_in(&["scenario"]), at_most(32)] {
        /// Where it is.
        at: Id [in_file(&["location"])],
        /// The item that it takes.
        consumes: Id [in_file(&["item"])],
        /// The item that it gives.
        produces: Id [in_file(&["item"])],
        /// How many steps it takes.
        duration: u32 [within(1, 100)],
        /// How many it serves at once.
        capacity: u32 [within(1, 8)],
        /// What it costs.
        fee: u32 [within(0, MOST_CREDITS)],
    }

    /// One who acts.
    Agent = "agent" [named_in(&["scenario"]), at_most(8)] {
        /// Where it starts.
        at: Id [in_file(&["location"])],
        /// Money at the start.
        budget: u32 [within(0, MOST_CREDITS)],
        /// How many items it can carry.
        capacity: u32 [within(1, 100)],
    }

    /// What an agent is rewarded for.
    Objective = "objective" [named_in(&["scenario"]), at_most(32)] {
        /// The agent.
        agent: Id [in_file(&["agent"])],
        /// Whether it must bring the item or have it made.
        kind: ObjectiveKind,
        /// Where.
        at: Id [in_file(&["location"])],
        /// The item.
        item: Id [in_file(&["item"])],
        /// How many.
        quantity: u32 [within(1, 1000)],
    }
}

choices! {
    StockMode { Source, Sink }
    ObjectiveKind { Deliver, Produce }
}
