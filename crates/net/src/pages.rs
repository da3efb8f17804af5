//! The player's panels. Every choice comes with its command, and with its refusal if it would have one,
//! so that the viewer needs no rule of the economy.

use oneiro_kernel::Id;
use oneiro_kernel::math::DVec3;
use oneiro_scene::components::{Career, Friendship, Model, Till};
use oneiro_scene::{Action, Command, Commerce, Economy, Holdings, Ledger, Market};
use oneiro_sim::World;
use oneiro_space::daylight::Hour;
use serde::Serialize;

/// A counter is listed in full from a little beyond its reach, so that it can say why it will not serve.
const NOTICE: f64 = 1.5;
const NEARBY: f64 = 120.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Pages {
    shop: Vec<Section>,
    work: Vec<Section>,
    bag: Vec<Section>,
    business: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Section {
    title: String,
    note: String,
    /// For a market: where its counter is, and whether the player is at it.
    position: Option<[f64; 3]>,
    is_near: bool,
    rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Row {
    title: String,
    detail: String,
    choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Choice {
    label: String,
    command: String,
    refusal: Option<String>,
}

/// What the pages are made from.
pub(crate) struct Clerk<'a> {
    pub(crate) world: &'a World,
    pub(crate) terms: &'a Economy,
    pub(crate) ledger: &'a Ledger,
    /// The player's.
    pub(crate) account: &'a Id,
}

impl Clerk<'_> {
    pub(crate) fn pages(&self) -> Pages {
        let nearest_first = |rows: fn(&Self, &Id, &Market) -> Vec<Row>| {
            let sections =
                self.terms.markets.iter().filter_map(|(id, it)| self.market(id, it, rows));
            let mut sections: Vec<_> = sections.collect();
            sections.sort_by_key(|section| !section.is_near);
            sections
        };
        let mut work = nearest_first(Self::jobs);
        work.extend(section("Milestones", self.milestones()));
        Pages {
            shop: nearest_first(Self::lots),
            work,
            bag: [section("Bag", self.bag()), section("Company", self.company())]
                .into_iter()
                .flatten()
                .collect(),
            business: nearest_first(Self::business),
        }
    }

    /// From afar, the one thing to do about a market is to go there.
    fn market(
        &self,
        id: &Id,
        market: &Market,
        rows: fn(&Self, &Id, &Market) -> Vec<Row>,
    ) -> Option<Section> {
        let (position, mut rows) = (self.counter(market)?, rows(self, id, market));
        let is_near = self.is_near(market);
        if !is_near && !rows.is_empty() {
            let titles: Vec<_> = rows.iter().map(|row| row.title.as_str()).collect();
            let walk = Choice {
                label: "Walk there".into(),
                command: format!("act goto {id}"),
                refusal: None,
            };
            rows =
                vec![Row { title: titles.join(", "), detail: String::new(), choices: vec![walk] }];
        }
        let note = market
            .hours
            .map_or("Always open".into(), |it| format!("Open {} to {}", Hour(it.x), Hour(it.y)));
        Some(Section {
            note,
            position: Some(position.into()),
            is_near,
            ..section(&market.label, rows)?
        })
    }

    fn lots(&self, id: &Id, market: &Market) -> Vec<Row> {
        let priced = market.items.values().filter_map(|lot| Some((&lot.good, lot.price?)));
        let row = |(good, price): (&Id, u32)| {
            let (stock, own) = (self.ledger.markets[id].goods[good], self.own().goods[good]);
            let buy = ("Buy", Commerce::Buy { market: id.clone(), good: good.clone() });
            let sell = ("Sell", Commerce::Sell { market: id.clone(), good: good.clone() });
            let detail = format!("{} · {stock} in stock · {own} in your bag", credits(price));
            self.row(Some(market), self.label(good), detail, [buy, sell])
        };
        priced.map(row).collect()
    }

    fn jobs(&self, id: &Id, market: &Market) -> Vec<Row> {
        let Economy { jobs, deliveries, repairs, markets, .. } = self.terms;
        let jobs = jobs.iter().filter(|(_, it)| it.market == *id).map(|(id, job)| {
            let inputs: Vec<_> =
                job.items.values().map(|it| self.amount(it.take, &it.good)).collect();
            let (inputs, output) = (inputs.join(" and "), self.amount(job.make, &job.output));
            let detail = format!(
                "Pays {} · {} s · makes {output} from {inputs}",
                credits(job.pay),
                job.seconds
            );
            self.row(Some(market), &job.label, detail, [("Work", Commerce::Work(id.clone()))])
        });
        let deliveries = deliveries.iter().filter(|(_, it)| it.from == *id).map(|(id, it)| {
            let load = self.amount(it.quantity, &it.good);
            let detail = format!("Pays {} · {load} to {}", credits(it.pay), markets[&it.to].label);
            self.row(Some(market), &it.label, detail, [("Collect", Commerce::Collect(id.clone()))])
        });
        let repairs = repairs.iter().filter(|(_, it)| it.market == *id).map(|(id, it)| {
            let supplies = self.amount(it.take, &it.input);
            let detail = format!("Pays {} · {} s · uses {supplies}", credits(it.pay), it.seconds);
            self.row(Some(market), &it.label, detail, [("Take on", Commerce::Repair(id.clone()))])
        });
        jobs.chain(deliveries).chain(repairs).collect()
    }

    fn milestones(&self) -> Vec<Row> {
        let career = self.world.store().get::<Career>(self.world.player());
        let rows = self.terms.milestones.values().map(|milestone| {
            let done = career.map_or(0, |it| it.done.of(&milestone.task));
            let detail = if done < milestone.count {
                format!("{done} of {}", milestone.count)
            } else {
                "Reached".into()
            };
            self.row(None, &milestone.label, detail, [])
        });
        rows.collect()
    }

    fn bag(&self) -> Vec<Row> {
        let carried = self.own().goods.iter().filter(|&(_, &count)| count > 0);
        let rows = carried.map(|(id, count)| {
            let food = self.terms.goods[id].food;
            let eat = (food > 0.0).then(|| ("Eat", Commerce::Eat(id.clone())));
            let detail = if food > 0.0 {
                format!("× {count} · {food} satiety each")
            } else {
                format!("× {count}")
            };
            self.row(None, self.label(id), detail, eat)
        });
        rows.collect()
    }

    fn company(&self) -> Vec<Row> {
        let (store, objects) = (self.world.store(), &self.world.scene().objects);
        let friends = store
            .iter::<Friendship>()
            .filter(|&(npc, _)| self.distance_to(self.world.transform(npc).position) < NEARBY);
        let rows = friends.filter_map(|(npc, friendship)| {
            let name = &objects[&store.get::<Model>(npc)?.object].label;
            let share = ("Share a meal", Commerce::Share(Some(store.id(npc).clone())));
            Some(self.row(None, name, format!("Meals shared: {}", friendship.meals), [share]))
        });
        rows.collect()
    }

    fn business(&self, id: &Id, market: &Market) -> Vec<Row> {
        let store = self.world.store();
        let Some(till) = store.find(&market.actor).and_then(|it| store.get::<Till>(it)) else {
            return Vec::new();
        };
        if let Some(price) = market.price(till) {
            let detail = format!("{}, with the {} in its till", credits(price), till.credits);
            return vec![self.row(
                Some(market),
                "For sale",
                detail,
                [("Buy", Commerce::Acquire(id.clone()))],
            )];
        }
        let banking = |amount: u32| {
            let (credits, detail) = (amount.into(), format!("The till holds {}", till.credits));
            let deposit = ("Deposit", Commerce::Deposit { market: id.clone(), credits });
            let withdraw = ("Withdraw", Commerce::Withdraw { market: id.clone(), credits });
            self.row(Some(market), &self::credits(amount), detail, [deposit, withdraw])
        };
        let is_own = till.owner.as_ref() == Some(self.account);
        [1, 10, 100].into_iter().filter(|_| is_own).map(banking).collect()
    }

    /// Nothing is judged for a counter that is too far off to be listed in full.
    fn row(
        &self,
        at: Option<&Market>,
        title: &str,
        detail: String,
        actions: impl IntoIterator<Item = (&'static str, Commerce)>,
    ) -> Row {
        let choice = |(label, action): (&str, _)| {
            let action = Action::Commerce(action);
            let command = format!("act {action}");
            let refusal = self.world.judge(&Command::Act(action)).err().map(|it| it.message);
            Choice { label: label.into(), command, refusal }
        };
        let is_listed = at.is_none_or(|market| self.is_near(market));
        Row {
            title: title.into(),
            detail,
            choices: actions.into_iter().filter(|_| is_listed).map(choice).collect(),
        }
    }

    fn is_near(&self, market: &Market) -> bool {
        self.counter(market).is_some_and(|at| self.distance_to(at) <= NOTICE * market.radius)
    }

    /// Where its keeper was placed.
    fn counter(&self, market: &Market) -> Option<DVec3> {
        Some(self.world.scene().stage.as_ref()?.placements.get(&market.actor)?.position)
    }

    fn distance_to(&self, position: DVec3) -> f64 {
        self.world.transform(self.world.player()).position.distance(position)
    }

    fn own(&self) -> &Holdings {
        &self.ledger.accounts[self.account]
    }

    fn label(&self, good: &Id) -> &str {
        &self.terms.goods[good].label
    }

    fn amount(&self, count: u32, good: &Id) -> String {
        format!("{count} {}", self.label(good))
    }
}

/// None if it would be empty.
fn section(title: &str, rows: Vec<Row>) -> Option<Section> {
    (!rows.is_empty()).then(|| Section {
        title: title.into(),
        note: String::new(),
        position: None,
        is_near: false,
        rows,
    })
}

fn credits(amount: u32) -> String {
    format!("{amount} {}", if amount == 1 { "credit" } else { "credits" })
}
