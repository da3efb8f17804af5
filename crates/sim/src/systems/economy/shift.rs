//! Resting while one's market is closed.

use oneiro_kernel::{Entity, Store};
use oneiro_scene::components::{Pursuit, Step, Task, Trip};
use oneiro_space::errands::SHUFFLE;

use super::deal::{Deal, Next};
use super::tasks::{self, Progress};
use super::town::{Person, Town, named};
use crate::denial::{Argument, Verdict};
use crate::fixed::Fixed;

/// The seconds before someone must set off back to work: 0 or less on duty, and None with no shift.
pub(super) fn time_off(who: Person) -> Option<f64> {
    let shift = who.town.terms.shifts.get(who.terms.shift.as_ref()?)?;
    Some(who.town.counter(&shift.market).ok()?.seconds_until_open() - shift.lead_s)
}

fn is_off_duty(who: Person) -> bool {
    time_off(who).is_some_and(|seconds| seconds > 0.0)
}

/// Sends someone to rest, once whatever they had begun is done.
pub(super) fn keep_hours(store: &mut Store, fixed: &Fixed, npc: Entity) {
    let Ok(who) = Town::new(store, fixed).person(npc) else { return };
    let is_done = who.task().is_none_or(|it| it.step == Step::GoHome && it.kind != Pursuit::Shift);
    if let Some(shift) = who.terms.shift.as_ref().filter(|_| is_done && is_off_duty(who)) {
        let task = who.new_task(Pursuit::Shift, shift, Step::GoToRest);
        tasks::enter(store, fixed, npc, task);
    }
}

pub(super) fn trip<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Trip> {
    let shift = named(&who.town.terms.shifts, "shift", &task.plan)?;
    require!(is_off_duty(who), "duty", "it is time to go back to work");
    Ok(Trip { to: shift.rest, reach: SHUFFLE, ..Trip::default() })
}

pub(super) fn rest<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Progress<'a>> {
    let shift = named(&who.town.terms.shifts, "shift", &task.plan)?;
    let market = who.town.counter(&shift.market)?.terms;
    Ok(match market.hours.filter(|_| is_off_duty(who)) {
        Some(hours) => Progress::Waiting(denial!(
            "closed",
            "{} opens at {}",
            &market.label,
            Argument::Hour(hours.x)
        )),
        None => Progress::Done(Deal::of(who).then(Next::Step)),
    })
}
