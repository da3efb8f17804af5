//! Carrying live state into a world whose text has been edited.

mod books;

use books::{release_if_orphaned, with_books_moved};
use oneiro_kernel::math::Vec3Swizzles;
use oneiro_kernel::{Entity, Store};
use oneiro_scene::components::{
    Laps, Motion, Pedestrian, Program, Riding, Sapling, Seated, Task, Till,
};
use oneiro_space::mover::Body;

use crate::seats::Seat;
use crate::systems::economy;
use crate::{RestoreError, World, bodies, programs};

impl World {
    /// A fresh world that goes on from this one, as far as the edits between their texts allow.
    pub fn continued_in(&self, fresh: &Self) -> Result<Self, RestoreError> {
        let mut old = self.clone();
        old.store.for_each::<Task>(|store, who| release_if_orphaned(store, self, fresh, who));
        let [live, authored] =
            [&old.store, self.authored()].map(|it| with_books_moved(it.state(), self, fresh));
        let state = live.rebased(&authored, &fresh.authored().state());
        let mut merged = Self { store: fresh.authored().overlaid(&state)?, ..fresh.clone() };
        merged.adapt(self, fresh);

        // Whatever still does not fit its new text starts afresh.
        let mut state = merged.store.state();
        state.entities.retain(|id, _| {
            merged.store.find(id).is_some_and(|it| merged.check_entity(it).is_ok())
        });
        let mut world = Self { store: fresh.authored().overlaid(&state)?, ..merged };
        let store = &mut world.store;
        store.for_each::<Motion>(|store, entity| {
            keep_place(store, self, fresh, entity);
            reground(store, self, fresh, entity);
        });
        store.for_each::<Pedestrian>(|store, entity| restart_if_moved(store, self, fresh, entity));
        bodies::carry(store, &fresh.fixed, fresh.fixed.player);
        old.transactions().iter().for_each(|refund| store.send(refund.clone()));
        economy::interrupt(store, &fresh.fixed);
        Ok(world)
    }

    /// Lets go of what the edits have taken away, so that no one has to start afresh for it.
    fn adapt(&mut self, old: &Self, new: &Self) {
        let (fixed, has_ride) = (&*new.fixed, self.check_ride(new.fixed.player).is_ok());
        let store = &mut self.store;
        if !has_ride {
            store.remove::<Riding>(fixed.player);
        }
        store.for_each::<Seated>(|store, sitter| {
            let before = old
                .store
                .find(store.id(sitter))
                .and_then(|it| Seat::under(&old.store, &old.fixed, it));
            if Seat::under(store, fixed, sitter).map(Seat::sitter) != before.map(Seat::sitter) {
                store.remove::<Seated>(sitter);
            }
        });
        store.for_each::<Sapling>(|store, tree| {
            if new.is_broken(tree).is_none() {
                store.remove::<Sapling>(tree);
            }
        });
        // Only the player buys a business, and it stays theirs whatever their account is now called.
        for till in store.rows_mut::<Till>().1.iter_mut().filter(|till| till.sold_s.is_some()) {
            till.owner = fixed.books.account_of(fixed.player).cloned();
        }
        store.for_each::<Program>(|store, npc| resume_program(store, old, new, npc));
        let gates = fixed.stage().paving.checkpoints.len();
        if let Some(laps) =
            store.get_mut::<Laps>(fixed.player).filter(|it| it.next as usize >= gates)
        {
            laps.next = 0;
        }
    }
}

/// A body that has gone somewhere stays there unless its start was moved on the map, and not merely
/// lifted by new ground. The spawn point is the car's start, and does not call a walker back.
fn keep_place(store: &mut Store, old: &World, new: &World, entity: Entity) {
    let Some(before) = old.store.find(store.id(entity)) else { return };
    let [live, old_start] =
        [&old.store, old.authored()].map(|store| bodies::body(store, &old.fixed, before));
    let on_map = |body: Body| (body.position.xz(), body.heading);
    let new_start = bodies::body(new.authored(), &new.fixed, entity);
    let stays =
        live != old_start && (on_map(old_start) == on_map(new_start) || entity == new.fixed.player);
    let body = if stays { live } else { new_start };
    if body != bodies::body(store, &new.fixed, entity) {
        bodies::set_body(store, entity, body);
    }
}

/// Keeps a body inside a world that has shrunk, and on ground that has risen or sunk beneath it.
fn reground(store: &mut Store, old: &World, new: &World, entity: Entity) {
    let (body, fixed) = (bodies::body(store, &new.fixed, entity), &*new.fixed);
    let point = fixed.bounds().nearest(body.position.xz());
    let has_moved = bodies::body(new.authored(), fixed, entity).position != body.position;
    let is_disturbed = point != body.position.xz()
        || old.fixed.space.terrain.standing(point) != fixed.space.terrain.standing(point);
    if has_moved && is_disturbed {
        let mut position = bodies::resting_place(store, fixed, entity, point);
        if !body.grounded {
            position.y = position.y.max(body.position.y);
        }
        bodies::set_body(store, entity, Body { position, ..body });
    }
}

/// An NPC that is new, or whose state has been edited away, enters its first state now. It forgets
/// nothing.
fn resume_program(store: &mut Store, old: &World, new: &World, npc: Entity) {
    let Some(start) = new.authored().get::<Program>(npc) else { return };
    let before = old.store.find(store.id(npc)).and_then(|it| old.store.get::<Program>(it));
    let (now, has_state) = (store.time(), programs::state(store, &new.fixed, npc).is_some());
    let Some(program) = store.get_mut::<Program>(npc) else { return };
    if !has_state || before.is_none_or(|it| it.state != program.state) {
        (program.state, program.entered_s) = (start.state.clone(), program.frozen_s.unwrap_or(now));
    }
}

/// A pedestrian whose start was moved begins again there. Any other finds out at its next step
/// whether its ground, or its way, has gone.
fn restart_if_moved(store: &mut Store, old: &World, new: &World, entity: Entity) {
    let Some(start) = new.authored().get::<Pedestrian>(entity) else { return };
    let old_start = old.store.find(store.id(entity)).and_then(|it| old.authored().get(it));
    if old_start.is_none_or(|it: &Pedestrian| it.at != start.at) {
        store.insert(entity, start.clone());
    }
}
