//! A compiled object, in its own units: +X is forward and Y is up.

use oneiro_kernel::Id;
use oneiro_kernel::math::{DAffine3, DQuat, DVec2, DVec3, UVec3};
use serde::Serialize;

use crate::dream::{
    Body, Bone, Deform, Foundation, Grounding, Interior, Material, Measure, Rideable, Shape,
    VoxelShape,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Object {
    pub label: String,
    pub body: Body,
    pub measure: Option<Measure>,
    /// What `measure` scales every placement by. Parts stay unscaled.
    pub scale: f64,
    /// Around every vertex at rest.
    pub bounds: Aabb,
    pub grounding: Grounding,
    pub foundation: Option<Foundation>,
    pub interior: Option<Interior>,
    pub rideable: Option<Rideable>,
    /// What stands in for the body when things bump into it.
    pub contacts: Vec<Contact>,
    pub zones: Vec<Zone>,
    /// Parents come before their children.
    pub joints: Vec<Joint>,
    pub parts: Vec<Part>,
}

/// One shape with one material.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Part {
    pub id: Id,
    pub form: Form,
    pub material: Material,
    /// The joint that its position and rotation are relative to.
    pub joint: Option<usize>,
    pub position: DVec3,
    pub rotation: DQuat,
    pub size: DVec3,
    pub fragment: Option<Id>,
    pub zone: Option<Id>,
}

/// What a part is before it is sized.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Shape { shape: Shape, taper: f64, outline: Vec<DVec2>, faceted: bool, deform: Option<Deform> },
    Voxels(Voxels),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Voxels {
    pub grid: UVec3,
    pub edits: Vec<VoxelEdit>,
}

/// Fills or empties the cells from `from` up to, but not including, `to`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VoxelEdit {
    pub fill: bool,
    pub shape: VoxelShape,
    pub from: UVec3,
    pub to: UVec3,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Joint {
    pub id: Id,
    pub parent: Option<usize>,
    pub position: DVec3,
    pub rotation: DQuat,
    pub bone: Option<Bone>,
}

impl Joint {
    /// From a joint's own axes to the object's, at rest.
    pub fn rest_pose(joints: &[Self], joint: Option<usize>) -> DAffine3 {
        joint.map_or(DAffine3::IDENTITY, |index| {
            let Self { parent, position, rotation, .. } = joints[index];
            Self::rest_pose(joints, parent)
                * DAffine3::from_rotation_translation(rotation, position)
        })
    }
}

impl Part {
    /// From the part's own axes to the object's, at rest.
    pub fn rest_pose(&self, joints: &[Joint]) -> DAffine3 {
        Joint::rest_pose(joints, self.joint)
            * DAffine3::from_rotation_translation(self.rotation, self.position)
    }
}

/// An upright solid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Contact {
    /// The middle of its underside.
    pub base: DVec3,
    pub footprint: Footprint,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Footprint {
    Disc { radius: f64 },
    Rectangle { size: DVec2, heading: f64 },
}

/// A piece of an object that is solid on its own.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Zone {
    pub id: Id,
    pub contact: Contact,
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Aabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl Aabb {
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let empty = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        points.into_iter().fold(empty, Self::including)
    }

    #[inline]
    pub fn including(self, point: DVec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    pub fn center(self) -> DVec3 {
        self.min.midpoint(self.max)
    }
}
