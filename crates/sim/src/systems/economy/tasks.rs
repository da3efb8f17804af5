//! Tasks. Each kind is a short script of steps, and one loop carries them all out.

use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_kernel::{Entity, Store, TICKS_PER_SECOND};
use oneiro_scene::Entry;
use oneiro_scene::components::{Career, Leg, Pedestrian, Pursuit, Seated, Step, Task, Trip};
use oneiro_space::errands::SHUFFLE;

use super::deal::{Deal, Next};
use super::town::{Counter, Person, Town};
use super::{delivery, meal, repair, shift, social, work};
use crate::denial::{Denial, Verdict};
use crate::fixed::Fixed;
use crate::seats::Seat;
use crate::{ledger, programs, trips};

/// Units a second.
pub(super) const ERRAND_SPEED: f64 = 14.0;

/// The player does their own walking, and so skips each step that goes somewhere.
fn script(kind: Pursuit) -> &'static [Step] {
    use Step::*;
    match kind {
        Pursuit::Work => &[Work],
        Pursuit::Delivery => &[GoToSupplier, Collect, GoToCustomer, HandOver, GoHome],
        Pursuit::Repair => &[GoToWreck, Mend, GoHome],
        Pursuit::Meal => &[GoToShop, Buy, GoToSeat, Eat, GoHome],
        Pursuit::Shift => &[GoToRest, Rest, GoHome],
        Pursuit::Social => &[Offer, GoToSeat, Dine, GoHome],
    }
}

/// How a step that has not failed is getting on.
#[expect(clippy::large_enum_variant, reason = "a box would allocate whenever a step is done")]
pub(super) enum Progress<'a> {
    Walking,
    Waiting(Denial<'a>),
    /// With the share that is done.
    Working(f64),
    Done(Deal),
}

/// A step that takes some seconds of effort.
pub(super) fn timed<'a>(
    task: &Task,
    seconds: f64,
    finish: impl FnOnce() -> Verdict<'a, Deal>,
) -> Verdict<'a, Progress<'a>> {
    let share = f64::from(task.ticks) / (seconds * TICKS_PER_SECOND as f64).round();
    if share < 1.0 { Ok(Progress::Working(share)) } else { finish().map(Progress::Done) }
}

/// None for someone with no task.
pub(super) fn assess(town: Town<'_>, who: Entity) -> Option<Verdict<'_, Progress<'_>>> {
    let task = town.store.get::<Task>(who)?;
    Some(town.person(who).and_then(|who| assess_step(who, task)))
}

fn assess_step<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Progress<'a>> {
    if task.kind == Pursuit::Social && task.step != Step::GoHome {
        social::holds(who, task)?;
    }
    match task.step {
        Step::Work => work::work(who, task),
        Step::Collect => delivery::await_load(who, task),
        Step::HandOver => delivery::await_customer(who, task),
        Step::Mend => repair::mend(who, task),
        Step::Buy => meal::buy(who, task),
        Step::Eat => meal::eat(who, task),
        Step::Rest => shift::rest(who, task),
        Step::Offer => Ok(Progress::Waiting(denial!("consent", "the player has not answered"))),
        Step::Dine => social::dine(who, task),
        _ => walk(who, task),
    }
}

fn walk<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Progress<'a>> {
    let store = who.town.store;
    let leg = store.get::<Trip>(who.entity).map_or(Leg::Lost, |trip| trip.leg);
    if destination(who, task)?.is_none() || leg == Leg::There {
        return Ok(Progress::Done(Deal::of(who).then(Next::Step)));
    }
    require!(leg != Leg::Lost, "no_path", "there is no way there");
    Ok(match store.get::<Pedestrian>(who.entity) {
        Some(person) if person.is_blocked() => {
            Progress::Waiting(denial!("blocked", "the way is blocked"))
        }
        _ => Progress::Walking,
    })
}

/// Finding the best spot at a counter is slow, and so is left until someone sets out.
enum Destination<'a> {
    Counter(Counter<'a>),
    Spot(Trip),
}

/// Where a step goes, if it is one that does and there is any need.
fn destination<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Option<Destination<'a>>> {
    use Destination::{Counter, Spot};
    Ok(match task.step {
        _ if who.is_player() => None,
        Step::GoToSupplier => Some(Counter(delivery::ends(who, &task.plan)?[0])),
        Step::GoToCustomer => Some(Counter(delivery::ends(who, &task.plan)?[1])),
        Step::GoToShop => Some(Counter(meal::shop(who, task)?)),
        Step::GoToWreck => Some(Spot(repair::claimed(who.town, task)?.trip())),
        Step::GoToSeat => claimed_seat(who.town, task).map(meal::trip_to).map(Spot),
        Step::GoToRest => Some(Spot(shift::trip(who, task)?)),
        Step::GoHome => who.town.store.get::<Trip>(who.entity).map(|_| Spot(way_home(who))),
        _ => None,
    })
}

