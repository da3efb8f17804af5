//! The one ledger. Nothing else changes a purse or a till, and it does only three things.
//!
//! To *reserve* takes from each giver, and keeps room both with the taker and for a refund. So to
//! *commit*, which gives to the takers, or to *release*, which gives back, can never fail.

use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{Appetite, Purse, Task, Till};
use oneiro_scene::dream::MOST_CREDITS;
use oneiro_scene::{Entry, Holdings, Ledger, Party, Transaction, Transfer, Transfers};

use crate::World;
use crate::books::Books;

/// Why some transfers cannot be reserved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lack {
    /// Of a good, on a shelf or in a bag.
    Stock,
    Funds,
    Treasury,
    BagRoom,
    ShelfRoom,
    /// For more credits.
    Headroom,
}

pub(crate) struct Shortfall<'t> {
    pub(crate) lack: Lack,
    pub(crate) party: &'t Party,
    pub(crate) good: Option<&'t Id>,
    pub(crate) needed: u32,
    pub(crate) available: u32,
}

/// All that stands in the way. Whatever is carried would go in the bag of `worker`.
pub(crate) fn shortfalls<'t>(
    store: &'t Store,
    books: &'t Books,
    worker: &'t Party,
    transfers: &'t Transfers,
) -> impl Iterator<Item = Shortfall<'t>> {
    transfers.iter().flat_map(move |transfer| {
        let good = transfer.good.as_ref();
        let asked = |is_at: &dyn Fn(&Transfer) -> bool| {
            total(transfers.iter().filter(|it| it.good == transfer.good && is_at(it)))
        };
        let giving = transfer.from.as_ref().map(|party| {
            let lack = match (party, good) {
                (_, Some(_)) => Lack::Stock,
                (Party::Account(_), None) => Lack::Funds,
                (Party::Market(_), None) => Lack::Treasury,
            };
            let needed = asked(&|it| it.from == transfer.from);
            Shortfall { lack, party, good, needed, available: balance(store, books, party, good) }
        });
        let taking = |party: &'t Party, needed| {
            let lack = match (party, good) {
                (_, None) => Lack::Headroom,
                (Party::Account(_), Some(_)) => Lack::BagRoom,
                (Party::Market(_), Some(_)) => Lack::ShelfRoom,
            };
            Shortfall { lack, party, good, needed, available: room(store, books, party, good) }
        };
        let arriving = transfer.to.as_ref().map(|it| taking(it, asked(&|it| it.to == transfer.to)));
        let carrying = transfer.carried.then(|| taking(worker, transfer.amount));
        [giving, arriving, carrying].into_iter().flatten().filter(|it| it.needed > it.available)
    })
}

/// What a party is free to give, of a good or else of credits.
pub(crate) fn balance(store: &Store, books: &Books, party: &Party, good: Option<&Id>) -> u32 {
    let holdings = books.entity_of(party).and_then(|entity| match party {
        Party::Account(_) => store.get::<Purse>(entity).map(|it| (it.credits, &it.goods)),
        Party::Market(_) => store.get::<Till>(entity).map(|it| (it.credits, &it.goods)),
    });
    holdings.map_or(0, |(credits, goods)| good.map_or(credits, |good| goods.of(good)))
}

/// What is on its way to a party.
pub(crate) fn incoming(store: &Store, party: &Party, good: &Id) -> u32 {
    let is_due = |it: &&Transfer| it.to.as_ref() == Some(party) && it.good.as_ref() == Some(good);
    total(reserved(store).map(|(_, transfer)| transfer).filter(is_due))
}

/// How much more a party could take. In a bag all goods share the room.
pub(crate) fn room(store: &Store, books: &Books, party: &Party, good: Option<&Id>) -> u32 {
    let (entity, terms) = (books.entity_of(party), &books.terms);
    let is_bag = good.is_some() && matches!(party, Party::Account(_));
    let (limit, held) = match (party, good) {
        (_, None) => (MOST_CREDITS, balance(store, books, party, None).into()),
        (Party::Account(id), Some(_)) => (
            terms.accounts.get(id).map_or(0, |account| account.capacity),
            entity.and_then(|it| store.get::<Purse>(it)).map_or(0, |purse| purse.goods.total()),
        ),
        (Party::Market(id), Some(good)) => (
            terms.markets.get(id).and_then(|it| it.lot_of(good)).map_or(0, |lot| lot.limit),
            balance(store, books, party, Some(good)).into(),
        ),
    };
    let kept = reserved(store).filter(|&(worker, it)| {
        let is_alike = if is_bag { it.good.is_some() } else { it.good.as_ref() == good };
        let is_party = [&it.from, &it.to].into_iter().flatten().any(|end| end == party);
        is_alike && (is_party || is_bag && it.carried && Some(worker) == entity)
    });
    u64::from(limit).saturating_sub(held + u64::from(total(kept.map(|(_, it)| it)))) as u32
}

