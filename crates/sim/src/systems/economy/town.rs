//! The economy as it stands, for judging by.

use oneiro_kernel::math::Vec3Swizzles;
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{Appetite, Leg, Pursuit, Step, Task, Till, Trip};
use oneiro_scene::dream::Account;
use oneiro_scene::{Economy, Market, Party};
use oneiro_space::mover::Body;

use crate::denial::{Argument, Verdict};
use crate::fixed::Fixed;
use crate::{bodies, ledger, trips};

#[derive(Clone, Copy)]
pub(super) struct Town<'a> {
    pub(super) store: &'a Store,
    pub(super) fixed: &'a Fixed,
    pub(super) terms: &'a Economy,
}

/// The holder of an account.
#[derive(Clone, Copy)]
pub(super) struct Person<'a> {
    pub(super) town: Town<'a>,
    pub(super) entity: Entity,
    pub(super) id: &'a Id,
    pub(super) terms: &'a Account,
}

/// A market.
#[derive(Clone, Copy)]
pub(super) struct Counter<'a> {
    town: Town<'a>,
    pub(super) keeper: Entity,
    pub(super) id: &'a Id,
    pub(super) terms: &'a Market,
}

/// One of the economy's statements, by its id.
pub(super) fn named<'a, T>(
    statements: &'a indexmap::IndexMap<Id, T>,
    kind: &'static str,
    id: &'a Id,
) -> Verdict<'a, &'a T> {
    statements.get(id).ok_or_else(|| denial!("unknown-id", "there is no {} `{}`", kind, id))
}

impl<'a> Town<'a> {
    pub(super) fn new(store: &'a Store, fixed: &'a Fixed) -> Self {
        Self { store, fixed, terms: &fixed.books.terms }
    }

    pub(super) fn person(self, entity: Entity) -> Verdict<'a, Person<'a>> {
        let index = self.fixed.books.holders.values().position(|&holder| holder == entity);
        let (id, terms) = index
            .and_then(|index| self.terms.accounts.get_index(index))
            .ok_or(denial!("range", "this world has no economy"))?;
        Ok(Person { town: self, entity, id, terms })
    }

    pub(super) fn counter(self, id: &'a Id) -> Verdict<'a, Counter<'a>> {
        let terms = named(&self.terms.markets, "market", id)?;
        Ok(Counter { town: self, keeper: self.fixed.books.keepers[id], id, terms })
    }

    /// What people call a good, or credits.
    pub(super) fn label_of(self, good: Option<&Id>) -> &'a str {
        good.and_then(|it| self.terms.goods.get(it)).map_or("credits", |good| &good.label)
    }

    pub(super) fn hour(self) -> Option<f64> {
        // A hair on, so that an hour which falls on a tick has come by then.
        self.fixed.stage().daylight.as_ref().map(|it| it.hour(self.store.time() + 1e-6))
    }
}

impl<'a> Person<'a> {
    pub(super) fn is_player(self) -> bool {
        self.entity == self.town.fixed.player
    }

    pub(super) fn party(self) -> Party {
        Party::Account(self.id.clone())
    }

    pub(super) fn body(self) -> Body {
        bodies::body(self.town.store, self.town.fixed, self.entity)
    }

    pub(super) fn satiety(self) -> f64 {
        self.town.store.get::<Appetite>(self.entity).map_or(0.0, |it| it.satiety)
    }

    pub(super) fn carries(self, good: &Id) -> u32 {
        ledger::balance(self.town.store, &self.town.fixed.books, &self.party(), Some(good))
    }