/// To where they were placed, or to where their route's clock has stopped.
fn way_home(who: Person) -> Trip {
    let Town { store, fixed, .. } = who.town;
    let (to, heading) = match fixed.traveller(who.entity).map(|it| it.body(store, fixed)) {
        Some(body) => (body.position.xz(), body.heading),
        None => fixed.placement(who.entity).map(|it| (it.at(), it.heading)).unwrap_or_default(),
    };
    Trip { to, reach: SHUFFLE, facing: DVec2::from_angle(heading), ..Trip::default() }
}

fn claimed_seat<'a>(Town { store, fixed, .. }: Town<'a>, task: &Task) -> Option<Seat<'a>> {
    let (furniture, name) = task.claim()?;
    Seat::named(store, fixed, furniture, name).filter(|seat| seat.is_whole(store))
}

/// Puts some ticks of effort into someone's task, and takes it as far as it can go.
pub(super) fn advance(store: &mut Store, fixed: &Fixed, who: Entity, mut ticks: u32) {
    loop {
        match assess(Town::new(store, fixed), who) {
            Some(Ok(Progress::Working(_))) if ticks > 0 => {
                store.get_mut::<Task>(who).into_iter().for_each(|task| task.ticks += ticks);
                leave_broken_seat(store, fixed, who);
            }
            Some(Ok(Progress::Done(deal))) => deal.strike(store, fixed),
            Some(Err(_)) => give_up(store, fixed, who),
            _ => return,
        }
        ticks = 0;
    }
}

/// An NPC finishes its meal on its feet.
fn leave_broken_seat(store: &mut Store, fixed: &Fixed, who: Entity) {
    if who != fixed.player && Seat::under(store, fixed, who).is_some_and(|it| !it.is_whole(store)) {
        store.remove::<Seated>(who);
        store.get_mut::<Task>(who).into_iter().for_each(|it| (it.thing, it.part) = (None, None));
    }
}

/// Gives someone a task, and starts them on its step.
pub(super) fn enter(store: &mut Store, fixed: &Fixed, entity: Entity, mut task: Task) {
    let town = Town::new(store, fixed);
    let Ok(who) = town.person(entity) else { return };
    if task.step == Step::GoToSeat && task.claim().is_none() {
        (task.thing, task.part) =
            meal::choose_seat(who, &task).map(|it| (it.furniture, it.seat)).unzip();
    }
    let seat = claimed_seat(town, &task).map(|seat| seat.claim(store));
    let trip = destination(who, &task).ok().flatten().map(|destination| match destination {
        Destination::Counter(counter) => counter.trip(who, &task.plan),
        Destination::Spot(trip) => Trip { ground: Some(task.plan.clone()), ..trip },
    });
    let step = task.step;
    store.insert(entity, task);
    match (step, trip, seat) {
        (_, Some(trip), _) => trips::begin(store, fixed, entity, trip, ERRAND_SPEED),
        (Step::Eat | Step::Dine, _, Some(seat)) => store.insert(entity, seat),
        (Step::Rest, ..) => programs::thaw(store, entity),
        _ if step.is_a_walk() => advance(store, fixed, entity, 0),
        _ => {}
    }
}

pub(super) fn step_on(store: &mut Store, fixed: &Fixed, who: Entity) {
    let Some(task) = store.get::<Task>(who).cloned() else { return };
    match script(task.kind).iter().skip_while(|&&step| step != task.step).nth(1) {
        Some(&step) if step != Step::GoHome => {
            enter(store, fixed, who, Task { step, ticks: 0, ..task })
        }
        _ => give_up(store, fixed, who),
    }
}

pub(super) fn complete(store: &mut Store, fixed: &Fixed, who: Entity) {
    settle(store, fixed, who, Entry::Commit);
    if let Some(plan) = store.get::<Task>(who).map(|task| task.plan.clone()) {
        store.get_mut::<Career>(who).into_iter().for_each(|career| career.done.add(&plan, 1));
    }
    step_on(store, fixed, who);
}

/// Releases all that a task holds, and sends an NPC home. One that was on its way there is there.
pub(crate) fn give_up(store: &mut Store, fixed: &Fixed, who: Entity) {
    settle(store, fixed, who, Entry::Release);
    let Some(Task { kind, plan, step, began_s, .. }) = store.get(who).cloned() else { return };
    store.remove::<Task>(who);
    if who == fixed.player {
        return;
    }
    store.remove::<Seated>(who);
    if step == Step::GoHome {
        trips::end(store, who);
    } else {
        enter(
            store,
            fixed,
            who,
            Task { kind, plan, step: Step::GoHome, began_s, ..Task::default() },
        );
    }
}

fn settle(store: &mut Store, fixed: &Fixed, who: Entity, entry: Entry) {
    let Some(task) = store.get_mut::<Task>(who) else { return };
    let (plan, escrow) = (task.plan.clone(), std::mem::take(&mut task.escrow));
    ledger::enter(store, &fixed.books, entry, (who, &plan), &escrow);
}
