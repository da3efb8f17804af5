//! What has passed judging. Striking it cannot fail.

use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{Appetite, Task};
use oneiro_scene::{Entry, Party, Transfer, Transfers};

use super::tasks;
use super::town::{Person, Town};
use crate::denial::{Denial, Verdict};
use crate::fixed::Fixed;
use crate::ledger::{self, Lack, Shortfall};

pub(super) struct Deal {
    pub(super) who: Entity,
    /// What `besides` acts on, if that is not them.
    pub(super) subject: Entity,
    /// What the ledger is to call a trade.
    verb: &'static str,
    transfers: Transfers,
    /// What it adds to their satiety.
    satiety: f64,
    /// Whatever else it changes, before their task moves on.
    besides: fn(&mut Store, &Fixed, &Deal),
    next: Next,
}

/// What becomes of someone's task.
#[expect(clippy::large_enum_variant, reason = "a box would allocate whenever an NPC thinks")]
pub(super) enum Next {
    Unchanged,
    /// This one takes its place, and the transfers are reserved for it and not traded.
    Begin(Task),
    Step,
    /// Its escrow is committed, and then it takes a step.
    Complete,
    GiveUp,
}

/// What an action calls each lack, in the order in which it reports them.
pub(super) type Codes = &'static [(Lack, &'static str)];

impl Deal {
    /// One that so far changes nothing.
    pub(super) fn of(who: Person) -> Self {
        let (transfers, next) = (Transfers::default(), Next::Unchanged);
        Self {
            who: who.entity,
            subject: who.entity,
            verb: "",
            transfers,
            satiety: 0.0,
            besides: |_, _, _| {},
            next,
        }
    }

    /// One that moves credits or goods, if the ledger allows.
    pub(super) fn moving<'a>(
        who: Person<'a>,
        verb: &'static str,
        transfers: impl IntoIterator<Item = Transfer>,
        codes: Codes,
    ) -> Verdict<'a, Self> {
        let (transfers, worker, town) = (transfers.into_iter().collect(), who.party(), who.town);
        let rank = |it: &Shortfall| codes.iter().position(|&(lack, _)| lack == it.lack);
        let shortfalls = ledger::shortfalls(town.store, &town.fixed.books, &worker, &transfers);
        if let Some(first) = shortfalls.min_by_key(|it| rank(it).unwrap_or(usize::MAX)) {
            return Err(wording(town, rank(&first).map_or("capacity", |it| codes[it].1), &first));
        }
        Ok(Self { verb, transfers, ..Self::of(who) })
    }

    pub(super) fn then(self, next: Next) -> Self {
        Self { next, ..self }
    }

    /// Below 0 for an effort.
    pub(super) fn feeding(self, satiety: f64) -> Self {
        Self { satiety, ..self }
    }

    pub(super) fn about(self, subject: Entity) -> Self {
        Self { subject, ..self }
    }

    pub(super) fn besides(self, besides: fn(&mut Store, &Fixed, &Deal)) -> Self {
        Self { besides, ..self }
    }

    pub(super) fn strike(self, store: &mut Store, fixed: &Fixed) {
        let (entry, cause) = match &self.next {
            Next::Begin(task) => (Entry::Reserve, task.plan.clone()),
            _ => (Entry::Trade, Id::new_static(self.verb)),
        };
        ledger::enter(store, &fixed.books, entry, (self.who, &cause), &self.transfers);
        feed(store, self.who, self.satiety);
        (self.besides)(store, fixed, &self);
        match self.next {
            Next::Unchanged => {}
            Next::Begin(task) => {
                tasks::enter(store, fixed, self.who, Task { escrow: self.transfers, ..task });
            }
            Next::Step => tasks::step_on(store, fixed, self.who),
            Next::Complete => tasks::complete(store, fixed, self.who),
            Next::GiveUp => tasks::give_up(store, fixed, self.who),
        }
    }
}

pub(super) fn feed(store: &mut Store, who: Entity, food: f64) {
    if let Some(Appetite { satiety }) = store.get_mut(who) {
        *satiety = (*satiety + food).clamp(0.0, 100.0);
    }
}

fn wording<'a>(town: Town<'a>, code: &'static str, shortfall: &Shortfall) -> Denial<'a> {
    let &Shortfall { lack, party, good, needed, available } = shortfall;
    let holder = match party {
        Party::Market(id) => town.terms.markets.get(id).map_or("the market", |it| &it.label),
        Party::Account(_) if good.is_some() => "the bag",
        Party::Account(_) => "the purse",
    };
    let sentence = match (lack, available) {
        (Lack::Stock | Lack::Funds | Lack::Treasury, 0) => "{} has no {}",
        (Lack::Stock | Lack::Funds | Lack::Treasury, _) => {
            "{} is short of {}: it has {} of the {} needed"
        }
        (_, 0) => "{} has no room for more {}",
        _ => "{} has too little room for {}: only for {} of {}",
    };
    denial!(code, sentence, holder, town.label_of(good), available, needed)
}
