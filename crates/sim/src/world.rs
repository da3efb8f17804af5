use std::sync::Arc;

use oneiro_kernel::{Entity, Schedule, Store};
use oneiro_scene::components::{Motion, Riding, Transform};
use oneiro_scene::{Frame, Pose, Scene};
use oneiro_space::Space;

use crate::{boarding, populate, systems};

/// A world at one tick. A clone is a fork: it costs almost nothing, and the two then go their own
/// ways.
#[derive(Clone)]
pub struct World {
    pub(crate) fixed: Arc<Fixed>,
    pub(crate) store: Store,
}

/// What no tick changes, shared by every fork.
pub(crate) struct Fixed {
    pub(crate) scene: Scene,
    pub(crate) space: Space,
    pub(crate) player: Entity,
    /// The store as the text describes it, before the first tick.
    pub(crate) authored: Store,
    schedule: Schedule<Self>,
}

impl World {
    /// None if the scene has no stage.
    pub fn new(scene: Scene, seed: u64) -> Option<Self> {
        let stage = scene.stage.as_ref()?;
        let space = Space::new(stage, &scene.objects, |placement, object| {
            placement.route.is_none() && !populate::is_drivable(placement, object)
        });
        let (store, player) = populate::populate(stage, &scene.objects, seed);
        let fixed =
            Fixed { scene, space, player, authored: store.clone(), schedule: systems::schedule() };
        Some(Self { fixed: Arc::new(fixed), store })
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

    pub fn tick(&self) -> u64 {
        self.store.tick()
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        self.fixed.schedule.run(&mut self.store, &self.fixed);
    }

    pub fn frame(&self) -> Frame {
        let (store, player) = (&self.store, self.fixed.player);
        let vehicle = boarding::vehicle_of(store, player);
        let focus = vehicle.unwrap_or(player);
        let pose = |(entity, _)| {
            let &Transform { position, rotation, .. } = store.get(entity)?;
            Some(Pose { entity, shown: store.get::<Riding>(entity).is_none(), position, rotation })
        };
        Frame {
            tick: store.tick(),
            focus,
            speed: store.get::<Motion>(focus).map_or(0.0, |motion| motion.velocity.length()),
            driving: vehicle.is_some(),
            can_board: !boarding::in_reach(self, player).is_empty(),
            poses: store.iter::<Motion>().filter_map(pose).collect(),
        }
    }
}
