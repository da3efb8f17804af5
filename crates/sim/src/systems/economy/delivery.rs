//! Carrying sealed cargo between markets. The customer's money is held from the start.

use oneiro_kernel::Id;
use oneiro_scene::Transfer;
use oneiro_scene::components::{Pursuit, Step, Task};

use super::deal::{Codes, Deal, Next};
use super::tasks::Progress;
use super::town::{Counter, Person, named};
use crate::claims;
use crate::denial::Verdict;
use crate::ledger::Lack::*;

const CODES: Codes =
    &[(Stock, "stock"), (BagRoom, "full"), (Treasury, "treasury"), (ShelfRoom, "capacity")];

/// The supplier and the customer.
pub(super) fn ends<'a>(who: Person<'a>, id: &'a Id) -> Verdict<'a, [Counter<'a>; 2]> {
    let delivery = named(&who.town.terms.deliveries, "delivery", id)?;
    Ok([who.town.counter(&delivery.from)?, who.town.counter(&delivery.to)?])
}

pub(super) fn collect<'a>(who: Person<'a>, id: &'a Id) -> Verdict<'a, Deal> {
    ends(who, id)?[0].is_in_reach_of(who)?;
    let task = who.new_task(Pursuit::Delivery, id, Step::GoToCustomer);
    Ok(load(who, id)?.then(Next::Begin(task)))
}

/// A courier sets out for a load that could be had now, and takes a place but reserves nothing.
pub(super) fn fetch<'a>(who: Person<'a>, id: &'a Id) -> Verdict<'a, Deal> {
    load(who, id)?;
    Ok(Deal::of(who).then(Next::Begin(who.new_task(Pursuit::Delivery, id, Step::GoToSupplier))))
}

fn load<'a>(who: Person<'a>, id: &'a Id) -> Verdict<'a, Deal> {
    let (delivery, [from, to]) =
        (named(&who.town.terms.deliveries, "delivery", id)?, ends(who, id)?);
    from.is_trading()?;
    let has_room = claims::places_taken(who.town.store, id, who.entity) < delivery.capacity;
    require!(has_room, "busy", "as many loads as there may be are under way");
    let transfers = [
        Transfer::goods(delivery.quantity, &delivery.good, from.party(), to.party()).carried(),
        Transfer::credits(delivery.quantity * delivery.price, to.party(), from.party()),
        Transfer::credits(delivery.pay, to.party(), who.party()),
    ];
    Deal::moving(who, "collect", transfers, CODES)
}

pub(super) fn hand_over(who: Person) -> Verdict<Deal> {
    let task = who.task().filter(|task| task.step == Step::HandOver);
    let task = task.ok_or(denial!("range", "there is no cargo to hand over"))?;
    ends(who, &task.plan)?[1].serves(who)?;
    Ok(Deal::of(who).then(Next::Complete))
}

/// A courier waits at a counter that is not trading, but goes home if there is no load.
pub(super) fn await_load<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Progress<'a>> {
    match ends(who, &task.plan)?[0].is_trading() {
        Ok(()) => collect(who, &task.plan).map(Progress::Done),
        Err(why) => Ok(Progress::Waiting(why)),
    }
}

/// The player hands over only when they choose to.
pub(super) fn await_customer<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Progress<'a>> {
    let [_, customer] = ends(who, &task.plan)?;
    Ok(match hand_over(who) {
        Ok(_) if who.is_player() => {
            Progress::Waiting(denial!("ready", "{} is ready to take it", &customer.terms.label))
        }
        Ok(deal) => Progress::Done(deal),
        Err(why) => Progress::Waiting(why),
    })
}
