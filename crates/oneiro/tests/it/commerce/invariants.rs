//! Random play, with the books checked after every tick and command.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use oneiro::scene::components::{Damage, Seated, Step, Task, Trip};
use oneiro::scene::{Economy, Entry, Party};
use oneiro::{Id, Order, Principal, Save, World};

use super::*;

/// All that there is of each good, and of credits as "".
type Totals = BTreeMap<Id, i64>;

fn totals(world: &World) -> Totals {
    let (ledger, mut totals) = (world.ledger(), Totals::new());
    for holdings in
        ledger.accounts.values().chain(ledger.markets.values()).chain([&ledger.reserved])
    {
        for (name, &amount) in holdings.goods.iter().chain([(&Id::default(), &holdings.credits)]) {
            *totals.entry(name.clone()).or_default() += amount as i64;
        }
    }
    totals
}

/// What a finished task or a meal makes and uses, going by the text alone.
fn changes(terms: &Economy, cause: &Id, eaten: Option<&Id>) -> Vec<(Id, i64)> {
    let used = |good: &Id, amount: u32| (good.clone(), -i64::from(amount));
    let recipe = terms.jobs.get(cause).into_iter().flat_map(|job| {
        job.items
            .values()
            .map(|it| used(&it.good, it.take))
            .chain([(job.output.clone(), job.make.into())])
    });
    recipe
        .chain(terms.repairs.get(cause).map(|it| used(&it.input, it.take)))
        .chain(terms.socials.get(cause).map(|it| used(&it.good, 2)))
        .chain(eaten.filter(|_| cause == "eat").map(|good| used(good, 1)))
        .collect()
}

fn audit(world: &World, expected: &mut Totals) {
    let terms = world.scene().stage.as_ref().unwrap().economy.as_ref().unwrap();
    for done in
        world.transactions().iter().filter(|it| matches!(it.entry, Entry::Commit | Entry::Trade))
    {
        for (good, change) in changes(terms, &done.cause, done.transfers[0].good.as_ref()) {
            *expected.get_mut(&good).unwrap() += change;
        }
    }
    assert_eq!(totals(world), *expected);
    check_capacities(world, terms);
    check_claims(world, terms);
}

/// Everything would fit however each reservation ended.
fn check_capacities(world: &World, terms: &Economy) {
    let (ledger, store) = (world.ledger(), world.store());
    let due = |party: Party, good: Option<&Id>| -> u64 {
        let transfers = store.iter::<Task>().flat_map(|(_, task)| task.escrow.iter());
        let own = transfers.filter(|it| [&it.from, &it.to].contains(&&Some(party.clone())));
        own.filter(|it| it.good.as_ref() == good).map(|it| u64::from(it.amount)).sum()
    };
    for (id, account) in &terms.accounts {
        let (own, party) = (&ledger.accounts[id], || Party::Account(id.clone()));
        let task = store.get::<Task>(store.find(&account.actor).unwrap());
        let cargo: u32 = task
            .iter()
            .flat_map(|it| it.escrow.iter())
            .filter(|it| it.carried)
            .map(|it| it.amount)
            .sum();
        let bag: u64 = own.goods.iter().map(|(good, count)| count + due(party(), Some(good))).sum();
        assert!(bag + u64::from(cargo) <= account.capacity.into(), "the bag of `{id}`");
        assert!(
            own.credits + due(party(), None) <= 1_000_000
                && (0.0..=100.0).contains(&own.satiety.unwrap())
        );
    }
    for (id, market) in &terms.markets {
        let (own, party) = (&ledger.markets[id], || Party::Market(id.clone()));
        assert!(own.credits + due(party(), None) <= 1_000_000);
        for lot in market.items.values() {
            assert!(
                own.goods[&lot.good] + due(party(), Some(&lot.good)) <= lot.limit.into(),
                "`{id}` {lot:?}"
            );
        }
    }
}

