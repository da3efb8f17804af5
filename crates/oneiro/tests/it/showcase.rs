//! The bundled town makes its living, and has room for the player in it.

use serde_json::Value;

use crate::support::*;

const MINUTE: u32 = 3600;
const DINERS: [&str; 3] = ["the_skipper", "the_child", "the_reader"];

struct Town(Console);

impl Town {
    fn new() -> Self {
        Self(Console::of(oneiro::town()))
    }

    #[track_caller]
    fn run(&mut self, script: &str) -> &mut Self {
        self.0.run(script);
        self
    }

    /// Runs until something holds of an entity's components.
    #[track_caller]
    fn until(&mut self, id: &str, holds: impl Fn(&Value) -> bool) -> &mut Self {
        let came_true = (0..600).any(|_| holds(&self.0.run("step 30").get(id, "components")));
        assert!(came_true, "`{id}` never gets there: {}", self.0.ask(&format!("why {id}")));
        self
    }

    #[track_caller]
    fn until_done(&mut self, id: &str, plan: &str) -> &mut Self {
        self.until(id, |it| it["career"]["done"][plan].as_u64() > Some(0))
    }

    #[track_caller]
    fn goto(&mut self, id: &str) -> &mut Self {
        self.run(&format!("act goto {id}")).until("player", |it| it["trip"].is_null())
    }

    #[track_caller]
    fn work(&mut self, job: &str) -> &mut Self {
        self.run(&format!("act work {job}")).until("player", |it| it["task"].is_null())
    }

    fn count(&mut self, id: &str, field: &str) -> u64 {
        self.0.get(id, &format!("components/{field}")).as_u64().unwrap_or_default()
    }
}

#[test]
fn left_alone_the_staff_work_and_the_couriers_deliver() {
    Town::new()
        .until_done("the_baker", "bake_buns")
        .until_done("the_baker", "bake_tarts")
        .until_done("the_storekeeper", "grind")
        .until_done("the_runner", "bun_run")
        .until_done("the_courier", "flour_run");
}

#[test]
fn diners_sit_and_eat_at_the_cafe() {
    let mut town = Town::new();
    for diner in DINERS {
        town.until(diner, |it| it["task"]["step"] == "eat" && !it["seated"].is_null())
            .until(diner, |it| it["appetite"]["satiety"].as_f64() > Some(40.0));
    }
}

#[test]
fn the_caretaker_mends_and_replants() {
    let mut town = Town::new();
    town.run("damage fruit; damage blossom_3")
        .until_done("the_caretaker", "mend")
        .until_done("the_caretaker", "replant");
    assert_eq!(town.0.ask("list damage")["ids"], serde_json::json!([]));
    assert!(town.0.get("blossom_3", "components/sapling").is_object());
}

#[test]
fn a_newcomer_buys_works_delivers_and_learns_the_trade() {
    let mut town = Town::new();
    let savings = town.count("player", "purse/credits");
    town.run("act exit").goto("stall").run("act buy stall orange; act eat orange");
    town.goto("depot").work("grind").run("act collect butter_run");
    town.goto("bakery").run("act deliver; act buy bakery bun; act eat bun");

    assert_eq!(town.0.refusal("act work bake_tarts"), "qualification");
    town.work("bake_buns").work("bake_buns").work("bake_buns").work("bake_tarts");
    assert_eq!(town.run("act talk the_baker; step 1").0.get("the_baker", "state"), "praising");

    town.run("act collect lunch_run").goto("depot").run("act deliver");
    assert!(town.count("player", "purse/credits") > 2 * savings);
}

#[test]
fn the_neighbour_treats_someone_whom_she_has_met() {
    let mut town = Town::new();
    town.run("act exit").goto("the_neighbour").run("act talk the_neighbour");
    town.goto("north_bench").run("act sit north_bench");
    town.until("the_neighbour", |it| it["task"]["step"] == "offer").run("act accept");
    town.until("the_neighbour", |it| it["friendship"]["meals"] == 1);
}

/// The player stands in a corner, so as not to be given the ball and lose it.
#[test]
fn matches_get_goals_at_both_ends() {
    for (ball, corner) in [("match_ball", "3616 1386"), ("court_ball", "4087 1397")] {
        let (mut town, mut goals) = (Town::new(), [0, 0]);
        town.run("act exit").goto(ball);
        for _ in 0..3 {
            town.run(&format!("teleport player {corner}; act join"))
                .until(ball, |it| it["match"]["period"] == "finished");
            goals[0] += town.count(ball, "match/home");
            goals[1] += town.count(ball, "match/away");
        }
        assert!(!goals.contains(&0), "{ball}: {goals:?}");
    }
}

/// The town's day lasts 20 minutes, so even the short run goes through a night.
#[test]
fn the_town_keeps_trading() {
    let mut town = Town::new();
    let figures = |town: &mut Town| {
        let done = [
            ("the_baker", "bake_buns"),
            ("the_storekeeper", "grind"),
            ("the_courier", "butter_run"),
            ("the_runner", "bun_run"),
        ];
        let done = done.map(|(id, plan)| town.count(id, &format!("career/done/{plan}")));
        (done, DINERS.map(|id| town.count(id, "purse/credits")))
    };
    let wait = if is_long_run() { 180 } else { 14 };
    let (done, savings) = figures(town.run(&format!("step {}", wait * MINUTE)));
    let (done_later, savings_later) = figures(town.run(&format!("step {}", 20 * MINUTE)));
    assert!(done.iter().zip(done_later).all(|(&then, now)| now > then), "{done:?} {done_later:?}");
    assert!(
        savings.iter().zip(savings_later).all(|(&then, now)| now < then),
        "a diner has stopped"
    );
}

#[test]
fn customers_stay_on_their_side_of_the_bakery_counter_and_cannot_keep_the_baker_from_it() {
    let mut town = Console::of(oneiro::town());
    let baker = town.position_of("the_baker");
    assert!(town.run("act exit; act goto bakery; step 1500").position().x < baker.x - 14.0);
    town.run(&format!(
        "step 45000; teleport player {} {}; step 25000; act buy bakery bun",
        baker.x, baker.z
    ));
}
