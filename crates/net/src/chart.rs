//! Money and stock over time, for the viewer to plot.

use oneiro_kernel::TICKS_PER_SECOND;
use oneiro_sim::World;
use serde::Serialize;

/// At this many, every other sample is dropped and they are taken half as often.
const MOST_SAMPLES: usize = 480;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chart {
    /// When each sample was taken.
    seconds: Vec<f64>,
    /// The player, the townspeople together, and then each market.
    money: Vec<Series>,
    /// Each good, on all the shelves together.
    stock: Vec<Series>,
    #[serde(skip)]
    halvings: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Series {
    label: String,
    values: Vec<f64>,
}

impl Chart {
    /// Takes a sample if one is due. It starts afresh when time has gone back or the economy has changed.
    pub fn follow(&mut self, world: &World) {
        let (now, terms) =
            (world.store().time(), world.scene().stage.as_ref().and_then(|it| it.economy.as_ref()));
        if terms.is_none() || self.seconds.last().is_some_and(|&last| now < last) {
            *self = Self::default();
        }
        let is_due = world.tick().is_multiple_of(TICKS_PER_SECOND << self.halvings);
        let Some(terms) =
            terms.filter(|_| self.seconds.last().is_none_or(|&last| is_due && now > last))
        else {
            return;
        };
        let ledger = world.ledger();
        let purses = |is_players: bool| {
            let accounts = terms.accounts.iter().filter(|(_, it)| it.is_players() == is_players);
            accounts.map(|(id, _)| ledger.accounts[id].credits).sum()
        };
        let tills =
            terms.markets.iter().map(|(id, it)| (it.label.as_str(), ledger.markets[id].credits));
        let money =
            [("You", purses(true)), ("Townspeople", purses(false))].into_iter().chain(tills);
        let stock = terms.goods.iter().map(|(id, good)| {
            (good.label.as_str(), ledger.markets.values().filter_map(|it| it.goods.get(id)).sum())
        });
        self.add(now, money.collect(), stock.collect());
    }

    fn add(&mut self, now: f64, money: Vec<(&str, u64)>, stock: Vec<(&str, u64)>) {
        let fits = |series: &[Series], samples: &[(&str, u64)]| {
            series.iter().map(|it| it.label.as_str()).eq(samples.iter().map(|it| it.0))
        };
        if !fits(&self.money, &money) || !fits(&self.stock, &stock) {
            let empty = |samples: &[(&str, u64)]| {
                samples.iter().map(|it| Series { label: it.0.into(), values: Vec::new() }).collect()
            };
            *self = Self { money: empty(&money), stock: empty(&stock), ..Self::default() };
        }
        let samples = money.into_iter().chain(stock).map(|(_, value)| value as f64);
        let columns = self.money.iter_mut().chain(&mut self.stock).map(|it| &mut it.values);
        let is_full = self.seconds.len() == MOST_SAMPLES;
        for (column, sample) in columns.chain([&mut self.seconds]).zip(samples.chain([now])) {
            if is_full {
                *column = column.iter().copied().step_by(2).collect();
            }
            column.push(sample);
        }
        self.halvings += u32::from(is_full);
    }
}
