use oneiro_kernel::math::DVec2;
use oneiro_kernel::{Color, Id, Kind};

use super::declare::CommonBounds;
use super::{AmbientMotion, LARGEST_WORLD};

/// The commands that give an id to an object.
pub const OBJECTS: &[&str] = &["object", "asset"];

commands! {
    /// Makes the source a world that can be played.
    World = "world" [once_in(&["top"]), per_world(1)] {
        /// The world runs from `[0,0]`, at the top left of the map, to here.
        size: DVec2 [within(1, LARGEST_WORLD), whole()],
        /// Where the player's car starts.
        spawn: DVec2 [written_as(Kind::Position), in_file(&["junction"]), on_map()],
        /// The way it faces: 0 is right and 90 is down the map.
        heading_deg: f64,
        /// The car. Without this, it is a small red one.
        player: Option<Id> [in_file(OBJECTS)],
        /// Allows any number of breakable placements.
        damage_pool: bool = false,
    }

    /// Names a point of the map, for this file's roads, streets, bridges and spawn.
    Junction = "junction" [named_in(&["top"]), at_most(128)] {
        /// The point.
        at: DVec2 [on_map()],
    }

    /// Puts an object in the world, at a point or on a route.
    Place = "place" [named_in_world(), at_most(64)] {
        /// The object.
        object: Id [in_file(OBJECTS)],
        /// Where it stands.
        at: Option<DVec2> [on_map()],
        /// The route that it follows.
        route: Option<Id> [in_file(&["route"])],
        /// How far it trails along the route.
        offset: Option<f64> [within(0, 2048)],
        /// Seconds by which its route's clock is ahead.
        phase_s: Option<f64> [within(0, 3600)],
        /// Varies its size.
        scale: f64 [within(0.5, 2)] = 1.0,
        /// The way it faces, at a point.
        heading_deg: Option<f64> [heading()],
        /// Who moves it. Left out: `controllable` if it has a control, `npc` on a route, or `prop`.
        role: Option<Role>,
        /// The program that it runs.
        behavior: Option<Id> [in_file(&["behavior"])],
        /// Holds its parts and joints still.
        pose: Option<Posture>,
        /// How it wanders.
        motion: Option<AmbientMotion>,
        /// Counts a controllable vehicle among the parked fleet.
        parked: bool = false,
    }

    /// Places objects in rows along streets or beside sites, wherever they fit.
    Furnish = "furnish" [named_in_world(), per_world(32)] {
        /// The objects to choose from.
        objects: Vec<Id> [in_file(OBJECTS), length(1, 8)],
        /// The streets to line.
        streets: Option<Vec<Id>> [in_world(&["street"]), length(1, 32), unique()],
        /// The sites to stand beside.
        sites: Option<Vec<Id>> [in_world(&["site"]), length(1, 32), unique()],
        /// The surfaces that they may stand on.
        grounds: Option<Vec<Id>> [in_world(&["surface"])],
        /// Paves the ground under a site's row.
        paving: Option<Color>,
        /// The distance between them: at least 80 along streets.
        spacing: f64 [within(12, 800)],
        /// The gap behind the sidewalk.
        setback: f64 [within(0, 120)],
        /// Picks the objects and their jitter.
        seed: u32 [seed()],
        /// Which side of the street.
        side: StreetSide = StreetSide::Both,
        /// The way they face.
        facing: Facing = Facing::Along,
        /// How uneven the spacing is.
        jitter: f64 [within(0, 0.3)] = 0.0,
        /// How many for each site.
        count: Option<u32> [within(1, 12)],
        /// Holds their parts and joints still.
        pose: Option<Posture>,
        /// The strip that they stand on.
        on: Strip = Strip::Verge,
        /// How they wander.
        motion: Option<AmbientMotion>,
        /// Whether they are scenery or parked vehicles.
        role: FurnishRole = FurnishRole::Prop,
    }

    /// Turns day into night and back.
    Daylight = "daylight" [once_in(&["top"]), beside_world()] {
        /// Seconds in a day.
        cycle_s: f64 [within(120, 3600)],
        /// The hour at which play starts, before 24.
        start_hour: f64 [within(0, 24)],
    }

    /// Draws the ground as columns, and curved parts as cells. Nothing collides any differently.
    VoxelWorld = "voxel_world" [once_in(&["top"]), beside_world()] {
        /// The size of an object's cells.
        object_cell: f64 [within(0.25, 4)],
        /// The size of the ground's cells: 4 or 8.
        ground_cell: f64 [within(4, 8)],
        /// The height of the ground's steps.
        height_step: f64 [within(0.5, 1)],
    }

    /// Records something that was wished for and that the language cannot say.
    Unresolved = "unresolved" [named_in(&["top"]), beside_world()] {
        /// The wish.
        label: String,
    }
}

choices! {
    Role { Prop, Npc, Controllable, Ambient }
    Posture { Rest }
    StreetSide { Left, Right, Both }
    Facing { Along, Street, Varied }
    Strip { Verge, Sidewalk }
    FurnishRole { Prop, Controllable }
}

impl Daylight {
    /// From 0 up to 24.
    pub fn hour(&self, seconds: f64) -> f64 {
        (self.start_hour + 24.0 * seconds / self.cycle_s) % 24.0
    }
}
