//! The economy's part in a reload. It goes by the ids of accounts and markets, whoever holds them.

use indexmap::IndexMap;
use oneiro_kernel::{Component, Entity, Id, State, Store};
use oneiro_scene::components::{Appetite, Career, Friendship, Purse, Task, Till};
use oneiro_scene::{Economy, Party};

use crate::World;
use crate::systems::economy;

const OF_AN_ACCOUNT: &[&str] = &[Purse::NAME, Appetite::NAME, Career::NAME, Friendship::NAME];
const OF_A_MARKET: &[&str] = &[Till::NAME];

/// Refunds a task in the old world, where there is room for that, if the edits touch its terms.
pub(super) fn release_if_orphaned(store: &mut Store, old: &World, new: &World, who: Entity) {
    let (before, after) = (&old.fixed.books, &new.fixed.books);
    let Some(task) = store.get::<Task>(who) else { return };
    let stands = is_same_plan(&before.terms, &after.terms, &task.plan)
        && (task.escrow.iter().flat_map(|it| [&it.from, &it.to]).flatten())
            .all(|party| footing(&before.terms, party) == footing(&after.terms, party));
    let account = new.store.find(store.id(who)).and_then(|it| after.account_of(it));
    if !stands || account != before.account_of(who) {
        economy::give_up(store, &old.fixed, who);
    }
    if account.is_none() {
        // Nor is there any walking home without one.
        economy::give_up(store, &old.fixed, who);
    }
}

fn is_same_plan(old: &Economy, new: &Economy, id: &Id) -> bool {
    old.jobs.get(id) == new.jobs.get(id)
        && old.deliveries.get(id) == new.deliveries.get(id)
        && old.repairs.get(id) == new.repairs.get(id)
        && old.meals.get(id) == new.meals.get(id)
        && old.shifts.get(id) == new.shifts.get(id)
        && old.socials.get(id) == new.socials.get(id)
}

/// What a reservation with a party counts on: who it is, what it started with, and its room.
fn footing<'a>(terms: &'a Economy, party: &Party) -> Option<impl PartialEq + use<'a>> {
    Some(match party {
        Party::Account(id) => {
            let account = terms.accounts.get(id)?;
            (&account.actor, account.credits, vec![(None, 0, account.capacity)])
        }
        Party::Market(id) => {
            let market = terms.markets.get(id)?;
            let lots = market.items.values().map(|lot| (Some(&lot.good), lot.quantity, lot.limit));
            (&market.head.actor, market.credits, lots.collect())
        }
    })
}

/// A state of the old world, with each purse and till on whoever has it in the new.
pub(super) fn with_books_moved(mut state: State, old: &World, new: &World) -> State {
    let (before, after) = (&old.fixed.books, &new.fixed.books);
    let kinds = [
        (OF_AN_ACCOUNT, &before.holders, &after.holders),
        (OF_A_MARKET, &before.keepers, &after.keepers),
    ];
    for (components, before, after) in kinds {
        let mut moving = Vec::new();
        for (id, &entity) in before {
            let (actor, heir) =
                (old.store.id(entity), heir(id, old.store.id(entity), before, after, new));
            let Some(own) = state.entities.get_mut(actor) else { continue };
            let taken = components.iter().filter_map(|name| own.remove_entry(*name));
            moving.extend(taken.filter_map(|component| Some((heir?, component))));
        }
        for (heir, (name, value)) in moving {
            state.entities.entry(heir.clone()).or_default().insert(name, value);
        }
    }
    state
}

/// Who now has an account or a market. If its id has gone and its actor has a new one, it was renamed.
fn heir<'a>(
    id: &Id,
    actor: &Id,
    before: &IndexMap<Id, Entity>,
    after: &IndexMap<Id, Entity>,
    new: &'a World,
) -> Option<&'a Id> {
    let mut newcomers = after.iter().filter(|(id, _)| !before.contains_key(*id)).map(|(_, it)| it);
    let entity = after.get(id).or_else(|| newcomers.find(|&&it| new.store.id(it) == actor))?;
    Some(new.store.id(*entity))
}
