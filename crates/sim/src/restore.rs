//! Putting stored state into a world, and carrying live state into an edited one.

use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_kernel::{Component, Entity, Id, State, StateError, Store};
use oneiro_scene::components::{Controls, Model, Motion, Riding, Transform, Vehicle, Walker};
use oneiro_space::mover::Body;

use crate::{World, boarding, bodies};

/// Why a state cannot be this world's.
#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error(transparent)]
    State(#[from] StateError),
    #[error("`{0}` has no `{1}`")]
    Missing(Id, &'static str),
    #[error("`{0}` refers to `{1}`, which is not a {2} of this world")]
    Dangling(Id, Id, &'static str),
}

impl World {
    /// This world's scene in another state. Entities that the state leaves out are as authored.
    pub fn restored(&self, state: &State) -> Result<Self, RestoreError> {
        let world = Self { store: self.authored().overlaid(state)?, fixed: self.fixed.clone() };
        world.store.entities().try_for_each(|entity| world.check_entity(entity))?;
        Ok(world)
    }

    /// A fresh world that goes on from this one, as far as the edits between their texts allow.
    pub fn continued_in(&self, fresh: &Self) -> Result<Self, RestoreError> {
        let authored = fresh.authored().state();
        let mut state = self.store.state().rebased(&self.authored().state(), &authored);
        // What can no longer move is where the text puts it, since that is where it is solid.
        state.entities.retain(|_, components| components.contains_key(Motion::NAME));

        let mut world =
            Self { store: fresh.authored().overlaid(&state)?, fixed: fresh.fixed.clone() };
        let (store, player) = (&mut world.store, fresh.fixed.player);
        if boarding::vehicle_of(store, player)
            .is_none_or(|vehicle| store.get::<Vehicle>(vehicle).is_none())
        {
            store.remove::<Riding>(player);
        }
        store.for_each::<Motion>(|store, entity| {
            keep_place(store, self, fresh, entity);
            reground(store, self, fresh, entity);
        });
        boarding::carry(store, player);
        Ok(world)
    }

    fn check_entity(&self, entity: Entity) -> Result<(), RestoreError> {
        let (store, id) = (&self.store, self.store.id(entity));
        let dangling =
            |target: &Id, kind| Err(RestoreError::Dangling(id.clone(), target.clone(), kind));
        required::<Transform>(store, entity)?;
        let Model { object } = required(store, entity)?;
        if !self.scene().objects.contains_key(object) {
            return dangling(object, "model");
        }
        if let Some(Riding { vehicle }) = store.get(entity)
            && store.find(vehicle).and_then(|vehicle| store.get::<Vehicle>(vehicle)).is_none()
        {
            return dangling(vehicle, "vehicle");
        }
        if entity == self.fixed.player {
            required::<Walker>(store, entity)?;
            required::<Controls>(store, entity)?;
        }
        if entity == self.fixed.player || store.get::<Vehicle>(entity).is_some() {
            required::<Motion>(store, entity)?;
        }
        Ok(())
    }
}

fn required<T: Component>(store: &Store, entity: Entity) -> Result<&T, RestoreError> {
    store.get(entity).ok_or_else(|| RestoreError::Missing(store.id(entity).clone(), T::NAME))
}

/// A body that has gone somewhere stays there unless its start was moved on the map, and not merely
/// lifted by new ground. The spawn point is the car's start, and does not call a walker back.
fn keep_place(store: &mut Store, old: &World, new: &World, entity: Entity) -> Option<()> {
    let before = old.store.find(store.id(entity))?;
    let (live, old_start) =
        (bodies::body(&old.store, before)?, bodies::body(old.authored(), before)?);
    let on_map = |body: Body| (body.position.xz(), body.heading);
    let has_same_start = on_map(old_start) == on_map(bodies::body(new.authored(), entity)?);
    if live != old_start && (has_same_start || entity == new.fixed.player) {
        bodies::set_body(store, entity, live);
    }
    Some(())
}

/// Keeps a body inside a world that has shrunk, and on ground that has risen or sunk beneath it.
fn reground(store: &mut Store, old: &World, new: &World, entity: Entity) -> Option<()> {
    let (body, space) = (bodies::body(store, entity)?, &new.fixed.space);
    let was_at = body.position.xz();
    let point = was_at.clamp(DVec2::ZERO, space.size);
    let has_moved = new.authored().get::<Transform>(entity)?.position != body.position;
    if has_moved
        && (point != was_at
            || old.fixed.space.terrain.standing(point) != space.terrain.standing(point))
    {
        let position = bodies::surroundings(store, space, entity, point)
            .resting_place(point, bodies::hull(store, entity));
        bodies::set_body(store, entity, Body { position, ..body });
    }
    Some(())
}
