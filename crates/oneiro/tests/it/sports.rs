//! Football and basketball, in practice and in matches.

use oneiro::math::{DVec3, Vec3Swizzles};
use oneiro::scene::components::{Match, Period};
use oneiro::{Session, World};

use crate::support::*;

const GROUNDS: &str = include_str!("../worlds/grounds.part");
const AWAY: &str = "away(role=npc, object=person, style=balanced, skill=0.7)";

fn source(edits: &[(&str, &str)]) -> String {
    with_world(&edited(&format!("{PERSON} {GROUNDS}"), edits))
}

fn grounds(edits: &[(&str, &str)]) -> Console {
    let mut console = Console::of(bundle(&source(edits), &[]));
    console.run("act exit");
    console
}

/// The player has a ball at a spot, and faces +x.
fn holding(ball: &str, x: f64, y: f64) -> Console {
    let mut console = grounds(&[]);
    console.run(&format!("teleport {ball} {} {y}; teleport player {x} {y}; step 2", x + 6.0));
    assert_eq!(holder(&mut console, ball), "player");
    console
}

fn holder(console: &mut Console, ball: &str) -> String {
    console.get(ball, "components/possession/holder").as_str().unwrap_or_default().to_owned()
}

fn score(world: &World, ball: &str) -> Match {
    world.store().get::<Match>(world.entity(ball).unwrap()).unwrap().clone()
}

fn practice(console: &Console, ball: &str) -> u32 {
    score(console.session.world(), ball).practice
}

fn velocity(console: &mut Console, id: &str) -> DVec3 {
    serde_json::from_value(console.get(id, "velocity")).unwrap()
}

#[test]
fn the_ball_is_taken_within_ten_and_only_on_foot_on_its_ground() {
    let mut console = grounds(&[]);
    assert_eq!(console.refusal("act shoot"), "range");
    assert_eq!(console.run("teleport player 1289 1200; step 5").refusal("act shoot"), "no_ball");
    assert_near(
        console.run("teleport player 1291 1200; step 2").position_of("football"),
        [1297.0, 0.0, 1200.0],
        1e-9,
    );
    assert_eq!(holder(console.run("act recover; step 1"), "football"), "");
}

#[test]
fn a_kick_has_the_power_of_its_charge_and_a_release_of_the_keys_loses_that() {
    let kick = |script: &str| velocity(holding("football", 1100.0, 1050.0).run(script), "football");
    assert_near(kick("act shoot 1106 1400"), [0.0, 18.0, 110.0], 1e-6);
    assert_near(kick("input charge=1; step 27; act shoot 1106 1400"), [0.0, 28.0, 250.0], 1e-6);
    assert_near(kick("input charge=1; step 99; act shoot 1106 1400"), [0.0, 38.0, 390.0], 1e-6);
    assert_near(
        kick("input charge=1; step 99; input charge=0; step 1; act shoot 1106 1400"),
        [0.0, 18.0, 110.0],
        1e-6,
    );
    assert_eq!(kick("input jump=1; step 9; act shoot").y, 70.0);
    assert_between(kick("input move_x=1; step 30; act shoot 1500 1050").x, 123.7, 123.8);
}

#[test]
fn an_unaimed_kick_goes_for_a_goal_that_is_nearly_ahead() {
    let full = "input charge=1; step 54; act shoot; step 60";
    assert_eq!(practice(holding("football", 1400.0, 1130.0).run(full), "football"), 1);
    assert_eq!(practice(holding("football", 1400.0, 1100.0).run(full), "football"), 0);
}

#[test]
fn a_goal_stays_in_the_net_counts_once_and_is_back_on_its_spot_after_a_moment() {
    let mut console = holding("football", 1500.0, 1200.0);
    console.run("input charge=1; step 54; act shoot");
    let ticks = (1..60).find(|_| practice(console.run("step 1"), "football") == 1);
    assert!(ticks.is_some());
    for _ in 0..89 {
        assert_between(console.run("step 1").position_of("football").x, 1590.0, 1616.8 + 1e-6);
    }
    assert_eq!(console.run("step 2").position_of("football"), DVec3::new(1300.0, 0.0, 1200.0));
    assert_eq!(practice(&console, "football"), 1);
}

#[test]
fn a_post_sends_the_ball_back_and_a_miss_is_fetched() {
    let mut console = holding("football", 1500.0, 1230.0);
    console.run("input charge=1; step 54; act shoot 1600 1230; step 20");
    assert!(velocity(&mut console, "football").x < 0.0 && practice(&console, "football") == 0);

    let mut console = holding("football", 1500.0, 1260.0);
    console.run("input charge=1; step 54; act shoot 1610 1232; step 170");
    assert_eq!((console.position_of("football").x, practice(&console, "football")), (1300.0, 0));
}

