//! The economy as written, tied to the entities that play its parts.

use indexmap::IndexMap;
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{Appetite, Career, Friendship, Purse, Till};
use oneiro_scene::{Economy, Object, Party, Stage};
use oneiro_space::Terrain;
use oneiro_space::errands::{Target, repair_targets};

/// Empty in a world without an economy.
#[derive(Default)]
pub(crate) struct Books {
    pub(crate) terms: Economy,
    /// The holder of each account, and the keeper of each market, in the order written.
    pub(crate) holders: IndexMap<Id, Entity>,
    pub(crate) keepers: IndexMap<Id, Entity>,
    /// What each repair service mends, in the order of the placements.
    pub(crate) targets: IndexMap<Id, Vec<Target>>,
}

impl Books {
    /// Gives everyone in the economy what they start with.
    pub(crate) fn open(
        store: &mut Store,
        stage: &Stage,
        objects: &IndexMap<Id, Object>,
        terrain: &Terrain,
        player: Entity,
        placed: &[Entity],
    ) -> Self {
        let Some(terms) = &stage.economy else { return Self::default() };
        let actor = |id: &Id| stage.placements.get_index_of(id).map(|index| placed[index]);
        let mut books = Self { terms: terms.clone(), ..Self::default() };
        for (id, account) in &terms.accounts {
            let holder = actor(&account.actor).filter(|_| !account.is_players()).unwrap_or(player);
            let goods = terms.goods.keys().map(|good| (good.clone(), 0)).collect();
            store.insert(holder, Purse { credits: account.credits, goods });
            store.insert(holder, Appetite { satiety: account.satiety });
            store.insert(holder, Career::default());
            if account.social.is_some() {
                store.insert(holder, Friendship::default());
            }
            books.holders.insert(id.clone(), holder);
        }
        for (id, market) in &terms.markets {
            let keeper = actor(&market.actor).expect("a market is kept by a placement");
            let goods = market.items.values().map(|lot| (lot.good.clone(), lot.quantity)).collect();
            let owner = market.owner.clone();
            store.insert(keeper, Till { credits: market.credits, goods, owner, sold_s: None });
            books.keepers.insert(id.clone(), keeper);
        }
        for (id, repair) in &terms.repairs {
            books.targets.insert(id.clone(), repair_targets(stage, objects, terrain, repair));
        }
        books
    }

    pub(crate) fn account_of(&self, holder: Entity) -> Option<&Id> {
        self.holders.iter().find(|&(_, &entity)| entity == holder).map(|(id, _)| id)
    }

    pub(crate) fn has_reached(&self, store: &Store, who: Entity, milestone: &Id) -> bool {
        let both = self.terms.milestones.get(milestone).zip(store.get::<Career>(who));
        both.is_some_and(|(milestone, career)| career.done.of(&milestone.task) >= milestone.count)
    }

    pub(crate) fn entity_of(&self, party: &Party) -> Option<Entity> {
        match party {
            Party::Account(id) => self.holders.get(id).copied(),
            Party::Market(id) => self.keepers.get(id).copied(),
        }
    }
}
