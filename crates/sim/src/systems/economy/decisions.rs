//! What a free NPC does: the first thing that it can, of a fixed list.

use std::fmt;

use oneiro_kernel::{Entity, Id, Store};

use super::deal::Deal;
use super::town::{Person, Town};
use super::{delivery, meal, repair, social, trade, work};
use crate::denial::Verdict;
use crate::fixed::Fixed;

pub(super) const HUNGRY: f64 = 40.0;

#[derive(Clone, Copy)]
pub(super) enum Want<'a> {
    Eat(&'a Id),
    EatOut { meal: &'a Id, market: &'a Id },
    Buy { market: &'a Id, good: &'a Id },
    Repair(&'a Id),
    Fetch(&'a Id),
    Work(&'a Id),
    Host,
    Provide(&'a Id),
}

pub(super) fn decide(store: &mut Store, fixed: &Fixed, npc: Entity) {
    let who = Town::new(store, fixed).person(npc).ok().filter(|who| who.is_free());
    if let Some(deal) = who.and_then(|who| wants(who).find_map(|want| want.attempt(who).ok())) {
        deal.strike(store, fixed);
    }
}

/// The most pressing first.
pub(super) fn wants(who: Person<'_>) -> impl Iterator<Item = Want<'_>> {
    let (terms, account) = (who.town.terms, who.terms);
    let foods = terms.goods.iter().filter(|(_, good)| good.food > 0.0).map(|(id, _)| id);
    let carried = foods.filter(move |good| who.carries(good) > 0).map(Want::Eat);
    let outings = account.meal.iter().flat_map(|meal| {
        terms.meals[meal].markets.iter().map(|market| Want::EatOut { meal, market })
    });
    let on_sale = terms.markets.iter().filter(|_| account.shop).flat_map(|(market, it)| {
        let lots = it
            .items
            .values()
            .filter(|lot| lot.price.is_some() && terms.goods[&lot.good].food > 0.0);
        lots.map(|lot| Want::Buy { market, good: &lot.good })
    });
    let food = (who.satiety() <= HUNGRY).then(|| carried.chain(outings).chain(on_sale));

    let duties = (account.services().map(Want::Repair))
        .chain(account.deliveries.iter().flatten().map(Want::Fetch))
        .chain(account.jobs().map(Want::Work));
    let shops = account.social.iter().filter_map(|id| terms.socials[id].markets.as_ref());
    let company = shops.flat_map(|it| [Want::Host].into_iter().chain(it.iter().map(Want::Provide)));
    let on_duty = who.task().is_none().then_some(duties);
    food.into_iter().flatten().chain(on_duty.into_iter().flatten()).chain(company)
}

impl<'a> Want<'a> {
    pub(super) fn attempt(self, who: Person<'a>) -> Verdict<'a, Deal> {
        match self {
            Self::Eat(good) => trade::eat(who, good),
            Self::EatOut { meal, market } => meal::set_out(who, meal, market),
            Self::Buy { market, good } => trade::buy(who, market, good, 1),
            Self::Repair(service) => repair::begin(who, service),
            Self::Fetch(delivery) => delivery::fetch(who, delivery),
            Self::Work(job) => work::restock(who, job),
            Self::Host => social::host(who),
            Self::Provide(market) => social::provide(who, market),
        }
    }
}

impl fmt::Display for Want<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Eat(good) => write!(f, "eat {good}"),
            Self::EatOut { market, .. } => write!(f, "go out to eat at {market}"),
            Self::Buy { market, good } => write!(f, "buy {market} {good}"),
            Self::Repair(service) => write!(f, "repair {service}"),
            Self::Fetch(delivery) => write!(f, "collect {delivery}"),
            Self::Work(job) => write!(f, "work {job}"),
            Self::Host => f.write_str("offer a meal"),
            Self::Provide(market) => write!(f, "buy a meal for two at {market}"),
        }
    }
}