#[test]
fn a_well_charged_throw_scores_two_or_from_afar_three() {
    let points = |from: f64, ticks: u32| {
        let script = format!("input charge=1; step {ticks}; act shoot; step 100");
        practice(holding("basketball", 2276.0 - from, 1075.0).run(&script), "basketball")
    };
    assert_eq!(
        [points(30.0, 35), points(67.0, 32), points(68.0, 38), points(140.0, 35)],
        [2, 2, 3, 3]
    );
    assert_eq!([points(100.0, 20), points(100.0, 50), points(170.0, 35)], [0; 3]);
}

#[test]
fn a_match_begins_rests_ends_at_its_score_and_begins_again() {
    let mut console = grounds(&[("score_to=5", "score_to=1")]);
    let state = |console: &Console| {
        let Match { period, round, ticks, home, away, .. } =
            score(console.session.world(), "football");
        (period, round, ticks, home, away)
    };
    let before = console.frame().poses;
    console.run("teleport player 1294 1200; act join; step 60");
    assert_eq!(
        (state(&console), holder(&mut console, "football")),
        ((Period::Playing, 1, 60, 0, 0), "player".into())
    );
    let has_moved = |it: &&_| !before.contains(it);
    assert!(console.frame().poses.iter().filter(has_moved).count() > 8);

    console.run(
        "act rest; step 60; act join; teleport player 900 900; step 60; teleport player 1010 1010",
    );
    assert_eq!(console.refusal("act join"), "playing");
    console.run("teleport football 1599 1228; step 1; teleport football 1604 1228; step 1");
    assert_eq!(state(&console), (Period::Finished, 1, 62, 1, 0));
    assert_eq!(state(console.run("act join")), (Period::Playing, 2, 0, 0, 0));
}

/// With the player idle in a corner.
fn result(edits: &[(&str, &str)], ball: &str, seed: u64) -> Match {
    let sources = bundle(&source(edits), &[]);
    let mut console =
        Console { session: Session::open(sources.clone(), seed).unwrap(), ..Console::of(sources) };
    let corner = if ball == "football" { "1003 1003" } else { "2003 1003" };
    console.run(&format!("act exit; teleport player {corner}; act join; step 10800"));
    let result = score(console.session.world(), ball);
    assert_eq!(result.period, Period::Finished);
    result
}

fn aggregate(edits: &[(&str, &str)], ball: &str) -> [u32; 2] {
    let results = (0..if is_long_run() { 40 } else { 6 }).map(|seed| result(edits, ball, seed));
    results.fold([0, 0], |[home, away], it| [home + it.home, away + it.away])
}

#[test]
fn teams_left_alone_finish_their_matches_and_score_at_both_ends() {
    for ball in ["football", "basketball"] {
        for style in ["balanced", "press", "counter"] {
            let [home, away] = aggregate(&[(AWAY, &AWAY.replace("balanced", style))], ball);
            assert!(home >= 3 && away >= 3, "{ball} against {style}: {home} to {away}");
        }
    }
}

#[test]
fn skill_wins_matches() {
    for ball in ["football", "basketball"] {
        let [[home, weak], [_, strong]] =
            ["0.3", "1"].map(|skill| aggregate(&[(AWAY, &AWAY.replace("0.7", skill))], ball));
        assert!(weak < home && weak < strong, "{ball}: {home} to {weak}, and {strong}");
    }
}

#[test]
fn a_timed_match_stops_on_the_tick_and_a_draw_stands() {
    let result =
        result(&[("duration_s=180, score_to=5", "duration_s=30, score_to=21")], "football", 0);
    assert_eq!(result.ticks, 1800);
}

#[test]
fn pressing_is_faster_and_countering_deeper() {
    let after_a_second = |style: &str| {
        let mut console = grounds(&[(AWAY, &AWAY.replace("balanced", style))]);
        console.run("teleport player 1294 1200; act join; step 50");
        let outfield = (1..5).map(|it| format!("derby.away.{it}"));
        let (speeds, depths): (Vec<_>, Vec<_>) = outfield
            .map(|id| (velocity(&mut console, &id).length(), console.position_of(&id).x))
            .unzip();
        (speeds.into_iter().fold(0.0, f64::max), depths.into_iter().sum::<f64>())
    };
    let [balanced, press, counter] = ["balanced", "press", "counter"].map(after_a_second);
    assert_between(balanced.0, 56.0, 56.56);
    assert_between(press.0 / balanced.0, 1.07, 1.09);
    assert!(counter.1 > balanced.1 + 10.0);
}

#[test]
fn the_player_passes_calls_loses_the_ball_and_wins_it_back() {
    let mut console = grounds(&[]);
    let until = |console: &mut Console, who: &str| {
        assert!(
            (0..900).any(|_| holder(console.run("step 1"), "football").starts_with(who)),
            "no {who}"
        );
    };
    console.run("teleport player 1294 1200; act join; step 2; act pass");
    until(&mut console, "derby.home");
    console.run("act call");
    until(&mut console, "player");
    until(&mut console, "derby.away");
    assert_eq!(console.refusal("act tackle"), "winded");

    let thief = holder(console.run("step 37"), "football");
    let at = console.position_of(&thief).xz();
    assert_eq!(
        console.run(&format!("teleport player {} {}", at.x + 9.0, at.y)).refusal("act tackle"),
        "range"
    );
    console.run(&format!("teleport player {} {}; act tackle", at.x - 9.0, at.y));
    assert_eq!(holder(&mut console, "football"), "player");
}

