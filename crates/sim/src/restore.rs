//! Putting stored state into a world, and carrying live state into an edited one.

use oneiro_kernel::math::Vec3Swizzles;
use oneiro_kernel::{Component, Entity, Id, State, StateError, Store};
use oneiro_scene::components::{
    Controls, Damage, Laps, Model, Motion, Pedestrian, Program, Riding, Roamer, Seated, Transform,
    Vehicle, Walker,
};
use oneiro_space::mover::Body;

use crate::{World, bodies, damage, programs};

/// Why a state cannot be this world's.
#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error(transparent)]
    State(#[from] StateError),
    #[error("the world has no `{0}`")]
    Stranger(Id),
    #[error("`{0}` has no `{1}`")]
    Missing(Id, &'static str),
    #[error("`{0}` cannot have a `{1}`")]
    Unfit(Id, &'static str),
    #[error("`{0}` refers to `{1}`, which is not a {2} that it can have")]
    Dangling(Id, Id, &'static str),
}

impl World {
    /// This world's scene in another state. Entities that the state leaves out are as authored.
    pub fn restored(&self, state: &State) -> Result<Self, RestoreError> {
        if let Some(stranger) = state.entities.keys().find(|id| self.store.find(id).is_none()) {
            return Err(RestoreError::Stranger(stranger.clone()));
        }
        let world = Self { store: self.authored().overlaid(state)?, fixed: self.fixed.clone() };
        world.store.entities().try_for_each(|entity| world.check_entity(entity))?;
        Ok(world)
    }

    /// A fresh world that goes on from this one, as far as the edits between their texts allow.
    pub fn continued_in(&self, fresh: &Self) -> Result<Self, RestoreError> {
        let authored = fresh.authored().state();
        let state = self.store.state().rebased(&self.authored().state(), &authored);
        let mut merged = Self { store: fresh.authored().overlaid(&state)?, ..fresh.clone() };
        merged.store.for_each::<Program>(|store, npc| resume_program(store, self, fresh, npc));
        let mut state = merged.store.state();
        // What no longer fits its new text starts afresh, but the player only loses their hold on it.
        let player = fresh.fixed.player;
        state.entities.retain(|id, _| {
            merged.store.find(id).is_some_and(|it| it == player || merged.check_entity(it).is_ok())
        });

        let mut world = Self { store: fresh.authored().overlaid(&state)?, ..merged };
        let (has_ride, has_seat) = (
            world.check_ride(player).is_ok(),
            world.check_seat(player).is_ok() && self.has_same_seat(fresh),
        );
        let store = &mut world.store;
        if !has_ride {
            store.remove::<Riding>(player);
        }
        if !has_seat {
            store.remove::<Seated>(player);
        }
        if let Some(laps) = store
            .get_mut::<Laps>(player)
            .filter(|laps| laps.next as usize >= fresh.fixed.stage().paving.checkpoints.len())
        {
            laps.next = 0;
        }
        store.for_each::<Motion>(|store, entity| {
            keep_place(store, self, fresh, entity);
            reground(store, self, fresh, entity);
        });
        store.for_each::<Pedestrian>(|store, entity| restart_if_moved(store, self, fresh, entity));
        bodies::carry(store, &fresh.fixed, player);
        Ok(world)
    }

    fn has_same_seat(&self, fresh: &Self) -> bool {
        let claim = self.store.get::<Seated>(self.fixed.player);
        let place = |world: &Self| Some(world.transform(world.store.find(&claim?.furniture)?));
        place(self) == place(fresh)
    }

    fn check_entity(&self, entity: Entity) -> Result<(), RestoreError> {
        let (store, fixed) = (&self.store, &*self.fixed);
        self.check_as_authored::<Transform>(entity)?;
        self.check_as_authored::<Model>(entity)?;
        self.check_as_authored::<Vehicle>(entity)?;
        self.check_as_authored::<Program>(entity)?;
        self.check_as_authored::<Walker>(entity)?;
        self.check_as_authored::<Pedestrian>(entity)?;
        self.check_as_authored::<Roamer>(entity)?;
        self.check_as_authored::<Controls>(entity)?;
        self.check_as_authored::<Laps>(entity)?;
        if !bodies::is_movable(fixed, entity) || fixed.authored.get::<Motion>(entity).is_some() {
            self.check_as_authored::<Motion>(entity)?;
        }
        self.check_reference(entity, "model", |model: &Model| {
            (&model.object, Some(model) == fixed.authored.get(entity))
        })?;
        self.check_reference(entity, "state", |it: &Program| {
            (&it.state, programs::state(store, fixed, entity).is_some())
        })?;
        let object = fixed.object(entity);
        let can_break = |name: &Id| {
            damage::weak_points(object).any(|(zone, _)| damage::name(object, zone) == name)
        };
        if let Some(name) = store
            .get::<Damage>(entity)
            .and_then(|it| it.broken.iter().find(|name| !can_break(name)))
        {
            return Err(RestoreError::Dangling(
                store.id(entity).clone(),
                name.clone(),
                "broken part",
            ));
        }
        self.check_ride(entity).and(self.check_seat(entity))
    }

    fn check_ride(&self, entity: Entity) -> Result<(), RestoreError> {
        let is_ride = |id: &Id| {
            entity == self.fixed.player
                && self.store.find(id).is_some_and(|ride| self.fixed.rides.contains(&ride))
        };
        self.check_reference(entity, "vehicle", |it: &Riding| (&it.vehicle, is_ride(&it.vehicle)))
    }

    fn check_seat(&self, entity: Entity) -> Result<(), RestoreError> {
        let has_seat = |claim: &Seated| {
            self.store
                .find(&claim.furniture)
                .is_some_and(|it| self.fixed.object(it).seats.contains_key(&claim.seat))
        };
        self.check_reference(entity, "seat", |claim: &Seated| {
            (&claim.seat, entity == self.fixed.player && has_seat(claim))
        })
    }

    /// An entity has a component exactly if the text gives it one.
    fn check_as_authored<T: Component>(&self, entity: Entity) -> Result<(), RestoreError> {
        let id = || self.store.id(entity).clone();
        match [&self.store, self.authored()].map(|store| store.get::<T>(entity).is_some()) {
            [false, true] => Err(RestoreError::Missing(id(), T::NAME)),
            [true, false] => Err(RestoreError::Unfit(id(), T::NAME)),
            _ => Ok(()),
        }
    }

    /// `judge` gives the name that a component holds, and whether it may.
    fn check_reference<T: Component>(
        &self,
        entity: Entity,
        what: &'static str,
        judge: impl Fn(&T) -> (&Id, bool),
    ) -> Result<(), RestoreError> {
        match self.store.get(entity).map(judge) {
            Some((name, false)) => {
                Err(RestoreError::Dangling(self.store.id(entity).clone(), name.clone(), what))
            }
            _ => Ok(()),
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
        (program.state, program.entered_s) = (start.state.clone(), now);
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
