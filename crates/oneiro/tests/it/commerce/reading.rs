//! Reading the economy back, and walking by name.

use std::io::Read;

use serde_json::json;

use super::*;

#[test]
fn actions_lists_exactly_what_would_be_accepted() {
    let mut town = fair(&[]);
    let listed = town.run("act buy bakery bun").ask("actions")["actions"].take();
    let commerce = [
        "buy bakery bun",
        "sell bakery bun",
        "buy bakery jam",
        "eat bun",
        "work bake",
        "work fill",
        "recover",
    ];
    let listed: Vec<_> = listed.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    assert_eq!(
        listed.iter().copied().filter(|it| !it.starts_with("talk")).collect::<Vec<_>>(),
        commerce
    );
    town.run("save before");
    listed.iter().for_each(|action| _ = town.run(&format!("load before; act {action}")));
}

#[test]
fn why_tells_what_someone_does_and_why_or_else_what_stops_each_choice() {
    let mut town = fair(&[DINING, CARING, BAKING]);
    assert_eq!(
        town.run("step 15").ask("why diner"),
        json!({ "ok": true, "doing": "going for food to Bakery", "because": "satiety fell to 40 or less, and is 25" })
    );
    let idle = town.run("damage stool").ask("why caretaker");
    assert_eq!(
        (&idle["doing"], &idle["waiting"]),
        (&json!("in the state `quiet`"), &json!("a talk within 80 for `plain`"))
    );
    assert_eq!(
        idle["choices"][0],
        json!({ "action": "repair fix", "refused": { "code": "damage", "message": "new damage is left to the player for 3 seconds" } })
    );
    assert_eq!(town.run("step 1200").ask("why baker")["choices"][0]["refused"]["code"], "target");
    assert_eq!(town.ask("why dines"), town.ask("why diner"));
    assert_eq!(town.run("step 2400").ask("why bakery")["waiting"], "Bakery is closed until 06:00");
    assert_eq!(town.ask("why oak")["doing"], "standing still");
}

#[test]
fn why_tells_of_a_blocked_way() {
    let mut town = fair(&[DINING]);
    town.until("diner", "go_home").run("act recover; teleport player 1350 650; step 1800");
    assert_eq!(town.ask("why diner")["waiting"], "the way is blocked");
    town.run("teleport player 500 500").until("diner", "free");
}

#[test]
fn goto_walks_round_things_to_where_an_action_can_be_done() {
    let mut town =
        fair(&[("place settle", "place wall(object=block, at=[1500,670], scale=2); place settle")]);
    town.run("act goto depot; step 900; act collect haul; act goto bakery; step 900; act deliver");
    town.run("act goto settle; step 200; act sit")
        .refuses(&[("act goto oak", "seated"), ("act goto moon", "unknown-id")]);
    town.run("act stand; damage stool; act goto depot; step 900; act repair fix; act goto stool; step 300");
    assert_eq!(town.get("stool", "broken"), false);
}

#[test]
fn goto_takes_a_bridge_gives_way_to_the_keys_and_knows_when_there_is_no_way() {
    let far = format!("{RIVER} {BRIDGE} place post(object=block, at=[2400,1900]);");
    let mut console = Console::new(&far);
    console.run("act exit; teleport player 1700 1900; act goto post");
    assert!(console.path(1200).iter().all(|at| at.y >= 0.0));
    assert_near(console.position(), [2400.0, 0.0, 1900.0], 22.0);

    let start = console
        .run("act goto player.car; step 30; input move_y=1; step 1; input move_y=0; step 30")
        .position();
    assert_eq!(console.run("step 60").position(), start);
    Console::new(&format!("{LAKE} place buoy(object=block, at=[2000,1500]);"))
        .run("act exit")
        .refuses(&[("act goto buoy", "no_path")]);
}

#[test]
fn transactions_are_exported_as_json_lines() {
    let (mut file, mut text) = (tempfile::NamedTempFile::new().unwrap(), String::new());
    let mut town = fair(&[]);
    town.session = town.session.exporting_transactions_to(file.reopen().unwrap());
    town.run("act buy bakery bun; act work bake; step 1; act cancel; act work bake; step 200; input run=1");
    file.read_to_string(&mut text).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let entries: Vec<_> = lines
        .iter()
        .map(|it| format!("{} {} {}", it["tick"], it["entry"], it["cause"]).replace('"', ""))
        .collect();
    assert_eq!(
        entries,
        ["0 trade buy", "0 reserve bake", "1 release bake", "1 reserve bake", "121 commit bake"]
    );
    assert_eq!(
        lines[0]["transfers"][1],
        json!({ "from": { "account": "you" }, "to": { "market": "bakery" }, "good": null, "amount": 5, "carried": false })
    );
}

#[test]
fn a_busy_economy_allocates_nothing_once_it_has_done_each_thing() {
    let mut town = fair(&[BAKING, ON_SHIFT, CARRYING, DINING]);
    let mut world = town.run("step 1").session.world().clone();
    (0..14_400).for_each(|_| world.step());
    assert_eq!(
        allocation_counter::measure(|| (0..14_400).for_each(|_| world.step())).count_total,
        0
    );
}
