//! Putting stored state into a world, and checking that it fits.

use oneiro_kernel::{Component, Entity, Id, State, StateError};
use oneiro_scene::components::*;

use crate::seats::Seat;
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

    pub(crate) fn check_entity(&self, entity: Entity) -> Result<(), RestoreError> {
        let (store, fixed) = (&self.store, &*self.fixed);
        self.check_as_authored::<Transform>(entity)?;
        self.check_as_authored::<Model>(entity)?;
        self.check_as_authored::<Vehicle>(entity)?;
        self.check_as_authored::<Program>(entity)?;
        self.check_as_authored::<Walker>(entity)?;
        self.check_as_authored::<Roamer>(entity)?;
        self.check_as_authored::<Controls>(entity)?;
        self.check_as_authored::<Laps>(entity)?;
        self.check_as_authored::<Purse>(entity)?;
        self.check_as_authored::<Till>(entity)?;
        self.check_as_authored::<Appetite>(entity)?;
        self.check_as_authored::<Career>(entity)?;
        self.check_as_authored::<Friendship>(entity)?;
        self.check_as_authored::<Match>(entity)?;
        self.check_as_authored::<Possession>(entity)?;
        self.check_only_if::<Task>(entity, store.get::<Purse>(entity).is_some())?;
        self.check_only_if::<Sapling>(entity, self.is_broken(entity).is_some())?;
        let may_travel = entity == fixed.player || store.get::<Task>(entity).is_some();
        self.check_only_if::<Trip>(
            entity,
            may_travel && store.get::<Pedestrian>(entity).is_some(),
        )?;
        if store.get::<Trip>(entity).is_none() {
            self.check_as_authored::<Pedestrian>(entity)?;
        }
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

    pub(crate) fn check_ride(&self, entity: Entity) -> Result<(), RestoreError> {
        let is_ride = |id: &Id| {
            entity == self.fixed.player
                && self.store.find(id).is_some_and(|ride| self.fixed.rides.contains(&ride))
        };
        self.check_reference(entity, "vehicle", |it: &Riding| (&it.vehicle, is_ride(&it.vehicle)))
    }

    pub(crate) fn check_seat(&self, entity: Entity) -> Result<(), RestoreError> {
        let may_sit = entity == self.fixed.player || self.store.get::<Task>(entity).is_some();
        let has_seat = Seat::under(&self.store, &self.fixed, entity).is_some();
        self.check_reference(entity, "seat", |claim: &Seated| (&claim.seat, may_sit && has_seat))
    }

    fn check_only_if<T: Component>(
        &self,
        entity: Entity,
        is_fit: bool,
    ) -> Result<(), RestoreError> {
        let unfit = self.store.get::<T>(entity).filter(|_| !is_fit);
        unfit.map_or(Ok(()), |_| Err(RestoreError::Unfit(self.store.id(entity).clone(), T::NAME)))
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
