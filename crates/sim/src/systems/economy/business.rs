//! Buying a market, and managing its cash.

use oneiro_kernel::{Id, Store};
use oneiro_scene::components::Till;
use oneiro_scene::dream::MOST_CREDITS;
use oneiro_scene::{Party, Transfer};

use super::deal::{Codes, Deal};
use super::town::{Counter, Person};
use crate::denial::Verdict;
use crate::ledger::Lack::*;

const ACQUIRING: Codes = &[(Headroom, "headroom"), (Funds, "funds")];
const BANKING: Codes = &[(Funds, "funds"), (Treasury, "treasury"), (Headroom, "headroom")];

/// The seller is paid for the cash in the till too, since that stays with the business.
pub(super) fn acquire<'a>(who: Person<'a>, market: &'a Id) -> Verdict<'a, Deal> {
    let counter = who.town.counter(market)?;
    counter.is_in_reach_of(who)?;
    let till = counter.till()?;
    let (price, seller) = (counter.terms.price(till).zip(till.owner.clone())).ok_or(denial!(
        "not_for_sale",
        "{} is not for sale",
        &counter.terms.label
    ))?;
    counter.is_trading()?;
    let payment = Transfer::credits(price, who.party(), Party::Account(seller));
    Ok(Deal::moving(who, "acquire", [payment], ACQUIRING)?.about(counter.keeper).besides(
        |store: &mut Store, fixed, deal| {
            let (owner, now) = (fixed.books.account_of(deal.who).cloned(), store.time());
            if let Some(till) = store.get_mut::<Till>(deal.subject) {
                (till.owner, till.sold_s) = (owner, Some(now));
            }
        },
    ))
}

pub(super) fn deposit<'a>(who: Person<'a>, market: &'a Id, credits: f64) -> Verdict<'a, Deal> {
    let (counter, credits) = as_owner(who, market, credits)?;
    Deal::moving(
        who,
        "deposit",
        [Transfer::credits(credits, who.party(), counter.party())],
        BANKING,
    )
}

pub(super) fn withdraw<'a>(who: Person<'a>, market: &'a Id, credits: f64) -> Verdict<'a, Deal> {
    let (counter, credits) = as_owner(who, market, credits)?;
    Deal::moving(
        who,
        "withdraw",
        [Transfer::credits(credits, counter.party(), who.party())],
        BANKING,
    )
}

/// An owner needs the counter neither open nor staffed.
fn as_owner<'a>(who: Person<'a>, market: &'a Id, credits: f64) -> Verdict<'a, (Counter<'a>, u32)> {
    let counter = who.town.counter(market)?;
    counter.is_in_reach_of(who)?;
    let is_owner = counter.till()?.owner.as_ref() == Some(who.id);
    require!(is_owner, "ownership", "{} is not your business", &counter.terms.label);
    let is_whole = credits.fract() == 0.0 && (1.0..=MOST_CREDITS.into()).contains(&credits);
    require!(is_whole, "amount", "the amount must be a whole number from 1 to {}", MOST_CREDITS);
    Ok((counter, credits as u32))
}
