//! Editing an economy while it runs.

use oneiro::math::dvec3;
use serde_json::json;

use super::*;

#[test]
fn a_reload_keeps_balances_and_refunds_whatever_has_lost_its_owner_or_its_plan() {
    let mut town = fair(&[CARRYING]);
    town.run("act buy bakery bun").until("porter", "go_to_customer").run("act work bake");
    town.edit("price=5", "price=6").holds(&[
        ("you.credits", 15),
        ("you.bun", 1),
        ("reserved.flour", 3),
    ]);
    let before = figure(&town.ask("ledger"), "bakery.credits").as_u64().unwrap();
    town.edit("account carries(actor=porter, deliveries=[haul], credits=0, capacity=4, satiety=90, drain_s=0);", "");
    town.holds(&[("depot.flour", 12), ("bakery.credits", before + 10)]);
    assert_eq!(town.position_of("porter"), dvec3(1060.0, 0.0, 620.0));
    town.edit_all(&[("work bake(", "work knead("), ("task=bake", "task=knead")])
        .holds(&[("reserved.flour", 0), ("you.credits", 15)]);
}

#[test]
fn an_errand_finds_a_new_way_round_what_an_edit_puts_in_it() {
    let mut town = fair(&[DINING]);
    town.run("step 120")
        .edit("place settle", "place boulder(object=block, at=[1250,650], scale=2); place settle");
    town.until("diner", "eat").holds(&[("dines.credits", 15)]);
}

#[test]
fn balances_follow_their_accounts_and_markets_to_other_actors_and_other_names() {
    let mut town = fair(&[]);
    town.run("act buy bakery bun; act work bake; step 120")
        .run(AT_THE_DEPOT)
        .run("act buy depot flour");
    let before = town.ask("ledger");
    town.edit_all(&[("place miller", "place grocer"), ("actor=miller", "actor=grocer")]);
    town.edit_all(&[
        ("actor=diner", "actor=swap"),
        ("actor=porter", "actor=diner"),
        ("actor=swap", "actor=porter"),
    ]);
    assert_eq!(town.ask("ledger"), before);
    town.edit("account you(", "account me(").holds(&[("me.credits", 17), ("me.bun", 1)]);

    town.disk.sources.entry.text =
        edited(&town.disk.sources.entry.text, &[("account dines(", "// ")]);
    assert_eq!(town.ask("reload")["lost"], json!(["dines"]));
}

#[test]
fn a_business_stays_with_the_player_who_bought_it() {
    let mut town = fair(&[("credits=100,", "credits=2,")]);
    town.run("act acquire bakery").edit("account you(", "account me(").run("act withdraw bakery 1");
    town.edit("owner=bakes", "owner=mills").run("act withdraw bakery 1");
}

#[test]
fn a_task_is_refunded_when_its_terms_or_its_room_are_edited() {
    for edit in [
        ("effort=12", "effort=30"),
        ("credits=100,", "credits=1000000,"),
        ("limit=12, price=5", "limit=10, price=5"),
    ] {
        let mut town = fair(&[]);
        town.run("act work bake")
            .edit_all(&[edit])
            .holds(&[("reserved.credits", 0), ("bakery.flour", 6)]);
        assert!(figure(&town.ask("ledger"), "bakery.credits").as_u64().unwrap() <= 1_000_000);
    }
}
