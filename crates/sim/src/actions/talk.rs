//! Talking to an NPC.

use oneiro_kernel::Entity;
use oneiro_scene::Refusal;
use oneiro_scene::components::{Friendship, Program};
use oneiro_scene::dream::{NpcEvent, On};

use crate::{Plan, World, bodies, programs};

pub(super) fn in_reach(world: &World) -> Vec<Entity> {
    world.by_distance(world.store.iter::<Program>().map(|(npc, _)| npc), |npc| {
        Some(answer(world, npc)?.0)
    })
}

/// How far away an NPC is, and the first of its transitions that a talk would set off.
fn answer(world: &World, npc: Entity) -> Option<(f64, &On)> {
    let (store, fixed) = (&world.store, &*world.fixed);
    let player = Some(bodies::body(store, fixed, fixed.player))
        .filter(|it| it.grounded && bodies::vehicle_of(store, fixed.player).is_none())?;
    let program = store.get::<Program>(npc).filter(|it| it.frozen_s.is_none())?;
    let (there, is_familiar) = (world.transform(npc).position, program.talked_s.is_some());
    let distance = player.position.distance(there);
    let meals = store.get::<Friendship>(npc).map_or(0, |it| it.meals);
    let is_open = |on: &&On| {
        on.familiar.is_none_or(|wanted| wanted == is_familiar)
            && on
                .requires
                .as_ref()
                .is_none_or(|it| fixed.books.has_reached(store, fixed.player, it))
            && on.shared_meals.is_none_or(|wanted| meals >= wanted)
    };
    let mut talks = programs::state(store, fixed, npc)?
        .items
        .values()
        .filter(|on| on.event == NpcEvent::Interact)
        .filter(is_open);
    let on = talks.find(|on| on.radius.is_some_and(|radius| distance <= radius))?;
    bodies::can_see(store, fixed, [fixed.player, npc], player.position, there)
        .then_some((distance, on))
}

pub(super) fn talk(world: &World, npc: Entity) -> Result<Plan, Refusal> {
    let state = answer(world, npc)
        .ok_or_else(|| Refusal::new("range", "no person to talk to is in reach"))?
        .1
        .to
        .clone();
    Plan::to(move |store, fixed| {
        programs::enter(store, fixed, npc, &state);
        if let Some(program) = store.get_mut::<Program>(npc) {
            program.talked_s = Some(program.entered_s);
        }
    })
}
