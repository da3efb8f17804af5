//! The economy, in one small town.

mod errands;
mod invariants;
mod meals;
mod reading;
mod reloading;
mod trade;

use serde_json::Value;

use crate::support::*;

const FAIR: &str = include_str!("../../worlds/fair.part");

pub(crate) fn source(edits: &[(&str, &str)]) -> String {
    edited(&format!("{PERSON} {FAIR}"), edits)
}

/// With the player on foot at the bakery.
fn fair(edits: &[(&str, &str)]) -> Console {
    let mut console = Console::new(&source(edits));
    console.run("act exit; teleport player 1100 690");
    console
}

const BAKING: (&str, &str) =
    ("actor=baker, credits=0", "actor=baker, works=[fill,bake], credits=0");
const ON_SHIFT: (&str, &str) = ("bakes(actor=baker,", "bakes(shift=days, actor=baker,");
const CARRYING: (&str, &str) = ("actor=porter,", "actor=porter, deliveries=[haul],");
const CARING: (&str, &str) = ("actor=caretaker,", "actor=caretaker, repairs=[fix,plant],");
const DINING: (&str, &str) = ("actor=diner,", "actor=diner, meal=lunch,");
const HOSTING: (&str, &str) = ("actor=friend,", "actor=friend, social=picnic,");
const AT_THE_DEPOT: &str = "teleport player 1800 690";

impl Console {
    /// Figures of the ledger, each named like `bakery.bun`, `you.credits` or `reserved.flour`.
    #[track_caller]
    fn holds(&mut self, expected: &[(&str, u64)]) -> &mut Self {
        let ledger = self.ask("ledger");
        let actual: Vec<_> = expected
            .iter()
            .map(|&(name, _)| (name, figure(&ledger, name).as_u64().unwrap()))
            .collect();
        assert_eq!(actual, expected);
        self
    }

    fn satiety(&mut self, account: &str) -> f64 {
        figure(&self.ask("ledger"), &format!("{account}.satiety")).as_f64().unwrap()
    }

    fn step_of(&mut self, id: &str) -> String {
        self.get(id, "components/task/step").as_str().unwrap_or("free").to_owned()
    }

    /// Runs until someone is at a step, or `free`.
    #[track_caller]
    fn until(&mut self, id: &str, step: &str) -> &mut Self {
        let found = (0..1200).any(|_| self.run("step 15").step_of(id) == step);
        assert!(found, "`{id}` never gets to `{step}`: {}", self.ask(&format!("why {id}")));
        self
    }

    #[track_caller]
    fn refuses(&mut self, lines: &[(&str, &str)]) -> &mut Self {
        for (line, code) in lines {
            assert_eq!(self.refusal(line), *code, "for `{line}`");
        }
        self
    }
}

fn figure<'a>(ledger: &'a Value, name: &str) -> &'a Value {
    let (party, item) = name.split_once('.').unwrap();
    let holders = [&ledger["accounts"][party], &ledger["markets"][party], &ledger[party]];
    let holder = holders.into_iter().find(|it| !it.is_null()).unwrap();
    holder.get(item).unwrap_or(&holder["goods"][item])
}
