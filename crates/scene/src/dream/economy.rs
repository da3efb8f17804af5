use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;

use super::declare::CommonBounds;
use super::{Category, LARGEST_NUMBER};

/// No account or market holds more.
pub const MOST_CREDITS: u32 = 1_000_000;
const MOST_GOODS: u32 = 10_000;
/// People work on surfaces, and in the rooms of placed buildings.
const GROUNDS: &[&str] = &["surface", "place"];

commands! {
    /// The town's goods, money and work.
    Economy = "economy" [once_in(&["top"]), block("economy"), per_world(1)] {}

    /// Something that can be carried and traded.
    Good = "good" [named_in(&["economy"]), at_most(8)] {
        /// What people see it called.
        label: String [label(), not_blank()],
        /// The satiety that eating one gives.
        food: f64 [within(0, 100)] = 0.0,
    }

    /// Someone's money, bag and habits.
    Account = "account" [named_in(&["economy"]), at_most(16)] {
        /// Whose it is.
        actor: Id [in_world(&["place"]), or_built_in("player")],
        /// Money at the start.
        credits: u32 [within(0, MOST_CREDITS)],
        /// How many goods the bag holds.
        capacity: u32 [within(1, 32)],
        /// How full they are at the start.
        satiety: f64 [within(0, 100)],
        /// The satiety lost each second.
        drain_s: f64 [within(0, 0.25)],
        /// Buys and eats food when hungry.
        shop: bool = false,
        /// Shares meals.
        social: Option<Id> [in_file(&["social"])],
        /// Keeps working hours.
        shift: Option<Id> [in_file(&["shift"])],
        /// Goes out to eat.
        meal: Option<Id> [in_file(&["meal"])],
        /// Does this job.
        work: Option<Id> [in_file(&["work"])],
        /// Does these jobs, the first by preference.
        works: Option<Vec<Id>> [in_file(&["work"]), length(1, 4), unique()],
        /// Does these repairs.
        repair: Option<Id> [in_file(&["repair"])],
        /// Does these kinds of repair, the first by preference.
        repairs: Option<Vec<Id>> [in_file(&["repair"]), length(1, 4), unique()],
        /// Carries these deliveries, the first by preference.
        deliveries: Option<Vec<Id>> [in_file(&["delivery"]), length(1, 4), unique()],
    }

    /// A counter that buys and sells.
    Market = "market" [named_in(&["economy"]), block("market"), at_most(8)] {
        /// What people see it called.
        label: String [label(), not_blank()],
        /// Who stands behind it.
        actor: Id [in_world(&["place"])],
        /// Money at the start.
        credits: u32 [within(0, MOST_CREDITS)],
        /// How near a customer must be.
        radius: f64 [within(20, 80)],
        /// The hours at which it opens and closes.
        hours: Option<DVec2> [within(0, 24)],
        /// Whose business it is.
        owner: Option<Id> [in_file(&["account"])],
        /// The price of the business, apart from its cash.
        sale: Option<u32> [within(1, MOST_CREDITS)],
    }

    /// A market's shelf for one good.
    Lot = "lot" [named_in(&["market"]), at_most(8)] {
        /// The good.
        good: Id [in_file(&["good"])],
        /// How many at the start.
        quantity: u32 [within(0, MOST_GOODS)],
        /// How many fit.
        limit: u32 [within(1, MOST_GOODS)],
        /// What one costs. Without this, it is not traded.
        price: Option<u32> [within(1, 10_000)],
    }

    /// A paid job that turns one input, or the ingredients in its block, into another good.
    Work = "work" [named_in(&["economy"]), optional_block("recipe"), at_most(16)] {
        /// What people see it called.
        label: String [label(), not_blank()],
        /// Where it is done.
        market: Id [in_file(&["market"])],
        /// The good that it uses.
        input: Option<Id> [in_file(&["good"])],
        /// How many it uses.
        take: Option<u32> [within(1, MOST_GOODS)],
        /// The good that it makes.
        output: Id [in_file(&["good"])],
        /// How many it makes.
        make: u32 [within(1, MOST_GOODS)],
        /// How long it takes.
        seconds: f64 [within(1, 120)],
        /// The wage.
        pay: u32 [within(1, MOST_CREDITS)],
        /// The satiety that it costs.
        effort: f64 [within(1, 50)],
        /// How many may work at once.
        capacity: u32 [within(1, 4)],
        /// The stock that NPCs work towards.
        target: u32 [within(0, MOST_GOODS)],
        /// A milestone that the worker must have reached.
        requires: Option<Id> [in_file(&["milestone"])],
    }

    /// One input of a job.
    Ingredient = "ingredient" [unnamed_in(&["recipe"]), at_most(4)] {
        /// The good.
        good: Id [in_file(&["good"])],
        /// How many.
        take: u32 [within(1, MOST_GOODS)],
    }

    /// A hungry NPC's trip to buy food and eat it.
    Meal = "meal" [named_in(&["economy"]), at_most(8)] {
        /// The food.
        good: Id [in_file(&["good"])],
        /// Where to look for it, in order.
        markets: Vec<Id> [in_file(&["market"]), length(1, 4), unique()],
        /// The ground that the trip starts on.
        on: Id [in_world(GROUNDS)],
        /// Other grounds that it may cross.
        grounds: Option<Vec<Id>> [in_world(GROUNDS), length(0, 7), unique()],
        /// Seconds spent eating.
        eat_s: f64 [within(1, 12)],
        /// Furniture to eat at.
        seats: Option<Vec<Id>> [in_world(&["place"]), length(1, 4), unique()],
    }

    /// A meal that an NPC shares with the player.
    Social = "social" [named_in(&["economy"]), at_most(8)] {
        /// The food.
        good: Id [in_file(&["good"])],
        /// Furniture to eat at, each piece with two seats or more.
        seats: Vec<Id> [in_world(&["place"]), length(1, 4), unique()],
        /// The ground that the NPC starts on.
        on: Id [in_world(GROUNDS)],
        /// Other grounds that they may cross.
        grounds: Option<Vec<Id>> [in_world(GROUNDS), length(0, 7), unique()],
        /// Seconds spent eating.
        eat_s: f64 [within(1, 12)],
        /// Seconds before the next.
        cooldown_s: f64 [within(30, 86_400)] = 600.0,
        /// The satiety above which the NPC declines.
        max_fullness: f64 [within(0, 100)] = 80.0,
        /// Where the NPC buys food in order to host.
        markets: Option<Vec<Id>> [in_file(&["market"]), length(1, 4), unique()],
    }

    /// Sends a worker off to rest while a market is closed.
    Shift = "shift" [named_in(&["economy"]), at_most(8)] {
        /// The market.
        market: Id [in_file(&["market"])],
        /// Where to rest.
        rest: DVec2 [on_map()],
        /// The ground that the work is on.
        on: Id [in_world(GROUNDS)],
        /// Other grounds that the worker may cross.
        grounds: Option<Vec<Id>> [in_world(GROUNDS), length(0, 7), unique()],
        /// Seconds before opening at which to set off back.
        lead_s: f64 [within(0, 120)] = 15.0,
    }

    /// Reached by finishing one task many times.
    Milestone = "milestone" [named_in(&["economy"]), at_most(16)] {
        /// What people see it called.
        label: String [label(), not_blank()],
        /// The kind of task.
        kind: TaskKind,
        /// The task.
        task: Id [in_file(&["work", "delivery", "repair"])],
        /// How many times.
        count: u32 [within(1, LARGEST_NUMBER)],
    }

    /// A paid job that mends broken things.
    Repair = "repair" [named_in(&["economy"]), at_most(8)] {
        /// What people see it called.
        label: String [label(), not_blank()],
        /// Where the supplies and the wage come from.
        market: Id [in_file(&["market"])],
        /// The ground that it covers.
        on: Id [in_world(GROUNDS)],
        /// Other grounds that it covers.
        grounds: Option<Vec<Id>> [in_world(GROUNDS), length(1, 7), unique()],
        /// Streets whose verges it covers.
        streets: Option<Vec<Id>> [in_world(&["street"]), length(1, 32), unique()],
        /// How far from those sidewalks.
        verge: Option<f64> [within(0, 128)],
        /// What it mends.
        kind: Option<Category>,
        /// Several kinds that it mends.
        kinds: Option<Vec<Id>> [length(1, 18), unique()],
        /// The good that it uses.
        input: Id [in_file(&["good"])],
        /// How many it uses.
        take: u32 [within(1, 32)],
        /// How long it takes.
        seconds: f64 [within(1, 120)],
        /// The wage.
        pay: u32 [within(1, MOST_CREDITS)],
        /// The satiety that it costs.
        effort: f64 [within(1, 50)],
        /// Seconds for which NPCs leave a job to the player.
        dispatch_s: f64 [within(0, 120)] = 12.0,
        /// Seconds that a replanted tree takes to grow.
        regrow_s: Option<f64> [within(30, 86_400)],
        /// The size of a sapling.
        seed_scale: Option<f64> [within(0.1, 0.5)],
    }

    /// A paid job that carries goods between markets.
    Delivery = "delivery" [named_in(&["economy"]), at_most(16)] {
        /// What people see it called.
        label: String [label(), not_blank()],
        /// The supplier.
        from: Id [in_file(&["market"])],
        /// The customer.
        to: Id [in_file(&["market"])],
        /// The good.
        good: Id [in_file(&["good"])],
        /// How many in a load.
        quantity: u32 [within(1, 32)],
        /// The wage.
        pay: u32 [within(1, MOST_CREDITS)],
        /// What the supplier gets for each.
        price: u32 [within(0, 10_000)] = 0,
        /// How many loads may be under way.
        capacity: u32 [within(1, 4)],
        /// The customer's ground.
        on: Option<Id> [in_world(GROUNDS)],
        /// Other grounds that couriers may cross.
        grounds: Option<Vec<Id>> [in_world(GROUNDS), length(1, 7), unique()],
    }
}

choices! {
    TaskKind { Work, Delivery, Repair }
}
