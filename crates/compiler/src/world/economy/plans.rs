//! Meals and shifts.

use oneiro_kernel::Id;
use oneiro_scene::dream::{Meal, Shift, Social};

use super::{Books, check_grounds, found};
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};

pub(super) fn check_meal(eval: &mut Evaluator, node: &Node, meal: &Meal, books: Books) -> Outcome {
    check_food(eval, node, &meal.good, &meal.markets, books).and(check_grounds(
        eval,
        node,
        &meal.on,
        &meal.grounds,
    ))
}

pub(super) fn check_social(
    eval: &mut Evaluator,
    node: &Node,
    social: &Social,
    books: Books,
) -> Outcome {
    let markets = social.markets.as_deref().unwrap_or_default();
    check_food(eval, node, &social.good, markets, books).and(check_grounds(
        eval,
        node,
        &social.on,
        &social.grounds,
    ))
}

pub(super) fn check_shift(
    eval: &mut Evaluator,
    node: &Node,
    shift: &Shift,
    books: Books,
) -> Outcome {
    let has_hours = found(&books.economy.markets, &shift.market)?.hours.is_some();
    eval.require(has_hours, node.span_of("market"), || {
        format!("`{}` never closes; a shift needs a market with `hours`", shift.market)
    })
    .and(check_grounds(eval, node, &shift.on, &shift.grounds))
}

fn check_food(
    eval: &mut Evaluator,
    node: &Node,
    good: &Id,
    markets: &[Id],
    books: Books,
) -> Outcome {
    let is_food = found(&books.economy.goods, good)?.food > 0.0;
    eval.require(is_food, node.span_of("good"), || {
        format!("`{good}` cannot be eaten; give it a `food` above 0")
    })?;
    all(markets.iter().zip(node.item_spans("markets")).map(|(market, span)| {
        let is_sold = books.lot(eval, market, good, span)?.price.is_some();
        eval.require(is_sold, span, || {
            format!("`{market}` does not sell `{good}`; give its lot a `price`")
        })
    }))
    .map(drop)
}
