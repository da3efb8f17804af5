//! An economy with as many of everything as there may be, and the stock to keep busy for hours.
//!
//! Every square has a market, whose vendor works two jobs, keeps a shift and can host a meal. Four
//! porters share the deliveries and repairs. With the player, that leaves accounts for three diners.

use super::module::{Module, list};
use super::plan::{Plan, Street};
use super::squares::Square;

const INGREDIENTS: [&str; 4] = ["flour", "fruit", "sugar", "butter"];
/// By preference. Shelves of the first three soon fill, so that a porter gets round to them all.
const CARGOES: [&str; 4] = ["kit", "sapling", "bun", "flour"];
const LOAD: u32 = 8;
const SMALL_STOCK: u32 = 40;
const MARKETS_FOR_A_MEAL: usize = 4;
/// Their trees come close to the 512 things that one service may look after.
const STREETS_IN_A_SERVICE: usize = 18;

pub(super) fn declare(module: &mut Module, plan: &Plan, squares: &[Square]) {
    module.add("economy(){");
    for good in INGREDIENTS.into_iter().chain(["kit", "sapling"]) {
        module.add(format!("good {good}(label=\"{good}\");"));
    }
    module.add("good bun(label=\"bun\", food=30);good pie(label=\"pie\", food=60);");
    module.add("account you(actor=player, credits=20, capacity=4, satiety=90, drain_s=0.02);");
    for square in squares {
        let neighbours = square.neighbours(squares);
        market(module, square.number);
        vendor(module, square);
        meal(module, square, &neighbours);
        if square.has_porter() {
            porter(module, square.number, &neighbours, &streets_round(square, plan));
        }
    }
    module.add("}");
}

fn market(module: &mut Module, n: usize) {
    let (opens, closes) = (2 + n % 3, 22 + n % 3);
    module.add(format!(
        "market market_{n}(label=\"Market {n}\", actor=vendor_{n}, credits=100000, radius=70, \
         hours=[{opens}, {closes}], owner=vendor_{n}_purse, sale=500){{"
    ));
    let mut lot = |good: &str, quantity: u32, limit: u32| {
        module.add(format!(
            "lot {good}_lot(good={good}, quantity={quantity}, limit={limit}, price=3);"
        ));
    };
    INGREDIENTS.into_iter().for_each(|good| lot(good, 5000, 10000));
    CARGOES[..3].iter().for_each(|good| lot(good, SMALL_STOCK, SMALL_STOCK + LOAD));
    lot("pie", 0, 10000);
    module.add("}");
}

/// Bakes buns as they are sold, and pies the rest of the time.
fn vendor(module: &mut Module, square: &Square) {
    let (n, rest) = (square.number, square.resting_place());
    let terms = format!("market=market_{n}, make=1, seconds=4, pay=2, effort=1, capacity=2");
    let recipe = INGREDIENTS.map(|good| format!("ingredient(good={good}, take=1);")).concat();
    module.add(format!(
        "work buns_{n}(label=\"Bake buns\", {terms}, input=flour, take=1, output=bun, \
         target={SMALL_STOCK}+1);
work pies_{n}(label=\"Bake pies\", {terms}, output=pie, target=10000, requires=has_buns_{n}){{{recipe}}}
shift shift_{n}(market=market_{n}, rest={rest}, on=square_{n}, lead_s=20);
social picnic_{n}(good=bun, seats=[bench_{n}], on=square_{n}, eat_s=8, markets=[market_{n}]);"
    ));
    milestone(module, "work", &format!("buns_{n}"));
    let habits =
        format!("shop=true, works=[buns_{n}, pies_{n}], shift=shift_{n}, social=picnic_{n}");
    account(module, &format!("vendor_{n}"), &habits);
}

/// Never at the diner's own square.
fn meal(module: &mut Module, square: &Square, neighbours: &[usize]) {
    let (n, shops) = (square.number, &neighbours[..MARKETS_FOR_A_MEAL]);
    module.add(format!(
        "meal lunch_{n}(good=bun, markets={}, on=square_{n}, grounds={}, eat_s=8, seats={});",
        ids("market", shops),
        ids("square", neighbours),
        ids("bench", shops)
    ));
    if square.has_diner() {
        account(module, &format!("diner_{n}"), &format!("meal=lunch_{n}"));
    }
}

fn porter(module: &mut Module, n: usize, neighbours: &[usize], streets: &str) {
    let grounds = format!("on=square_{n}, grounds={}", ids("square", neighbours));
    for (good, supplier) in CARGOES.into_iter().zip(neighbours) {
        module.add(format!(
            "delivery {good}_to_{n}(label=\"Fetch {good}\", from=market_{supplier}, to=market_{n}, \
             good={good}, quantity={LOAD}, pay=4, price=2, capacity=2, {grounds});"
        ));
    }
    let terms = format!(
        "market=market_{n}, {grounds}, streets={streets}, take=1, seconds=6, pay=4, effort=5"
    );
    module.add(format!(
        "repair mend_{n}(label=\"Mend\", {terms}, kind=bench, input=kit);
repair plant_{n}(label=\"Plant\", {terms}, kind=tree, input=sapling, regrow_s=240);"
    ));
    milestone(module, "delivery", &format!("{}_to_{n}", CARGOES[0]));
    milestone(module, "repair", &format!("mend_{n}"));
    let deliveries = list(CARGOES.map(|good| format!("{good}_to_{n}")));
    let habits = format!("shop=true, repairs=[mend_{n}, plant_{n}], deliveries={deliveries}");
    account(module, &format!("porter_{n}"), &habits);
}

fn streets_round(square: &Square, plan: &Plan) -> String {
    let distance = |it: &&Street| it.via.iter().map(|to| square.distance(to.at) as u32).min();
    let mut streets: Vec<_> = plan.streets.iter().collect();
    streets.sort_by_key(distance);
    list(streets[..STREETS_IN_A_SERVICE].iter().map(|street| &street.id))
}

fn account(module: &mut Module, actor: &str, habits: &str) {
    module.add(format!(
        "account {actor}_purse(actor={actor}, credits=1000, capacity={LOAD}+4, satiety=50, \
         drain_s=0.1, {habits});"
    ));
}

fn milestone(module: &mut Module, kind: &str, task: &str) {
    module.add(format!(
        "milestone has_{task}(label=\"Knows {task}\", kind={kind}, task={task}, count=1);"
    ));
}

fn ids(stem: &str, numbers: &[usize]) -> String {
    list(numbers.iter().map(|n| format!("{stem}_{n}")))
}
