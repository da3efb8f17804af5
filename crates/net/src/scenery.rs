use std::f64::consts::TAU;

use bytemuck::{Pod, cast_slice};
use indexmap::IndexSet;
use oneiro_scene::components::{self, Transform};
use oneiro_scene::{Object, Scene, dream};
use oneiro_sim::World;
use oneiro_space::mesh::{Mesh, StageMeshes, object_mesh, piece_meshes};
use oneiro_space::shapes::pieces;
use serde::Serialize;

use crate::landmarks::Landmarks;
use crate::model::Model;

/// Everything that is drawn. With a world, instance N is entity N; without, there is no stage.
pub fn encode_scenery(revision: u32, title: &str, scene: &Scene, world: Option<&World>) -> Vec<u8> {
    let mut body = Body::default();
    let mut drawn = IndexSet::new();
    let stage = scene.stage.as_ref().zip(world).map(|(stage, world)| {
        let store = world.store();
        let instance = |(entity, model): (_, &'_ components::Model)| {
            let Transform { position, rotation, scale } = world.transform(entity);
            let model = drawn.insert_full(model.object.clone()).0 as u32;
            let id = store.id(entity);
            // A bird is named after its flock, and numbered.
            let flock = id.rsplit_once('.').and_then(|(flock, _)| stage.flocks.get(flock));
            Instance {
                id: id.to_string(),
                model,
                position: position.into(),
                rotation: rotation.into(),
                scale,
                at_rest: stage.placements.get(id).is_some_and(|placement| placement.at_rest),
                flap: flock.map(Flap::new),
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
            waters: stage.land.waters.values().map(Water::new).collect(),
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
        let piece = |(parts, mesh): (Vec<_>, _)| Model::piece(object, &parts, self.mesh(&mesh));
        let pieces = pieces(object).into_iter().zip(piece_meshes(object)).map(piece).collect();
        Model::new(object, self.mesh(&object_mesh(object)), pieces)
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
    waters: Vec<Water>,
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
    at_rest: bool,
    flap: Option<Flap>,
}

/// A wingbeat, in radians and radians a second.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Flap {
    angle: f64,
    rate: f64,
}

impl Flap {
    fn new(flock: &dream::Flock) -> Self {
        Self { angle: flock.flap_deg.to_radians(), rate: TAU * flock.flap_hz }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Water {
    flow: [f64; 2],
    wave_speed: f64,
    wave_damping: f64,
    wave_strength: f64,
}

impl Water {
    fn new(water: &dream::Water) -> Self {
        let [wave_speed, wave_damping, wave_strength] = water.waves.into();
        Self { flow: water.flow.into(), wave_speed, wave_damping, wave_strength }
    }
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
