//! A compiled object, in its own units: +X is forward and Y is up.

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::{DAffine3, DQuat, DVec2, DVec3, UVec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Nested;
use crate::dream::{
    Body, Bone, Break, Category, Cutaway, Deform, Emit, Foundation, Grounding, ImpactMode,
    Interaction, Interior, JointMotion, Lamp, Material, Measure, PartMotion, Portal, Rideable,
    Seat, Shape, VehicleKind, VoxelShape, Wall,
};

/// An interior and its doorways.
pub type Room = Nested<Interior, Portal>;

impl Room {
    /// The middle of a doorway's threshold and the way out through it, as the object's X and Z.
    pub fn sill(&self, portal: &Portal) -> (DVec2, DVec2) {
        let (out, along) = match portal.side {
            Wall::Front => (DVec2::NEG_Y, DVec2::X),
            Wall::Back => (DVec2::Y, DVec2::X),
            Wall::Left => (DVec2::NEG_X, DVec2::Y),
            Wall::Right => (DVec2::X, DVec2::Y),
        };
        (self.at.xz() + out * self.size.xz() / 2.0 + along * portal.offset, out)
    }

    /// The threshold that is nearest to a point of the object.
    pub fn nearest_sill(&self, to: DVec2) -> Option<DVec2> {
        let sills = self.items.values().map(|portal| self.sill(portal).0);
        sills.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)))
    }
}

/// Something that can be placed, in its own units: +X is forward and Y is up.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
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
    pub interior: Option<Room>,
    pub seats: IndexMap<Id, Seat>,
    pub rideable: Option<Rideable>,
    pub lamp: Option<Lamp>,
    pub emit: Option<Emit>,
    /// Its own, or that of the `rule` for its kind.
    pub impact: Option<ImpactMode>,
    /// What stands in for the body when things bump into it.
    pub contacts: Vec<Contact>,
    pub zones: Vec<Zone>,
    /// How many pieces it can break into.
    pub pieces: usize,
    /// In a `voxel_world`, the size in its own units of the cells that it is drawn with.
    pub cell: Option<f64>,
    /// Parents come before their children.
    pub joints: Vec<Joint>,
    pub parts: Vec<Part>,
}

impl Object {
    pub fn kind(&self) -> Option<Category> {
        self.measure.as_ref().map(|measure| measure.kind)
    }

    /// It can be ridden, or is measured as something that can.
    pub fn is_vehicle(&self) -> bool {
        use Category::*;
        let is_measured_as_one = matches!(
            self.kind(),
            Some(Car | Pickup | Truck | Bus | Tram | Train | Bicycle | Skateboard | Boat | Plane)
        );
        is_measured_as_one || self.rideable.is_some()
    }

    /// It is measured or driven as one, and so floats.
    pub fn is_boat(&self) -> bool {
        self.control() == Some(VehicleKind::Boat) || self.kind() == Some(Category::Boat)
    }

    pub fn control(&self) -> Option<VehicleKind> {
        self.rideable.as_ref()?.control
    }

    pub fn is_solid(&self) -> bool {
        self.body.interaction == Interaction::Solid
    }

    pub fn is_decor(&self) -> bool {
        self.body.interaction == Interaction::Decor
    }

    /// An object has all twelve bones, or none.
    pub fn is_humanoid(&self) -> bool {
        self.joints.iter().any(|joint| joint.bone.is_some())
    }

    /// It breaks or topples as a whole.
    pub fn is_destructible(&self) -> bool {
        matches!(self.impact, Some(ImpactMode::Break(_) | ImpactMode::Topple(_)))
    }

    /// The room that furnishing leaves around its origin.
    pub fn clearance(&self) -> f64 {
        self.visual_radius().max(self.body.clearance.unwrap_or(0.0))
    }

    /// How far it reaches from its origin on the map.
    pub fn visual_radius(&self) -> f64 {
        self.bounds.min.abs().max(self.bounds.max.abs()).xz().length()
    }
}

/// One shape with one material.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Part {
    pub id: Id,
    pub form: Form,
    pub material: Material,
    /// The joint that its position and rotation are relative to.
    pub joint: Option<usize>,
    #[schemars(with = "[f64; 3]")]
    pub position: DVec3,
    #[schemars(with = "[f64; 4]")]
    pub rotation: DQuat,
    #[schemars(with = "[f64; 3]")]
    pub size: DVec3,
    pub motion: Option<PartMotion>,
    pub cutaway: Option<Cutaway>,
    /// The piece that it stays with when its object breaks.
    pub fragment: Option<Id>,
    pub zone: Option<Id>,
}

/// What a part is before it is sized.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Shape {
        shape: Shape,
        taper: f64,
        #[schemars(with = "Vec<[f64; 2]>")]
        outline: Vec<DVec2>,
        faceted: bool,
        deform: Option<Deform>,
    },
    Voxels(Voxels),
}

/// A grid, and the edits that fill it, in order.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Voxels {
    #[schemars(with = "[u32; 3]")]
    pub grid: UVec3,
    pub edits: Vec<VoxelEdit>,
    /// How many pieces it breaks into along each axis.
    #[schemars(with = "Option<[u32; 3]>")]
    pub chunks: Option<UVec3>,
}

/// Fills or empties the cells from `from` up to, but not including, `to`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct VoxelEdit {
    pub fill: bool,
    pub shape: VoxelShape,
    #[schemars(with = "[u32; 3]")]
    pub from: UVec3,
    #[schemars(with = "[u32; 3]")]
    pub to: UVec3,
}

/// A pivot. Its position and rotation are relative to its parent.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Joint {
    pub id: Id,
    pub parent: Option<usize>,
    #[schemars(with = "[f64; 3]")]
    pub position: DVec3,
    #[schemars(with = "[f64; 4]")]
    pub rotation: DQuat,
    pub bone: Option<Bone>,
    pub motion: Option<JointMotion>,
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Contact {
    /// The middle of its underside.
    #[schemars(with = "[f64; 3]")]
    pub base: DVec3,
    pub footprint: Footprint,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Footprint {
    Disc {
        radius: f64,
    },
    Rectangle {
        #[schemars(with = "[f64; 2]")]
        size: DVec2,
        heading: f64,
    },
}

/// A piece of an object that is solid, and breaks, on its own.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Zone {
    pub id: Id,
    pub contact: Contact,
    pub mode: Break,
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Aabb {
    #[schemars(with = "[f64; 3]")]
    pub min: DVec3,
    #[schemars(with = "[f64; 3]")]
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