fn check_claims(world: &World, terms: &Economy) {
    let (store, mut claims, mut places) =
        (world.store(), BTreeSet::new(), BTreeMap::<_, u32>::new());
    for (who, seat) in store.iter::<Seated>() {
        assert!(
            who == world.player()
                || store
                    .get::<Task>(who)
                    .is_some_and(|it| it.claim() == Some((&seat.furniture, &seat.seat)))
        );
        claims.insert((&seat.furniture, &seat.seat, who));
    }
    for (who, task) in store.iter::<Task>() {
        claims.extend(task.claim().map(|(thing, part)| (thing, part, who)));
        if task.step == Step::GoHome {
            assert!(task.escrow.is_empty() && task.claim().is_none());
            continue;
        }
        *places.entry(&task.plan).or_default() += 1;
        if terms.repairs.contains_key(&task.plan) {
            assert!(
                store.get::<Damage>(store.find(task.thing.as_ref().unwrap()).unwrap()).is_some()
            );
        }
    }
    let things: BTreeSet<_> = claims.iter().map(|&(thing, part, _)| (thing, part)).collect();
    assert_eq!(things.len(), claims.len(), "something is claimed twice: {claims:?}");
    for (plan, taken) in places {
        let capacity = terms
            .jobs
            .get(plan)
            .map(|it| it.capacity)
            .or(terms.deliveries.get(plan).map(|it| it.capacity));
        assert!(capacity.is_none_or(|most| taken <= most), "`{plan}` is over capacity");
    }
    assert!(
        store
            .iter::<Trip>()
            .all(|(who, _)| who == world.player() || store.get::<Task>(who).is_some())
    );
}

fn random_line(town: &mut Console, dice: &mut Rng) -> String {
    const SPOTS: [&str; 7] =
        ["1100 690", "1800 690", "1135 706", "1145 706", "1850 716", "1780 745", "1300 832"];
    const WISHES: [&str; 9] = [
        "act cancel",
        "act recover",
        "act exit",
        "act share",
        "act accept",
        "act goto depot",
        "act goto bakery",
        "act acquire bakery",
        "act deliver",
    ];
    match dice.u32(..20) {
        0..4 => format!("teleport player {}", dice.choice(SPOTS).unwrap()),
        4..7 => dice.choice(WISHES).unwrap().to_owned(),
        7 => format!("damage {}", dice.choice(["settle", "stool", "elm", "oak"]).unwrap()),
        8 => format!("input move_x={}", dice.choice([-1, 0, 0, 0, 1]).unwrap()),
        9 => format!(
            "act {} bakery {}",
            dice.choice(["deposit", "withdraw"]).unwrap(),
            dice.u32(..30)
        ),
        _ => {
            let listed = town.ask("actions")["actions"].take();
            let listed = listed.as_array().unwrap().iter().filter(|it| *it != "recover");
            dice.choice(listed.collect::<Vec<_>>())
                .map_or("hash".into(), |it| format!("act {}", it.as_str().unwrap()))
        }
    }
}

/// Everyone has a habit, and the seed picks how tight money, room and time are.
fn busy_town(dice: &mut Rng) -> Console {
    let till = format!("credits={},", dice.choice([12, 100, 999_990]).unwrap());
    let own = format!(
        "credits={}, capacity={}, satiety=40, drain_s=0.25",
        dice.choice([20, 300, 999_995]).unwrap(),
        dice.u32(2..6)
    );
    let hour = format!("start_hour={}", dice.u32(..24));
    let habits = source(&[BAKING, ON_SHIFT, CARRYING, CARING, DINING, HOSTING]);
    let edits = [
        ("credits=100,", &*till),
        ("credits=20, capacity=4, satiety=40, drain_s=0.05", &own),
        ("start_hour=12", &hour),
        ("drain_s=0)", "drain_s=0.25)"),
        ("good=kit, quantity=3, limit=3", "good=kit, quantity=30, limit=30"),
        ("actor=porter,", "actor=porter, shop=true,"),
    ];
    Console::new(&edited(&habits, &edits))
}

