//! The town's economy. Each feature is a short plan over the ledger, claims and trips.
//!
//! A feature only judges: from `&Store` it gives a [`Deal`](deal::Deal), or says why not. The player's
//! actions, an NPC's choices and the steps of a task all go through the same judging.

mod business;
mod deal;
mod decisions;
mod delivery;
mod growth;
mod meal;
mod repair;
mod report;
mod shift;
mod social;
mod tasks;
mod town;
mod trade;
mod work;

use deal::{Deal, Next};
use oneiro_kernel::{Entity, Store, TICKS_PER_SECOND};
use oneiro_scene::components::{Appetite, Seated, Step, Task};
use oneiro_scene::{Commerce, Refusal};
pub(crate) use report::{explain, explain_market, occupation};
pub(crate) use tasks::give_up;
use town::{Person, Town};

use crate::denial::Verdict;
use crate::fixed::Fixed;
use crate::{Plan, World};

const UPDATES_PER_SECOND: u64 = 4;
const TICKS_PER_UPDATE: u64 = TICKS_PER_SECOND / UPDATES_PER_SECOND;
const UPDATE_SECONDS: f64 = 1.0 / UPDATES_PER_SECOND as f64;

/// The player's task goes on every tick, and all else four times a second.
pub(super) fn run(store: &mut Store, fixed: &Fixed) {
    let books = &fixed.books;
    if books.holders.is_empty() {
        return;
    }
    tasks::advance(store, fixed, fixed.player, 1);
    if !store.tick().is_multiple_of(TICKS_PER_UPDATE) {
        return;
    }
    for (account, &holder) in books.terms.accounts.values().zip(books.holders.values()) {
        if let Some(Appetite { satiety }) = store.get_mut(holder) {
            *satiety = (*satiety - account.drain_s * UPDATE_SECONDS).max(0.0);
        }
    }
    growth::grow(store, fixed);

    // Whoever goes first moves on by one each time, so that no one always loses a race.
    let update = store.tick() / TICKS_PER_UPDATE - 1;
    let first = (update % books.holders.len() as u64) as usize;
    let in_turn = books.holders.values().cycle().skip(first).take(books.holders.len());
    let npcs = in_turn.copied().filter(|&holder| holder != fixed.player);
    for npc in npcs.clone() {
        tasks::advance(store, fixed, npc, TICKS_PER_UPDATE as u32);
        shift::keep_hours(store, fixed, npc);
    }
    if update.is_multiple_of(UPDATES_PER_SECOND) {
        npcs.for_each(|npc| decisions::decide(store, fixed, npc));
    }
}

/// Gives up at once every task that a command has made impossible. Nothing else happens.
pub(crate) fn interrupt(store: &mut Store, fixed: &Fixed) {
    store.for_each::<Task>(|store, who| {
        if tasks::assess(Town::new(store, fixed), who).is_some_and(|verdict| verdict.is_err()) {
            give_up(store, fixed, who);
        }
    });
}

pub(crate) fn judge(world: &World, action: &Commerce) -> Result<Plan, Refusal> {
    let player = Town::new(&world.store, &world.fixed).person(world.fixed.player)?;
    is_free_to(player, action)?;
    let deal = offer(player, action)?;
    Plan::to(move |store, fixed| deal.strike(store, fixed))
}

/// Whoever is offering the player a meal, or sharing one.
pub(crate) fn companion(store: &Store, fixed: &Fixed) -> Option<Entity> {
    social::companion(Town::new(store, fixed)).map(|npc| npc.entity)
}

/// What the player could ask for in this world, apart from the prompts.
pub(crate) fn menu(fixed: &Fixed) -> impl Iterator<Item = Commerce> {
    let terms = &fixed.books.terms;
    let at_counters = terms.markets.iter().flat_map(|(id, market)| {
        let trades = market.items.values().flat_map(|lot| {
            let (market, good) = (|| id.clone(), || lot.good.clone());
            [
                Commerce::Buy { market: market(), good: good() },
                Commerce::Sell { market: market(), good: good() },
            ]
        });
        trades.chain([
            Commerce::Acquire(id.clone()),
            Commerce::Deposit { market: id.clone(), credits: 1.0 },
            Commerce::Withdraw { market: id.clone(), credits: 1.0 },
        ])
    });
    at_counters
        .chain(terms.goods.keys().cloned().map(Commerce::Eat))
        .chain(terms.jobs.keys().cloned().map(Commerce::Work))
        .chain(terms.deliveries.keys().cloned().map(Commerce::Collect))
        .chain(terms.repairs.keys().cloned().map(Commerce::Repair))
        .chain([Commerce::Cancel])
}

fn offer<'a>(who: Person<'a>, action: &'a Commerce) -> Verdict<'a, Deal> {
    match action {
        Commerce::Buy { market, good } => trade::buy(who, market, good, 1),
        Commerce::Sell { market, good } => trade::sell(who, market, good),
        Commerce::Eat(good) => trade::eat(who, good),
        Commerce::Work(job) => work::begin(who, job),
        Commerce::Collect(delivery) => delivery::collect(who, delivery),
        Commerce::Deliver => delivery::hand_over(who),
        Commerce::Repair(service) => repair::begin(who, service),
        Commerce::Cancel => cancel(who),
        Commerce::Acquire(market) => business::acquire(who, market),
        Commerce::Deposit { market, credits } => business::deposit(who, market, *credits),
        Commerce::Withdraw { market, credits } => business::withdraw(who, market, *credits),
        Commerce::Share(guest) => social::invite(who, guest.as_ref()),
        Commerce::Accept => social::accept(who),
        Commerce::Decline => social::decline(who),
    }
}

/// One task at a time, and little can be done sitting down.
fn is_free_to<'a>(player: Person<'a>, action: &Commerce) -> Verdict<'a> {
    use Commerce::*;
    let is_carrying = player.task().is_some_and(|task| task.step == Step::HandOver);
    let is_allowed = *action == Cancel || is_carrying && matches!(action, Eat(_) | Deliver);
    require!(is_allowed || busy_with(player).is_none(), "busy", "finish or cancel your task first");
    let is_seated = player.town.store.get::<Seated>(player.entity).is_some();
    let suits_a_seat = matches!(action, Eat(_) | Cancel | Share(_) | Accept | Decline);
    require!(!is_seated || suits_a_seat, "seated", "stand up first");
    Ok(())
}

/// Whose task the player is taken up with: their own, or that of someone who has come to eat.
fn busy_with(player: Person) -> Option<Person> {
    let guest = || social::companion(player.town).filter(|it| !it.is_at_step(Step::Offer));
    player.task().map(|_| player).or_else(guest)
}

fn cancel(player: Person) -> Verdict<Deal> {
    let worker = busy_with(player).ok_or(denial!("idle", "there is nothing to cancel"))?;
    Ok(Deal::of(worker).then(Next::GiveUp))
}
