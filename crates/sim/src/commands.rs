//! Commands are judged against `&World`, and only a [`Plan`] that passed can change it. So a dry
//! run is the same code as the real one, and a refusal changes nothing.

use std::sync::LazyLock;

use oneiro_kernel::math::DVec2;
use oneiro_kernel::{Component, Entity, FieldSpec, Store};
use oneiro_scene::components::{Controls, Riding, Seated, Walker};
use oneiro_scene::{Command, Control, Refusal};
use oneiro_space::mover::PERSON;

use crate::fixed::Fixed;
use crate::systems::{economy, light_boost};
use crate::{World, bodies, damage, trips};

/// A command that the world has accepted. Carrying it out cannot fail.
pub struct Plan(Box<Change>);

type Change = dyn FnOnce(&mut Store, &Fixed) + Send;

impl Plan {
    pub(crate) fn to(
        change: impl FnOnce(&mut Store, &Fixed) + Send + 'static,
    ) -> Result<Self, Refusal> {
        Ok(Self(Box::new(change)))
    }
}

impl World {
    pub fn judge(&self, command: &Command) -> Result<Plan, Refusal> {
        match command {
            Command::Input(changes) => self.judge_input(changes),
            Command::Act(action) => self.judge_action(action),
            Command::Teleport { id, to } => self.judge_teleport(id, *to),
            Command::Damage(id) => self.judge_damage(id),
        }
    }

    /// Carries out a plan that this world made, with no tick since.
    pub fn apply(&mut self, Plan(change): Plan) {
        let (store, fixed) = (&mut self.store, &*self.fixed);
        store.forget_events();
        change(store, fixed);
        bodies::carry(store, fixed, fixed.player);
        if bodies::on_foot(store, fixed).is_none() {
            trips::end(store, fixed.player);
        }
        economy::interrupt(store, fixed);
    }

    /// The entity with an id.
    pub fn entity(&self, id: &str) -> Result<Entity, Refusal> {
        self.store
            .find(id)
            .ok_or_else(|| Refusal::new("unknown-id", format!("nothing has the id `{id}`")))
    }

    /// A press takes effect here, so that one that is let go between two ticks is not lost.
    fn judge_input(&self, changes: &[(Control, f64)]) -> Result<Plan, Refusal> {
        static FIELDS: LazyLock<Vec<FieldSpec>> = LazyLock::new(|| Controls::spec().fields);
        let before = self.store.get::<Controls>(self.fixed.player).cloned().unwrap_or_default();
        let mut controls = before.clone();
        for &(control, value) in changes {
            let field = FIELDS.iter().find(|field| field.name == control.name());
            if let Some(fault) = field.and_then(|field| field.fault(0, value)) {
                return Err(Refusal::new("bounds", fault));
            }
            *control.of(&mut controls) = value;
        }
        Plan::to(move |store, fixed| {
            if let Some(legs) =
                store.get_mut::<Walker>(fixed.player).filter(|_| controls.jump > before.jump)
            {
                legs.jump_wish = PERSON.jump_patience;
            }
            let boosts = controls.boost > before.boost;
            store.insert(fixed.player, controls);
            if boosts {
                light_boost(store, fixed);
            }
        })
    }

    fn judge_teleport(&self, id: &str, to: DVec2) -> Result<Plan, Refusal> {
        let (store, fixed) = (&self.store, &*self.fixed);
        let entity = self.entity(id)?;
        let entity = bodies::vehicle_of(store, entity)
            .filter(|&ride| fixed.control(ride).is_some())
            .unwrap_or(entity);
        if !bodies::is_movable(fixed, entity) {
            return Err(Refusal::new("fixed", format!("`{id}` cannot be moved")));
        }
        if !fixed.bounds().contains(to) {
            return Err(Refusal::new(
                "bounds",
                format!("{to} is outside the world, which ends at {}", fixed.space.size),
            ));
        }
        let body = bodies::standing(
            bodies::resting_place(store, fixed, entity, to),
            bodies::body(store, fixed, entity).heading,
        );
        Plan::to(move |store, _| {
            store.remove::<Riding>(entity);
            store.remove::<Seated>(entity);
            trips::end(store, entity);
            bodies::set_body(store, entity, body);
        })
    }

    /// Of something with zones, the first that is still there breaks.
    fn judge_damage(&self, id: &str) -> Result<Plan, Refusal> {
        let (store, fixed, entity) = (&self.store, &*self.fixed, self.entity(id)?);
        let placement = fixed.placement(entity).filter(|_| self.is_broken(entity).is_some());
        let placement = placement.ok_or_else(|| {
            Refusal::new("unbreakable", format!("`{id}` neither breaks nor topples"))
        })?;
        let mut intact = damage::weak_points(fixed.object(entity))
            .filter(|&(zone, _)| !damage::has_lost(store, fixed, entity, zone));
        let (zone, speed) = intact
            .next()
            .ok_or_else(|| Refusal::new("broken", format!("`{id}` is already broken")))?;
        let blow = DVec2::from_angle(placement.heading) * speed;
        Plan::to(move |store, fixed| damage::strike(store, fixed, entity, zone, blow))
    }
}
