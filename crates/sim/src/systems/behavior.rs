use std::cell::LazyCell;

use oneiro_kernel::math::{DVec3, Vec3Swizzles, towards, wrapped};
use oneiro_kernel::{Entity, Store, TICK_SECONDS};
use oneiro_scene::components::Program;
use oneiro_scene::dream::{Face, NpcAction, NpcEvent, On};

use crate::fixed::Fixed;
use crate::{bodies, programs};

/// Radians a second.
const TURN_RATE: f64 = 2.5;
/// No transition looks further for the player.
const FURTHEST_NOTICE: f64 = 240.0;

pub(super) fn run_programs(store: &mut Store, fixed: &Fixed) {
    let player = bodies::body(store, fixed, fixed.player).position;
    store.for_each::<Program>(|store, npc| _ = run_one(store, fixed, npc, player));
}

fn run_one(store: &mut Store, fixed: &Fixed, npc: Entity, player: DVec3) -> Option<()> {
    let (mut state, &Program { entered_s, turn, .. }) = (
        programs::state(store, fixed, npc)?,
        store.get(npc).filter(|it: &&Program| it.frozen_s.is_none())?,
    );
    let distance = LazyCell::new(|| distance_to(store, fixed, npc, player));
    let is_due = |on: &&On| match (on.event, on.seconds.or(on.radius).unwrap_or(0.0)) {
        (NpcEvent::After, seconds) => store.time() - entered_s >= seconds - 1e-6,
        (NpcEvent::NearPlayer, radius) => *distance <= radius,
        (NpcEvent::FarPlayer, radius) => *distance >= radius,
        (NpcEvent::Interact, _) => false,
    };
    if let Some(on) = state.items.values().find(is_due) {
        programs::enter(store, fixed, npc, &on.to);
        state = programs::state(store, fixed, npc)?;
    }

    let wanted = match (state.face, state.action) {
        (Face::Player, _) => {
            let body = bodies::body(store, fixed, npc);
            wrapped((player - body.position).xz().to_angle() - body.heading)
        }
        (Face::None, NpcAction::Patrol) => -turn,
        (Face::None, _) => 0.0,
    };
    if wanted != 0.0 {
        store.get_mut::<Program>(npc)?.turn =
            wrapped(turn + towards(0.0, wanted, TURN_RATE * TICK_SECONDS));
    }
    Some(())
}

/// A traveller's height is slow to find, and does not matter from afar.
fn distance_to(store: &Store, fixed: &Fixed, npc: Entity, player: DVec3) -> f64 {
    let on_map = fixed.traveller(npc).map(|it| it.point(store, fixed).distance(player.xz()));
    on_map
        .filter(|&distance| distance > FURTHEST_NOTICE)
        .unwrap_or_else(|| bodies::body(store, fixed, npc).position.distance(player))
}
