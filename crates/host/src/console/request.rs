//! A line of the console, understood.

use std::str::FromStr;

use oneiro_kernel::Id;
use oneiro_kernel::math::dvec2;
use oneiro_scene::{Action, Command, Control, Refusal, finite_number};

use super::unknown;

/// About two days of play.
const LONGEST_STEP: u64 = 10_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Step(u64),
    Hash,
    List(Option<Id>),
    Get(Id),
    Actions,
    Ledger,
    Why(Id),
    Command(Command),
    Save(String),
    Load(String),
    Reload,
    Restart,
    Help,
}

/// How a command is written, and what it does.
pub struct Usage {
    pub form: &'static str,
    pub summary: &'static str,
}

impl Usage {
    fn name(&self) -> &'static str {
        self.form.split(' ').next().unwrap_or(self.form)
    }
}

pub const USAGE: &[Usage] = &[
    Usage { form: "step N", summary: "runs N ticks, 60 to the second" },
    Usage {
        form: "input NAME=VALUE...",
        summary: "holds throttle, steer, brake, move_x, move_y, run, jump, boost, climb or charge",
    },
    Usage {
        form: "act VERB [ARG...]",
        summary: "does what a key does; `act` alone lists the verbs",
    },
    Usage { form: "actions", summary: "lists what `act` would accept now" },
    Usage { form: "teleport ID X Y", summary: "sets something down there, at rest" },
    Usage { form: "damage ID", summary: "breaks something as an impact would" },
    Usage { form: "restart", summary: "starts over, from tick 0" },
    Usage { form: "get ID", summary: "shows an entity's position, velocity and components" },
    Usage { form: "why ID", summary: "tells what something is doing, why, and what it waits for" },
    Usage { form: "ledger", summary: "shows where every credit and good is" },
    Usage { form: "list [COMPONENT]", summary: "lists every id, or those with a component" },
    Usage { form: "hash", summary: "hashes all the state" },
    Usage { form: "save PATH", summary: "writes the world and its state to one file" },
    Usage { form: "load PATH", summary: "replaces the world with a saved one" },
    Usage { form: "reload", summary: "goes on in the source as it is now on disk" },
    Usage {
        form: "help",
        summary: "lists these commands; put `try` before one that may be refused",
    },
];

impl FromStr for Request {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let line = line.trim();
        let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let arguments: Vec<_> = rest.split_whitespace().collect();
        Ok(match (name, arguments.as_slice()) {
            ("step", [ticks]) => Self::Step(step_count(ticks)?),
            ("input", [_, ..]) => Self::Command(Command::Input(
                arguments.into_iter().map(input).collect::<Result<_, _>>()?,
            )),
            ("act", words) => {
                Self::Command(Command::Act(Action::parse(words).ok_or_else(|| misacted(words))?))
            }
            ("damage", [id]) => Self::Command(Command::Damage(Id::new(id))),
            ("restart", []) => Self::Restart,
            ("actions", []) => Self::Actions,
            ("ledger", []) => Self::Ledger,
            ("why", [id]) => Self::Why(Id::new(id)),
            ("teleport", [id, x, y]) => Self::Command(Command::Teleport {
                id: Id::new(id),
                to: dvec2(number(x)?, number(y)?),
            }),
            ("get", [id]) => Self::Get(Id::new(id)),
            ("list", [] | [_]) => Self::List(arguments.first().map(Id::new)),
            ("hash", []) => Self::Hash,
            ("save", [_, ..]) => Self::Save(path(rest)),
            ("load", [_, ..]) => Self::Load(path(rest)),
            ("reload", []) => Self::Reload,
            ("help", []) => Self::Help,
            _ => return Err(misuse(name)),
        })
    }
}

fn misuse(name: &str) -> Refusal {
    match USAGE.iter().find(|usage| usage.name() == name) {
        Some(usage) => Refusal::new("usage", format!("write `{}`", usage.form)),
        None => unknown("command", name, &USAGE.iter().map(Usage::name).collect::<Vec<_>>()),
    }
}

fn misacted(words: &[&str]) -> Refusal {
    let verbs: Vec<_> = Action::FORMS.iter().filter_map(|form| form.split(' ').next()).collect();
    let Some(verb) = words.first() else {
        return Refusal::new(
            "usage",
            format!("after `act`, write one of: {}", Action::FORMS.join(", ")),
        );
    };
    match verbs.iter().position(|known| known == verb) {
        Some(index) => Refusal::new("usage", format!("write `act {}`", Action::FORMS[index])),
        None => unknown("verb", verb, &verbs),
    }
}

fn step_count(text: &str) -> Result<u64, Refusal> {
    let ticks = text.parse().ok().filter(|&ticks| ticks <= LONGEST_STEP);
    ticks.ok_or_else(|| {
        Refusal::new(
            "usage",
            format!("`step` takes a whole number from 0 to {LONGEST_STEP}, not `{text}`"),
        )
    })
}

fn input(assignment: &str) -> Result<(Control, f64), Refusal> {
    let (name, value) = assignment.split_once('=').ok_or_else(|| misuse("input"))?;
    let names = || Control::ALL.iter().map(|control| control.name()).collect::<Vec<_>>();
    Ok((name.parse().map_err(|_| unknown("input", name, &names()))?, number(value)?))
}

fn number(text: &str) -> Result<f64, Refusal> {
    finite_number(text).ok_or_else(|| {
        Refusal::new("usage", format!("expected a number such as `0.5`, found `{text}`"))
    })
}

/// The rest of the line, spaces and all, without any quotes around it.
fn path(rest: &str) -> String {
    let rest = rest.trim();
    rest.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(rest).to_owned()
}