#[test]
fn a_keeper_holds_its_line_saves_a_straight_shot_and_wears_its_own_kit() {
    let kit = PERSON
        .replace("object person", "object gloved")
        .replace("component tip", "component spare");
    let mut console = grounds(&[
        ("skill=0.7);\n}\n\n", "skill=0.7, keeper=2, keeper_object=gloved);}"),
        ("surface lawn", &format!("{kit} surface lawn")),
    ]);
    assert_eq!(console.get("derby.away.2", "components/model/object"), "gloved");
    assert_near(console.position_of("derby.away.2"), [1588.0, 0.0, 1200.0], 1e-6);
    console.run("teleport player 1500 1200; act join; teleport football 1506 1200; input charge=1; step 25; act shoot; step 30");
    assert_eq!(holder(&mut console, "football"), "derby.away.2");
    assert_eq!(console.ask("why derby.away.2")["doing"], "keeping goal");
}

#[test]
fn a_roster_is_on_one_ground_at_a_time_and_its_members_leave_home_to_play() {
    let neighbour = "behavior waits(start=rest) { state rest(action=idle) {} }
        place ada(object=person, at=[700,700], role=npc, behavior=waits); surface lawn";
    let mut console = grounds(&[
        ("team_size=5,", "team_size=5, roster=locals,"),
        ("home(role=npc,", "home(role=npc, members=[ada],"),
        ("surface lawn", neighbour),
    ]);
    let shown = |console: &Console| {
        ["ada", "derby.home.0", "derby.home.1", "hoops.home.0", "hoops.home.1"]
            .map(|id| console.poses(id)[0].size > 0.0)
    };
    assert_eq!(shown(&console), [true, false, true, false, false]);
    assert_eq!(
        shown(console.run("teleport player 1010 1010; act join; step 9")),
        [false, true, true, false, false]
    );
    assert_eq!(
        shown(console.run("teleport player 2010 1010; act join; step 9")),
        [false, false, false, true, true]
    );
    assert_eq!(console.position_of("ada"), console.position_of("hoops.home.0"));
    assert_eq!(score(console.session.world(), "football").period, Period::Resting);
}

#[test]
fn a_match_resumes_exactly_from_a_save_and_allocates_nothing() {
    let mut console = grounds(&[]);
    let expected =
        console.run("teleport player 1003 1003; act join; step 1001; save half; step 1000").hash();
    assert_eq!(console.run("restart; load half; reload; step 1000").hash(), expected);
    assert_eq!(allocation_counter::measure(|| console.session.step(1800)).count_total, 0);
}

#[test]
fn a_goal_that_stands_well_back_or_faces_the_wrong_way_can_still_be_scored_in() {
    let set_back = [("at=[1600,1200]", "at=[1631,1200]")];
    let turned = [
        ("1200], heading_deg=90", "1200], heading_deg=270"),
        ("1200], heading_deg=-90", "1200], heading_deg=90"),
    ];
    for edits in [&set_back[..], &turned] {
        let mut console = grounds(edits);
        console.run(
            "teleport football 1566 1200; teleport player 1560 1200; step 2; act shoot; step 60",
        );
        assert_eq!(practice(&console, "football"), 1, "{edits:?}");
    }
}

#[test]
fn in_two_a_side_the_player_and_the_keeper_pass_to_each_other() {
    let mut console = grounds(&[("team_size=5", "team_size=2")]);
    console
        .run("teleport player 1100 1300; act join; teleport football 1100 1300; step 2; act pass");
    assert_eq!(holder(console.run("step 55"), "football"), "derby.home.0");
    assert!((0..120).any(|_| holder(console.run("step 1"), "football") == "player"));
}

#[test]
fn a_rest_gains_no_ground() {
    let mut console = grounds(&[]);
    console.run("teleport player 1294 1200; act join; step 2; act rest; teleport player 1560 1200; step 2; act join");
    assert_eq!(console.position_of("football").x, 1300.0);
    assert_eq!(console.ask("why derby")["doing"], "at 0 to 0 in match 1");
}

#[test]
fn athletes_run_round_whatever_stands_on_the_pitch() {
    let mut console = grounds(&[(
        "surface lawn",
        "place hut(object=block, at=[1220,1200], scale=2); surface lawn",
    )]);
    console.run("teleport player 1003 1003; act join");
    for _ in 0..300 {
        for pose in console.run("step 12").frame().poses.iter().filter(|it| it.travelled > 0.0) {
            assert!(pose.position.xz().distance([1220.0, 1200.0].into()) > 21.0, "{pose:?}");
        }
    }
}
