//! The player's money, task and match, as the viewer gets them.

use oneiro_kernel::TICKS_PER_SECOND;
use oneiro_scene as scene;
use oneiro_scene::components::{Period, Pursuit, Task};
use oneiro_scene::dream::SportKind;
use oneiro_sim::World;
use serde::Serialize;

use crate::pages::{Clerk, Pages};
use crate::status::coarse;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Wallet {
    credits: u32,
    satiety: u32,
    /// What is in the bag, with any cargo and supplies.
    load: u32,
    capacity: u32,
    pages: Pages,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Occupation {
    #[cfg_attr(test, ts(type = r#""work" | "delivery" | "repair" | "social""#))]
    kind: Pursuit,
    doing: String,
    progress: Option<f64>,
    waiting: Option<String>,
    destination: Option<[f64; 3]>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Scoreboard {
    #[cfg_attr(test, ts(type = r#""football" | "basketball""#))]
    kind: SportKind,
    /// None on a ground with no teams.
    #[cfg_attr(test, ts(type = r#""ready" | "playing" | "resting" | "finished" | null"#))]
    period: Option<Period>,
    round: u32,
    home: u32,
    away: u32,
    practice: u32,
    score_to: u32,
    seconds_left: u32,
    charge: Option<f64>,
    true_charges: Option<[f64; 2]>,
    ball: u32,
    target: [f64; 3],
}

impl Wallet {
    /// None in a world without an economy.
    pub(crate) fn new(world: &World) -> Option<Self> {
        let terms = world.scene().stage.as_ref()?.economy.as_ref()?;
        let (account, own) = terms.accounts.iter().find(|(_, account)| account.is_players())?;
        let ledger = world.ledger();
        let holdings = ledger.accounts.get(account)?;
        let escrow = world.store().get::<Task>(world.player()).map_or(&[][..], |task| &task.escrow);
        let carried = escrow.iter().filter(|it| it.carried).map(|it| u64::from(it.amount));
        Some(Self {
            credits: holdings.credits as u32,
            satiety: holdings.satiety?.floor() as u32,
            load: holdings.goods.values().copied().chain(carried).sum::<u64>() as u32,
            capacity: own.capacity,
            pages: Clerk { world, terms, ledger: &ledger, account }.pages(),
        })
    }
}

impl Occupation {
    pub(crate) fn new(occupation: &scene::Occupation) -> Self {
        let scene::Occupation { kind, doing, progress, waiting, destination } = occupation.clone();
        Self {
            kind,
            doing,
            progress: progress.map(coarse),
            waiting,
            destination: destination.map(Into::into),
        }
    }
}

impl Scoreboard {
    pub(crate) fn new(world: &World, board: &scene::Scoreboard) -> Option<Self> {
        let (sport, score) =
            (world.scene().stage.as_ref()?.sports.get(&board.sport)?, &board.score);
        Some(Self {
            kind: sport.kind,
            period: (!sport.items.is_empty()).then_some(score.period),
            round: score.round,
            home: score.home,
            away: score.away,
            practice: score.practice,
            score_to: sport.score_to,
            seconds_left: (sport.duration_s - f64::from(score.ticks) / TICKS_PER_SECOND as f64)
                .ceil() as u32,
            charge: board.charge.map(coarse),
            true_charges: board.true_charges,
            ball: board.ball.index(),
            target: board.target.into(),
        })
    }
}
