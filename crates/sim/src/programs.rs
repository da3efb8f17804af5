//! What an NPC's behaviour has it doing.

use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::Nested;
use oneiro_scene::components::Program;
use oneiro_scene::dream::{NpcAction, On, State};

use crate::fixed::Fixed;

/// None for something without a program, or in a state that its behaviour does not have.
pub(crate) fn state<'a>(
    store: &Store,
    fixed: &'a Fixed,
    npc: Entity,
) -> Option<&'a Nested<State, On>> {
    let (program, behavior) =
        (store.get::<Program>(npc)?, fixed.placement(npc)?.behavior.as_ref()?);
    // There are so few of each that comparing is quicker than hashing.
    let (_, behavior) = fixed.stage().behaviors.iter().find(|(id, _)| *id == behavior)?;
    behavior.items.iter().find(|(id, _)| **id == program.state).map(|(_, state)| state)
}

/// The seconds for which something has followed its route, by some time.
pub(crate) fn patrol_time(store: &Store, fixed: &Fixed, npc: Entity, time: f64) -> f64 {
    let Some(program) = store.get::<Program>(npc) else { return time };
    let patrols = state(store, fixed, npc).is_some_and(|state| state.action == NpcAction::Patrol);
    let time = program.frozen_s.unwrap_or(time);
    program.patrolled_s + if patrols { time - program.entered_s } else { 0.0 }
}

/// Stops an NPC's clocks, and hands the way that it faces over to its legs.
pub(crate) fn freeze(store: &mut Store, npc: Entity) {
    let now = store.time();
    if let Some(program) = store.get_mut::<Program>(npc) {
        (program.frozen_s, program.turn) = (program.frozen_s.or(Some(now)), 0.0);
    }
}

pub(crate) fn thaw(store: &mut Store, npc: Entity) {
    let now = store.time();
    if let Some(program) = store.get_mut::<Program>(npc) {
        program.entered_s += program.frozen_s.take().map_or(0.0, |frozen| (now - frozen).max(0.0));
    }
}

pub(crate) fn turn(store: &Store, npc: Entity) -> f64 {
    store.get::<Program>(npc).map_or(0.0, |program| program.turn)
}

pub(crate) fn enter(store: &mut Store, fixed: &Fixed, npc: Entity, state: &Id) {
    let (now, patrolled_s) = (store.time(), patrol_time(store, fixed, npc, store.time()));
    if let Some(program) = store.get_mut::<Program>(npc) {
        (program.state, program.entered_s, program.patrolled_s) = (state.clone(), now, patrolled_s);
    }
}
