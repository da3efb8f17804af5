//! Football and basketball. The ball is an ordinary thing that bounces, and the athletes are ordinary
//! pedestrians: this only says who has the one, and where the others are to run.

mod ball;
mod ground;
mod kicks;
mod player;
mod referee;
mod report;
mod tactics;
mod targets;

use ground::Ground;
use oneiro_kernel::Store;
pub(crate) use player::{MOVES, judge, scoreboard};
pub(super) use referee::referee;
pub(crate) use report::{explain, explain_match};

use crate::fixed::Fixed;
use crate::pedestrians;

/// Athletes think as often as they step.
pub(super) fn choose_moves(store: &mut Store, fixed: &Fixed) {
    if !pedestrians::begins_step(store) {
        return;
    }
    for pitch in &fixed.pitches {
        if Ground::new(store, fixed, pitch).is_some_and(Ground::is_in_play) {
            pitch.athletes.iter().for_each(|athlete| tactics::play(store, fixed, pitch, athlete));
        }
    }
}
