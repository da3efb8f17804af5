use std::sync::Arc;

use oneiro_kernel::math::DVec3;
use oneiro_kernel::{Entity, Store};
use oneiro_scene::Scene;
use oneiro_scene::components::{Damage, Transform};

use crate::fixed::Fixed;
use crate::{bodies, damage};

/// A world at one tick. A clone is a fork: it costs almost nothing, and the two then go their own
/// ways.
#[derive(Clone)]
pub struct World {
    pub(crate) fixed: Arc<Fixed>,
    pub(crate) store: Store,
}

impl World {
    /// None if the scene has no stage.
    pub fn new(scene: Scene, seed: u64) -> Option<Self> {
        let fixed = Fixed::new(scene, seed)?;
        Some(Self { store: fixed.authored.clone(), fixed: Arc::new(fixed) })
    }

    /// This world as it was before the first tick.
    pub fn restarted(&self) -> Self {
        Self { store: self.fixed.authored.clone(), fixed: self.fixed.clone() }
    }

    pub fn scene(&self) -> &Scene {
        &self.fixed.scene
    }

    /// All the state, to read. Only ticks and commands write it.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The state before the first tick.
    pub fn authored(&self) -> &Store {
        &self.fixed.authored
    }

    pub fn player(&self) -> Entity {
        self.fixed.player
    }

    pub fn tick(&self) -> u64 {
        self.store.tick()
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        self.fixed.schedule.run(&mut self.store, &self.fixed);
    }

    /// Where an entity is, whether that is stored or follows from the time.
    pub fn transform(&self, entity: Entity) -> Transform {
        let body = bodies::body(&self.store, &self.fixed, entity);
        Transform {
            position: body.position,
            rotation: body.rotation,
            scale: self.fixed.scale(entity),
        }
    }

    pub fn velocity(&self, entity: Entity) -> DVec3 {
        bodies::body(&self.store, &self.fixed, entity).velocity
    }

    /// Whether any of it has been broken. None if none of it can be.
    pub fn is_broken(&self, entity: Entity) -> Option<bool> {
        damage::weak_points(self.fixed.object(entity))
            .next()
            .map(|_| self.store.get::<Damage>(entity).is_some())
    }
}
