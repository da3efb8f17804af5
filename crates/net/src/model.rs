//! What the viewer needs to know of an object, beyond its triangles, to light it and move it.

use oneiro_scene::dream::{self, Bone, Cutaway};
use oneiro_scene::{self as scene, Object};
use oneiro_space::shapes::bounds;
use serde::Serialize;

use crate::hinge::Hinge;
use crate::scenery::MeshLayout;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Model {
    label: String,
    mesh: MeshLayout,
    min: [f64; 3],
    max: [f64; 3],
    scale: f64,
    parts: Vec<Part>,
    joints: Vec<Joint>,
    lamp: Option<Lamp>,
    emitter: Option<Emitter>,
    room: Option<Room>,
    pieces: Vec<Model>,
}

impl Model {
    pub(crate) fn new(object: &Object, mesh: MeshLayout, pieces: Vec<Self>) -> Self {
        let lamp =
            |&dream::Lamp { at, radius, color }| Lamp { at: at.into(), radius, color: color.0 };
        let room = |room: &scene::Room| Room { at: room.at.into(), size: room.size.into() };
        Self {
            label: object.label.clone(),
            mesh,
            min: object.bounds.min.into(),
            max: object.bounds.max.into(),
            scale: object.scale,
            parts: object.parts.iter().map(|part| Part::new(part, object)).collect(),
            joints: (0..object.joints.len()).map(|it| Joint::new(it, &object.joints)).collect(),
            lamp: object.lamp.as_ref().map(lamp),
            emitter: object.emit.as_ref().map(|it| Emitter { at: it.at.into(), rate: it.rate_s }),
            room: object.interior.as_ref().map(room),
            pieces,
        }
    }

    /// Some parts of an object that have broken off, with their middle at the origin.
    pub(crate) fn piece(object: &Object, parts: &[scene::Part], mesh: MeshLayout) -> Self {
        let half = bounds(parts, &object.joints).size() / 2.0;
        Self {
            label: object.label.clone(),
            mesh,
            min: (-half).into(),
            max: half.into(),
            scale: object.scale,
            parts: parts.iter().map(|_| Part::default()).collect(),
            joints: Vec::new(),
            lamp: None,
            emitter: None,
            room: None,
            pieces: Vec::new(),
        }
    }
}

/// Most parts have none of these, and a city has thousands of parts.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Part {
    #[serde(skip_serializing_if = "Option::is_none")]
    joint: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hinge: Option<Hinge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    night: Option<[u8; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "Cutaway"))]
    cutaway: Option<Cutaway>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<usize>,
}

impl Part {
    fn new(part: &scene::Part, object: &Object) -> Self {
        let pose = part.rest_pose(&object.joints);
        Self {
            joint: part.joint,
            hinge: part.motion.as_ref().map(|motion| Hinge::of_part(motion, pose, part.size)),
            night: part.material.night.map(|color| color.0),
            cutaway: part.cutaway,
            zone: object.zones.iter().position(|zone| Some(&zone.id) == part.zone.as_ref()),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Joint {
    parent: Option<usize>,
    pivot: [f64; 3],
    #[cfg_attr(test, ts(type = "Bone | null"))]
    bone: Option<Bone>,
    hinge: Option<Hinge>,
}

impl Joint {
    fn new(index: usize, joints: &[scene::Joint]) -> Self {
        let (joint, pose) = (&joints[index], scene::Joint::rest_pose(joints, Some(index)));
        Self {
            parent: joint.parent,
            pivot: pose.translation.into(),
            bone: joint.bone,
            hinge: joint.motion.as_ref().map(|motion| Hinge::of_joint(motion, pose)),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Lamp {
    at: [f64; 3],
    radius: f64,
    color: [u8; 3],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Emitter {
    at: [f64; 3],
    rate: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Room {
    at: [f64; 3],
    size: [f64; 3],
}
