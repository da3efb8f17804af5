//! What [`export`](crate::export) draws, taken from a running world and from a compile.

use oneiro_export::{Fault, Instance};
use oneiro_scene::components::{Model, Transform};

use crate::{Compiled, Diagnostic, World};

/// Everything that shows in a world, where it is now.
pub fn instances(world: &World) -> Vec<Instance> {
    let (store, poses) = (world.store(), world.frame().poses);
    let instance = |(entity, model): (_, &Model)| {
        let &Transform { position, rotation, scale } = store.get(entity)?;
        let (position, rotation) = match poses.iter().find(|pose| pose.entity == entity) {
            Some(pose) => pose.shown.then_some((pose.position, pose.rotation))?,
            None => (position, rotation),
        };
        let (id, object) = (store.id(entity).clone(), model.object.clone());
        Some(Instance { id, object, position, rotation, scale })
    };
    store.iter().filter_map(instance).collect()
}

/// The diagnostics that belong on a map: every error, and the warnings that have a point.
pub fn faults(compiled: &Compiled) -> Vec<Fault> {
    let fault = |diagnostic: &Diagnostic| Fault {
        message: diagnostic.report(&compiled.sources).place.to_string(),
        is_error: diagnostic.is_error(),
        at: diagnostic.at,
    };
    compiled.diagnostics.iter().filter(|it| it.is_error() || it.at.is_some()).map(fault).collect()
}
