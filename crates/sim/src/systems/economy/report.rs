//! Tasks and decisions, in words.

use oneiro_kernel::math::DVec3;
use oneiro_kernel::{Entity, Store};
use oneiro_scene::components::{Pursuit, Step, Task};
use oneiro_scene::{Choice, Explanation, Occupation};

use super::decisions::{HUNGRY, Want, wants};
use super::tasks::{self, Progress};
use super::town::{Person, Town};
use super::{busy_with, delivery, meal, repair};
use crate::denial::Verdict;
use crate::fixed::Fixed;

/// None for whoever has no account.
pub(crate) fn explain(store: &Store, fixed: &Fixed, entity: Entity) -> Option<Explanation> {
    let who = Town::new(store, fixed).person(entity).ok()?;
    let weigh = |want: Want| Choice {
        action: want.to_string(),
        refused: want.attempt(who).err().map(Into::into),
    };
    let is_choosing = who.is_free() && !who.is_player();
    let choices = wants(who).filter(|_| is_choosing).map(weigh).collect();
    let Some(Occupation { doing, waiting, .. }) = occupation_of(who) else {
        return Some(Explanation { choices, ..Explanation::default() });
    };
    let because = who.task().filter(|_| !who.is_player()).map(|task| motive(who, task));
    Some(Explanation { doing, because, waiting, choices })
}

pub(crate) fn explain_market(store: &Store, fixed: &Fixed, id: &str) -> Option<Explanation> {
    let (id, _) = fixed.books.keepers.get_key_value(id)?;
    let waiting =
        Town::new(store, fixed).counter(id).ok()?.is_trading().err().map(|it| it.to_string());
    let doing = if waiting.is_some() { "not trading" } else { "trading" };
    Some(Explanation { doing: doing.into(), waiting, ..Explanation::default() })
}

/// What the player is busy with.
pub(crate) fn occupation(store: &Store, fixed: &Fixed) -> Option<Occupation> {
    let player = Town::new(store, fixed).person(fixed.player).ok()?;
    let worker = busy_with(player)?;
    let occupation = occupation_of(worker)?;
    Some(match worker.is_player() {
        true => occupation,
        false => Occupation { doing: "sharing a meal".to_owned(), ..occupation },
    })
}

fn occupation_of(who: Person) -> Option<Occupation> {
    let (doing, destination) = describe(who, who.task()?).ok()?;
    let (progress, waiting) = match tasks::assess(who.town, who.entity)?.ok()? {
        Progress::Working(share) => (Some(share), None),
        Progress::Waiting(why) => (None, Some(why.to_string())),
        Progress::Walking | Progress::Done(_) => (None, None),
    };
    Some(Occupation { kind: who.task()?.kind, doing, progress, waiting, destination })
}

/// What a step is, and where it has to be done if that is somewhere else.
fn describe<'a>(who: Person<'a>, task: &'a Task) -> Verdict<'a, (String, Option<DVec3>)> {
    let Town { fixed, terms, .. } = who.town;
    let plain = |words: &str| (words.to_owned(), None);
    Ok(match task.step {
        Step::Work => (format!("at work: {}", label(who.town, task)), None),
        Step::GoToSupplier | Step::Collect | Step::GoToCustomer | Step::HandOver => {
            let [from, to] = delivery::ends(who, &task.plan)?;
            let good = who.town.label_of(terms.deliveries.get(&task.plan).map(|it| &it.good));
            match task.step {
                Step::GoToSupplier | Step::Collect => {
                    plain(&format!("fetching {good} from {}", from.terms.label))
                }
                _ => {
                    (format!("carrying {good} to {}", to.terms.label), Some(fixed.home(to.keeper)))
                }
            }
        }
        Step::GoToWreck | Step::Mend => {
            let wreck = repair::claimed(who.town, task)?;
            let verb = if task.step == Step::Mend { "mending" } else { "going to mend" };
            (format!("{verb} the {}", fixed.object(wreck.entity).label), Some(wreck.solid.base()))
        }
        Step::GoToShop | Step::Buy => {
            plain(&format!("going for food to {}", meal::shop(who, task)?.terms.label))
        }
        Step::GoToSeat => plain("going to a seat"),
        Step::Eat => plain("eating"),
        Step::GoToRest => plain("going to rest"),
        Step::Rest => plain("resting"),
        Step::Offer => plain("offering the player a meal"),
        Step::Dine => plain("eating with the player"),
        Step::GoHome => plain("going back"),
    })
}

fn motive(who: Person, task: &Task) -> String {
    let plan = &task.plan;
    match task.kind {
        _ if task.step == Step::GoHome => format!("`{plan}` is over"),
        Pursuit::Work => format!("the stock of `{plan}` was under its target"),
        Pursuit::Delivery => format!("the shelf that `{plan}` fills had room for a load"),
        Pursuit::Repair => format!(
            "`{}` is broken, and `{plan}` covers it",
            task.thing.as_deref().unwrap_or_default()
        ),
        Pursuit::Meal => format!("satiety fell to {HUNGRY} or less, and is {:.0}", who.satiety()),
        Pursuit::Shift => format!("the market of `{plan}` is closed"),
        Pursuit::Social => "they know the player, who sat down nearby".to_owned(),
    }
}

fn label<'a>(town: Town<'a>, task: &'a Task) -> &'a str {
    town.terms.jobs.get(&task.plan).map_or(&task.plan, |job| &job.label)
}
