//! What [`export`](crate::export) draws, taken from a running world and from a compile.

use oneiro_export::{Fault, Instance};
use oneiro_scene::components::{Model, Transform};

use crate::{Compiled, Diagnostic, World};

/// Everything that shows in a world, where it is now. Debris is left out.
pub fn instances(world: &World) -> Vec<Instance> {
    let (store, poses) = (world.store(), world.frame().poses);
    let instance = |(entity, model): (_, &Model)| {
        let Transform { position, rotation, scale } = world.transform(entity);
        let posed = poses.iter().find(|pose| pose.entity == entity && pose.piece.is_none());
        let (position, rotation, scale) = posed
            .map_or((position, rotation, scale), |it| (it.position, it.rotation, it.size * scale));
        let (id, object) = (store.id(entity).clone(), model.object.clone());
        (scale > 0.0).then_some(Instance { id, object, position, rotation, scale })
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
