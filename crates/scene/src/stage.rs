//! A compiled world: the land, what is paved on it and what stands on it.

use indexmap::IndexMap;
use oneiro_kernel::math::{DQuat, DVec2, DVec3};
use oneiro_kernel::{Color, Id};
use serde::Serialize;

use crate::dream::{Bridge, Crossing, Hill, RoadStyle, Surface, Tint, Water};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stage {
    /// The world runs from `[0, 0]` to here.
    pub size: DVec2,
    pub land: Land,
    pub paving: Paving,
    /// The car that the player starts in.
    pub car: Placement,
    /// The object that stands for the player on foot.
    pub avatar: Id,
    pub placements: IndexMap<Id, Placement>,
}

/// What gives the ground its height and colour.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Land {
    pub hills: IndexMap<Id, Hill>,
    pub tints: IndexMap<Id, Tint>,
    /// Watercourses too, by their outlines.
    pub waters: IndexMap<Id, Water>,
    pub bridges: IndexMap<Id, Bridge>,
}

/// What lies flat on the ground and on bridges.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Paving {
    pub road: Option<Road>,
    pub streets: IndexMap<Id, Street>,
    pub crossings: IndexMap<Id, Crossing>,
    pub surfaces: IndexMap<Id, Surface>,
    pub markings: IndexMap<Id, Marking>,
}

/// The circuit: a closed curve through its anchors.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Road {
    pub anchors: Vec<DVec2>,
    pub width: f64,
    pub style: RoadStyle,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Street {
    pub points: Vec<DVec2>,
    pub width: f64,
    pub sidewalk: f64,
    pub cycle_width: Option<f64>,
}

impl Street {
    /// The strip between a carriageway and its cycle track.
    pub const SEPARATOR: f64 = 6.0;

    /// From the centreline to the edge of the carriageway.
    pub fn carriageway_reach(&self) -> f64 {
        self.width / 2.0
    }

    /// From the centreline to the kerb, past any cycle track.
    pub fn riding_reach(&self) -> f64 {
        self.carriageway_reach() + self.cycle_width.map_or(0.0, |track| Self::SEPARATOR + track)
    }

    /// From the centreline to the back of the sidewalk.
    pub fn reserved_reach(&self) -> f64 {
        self.riding_reach() + self.sidewalk
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Marking {
    pub points: Vec<DVec2>,
    pub closed: bool,
    pub width: f64,
    pub color: Color,
}

/// An object standing in the world.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Placement {
    pub object: Id,
    pub position: DVec3,
    pub heading: f64,
    /// The heading, and the tilt of an object that follows the slope.
    pub rotation: DQuat,
    /// The object's measured scale times the placement's own.
    pub scale: f64,
    /// The player may board it and drive away.
    pub drivable: bool,
}
