use std::fmt;

use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, dvec2};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// What a key does. One that may name something, and does not, takes the nearest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Exit,
    Board(Option<Id>),
    Sit(Option<Id>),
    Stand,
    Talk(Option<Id>),
    /// Goes back to the start, in the starting car.
    Recover,
    /// Walks to an entity, a market, a site or a sports ground.
    Goto(Id),
    #[serde(untagged)]
    Commerce(Commerce),
    #[serde(untagged)]
    Play(Play),
}

/// What anyone with an account can do. NPCs do the same things by the same rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Commerce {
    Buy {
        market: Id,
        good: Id,
    },
    Sell {
        market: Id,
        good: Id,
    },
    Eat(Id),
    Work(Id),
    Collect(Id),
    Deliver,
    Repair(Id),
    /// Gives up the task in hand, and all that it reserved goes back.
    Cancel,
    Acquire(Id),
    Deposit {
        market: Id,
        credits: f64,
    },
    Withdraw {
        market: Id,
        credits: f64,
    },
    /// Invites an NPC to a meal.
    Share(Option<Id>),
    /// Answers an NPC's invitation.
    Accept,
    Decline,
}

/// What the player can do on a sports ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Play {
    /// Begins a match, or goes on with one after a rest.
    Join,
    Rest,
    /// With the power that has been charged, towards a point of the map or else straight ahead.
    Shoot(Option<DVec2>),
    Pass,
    /// Asks a team-mate for the ball.
    Call,
    Tackle,
}

impl Action {
    /// How each is written after `act`.
    pub const FORMS: &[&str] = &[
        "exit",
        "board [ID]",
        "sit [ID]",
        "stand",
        "talk [ID]",
        "recover",
        "goto ID",
        "buy MARKET GOOD",
        "sell MARKET GOOD",
        "eat GOOD",
        "work JOB",
        "collect DELIVERY",
        "deliver",
        "repair SERVICE",
        "cancel",
        "acquire MARKET",
        "deposit MARKET N",
        "withdraw MARKET N",
        "share [ID]",
        "accept",
        "decline",
        "join",
        "rest",
        "shoot [X Y]",
        "pass",
        "call",
        "tackle",
    ];

    /// From the words after `act`.
    pub fn parse(words: &[&str]) -> Option<Self> {
        let target = words.get(1).map(Id::new);
        Some(match words {
            ["exit"] => Self::Exit,
            ["stand"] => Self::Stand,
            ["recover"] => Self::Recover,
            ["board"] | ["board", _] => Self::Board(target),
            ["sit"] | ["sit", _] => Self::Sit(target),
            ["talk"] | ["talk", _] => Self::Talk(target),
            ["goto", _] => Self::Goto(target?),
            _ => {
                Commerce::parse(words).map(Self::Commerce).or(Play::parse(words).map(Self::Play))?
            }
        })
    }

    pub fn verb(&self) -> &'static str {
        match self {
            Self::Commerce(action) => action.into(),
            Self::Play(action) => action.into(),
            _ => self.into(),
        }
    }

    /// The entity that it is done to.
    pub fn target(&self) -> Option<&Id> {
        match self {
            Self::Board(target)
            | Self::Sit(target)
            | Self::Talk(target)
            | Self::Commerce(Commerce::Share(target)) => target.as_ref(),
            _ => None,
        }
    }
}

impl Commerce {
    fn parse(words: &[&str]) -> Option<Self> {
        Some(match *words {
            ["buy", market, good] => Self::Buy { market: market.into(), good: good.into() },
            ["sell", market, good] => Self::Sell { market: market.into(), good: good.into() },
            ["eat", good] => Self::Eat(good.into()),
            ["work", job] => Self::Work(job.into()),
            ["collect", delivery] => Self::Collect(delivery.into()),
            ["deliver"] => Self::Deliver,
            ["repair", service] => Self::Repair(service.into()),
            ["cancel"] => Self::Cancel,
            ["acquire", market] => Self::Acquire(market.into()),
            ["deposit", market, n] => {
                Self::Deposit { market: market.into(), credits: finite_number(n)? }
            }
            ["withdraw", market, n] => {
                Self::Withdraw { market: market.into(), credits: finite_number(n)? }
            }
            ["share"] | ["share", _] => Self::Share(words.get(1).map(Id::new)),
            ["accept"] => Self::Accept,
            ["decline"] => Self::Decline,
            _ => return None,
        })
    }
}

impl Play {
    fn parse(words: &[&str]) -> Option<Self> {
        Some(match words {
            ["join"] => Self::Join,
            ["rest"] => Self::Rest,
            ["shoot"] => Self::Shoot(None),
            ["shoot", x, y] => Self::Shoot(Some(dvec2(finite_number(x)?, finite_number(y)?))),
            ["pass"] => Self::Pass,
            ["call"] => Self::Call,
            ["tackle"] => Self::Tackle,
            _ => return None,
        })
    }
}

/// A number as a command is written with.
pub fn finite_number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// As [`Action::parse`] reads it.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Commerce::*;
        f.write_str(self.verb())?;
        match self {
            Self::Commerce(Buy { market, good } | Sell { market, good }) => {
                write!(f, " {market} {good}")
            }
            Self::Commerce(Deposit { market, credits } | Withdraw { market, credits }) => {
                write!(f, " {market} {credits}")
            }
            Self::Goto(id)
            | Self::Commerce(Eat(id) | Work(id) | Collect(id) | Repair(id) | Acquire(id)) => {
                write!(f, " {id}")
            }
            Self::Play(Play::Shoot(Some(aim))) => write!(f, " {} {}", aim.x, aim.y),
            _ => self.target().map_or(Ok(()), |target| write!(f, " {target}")),
        }
    }
}
