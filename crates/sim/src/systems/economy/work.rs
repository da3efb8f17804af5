//! Paid work at a counter, which turns goods into others.

use oneiro_kernel::Id;
use oneiro_scene::Transfer;
use oneiro_scene::components::{Pursuit, Step, Task};

use super::deal::{Codes, Deal, Next};
use super::tasks::{Progress, timed};
use super::town::{Person, named};
use crate::denial::Verdict;
use crate::ledger::Lack::*;
use crate::{claims, ledger};

const CODES: Codes = &[(Stock, "input"), (Treasury, "treasury"), (ShelfRoom, "capacity")];

pub(super) fn begin<'a>(who: Person<'a>, id: &'a Id) -> Verdict<'a, Deal> {
    let (town, job) = (who.town, named(&who.town.terms.jobs, "job", id)?);
    let (counter, books) = (town.counter(&job.market)?, &town.fixed.books);
    counter.serves(who)?;
    if let Some(milestone) = job.requires.as_ref() {
        let label = &named(&town.terms.milestones, "milestone", milestone)?.label;
        let is_qualified = books.has_reached(town.store, who.entity, milestone);
        require!(is_qualified, "qualification", "first reach the milestone “{}”", label);
    }
    who.has_strength_for(job.effort)?;
    let has_room = claims::places_taken(town.store, id, who.entity) < job.capacity;
    require!(has_room, "busy", "every place at this job is taken");

    let inputs =
        job.items.values().map(|it| Transfer::goods(it.take, &it.good, counter.party(), None));
    let results = [
        Transfer::goods(job.make, &job.output, None, counter.party()),
        Transfer::credits(job.pay, counter.party(), who.party()),
    ];
    let task = who.new_task(Pursuit::Work, id, Step::Work);
    Ok(Deal::moving(who, "work", inputs.chain(results), CODES)?.then(Next::Begin(task)))
}

/// An NPC works only while the shelf, with what is on its way there, is under the job's target.
pub(super) fn restock<'a>(who: Person<'a>, id: &'a Id) -> Verdict<'a, Deal> {
    let (town, job) = (who.town, named(&who.town.terms.jobs, "job", id)?);
    let shelf = town.counter(&job.market)?.party();
    let stock = ledger::balance(town.store, &town.fixed.books, &shelf, Some(&job.output))
        .saturating_add(ledger::incoming(town.store, &shelf, &job.output));
    let label = town.label_of(Some(&job.output));
    require!(
        stock < job.target,
        "target",
        "there is enough {}: {}, for a target of {}",
        label,
        stock,
        job.target
    );
    begin(who, id)
}

/// What has been begun may be finished after closing time.
pub(super) fn work<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Progress<'a>> {
    let job = named(&who.town.terms.jobs, "job", &task.plan)?;
    who.town.counter(&job.market)?.is_in_reach_of(who)?;
    timed(task, job.seconds, || Ok(Deal::of(who).feeding(-job.effort).then(Next::Complete)))
}
