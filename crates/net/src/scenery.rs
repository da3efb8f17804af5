use bytemuck::{Pod, cast_slice};
use indexmap::IndexSet;
use oneiro_scene::components::{self, Transform};
use oneiro_scene::{Object, Scene};
use oneiro_sim::World;
use oneiro_space::mesh::{Mesh, StageMeshes, object_mesh};
use serde::Serialize;

use crate::landmarks::Landmarks;

/// Everything that is drawn. With a world, instance N is entity N; without, there is no stage.
pub fn encode_scenery(revision: u32, title: &str, scene: &Scene, world: Option<&World>) -> Vec<u8> {
    let mut body = Body::default();
    let mut drawn = IndexSet::new();
    let stage = scene.stage.as_ref().zip(world).map(|(stage, world)| {
        let store = world.store();
        let instance = |(entity, model): (_, &'_ components::Model)| {
            let Transform { position, rotation, scale } = world.transform(entity);
            let model = drawn.insert_full(model.object.clone()).0 as u32;
            Instance {
                id: store.id(entity).to_string(),
                model,
                position: position.into(),
                rotation: rotation.into(),
                scale,
            }
        };
        let meshes = StageMeshes::new(stage, &scene.objects);
        Stage {
            size: stage.size.into(),
            landmarks: Landmarks::new(scene, stage, world),
            instances: store.iter().map(instance).collect(),
            ground: body.mesh(&meshes.ground),
            paint: body.mesh(&meshes.paint),
            structures: body.mesh(&meshes.structures),
            water: body.mesh(&meshes.water),
        }
    });
    if stage.is_none() {
        drawn.extend(scene.objects.keys().cloned());
    }
    let models = drawn.iter().map(|key| body.model(&scene.objects[key])).collect();

    let scenery = Scenery { revision, title: title.to_owned(), models, stage };
    let mut json = serde_json::to_vec(&scenery).expect("scenery is plain data");
    json.resize(json.len().next_multiple_of(4), b' ');
    [&(json.len() as u32).to_le_bytes(), &json[..], &body.0].concat()
}

#[derive(Default)]
struct Body(Vec<u8>);

impl Body {
    fn model(&mut self, object: &Object) -> Model {
        let (min, max) = (object.bounds.min.into(), object.bounds.max.into());
        Model {
            label: object.label.clone(),
            mesh: self.mesh(&object_mesh(object)),
            min,
            max,
            scale: object.scale,
        }
    }

    fn mesh(&mut self, mesh: &Mesh) -> MeshLayout {
        MeshLayout {
            positions: self.slice(&mesh.positions),
            normals: self.slice(&mesh.normals),
            colors: self.slice(&mesh.colors),
            accents: self.slice(&mesh.accents),
            patterns: self.slice(&mesh.patterns),
            indices: self.slice(&mesh.triangles),
        }
    }

    fn slice(&mut self, items: &[impl Pod]) -> Slice {
        let slice = Slice { offset: self.0.len() as u32, length: size_of_val(items) as u32 };
        self.0.extend_from_slice(cast_slice(items));
        slice
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Scenery {
    revision: u32,
    title: String,
    models: Vec<Model>,
    stage: Option<Stage>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Stage {
    size: [f64; 2],
    landmarks: Landmarks,
    ground: MeshLayout,
    paint: MeshLayout,
    structures: MeshLayout,
    water: MeshLayout,
    instances: Vec<Instance>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Instance {
    id: String,
    model: u32,
    position: [f64; 3],
    rotation: [f64; 4],
    scale: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Model {
    label: String,
    mesh: MeshLayout,
    min: [f64; 3],
    max: [f64; 3],
    scale: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MeshLayout {
    positions: Slice,
    normals: Slice,
    colors: Slice,
    accents: Slice,
    patterns: Slice,
    indices: Slice,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Slice {
    offset: u32,
    length: u32,
}
