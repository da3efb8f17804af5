use oneiro_kernel::Id;
use oneiro_kernel::math::{DQuat, DVec2, DVec3, Vec3Swizzles, facing, lifted};
use schemars::JsonSchema;
use serde::Serialize;

use crate::dream::{AmbientMotion, Role};

/// An object in the world, as it is before the first tick.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Placement {
    pub object: Id,
    /// `[x, height, y]`.
    #[schemars(with = "[f64; 3]")]
    pub position: DVec3,
    /// Radians: 0 is +x and a quarter turn is +y.
    pub heading: f64,
    /// The heading, and the tilt of an object that follows the slope.
    #[schemars(with = "[f64; 4]")]
    pub rotation: DQuat,
    /// The object's measured scale times the placement's own.
    pub scale: f64,
    pub role: Role,
    pub route: Option<OnRoute>,
    pub behavior: Option<Id>,
    pub motion: Option<AmbientMotion>,
    /// A controllable vehicle of the parked fleet.
    pub parked: bool,
    /// Its parts and joints are held still.
    pub at_rest: bool,
    /// The `furnish` that made it.
    pub furnished_by: Option<Id>,
}

/// How a placement follows its route.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct OnRoute {
    pub id: Id,
    pub offset: f64,
    pub phase_s: f64,
}

impl Placement {
    /// A prop at height 0.
    pub fn prop(object: Id, at: DVec2, heading: f64, scale: f64) -> Self {
        Self {
            object,
            position: lifted(at, 0.0),
            heading,
            rotation: facing(heading),
            scale,
            role: Role::Prop,
            route: None,
            behavior: None,
            motion: None,
            parked: false,
            at_rest: false,
            furnished_by: None,
        }
    }

    /// Where it is on the map.
    pub fn at(&self) -> DVec2 {
        self.position.xz()
    }

    /// Where a point, given as its object's X and Z, is on the map.
    pub fn on_map(&self, local: DVec2) -> DVec2 {
        self.at() + DVec2::from_angle(self.heading).rotate(local) * self.scale
    }

    /// A point of the map as its object's X and Z.
    pub fn local(&self, point: DVec2) -> DVec2 {
        DVec2::from_angle(-self.heading).rotate(point - self.at()) / self.scale
    }

    /// Where a point of its object is in space, taking it as upright.
    pub fn in_space(&self, local: DVec3) -> DVec3 {
        lifted(self.on_map(local.xz()), self.position.y + local.y * self.scale)
    }

    /// A vehicle for the player that is given a route only starts on it.
    pub fn is_traveller(&self) -> bool {
        self.route.is_some() && self.role == Role::Npc
    }

    /// A prop, a parked vehicle, or an NPC with no route: what the rest must find a way around.
    pub fn is_static(&self) -> bool {
        self.route.is_none() && (self.parked || matches!(self.role, Role::Prop | Role::Npc))
    }
}
