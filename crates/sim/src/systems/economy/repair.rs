//! Mending what is broken, and replanting what has been felled.

use oneiro_kernel::math::Vec3Swizzles;
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::Transfer;
use oneiro_scene::components::{Damage, Pursuit, Sapling, Step, Task, Trip};
use oneiro_scene::dream::Repair;
use oneiro_space::Solid;
use oneiro_space::errands::{REPAIR_REACH, SHUFFLE, WORKER};

use super::deal::{Codes, Deal, Next};
use super::growth;
use super::tasks::{Progress, timed};
use super::town::{Person, Town, named};
use crate::denial::Verdict;
use crate::fixed::Fixed;
use crate::ledger::Lack::*;
use crate::{bodies, claims, damage};

const CODES: Codes = &[(BagRoom, "full"), (Stock, "input"), (Treasury, "treasury")];

/// A broken part that a service mends.
pub(super) struct Wreck<'a> {
    pub(super) entity: Entity,
    part: &'a str,
    pub(super) solid: Solid,
    struck_s: f64,
}

/// The counter need not be trading.
pub(super) fn begin<'a>(who: Person<'a>, id: &'a Id) -> Verdict<'a, Deal> {
    let (town, repair) = (who.town, named(&who.town.terms.repairs, "repair", id)?);
    let counter = town.counter(&repair.market)?;
    counter.is_in_reach_of(who)?;
    who.has_strength_for(repair.effort)?;
    let transfers = [
        Transfer::goods(repair.take, &repair.input, counter.party(), None).carried(),
        Transfer::credits(repair.pay, counter.party(), who.party()),
    ];
    let deal = Deal::moving(who, "repair", transfers, CODES)?;
    let has_room = repair.regrow_s.is_none() || growth::has_room(town);
    require!(has_room, "capacity", "as many trees as there may be are growing");

    let wreck = nearest_wreck(who, id, repair)?;
    let (thing, part) = (Some(town.store.id(wreck.entity).clone()), Some(wreck.part.into()));
    Ok(deal.then(Next::Begin(Task {
        thing,
        part,
        ..who.new_task(Pursuit::Repair, id, Step::GoToWreck)
    })))
}

/// An NPC leaves each to the player for a while. Ties go to the lower id.
fn nearest_wreck<'a>(who: Person<'a>, id: &'a Id, repair: &Repair) -> Verdict<'a, Wreck<'a>> {
    let store = who.town.store;
    let mut open =
        wrecks(who.town, id).filter(|it| !claims::is_taken(store, it.entity, it.part)).peekable();
    require!(open.peek().is_some(), "damage", "nothing needs mending that is not in hand");
    let is_due = |it: &Wreck| who.is_player() || store.time() - it.struck_s >= repair.dispatch_s;
    let here = who.body().position.xz();
    let rank = |it: &Wreck| (it.solid.center().distance(here), store.id(it.entity));
    let nearest = open.filter(is_due).min_by(|a, b| {
        let (a, b) = (rank(a), rank(b));
        a.0.total_cmp(&b.0).then(a.1.cmp(b.1))
    });
    nearest.ok_or(denial!(
        "damage",
        "new damage is left to the player for {} seconds",
        repair.dispatch_s
    ))
}

fn wrecks<'a>(town: Town<'a>, service: &Id) -> impl Iterator<Item = Wreck<'a>> + use<'a> {
    let Town { store, fixed, .. } = town;
    let targets = fixed.books.targets.get(service).map_or(&[][..], Vec::as_slice);
    // There is far less damage than there are things to damage.
    store.iter::<Damage>().flat_map(move |(entity, _)| {
        let first = targets.partition_point(|it| fixed.placed[it.placement] < entity);
        let own =
            targets[first..].iter().take_while(move |it| fixed.placed[it.placement] == entity);
        own.filter_map(move |target| {
            let part = damage::name(fixed.object(entity), target.zone.map(|zone| zone as u8));
            let struck_s = damage::struck_s(store, entity, part)?;
            Some(Wreck { entity, part, solid: target.solid, struck_s })
        })
    })
}

pub(super) fn claimed<'a>(town: Town<'a>, task: &Task) -> Verdict<'a, Wreck<'a>> {
    let is_claimed = |it: &Wreck| {
        task.claim()
            .is_some_and(|(thing, part)| thing == town.store.id(it.entity) && part == it.part)
    };
    wrecks(town, &task.plan).find(is_claimed).ok_or(denial!("damage", "it no longer needs mending"))
}

impl Wreck<'_> {
    pub(super) fn trip(&self) -> Trip {
        let edge = self.solid.reach();
        Trip {
            to: self.solid.center(),
            near: edge + SHUFFLE,
            reach: edge + REPAIR_REACH,
            ..Trip::default()
        }
    }
}

/// Walking off only pauses it.
pub(super) fn mend<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, Progress<'a>> {
    let Town { store, fixed, terms } = who.town;
    let (repair, wreck) = (named(&terms.repairs, "repair", &task.plan)?, claimed(who.town, task)?);
    let label = &fixed.object(wreck.entity).label;
    if who.is_player() && !is_on_site(who.town, wreck.solid) {
        return Ok(Progress::Waiting(denial!("range", "stand still beside the {}", label)));
    }
    let size = growth::sapling(repair).map_or(1.0, |it| it.size);
    let finish = || Ok(Deal::of(who).feeding(-repair.effort).besides(restore).then(Next::Complete));
    Ok(match timed(task, repair.seconds, finish)? {
        Progress::Done(_) if bodies::is_in_the_way(store, fixed, wreck.solid.scaled(size)) => {
            Progress::Waiting(denial!("blocked", "something is where the {} belongs", label))
        }
        progress => progress,
    })
}

fn is_on_site(Town { store, fixed, .. }: Town, solid: Solid) -> bool {
    const STILL: f64 = 2.0;
    bodies::on_foot(store, fixed).is_some_and(|body| {
        // A zone may begin well above the ground that it is reached from.
        let heights = solid.bottom - WORKER.height - WORKER.step..=solid.bottom + WORKER.step;
        body.grounded
            && body.velocity.length() < STILL
            && solid.distance(body.position.xz()) <= REPAIR_REACH
            && heights.contains(&body.position.y)
    })
}

fn restore(store: &mut Store, fixed: &Fixed, deal: &Deal) {
    let Some(task) = store.get::<Task>(deal.who).cloned() else { return };
    let Some((thing, part)) = task.claim().and_then(|(id, part)| Some((store.find(id)?, part)))
    else {
        return;
    };
    damage::mend(store, thing, part);
    match fixed.books.terms.repairs.get(&task.plan).and_then(growth::sapling) {
        Some(sapling) => store.insert(thing, sapling),
        None => store.remove::<Sapling>(thing),
    }
}
