//! Invariants over generated input. The seed is fixed; `PROPTEST_CASES` asks for more.

use oneiro::math::Vec3Swizzles;
use oneiro::space::Terrain;
use oneiro::{Bundle, Session};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::*;

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |asked| asked.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

const SPLINTERS: &[&str] = &[
    "",
    "0",
    "-",
    "1e6",
    ".0001",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    ",",
    ";",
    "=",
    "\"",
    "#",
    "é",
    "🏠",
    "\n",
    "\r",
    "\0",
    "//",
    "main",
    "sin",
    "[]",
    "let x(value=x);",
    "repeat r(index=i,count=32){",
    "use u(component=u);",
];

/// Replaces runs of word characters, or single other characters, somewhere in a project.
fn mangle(mut project: Bundle, edits: Vec<(Index, Index, &str)>) -> Bundle {
    for (file, place, splinter) in edits {
        let mut files: Vec<_> = project.modules.values_mut().chain([&mut project.entry]).collect();
        let text = &mut file.get_mut(&mut files).text;
        let start = text.floor_char_boundary(place.index(text.len()));
        let word = text[start..].find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(0);
        let end = text.ceil_char_boundary(start + word.max(1));
        text.replace_range(start..end, splinter);
    }
    project
}

/// Two blocks, a hill, and a bridge over a river, close together.
fn playground() -> Console {
    Console::new(&format!(
        "{RIVER} {BRIDGE} hill h(at=[1700,2200], radius=[150,150], height=120);
        place a(object=block, at=[1800,1850], scale=2); place b(object=block, at=[1845,1850]);"
    ))
}

fn command() -> impl Strategy<Value = String> {
    let axis = || select(&[-1.0, -0.4, 0.0, 1.0, 1.0][..]);
    prop_oneof![
        3 => (axis(), axis(), axis(), axis(), 0..2, 0..2).prop_map(|(throttle, steer, x, y, run, jump)| {
            format!("input throttle={throttle} steer={steer} move_x={x} move_y={y} run={run} jump={jump}")
        }),
        4 => (1..150).prop_map(|ticks| format!("step {ticks}")),
        1 => (1600..2300, 1800..2300).prop_map(|(x, y)| format!("teleport player {x} {y}")),
        1 => select(&["act exit", "act board"][..]).prop_map(String::from),
    ]
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_text_gives_a_world_or_errors_that_can_be_shown(
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), select(SPLINTERS)), 1..4),
    ) {
        let compiled = mangle(oneiro::town(), edits).compile();
        prop_assert_eq!(compiled.scene.is_none(), rendered(&compiled).starts_with("error"));
        if let Ok(mut session) = Session::start(compiled, 0) {
            session.step(2);
            prop_assert!(session.world().frame().speed.is_finite());
        }
    }

    #[test]
    fn the_player_stays_in_the_world_above_the_ground_and_out_of_solids(script in prop::collection::vec(command(), 1..30)) {
        let mut console = playground();
        let terrain = Terrain::new(&console.session.world().scene().stage.as_ref().unwrap().land);
        console.run("teleport player 1700 1900");
        for line in script {
            console.ask(&line);
            let at = console.run("step 2").position();
            prop_assert!(at.xz().min_element() >= 0.0 && at.xz().max_element() <= 4000.0, "{at}");
            prop_assert!(at.y >= terrain.ground(at.xz()) - 1e-6, "{at} is underground");
            let is_in_block = at.xz().distance([1800.0, 1850.0].into()) < 20.0 && at.y < 35.0;
            prop_assert!(!is_in_block || line.starts_with("teleport"), "{at} is inside a solid");
        }
    }

    #[test]
    fn a_save_at_any_moment_resumes_exactly(script in prop::collection::vec(command(), 2..20), moment in any::<Index>()) {
        let (before, after) = script.split_at(moment.index(script.len()));
        let (mut straight, mut resumed) = (playground(), Console::new(""));
        straight.run("teleport player 1700 1900");
        before.iter().for_each(|line| _ = straight.ask(line));
        resumed.disk.files = straight.run("save s").disk.files.clone();
        resumed.run("load s");
        for line in after {
            prop_assert_eq!(resumed.ask(line), straight.ask(line));
        }
        prop_assert_eq!(resumed.hash(), straight.hash());
    }
}
