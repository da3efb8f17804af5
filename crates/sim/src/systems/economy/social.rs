//! A meal for the player and one NPC. Whoever invites gives both portions, and the task is the NPC's.

use oneiro_kernel::math::Vec3Swizzles;
use oneiro_kernel::{Id, Store};
use oneiro_scene::Transfer;
use oneiro_scene::components::{Friendship, Program, Pursuit, Step, Task};
use oneiro_scene::dream::Social;

use super::deal::{Deal, Next, feed};
use super::tasks::{ERRAND_SPEED, Progress, timed};
use super::town::{Person, Town, named};
use super::{meal, shift, trade};
use crate::bodies;
use crate::denial::Verdict;
use crate::fixed::Fixed;
use crate::ledger::Lack;
use crate::seats::Seat;

const PORTIONS: u32 = 2;
const REACH: f64 = 80.0;
const CONSENT_SECONDS: f64 = 30.0;
const LONGEST_SECONDS: f64 = 120.0;

/// Whoever is offering the player a meal, or sharing one. There is never more than one.
pub(super) fn companion(town: Town) -> Option<Person> {
    let is_social = |task: &Task| task.kind == Pursuit::Social && task.step != Step::GoHome;
    town.person(town.store.iter::<Task>().find(|(_, task)| is_social(task))?.0).ok()
}

/// With no one named, the first who would come.
pub(super) fn invite<'a>(player: Person<'a>, guest: Option<&'a Id>) -> Verdict<'a, Deal> {
    let town = player.town;
    let friends = town.store.iter::<Friendship>().map(|(npc, _)| npc);
    let invitations =
        friends.filter(|&npc| guest.is_none_or(|id| id == town.store.id(npc))).map(|npc| {
            let guest = town.person(npc)?;
            serve(guest, player, arrange(guest, 0.0)?)
        });
    // Why someone at hand will not come says more than that someone else is far away.
    let best = invitations.min_by_key(|it| it.as_ref().err().map(|why| why.code == "range"));
    best.unwrap_or(Err(denial!("range", "no one who shares meals is in reach")))
}

/// The food stays in the host's bag until the player accepts.
pub(super) fn host(npc: Person) -> Verdict<Deal> {
    let task = arrange(npc, CONSENT_SECONDS)?;
    serve(npc, npc, task.clone())?;
    Ok(Deal::of(npc).besides(start_cooldown).then(Next::Begin(Task { step: Step::Offer, ..task })))
}

/// A host buys what it lacks of two portions.
pub(super) fn provide<'a>(npc: Person<'a>, market: &'a Id) -> Verdict<'a, Deal> {
    let (_, social) = is_willing(npc)?;
    let lacking = PORTIONS.saturating_sub(npc.carries(&social.good));
    require!(lacking > 0, "full", "both portions are in the bag");
    trade::buy(npc, market, &social.good, lacking)
}

pub(super) fn accept(player: Person) -> Verdict<Deal> {
    let (host, offer) = offer(player.town)?;
    serve(
        host,
        host,
        Task { step: Step::GoToSeat, began_s: player.town.store.time(), ..offer.clone() },
    )
}

pub(super) fn decline(player: Person) -> Verdict<Deal> {
    Ok(Deal::of(offer(player.town)?.0).then(Next::GiveUp))
}

