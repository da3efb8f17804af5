//! Buying, selling and eating.

use oneiro_kernel::Id;
use oneiro_scene::Transfer;

use super::deal::{Codes, Deal};
use super::town::{Counter, Person, named};
use crate::denial::Verdict;
use crate::ledger::Lack::*;

const BUYING: Codes =
    &[(Stock, "stock"), (Funds, "funds"), (BagRoom, "full"), (Headroom, "treasury")];
const SELLING: Codes = &[(Stock, "stock"), (Treasury, "treasury"), (ShelfRoom, "capacity")];

pub(super) fn buy<'a>(
    who: Person<'a>,
    market: &'a Id,
    good: &'a Id,
    count: u32,
) -> Verdict<'a, Deal> {
    let counter = who.town.counter(market)?;
    counter.serves(who)?;
    purchase(who, counter, good, count)
}

/// As it would go if they were at the counter.
pub(super) fn purchase<'a>(
    who: Person<'a>,
    counter: Counter<'a>,
    good: &'a Id,
    count: u32,
) -> Verdict<'a, Deal> {
    let transfers = [
        Transfer::goods(count, good, counter.party(), who.party()),
        Transfer::credits(count * price(who, counter, good)?, who.party(), counter.party()),
    ];
    Deal::moving(who, "buy", transfers, BUYING)
}

pub(super) fn sell<'a>(who: Person<'a>, market: &'a Id, good: &'a Id) -> Verdict<'a, Deal> {
    let counter = who.town.counter(market)?;
    counter.serves(who)?;
    let transfers = [
        Transfer::goods(1, good, who.party(), counter.party()),
        Transfer::credits(price(who, counter, good)?, counter.party(), who.party()),
    ];
    Deal::moving(who, "sell", transfers, SELLING)
}

pub(super) fn eat<'a>(who: Person<'a>, id: &'a Id) -> Verdict<'a, Deal> {
    let good = named(&who.town.terms.goods, "good", id)?;
    require!(good.food > 0.0, "not_food", "{} is not food", &good.label);
    let deal = Deal::moving(who, "eat", [Transfer::goods(1, id, who.party(), None)], SELLING)?;
    require!(who.satiety() < 100.0, "sated", "not hungry at all");
    Ok(deal.feeding(good.food))
}

fn price<'a>(who: Person<'a>, counter: Counter<'a>, good: &'a Id) -> Verdict<'a, u32> {
    let label = &named(&who.town.terms.goods, "good", good)?.label;
    let price = counter.terms.lot_of(good).and_then(|lot| lot.price);
    price.ok_or(denial!("stock", "{} does not trade in {}", &counter.terms.label, label))
}
