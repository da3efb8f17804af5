//! A compiled world: the land, what is paved on it and what stands on it.

use indexmap::IndexMap;
use oneiro_kernel::math::DVec2;
use oneiro_kernel::{Color, Id};
use schemars::JsonSchema;
use serde::Serialize;

use crate::dream::{
    self, Bridge, Checkpoint, Crossing, Daylight, Effect, Flock, Hill, On, RoadStyle, SiteKind,
    State, Surface, Team, Tint, VoxelWorld, Water,
};
use crate::{Economy, Nested, Placement};

/// A program's states, each with the events that leave it.
pub type Behavior = Nested<dream::Behavior, Nested<State, On>>;
/// A ground and its teams, if it has any.
pub type Sport = Nested<dream::Sport, Team>;

/// A world. Wherever it names an object, it does so by that object's key in the scene.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Stage {
    /// The world runs from `[0, 0]` to here.
    #[schemars(with = "[f64; 2]")]
    pub size: DVec2,
    pub land: Land,
    pub paving: Paving,
    /// The car that the player starts in.
    pub car: Placement,
    /// The object that stands for the player on foot.
    pub avatar: Id,
    /// Those that were written, and then those that `furnish` made.
    pub placements: IndexMap<Id, Placement>,
    pub behaviors: IndexMap<Id, Behavior>,
    pub flocks: IndexMap<Id, Flock>,
    pub sports: IndexMap<Id, Sport>,
    pub economy: Option<Economy>,
    pub daylight: Option<Daylight>,
    pub voxel_world: Option<VoxelWorld>,
    pub damage_pool: bool,
    /// What the author wished for and could not say.
    pub unresolved: IndexMap<Id, String>,
}

/// What gives the ground its height and colour.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Land {
    pub hills: IndexMap<Id, Hill>,
    pub tints: IndexMap<Id, Tint>,
    /// Watercourses too, by their outlines.
    pub waters: IndexMap<Id, Water>,
    pub bridges: IndexMap<Id, Bridge>,
}

/// The ways of a world, and all else that lies flat on the ground and on bridges.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Paving {
    pub road: Option<Road>,
    pub streets: IndexMap<Id, Street>,
    pub crossings: IndexMap<Id, Crossing>,
    pub surfaces: IndexMap<Id, Surface>,
    pub markings: IndexMap<Id, Marking>,
    pub sites: IndexMap<Id, Site>,
    pub routes: IndexMap<Id, Route>,
    /// In the order they are passed. The first is the start line.
    pub checkpoints: IndexMap<Id, Checkpoint>,
    pub effects: IndexMap<Id, Effect>,
}

/// The circuit: a closed curve through its anchors.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Road {
    pub id: Id,
    #[schemars(with = "Vec<[f64; 2]>")]
    pub anchors: Vec<DVec2>,
    pub width: f64,
    pub style: RoadStyle,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Street {
    #[schemars(with = "Vec<[f64; 2]>")]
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

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Marking {
    #[schemars(with = "Vec<[f64; 2]>")]
    pub points: Vec<DVec2>,
    pub closed: bool,
    pub width: f64,
    #[schemars(with = "String")]
    pub color: Color,
}

/// A destination, and the path from its door to a sidewalk.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Site {
    pub placement: Id,
    pub kind: SiteKind,
    pub label: Option<String>,
    pub street: Id,
    /// From the door, which is its first point.
    #[schemars(with = "Vec<[f64; 2]>")]
    pub path: Vec<DVec2>,
    pub width: f64,
    pub serves: Vec<Id>,
}

/// A line that placements travel along. A loop closes itself.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Route {
    #[serde(flatten)]
    pub terms: dream::Route,
    #[schemars(with = "Vec<[f64; 2]>")]
    pub points: Vec<DVec2>,
    pub stops: IndexMap<Id, RouteStop>,
}

/// A point of a route at which travellers wait.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct RouteStop {
    /// An index into the route's points.
    pub point: usize,
    pub wait_s: f64,
    pub site: Id,
}

impl Sport {
    /// How many NPCs play for `home` or `away`. The player takes one place on the home side.
    pub fn npcs_of(&self, side: &str) -> usize {
        self.team_size as usize - usize::from(side == "home")
    }
}

impl Team {
    /// Every object that its players may look like.
    pub fn looks(&self) -> impl Iterator<Item = &Id> {
        self.object.iter().chain(self.objects.iter().flatten()).chain(&self.keeper_object)
    }
}