#[test]
fn random_play_never_unbalances_the_books() {
    const TICKS: u32 = 25_000;
    const EDITS: [(&str, &str); 4] = [
        ("effort=12", "effort=11"),
        ("pay=4, price=3", "pay=6, price=2"),
        ("account you(", "account me("),
        ("eat_s=4", "eat_s=5"),
    ];
    let mut finished = BTreeSet::new();
    for seed in 0..if is_long_run() { 40 } else { 4 } {
        let mut dice = Rng::with_seed(seed);
        let mut town = busy_town(&mut dice);
        let mut expected = totals(town.session.world());
        let mut saved = expected.clone();
        town.run("save last");
        for _ in 0..TICKS {
            match dice.u32(..3000) {
                0 => {
                    town.run("save last");
                    saved = expected.clone();
                }
                1 if dice.u32(..4) == 0 => {
                    town.run("load last");
                    expected = saved.clone();
                }
                2 => assert_eq!(
                    town.hash(),
                    town.run("save now; load now; reload").hash(),
                    "seed {seed}"
                ),
                3 => {
                    let (old, new) = dice.choice(EDITS).unwrap();
                    audit(town.edit(old, new).edit(new, old).session.world(), &mut expected);
                }
                4..60 => {
                    let line = random_line(&mut town, &mut dice);
                    if town.ask(&line)["tick"].is_u64() && line != "hash" {
                        audit(town.session.world(), &mut expected);
                    }
                }
                _ => {}
            }
            town.session.step(1);
            audit(town.session.world(), &mut expected);
            finished.extend(
                town.session
                    .world()
                    .transactions()
                    .iter()
                    .filter(|it| it.entry == Entry::Commit)
                    .map(|it| it.cause.clone()),
            );
        }
    }
    assert!(
        ["bake", "fill", "haul", "fix", "plant"].iter().all(|it| finished.contains(*it)),
        "{finished:?}"
    );
}

#[test]
fn a_damaged_save_of_a_busy_town_is_refused_or_runs() {
    let (mut dice, mut loaded) = (Rng::with_seed(1), 0);
    let mut town = busy_town(&mut dice);
    for _ in 0..if is_long_run() { 2000 } else { 100 } {
        let line = random_line(&mut town, &mut dice);
        town.ask(&line);
        let mut save: Value =
            serde_json::from_str(&town.run("step 45").session.save().to_json()).unwrap();
        let people = ["player", "baker", "porter", "caretaker", "diner", "friend", "elm"];
        let [one, other] = [(); 2].map(|()| dice.choice(people).unwrap());
        let donor = save["state"]["entities"][other].clone();
        let components = save["state"]["entities"][one].as_object_mut().unwrap();
        let (name, value) = dice.choice(donor.as_object().unwrap()).unwrap();
        match (dice.u32(..3), components.get_mut(name).and_then(Value::as_object_mut)) {
            (0, _) => _ = components.remove(name),
            (1, Some(fields)) => {
                let odd = [Value::Null, 0.into(), u32::MAX.into(), "rest".into(), "bake".into()];
                *dice.choice(fields.values_mut()).unwrap() = dice.choice(odd).unwrap();
            }
            _ => _ = components.insert(name.clone(), value.clone()),
        }
        let mut fork = town.session.fork();
        let order = Order::Load(Save::from_json(&save.to_string()).unwrap().into());
        if fork.submit(Principal::Owner, order).is_ok() {
            fork.step(120);
            let world = fork.world();
            assert!(world.frame().poses.iter().all(|pose| pose.position.is_finite()));
            assert!(!world.why(one).unwrap().doing.is_empty() && !world.actions().is_empty());
            loaded += 1;
        }
    }
    assert!(loaded > 20);
}
