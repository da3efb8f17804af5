use oneiro_kernel::math::DVec2;
use oneiro_kernel::{Color, Id, Kind};

use super::declare::CommonBounds;

commands! {
    /// The circuit: a smooth closed road through anchors that are more than 8 apart.
    Road = "road" [named_in(&["top"]), beside_world(), at_most(1)] {
        /// Its width.
        width: f64 [within(40, 240)],
        /// Its anchors, as points.
        points: Option<Vec<DVec2>> [on_map(), length(6, 64)],
        /// Its anchors, as junctions.
        via: Option<Vec<Id>> [in_file(&["junction"]), length(6, 64)],
        /// Red and white kerbs, or plain ones.
        style: RoadStyle = RoadStyle::Racing,
    }

    /// A street of straight stretches, each at least 80 long, that turns by at most 120 degrees.
    Street = "street" [named_in_world(), per_world(32)] {
        /// The carriageway's width.
        width: f64 [within(60, 180)],
        /// The width of the sidewalk on each side.
        sidewalk: f64 [within(0, 40)],
        /// Its centreline, as points.
        points: Option<Vec<DVec2>> [on_map(), length(2, 16)],
        /// Its centreline, as junctions.
        via: Option<Vec<Id>> [in_file(&["junction"]), length(2, 16)],
        /// The width of a cycle track on each side.
        cycle_width: Option<f64> [within(16, 40)],
    }

    /// A zebra crossing.
    Crossing = "crossing" [named_in_world(), per_world(64)] {
        /// The street that it crosses.
        street: Id [in_world(&["street"])],
        /// A point within 1 of that street's centreline.
        at: DVec2 [on_map()],
        /// Its extent along the street.
        width: f64 [within(12, 40)],
        /// Puts one on every street that meets there.
        junction: bool = false,
    }

    /// An area of ground. Later ones cover earlier ones.
    Surface = "surface" [named_in_world(), per_world(64)] {
        /// Its colour, which paint needs and terrain may not have.
        color: Option<Color>,
        /// Its outline.
        points: Vec<DVec2> [on_map(), length(3, 64)],
        /// Whether it is painted or left as it is.
        finish: SurfaceFinish = SurfaceFinish::Paint,
        /// Lets walkers use it as pavement.
        walkable: bool = false,
    }

    /// A painted line through 2 to 64 points.
    Marking = "marking" [named_in_world(), block("path"), per_world(128)] {
        /// Its colour.
        color: Color,
        /// Its width.
        width: f64 [within(0.5, 12)],
        /// Whether it returns to its first point.
        closed: bool,
    }

    /// The next point of a marking, watercourse or route.
    Point = "point" [unnamed_in(&["path", "route_path"])] {
        /// `[x,y]`, or `[x,y,width]` in a watercourse.
        at: Vec<f64> [written_as(Kind::Point), on_map()],
    }

    /// A line that placements travel along.
    Route = "route" [named_in_world(), block("route_path"), per_world(12)] {
        /// What it runs on.
        kind: RouteKind,
        /// Round and round, or there and back.
        mode: RouteMode,
        /// Units a second: at least 12, except on foot and for ambient routes.
        speed: f64 [within(0.5, 160)],
        /// How high it flies.
        altitude: Option<f64> [within(60, 300)],
        /// Seconds to wait before each leg.
        wait_s: f64 [within(0, 12)] = 0.0,
        /// A path's width.
        width: Option<f64> [within(16, 120)],
        /// What a path is made of.
        surface: Option<PathSurface>,
        /// The distance between rails.
        gauge: Option<f64> [within(10, 24)],
    }

    /// A point of a route at which travellers wait.
    Stop = "stop" [named_in(&["route_path"])] {
        /// The point, within 120 of the site's entry.
        at: DVec2 [on_map()],
        /// Seconds to wait.
        wait_s: f64 [within(0.1, 30)],
        /// The site that it serves.
        site: Id [in_world(&["site"])],
    }

    /// Makes a placement a destination, with a path from its door to a sidewalk.
    Site = "site" [named_in_world(), per_world(256)] {
        /// The placement.
        object: Id [in_world(&["place"])],
        /// What it is for.
        kind: SiteKind,
        /// What people see it called.
        label: Option<String> [length(1, 80), not_blank()],
        /// The door, as the object's X and Z.
        entry: DVec2 [plus_or_minus(128)],
        /// The street that the path leads to.
        street: Id [in_world(&["street"])],
        /// The path's width.
        width: f64 [within(12, 40)],
        /// The path after the door, ending on the sidewalk.
        points: Vec<DVec2> [on_map(), length(1, 16)],
        /// The sites that a stop is for.
        serves: Option<Vec<Id>> [in_world(&["site"]), length(0, 8), unique()],
    }

    /// A gate of the circuit. The first is the start line.
    Checkpoint = "checkpoint" [named_in_world(), beside_world(), at_most(64)] {
        /// Its middle.
        at: DVec2 [on_map()],
        /// The direction in which it is passed.
        dir: DVec2,
        /// Its width.
        width: f64 [positive_to(240)],
    }

    /// A patch of road that acts on wheels.
    Effect = "effect" [named_in_world(), beside_world(), at_most(128)] {
        /// What it does.
        kind: EffectKind,
        /// Its outline.
        points: Vec<DVec2> [on_map(), length(3, 256)],
    }
}

choices! {
    RoadStyle { Racing, Street }
    SurfaceFinish { Paint, Terrain }
    RouteKind { Rail, Path, Water, Air, Ambient, Street, Tram, Walk }
    RouteMode { Loop, Shuttle }
    PathSurface { Trail, Cycle, Paved }
    SiteKind { Home, Market, School, Hospital, Work, Civic, Park, Station, Airport, Stop }
    EffectKind { Ice, Boost }
}

impl RouteKind {
    /// It is for buses, trams or trains.
    pub fn has_wheels(self) -> bool {
        matches!(self, Self::Street | Self::Tram | Self::Rail)
    }
}