/// Makes an entry on behalf of the holder of an account. What is reserved must be free of
/// [`shortfalls`], and must then be kept in a [`Task`] until it is committed or released.
pub(crate) fn enter(
    store: &mut Store,
    books: &Books,
    entry: Entry,
    (holder, cause): (Entity, &Id),
    transfers: &Transfers,
) {
    if transfers.is_empty() {
        return;
    }
    for Transfer { from, to, good, amount, .. } in transfers.iter() {
        let (giver, taker) = match entry {
            Entry::Reserve => (from.as_ref(), None),
            Entry::Commit => (None, to.as_ref()),
            Entry::Release => (None, from.as_ref()),
            Entry::Trade => (from.as_ref(), to.as_ref()),
        };
        if let Some(held) = giver.and_then(|it| balance_mut(store, books, it, good.as_ref())) {
            *held -= amount;
        }
        if let Some(held) = taker.and_then(|it| balance_mut(store, books, it, good.as_ref())) {
            *held = held.saturating_add(*amount);
        }
    }
    let (tick, account) = (store.tick(), books.account_of(holder).cloned().unwrap_or_default());
    store.send(Transaction {
        tick,
        entry,
        account,
        cause: cause.clone(),
        transfers: transfers.clone(),
    });
}

fn balance_mut<'s>(
    store: &'s mut Store,
    books: &Books,
    party: &Party,
    good: Option<&Id>,
) -> Option<&'s mut u32> {
    let entity = books.entity_of(party)?;
    let (credits, goods) = match party {
        Party::Account(_) => {
            store.get_mut::<Purse>(entity).map(|it| (&mut it.credits, &mut it.goods))
        }
        Party::Market(_) => {
            store.get_mut::<Till>(entity).map(|it| (&mut it.credits, &mut it.goods))
        }
    }?;
    Some(good.map_or(credits, |good| goods.of_mut(good)))
}

/// Every reserved transfer, and whose task it is in.
fn reserved(store: &Store) -> impl Iterator<Item = (Entity, &Transfer)> {
    store.iter::<Task>().flat_map(|(worker, task)| task.escrow.iter().map(move |it| (worker, it)))
}

fn total<'t>(transfers: impl Iterator<Item = &'t Transfer>) -> u32 {
    transfers.fold(0, |sum, transfer| sum.saturating_add(transfer.amount))
}

impl World {
    /// Where every credit and good is.
    pub fn ledger(&self) -> Ledger {
        let (store, books) = (&self.store, &self.fixed.books);
        let holdings = |goods: &mut dyn Iterator<Item = &Id>,
                        count: &dyn Fn(Option<&Id>) -> u32| Holdings {
            credits: count(None).into(),
            goods: goods.map(|good| (good.clone(), count(Some(good)).into())).collect(),
            ..Holdings::default()
        };
        let accounts = books.holders.iter().map(|(id, &holder)| {
            let count =
                |good: Option<&Id>| balance(store, books, &Party::Account(id.clone()), good);
            let satiety = store.get::<Appetite>(holder).map(|it| it.satiety);
            (id.clone(), Holdings { satiety, ..holdings(&mut books.terms.goods.keys(), &count) })
        });
        let markets = books.keepers.iter().map(|(id, &keeper)| {
            let count = |good: Option<&Id>| balance(store, books, &Party::Market(id.clone()), good);
            let mut lots = books.terms.markets[id].items.values().map(|lot| &lot.good);
            let owner = store.get::<Till>(keeper).and_then(|it| it.owner.clone());
            (id.clone(), Holdings { owner, ..holdings(&mut lots, &count) })
        });
        let taken = |good: Option<&Id>| {
            let transfers = reserved(store).map(|(_, transfer)| transfer);
            total(transfers.filter(|it| it.from.is_some() && it.good.as_ref() == good))
        };
        Ledger {
            accounts: accounts.collect(),
            markets: markets.collect(),
            reserved: holdings(&mut books.terms.goods.keys(), &taken),
        }
    }

    /// The entries that the latest tick or command made.
    pub fn transactions(&self) -> &[Transaction] {
        self.store.events()
    }
}
