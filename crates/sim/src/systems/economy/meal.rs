//! Going out to buy food and eat it. Nothing is reserved: the shelf may be bare on arrival.

use oneiro_kernel::Id;
use oneiro_scene::components::{Pursuit, Seated, Step, Task, Trip};
use oneiro_space::errands::{SHUFFLE, WORKER};

use super::deal::{Deal, Next};
use super::tasks::{Progress, timed};
use super::town::{Counter, Person, named};
use super::trade;
use crate::denial::Verdict;
use crate::seats::Seat;

pub(super) fn set_out<'a>(who: Person<'a>, id: &'a Id, market: &'a Id) -> Verdict<'a, Deal> {
    let (meal, counter) = (named(&who.town.terms.meals, "meal", id)?, who.town.counter(market)?);
    counter.is_trading()?;
    trade::purchase(who, counter, &meal.good, 1)?;
    require!(
        who.can_walk(id, counter.trip(who, id)),
        "no_path",
        "there is no way to {}",
        &counter.terms.label
    );
    let task =
        Task { market: Some(market.clone()), ..who.new_task(Pursuit::Meal, id, Step::GoToShop) };
    Ok(Deal::of(who).then(Next::Begin(task)))
}

pub(super) fn shop<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Counter<'a>> {
    who.town.counter(task.market.as_ref().ok_or(denial!("unknown-id", "no shop was chosen"))?)
}

pub(super) fn buy<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Progress<'a>> {
    let meal = named(&who.town.terms.meals, "meal", &task.plan)?;
    Ok(Progress::Done(trade::buy(who, shop(who, task)?.id, &meal.good, 1)?.then(Next::Step)))
}

/// The first that is free and can be walked to. Without one they eat standing.
pub(super) fn choose_seat<'a>(who: Person<'a>, task: &Task) -> Option<Seated> {
    let (store, fixed) = (who.town.store, who.town.fixed);
    let furniture = who.town.terms.meals.get(&task.plan)?.seats.iter().flatten();
    let mut seats =
        furniture.filter_map(|id| store.find(id)).flat_map(|it| Seat::all_of(fixed, it));
    let seat =
        seats.find(|&seat| seat.is_free(store) && who.can_walk(&task.plan, trip_to(seat)))?;
    Some(seat.claim(store))
}

pub(super) fn trip_to(seat: Seat) -> Trip {
    Trip { to: seat.approach(), near: WORKER.radius / 2.0, reach: SHUFFLE, ..Trip::default() }
}

pub(super) fn eat<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Progress<'a>> {
    let meal = named(&who.town.terms.meals, "meal", &task.plan)?;
    timed(task, meal.eat_s, || Ok(trade::eat(who, &meal.good)?.then(Next::Step)))
}
