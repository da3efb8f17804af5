//! Invariants over generated play.

use oneiro::math::Vec3Swizzles;
use oneiro::space::Terrain;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::*;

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
    #![proptest_config(seeded(300))]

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