fn offer(town: Town<'_>) -> Verdict<'_, (Person<'_>, &Task)> {
    let host = companion(town).filter(|it| it.is_at_step(Step::Offer));
    host.and_then(|it| Some((it, it.task()?)))
        .ok_or(denial!("range", "no one has offered you a meal"))
}

fn serve<'a>(npc: Person<'a>, donor: Person<'a>, task: Task) -> Verdict<'a, Deal> {
    let portions = Transfer::goods(PORTIONS, &plan(npc)?.1.good, donor.party(), None);
    Ok(Deal::moving(npc, "share", [portions], &[(Lack::Stock, "stock")])?.then(Next::Begin(task)))
}

fn plan(npc: Person<'_>) -> Verdict<'_, (&Id, &Social)> {
    let id = npc.terms.social.as_ref().ok_or(denial!("range", "they do not share meals"))?;
    Ok((id, named(&npc.town.terms.socials, "social", id)?))
}

fn is_willing(npc: Person<'_>) -> Verdict<'_, (&Id, &Social)> {
    let (store, (id, social)) = (npc.town.store, plan(npc)?);
    let is_familiar = store.get::<Program>(npc.entity).is_some_and(|it| it.talked_s.is_some());
    require!(is_familiar, "stranger", "the two of you have not talked yet");
    let satiety = npc.satiety();
    require!(satiety <= social.max_fullness && satiety < 100.0, "sated", "they are not hungry");
    let last = store.get::<Friendship>(npc.entity).and_then(|it| it.last_s);
    let wait = last.map_or(0.0, |last| last + social.cooldown_s - store.time());
    require!(
        wait <= 0.0,
        "cooldown",
        "they will not eat with you again for {} seconds",
        wait.ceil()
    );
    Ok((id, social))
}

/// The task of coming to the seat beside the player, after some seconds of waiting for an answer.
fn arrange(npc: Person, waiting: f64) -> Verdict<Task> {
    let (town @ Town { store, fixed, .. }, (_, social)) = (npc.town, plan(npc)?);
    let player = town.person(fixed.player)?;
    let own = Seat::under(store, fixed, fixed.player);
    let own = own.filter(|it| social.seats.contains(store.id(it.furniture)));
    let own = own.ok_or(denial!("range", "the player is not on a seat at which they eat"))?;
    let (here, there) = (npc.body().position, player.body().position);
    let is_near = here.distance(there) <= REACH
        && bodies::can_see(store, fixed, [npc.entity, own.furniture], here, there);
    require!(is_near, "range", "they are too far from the player, or out of sight");

    require!(!npc.is_at_step(Step::Offer), "busy", "they are waiting for your answer");
    let (id, _) = is_willing(npc)?;
    require!(player.satiety() < 100.0, "sated", "the player is not hungry at all");
    let is_free = npc.is_free() && player.task().is_none() && companion(town).is_none();
    require!(is_free, "busy", "one of you is busy");
    // There and back, by a way that may be twice as long as the straight one.
    let needed = waiting + social.eat_s + 4.0 * here.xz().distance(own.at()) / ERRAND_SPEED;
    require!(shift::time_off(npc).is_none_or(|it| it >= needed), "duty", "they are needed at work");

    let free = Seat::all_of(fixed, own.furniture)
        .filter(|&seat| seat.is_free(store) && npc.can_walk(id, meal::trip_to(seat)));
    let beside =
        free.min_by(|a, b| a.at().distance(own.at()).total_cmp(&b.at().distance(own.at())));
    let beside =
        beside.ok_or(denial!("seat", "there is no free seat beside the player"))?.claim(store);
    let (thing, part) = (Some(beside.furniture), Some(beside.seat));
    Ok(Task { thing, part, ..npc.new_task(Pursuit::Social, id, Step::GoToSeat) })
}

/// Whether the meal, or the offer of it, still stands.
pub(super) fn holds<'a>(npc: Person<'a>, task: &Task) -> Verdict<'a> {
    let Town { store, fixed, .. } = npc.town;
    let is_there = Seat::under(store, fixed, fixed.player).is_some_and(|it| {
        it.is_whole(store) && Some(store.id(it.furniture)) == task.thing.as_ref()
    });
    require!(is_there, "range", "the player has left the seat");
    let is_offer = task.step == Step::Offer;
    let longest = if is_offer { CONSENT_SECONDS } else { LONGEST_SECONDS };
    require!(store.time() - task.began_s < longest, "expired", "it has taken too long");
    let is_on_duty = is_offer && shift::time_off(npc).is_some_and(|seconds| seconds <= 0.0);
    require!(!is_on_duty, "duty", "they are needed at work");
    plan(npc).map(drop)
}

pub(super) fn dine<'a>(npc: Person<'a>, task: &'a Task) -> Verdict<'a, Progress<'a>> {
    let (_, social) = plan(npc)?;
    timed(task, social.eat_s, || Ok(Deal::of(npc).besides(feed_both).then(Next::Complete)))
}

fn feed_both(store: &mut Store, fixed: &Fixed, deal: &Deal) {
    let npc = Town::new(store, fixed).person(deal.who);
    let good = npc.and_then(plan).ok().and_then(|(_, it)| fixed.books.terms.goods.get(&it.good));
    let food = good.map_or(0.0, |good| good.food);
    for diner in [deal.who, fixed.player] {
        feed(store, diner, food);
    }
    start_cooldown(store, fixed, deal);
    store
        .get_mut::<Friendship>(deal.who)
        .into_iter()
        .for_each(|it| it.meals = it.meals.saturating_add(1));
}

fn start_cooldown(store: &mut Store, _: &Fixed, deal: &Deal) {
    let now = store.time();
    store.get_mut::<Friendship>(deal.who).into_iter().for_each(|it| it.last_s = Some(now));
}