    pub(super) fn task(self) -> Option<&'a Task> {
        self.town.store.get(self.entity)
    }

    pub(super) fn is_at_step(self, step: Step) -> bool {
        self.task().is_some_and(|task| task.step == step)
    }

    /// With no task, or resting off shift.
    pub(super) fn is_free(self) -> bool {
        self.task().is_none_or(|task| task.step == Step::Rest)
    }

    pub(super) fn new_task(self, kind: Pursuit, plan: &Id, step: Step) -> Task {
        Task { kind, plan: plan.clone(), step, began_s: self.town.store.time(), ..Task::default() }
    }

    pub(super) fn can_walk(self, plan: &Id, trip: Trip) -> bool {
        let Town { store, fixed, .. } = self.town;
        trips::is_possible(store, fixed, self.entity, &Trip { ground: Some(plan.clone()), ..trip })
    }

    pub(super) fn has_strength_for(self, effort: f64) -> Verdict<'a> {
        let satiety = self.satiety();
        require!(
            satiety >= effort,
            "satiety",
            "too hungry: it takes {} satiety, of {}",
            effort,
            satiety
        );
        Ok(())
    }
}

impl<'a> Counter<'a> {
    pub(super) fn party(self) -> Party {
        Party::Market(self.id.clone())
    }

    pub(super) fn till(self) -> Verdict<'a, &'a Till> {
        self.town.store.get(self.keeper).ok_or(denial!(
            "range",
            "{} has no till",
            &self.terms.label
        ))
    }

    /// Over the grounds of a plan.
    pub(super) fn trip(self, who: Person, plan: &Id) -> Trip {
        let Town { store, fixed, .. } = self.town;
        trips::to_counter(store, fixed, [who.entity, self.keeper], Some(plan), self.terms.radius)
    }

    /// In reach, open and staffed.
    pub(super) fn serves(self, who: Person<'a>) -> Verdict<'a> {
        self.is_in_reach_of(who).and_then(|()| self.is_trading())
    }

    pub(super) fn is_in_reach_of(self, who: Person<'a>) -> Verdict<'a> {
        let (Town { store, fixed, .. }, label) = (self.town, &self.terms.label);
        let there = fixed.home(self.keeper);
        // An errand has come to the best spot that its ground has, and must not fail for a step or two.
        let has_come = |trip: &Trip| {
            trip.leg == Leg::There
                && trip.near > 0.0
                && trip.to.distance(there.xz()) <= self.terms.radius
        };
        if !who.is_player() && store.get(who.entity).is_some_and(has_come) {
            return Ok(());
        }
        let Body { position, grounded, .. } = who.body();
        require!(
            position.distance(there) <= self.terms.radius,
            "range",
            "{} is out of reach",
            label
        );
        if who.is_player() {
            let is_dry = fixed.space.terrain.water_around(position.xz(), position.y).is_none();
            let is_standing = bodies::on_foot(store, fixed).is_some() && grounded && is_dry;
            require!(is_standing, "range", "{} serves only those who stand on dry ground", label);
        }
        let is_seen = bodies::can_see(store, fixed, [who.entity, self.keeper], position, there);
        require!(is_seen, "range", "something is in the way of the counter of {}", label);
        Ok(())
    }

    pub(super) fn is_trading(self) -> Verdict<'a> {
        let label = &self.terms.label;
        if let Some(hours) = self.terms.hours.filter(|_| self.seconds_until_open() > 0.0) {
            return Err(denial!("closed", "{} is closed until {}", label, Argument::Hour(hours.x)));
        }
        let is_away = self.town.store.get::<Trip>(self.keeper).is_some();
        require!(!is_away, "unstaffed", "no one is at the counter of {}", label);
        Ok(())
    }

    /// 0 while it is open.
    pub(super) fn seconds_until_open(self) -> f64 {
        let daylight = self.town.fixed.stage().daylight.as_ref();
        let (Some(hours), Some(hour), Some(daylight)) =
            (self.terms.hours, self.town.hour(), daylight)
        else {
            return 0.0;
        };
        let open_for = if hours.y > hours.x { hours.y - hours.x } else { hours.y + 24.0 - hours.x };
        let since_opening = (hour - hours.x).rem_euclid(24.0);
        if since_opening < open_for {
            0.0
        } else {
            (24.0 - since_opening) / 24.0 * daylight.cycle_s
        }
    }
}
