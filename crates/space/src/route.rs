//! Where a traveller on a route is. It depends on the time and on nothing else.

use oneiro_kernel::math::{DVec2, DVec3, lifted, smooth};
use oneiro_scene::Route;
use oneiro_scene::dream::{RouteKind, RouteMode};

use crate::Terrain;
use crate::mover::PERSON;
use crate::plane::{ribbon, segments};

/// How far a boat sits below the surface.
pub(crate) const DRAUGHT: f64 = 2.0;
/// A plane takes this far to climb, and as far to come down.
const RUNWAY: f64 = 180.0;
/// A traveller faces along the chord from this far behind to this far ahead.
const WHEELBASE: f64 = 12.0;

/// A route, measured.
pub struct Track {
    route: Route,
    /// The distance to each point and, for a loop, back to the first.
    marks: Vec<f64>,
}

/// How far a traveller has got.
pub struct Progress {
    /// From the route's first point.
    pub distance: f64,
    /// 1 on the way out, and -1 on the way back.
    pub way: f64,
    /// Over all its legs.
    pub total: f64,
}

impl Track {
    pub fn new(route: &Route) -> Self {
        let lengths = segments(&route.points, is_loop(route)).scan(0.0, |total, segment| {
            *total += segment.length();
            Some(*total)
        });
        Self { route: route.clone(), marks: [0.0].into_iter().chain(lengths).collect() }
    }

    pub fn length(&self) -> f64 {
        self.marks[self.marks.len() - 1]
    }

    /// Distances along it, from end to end, at most `spacing` apart.
    pub fn samples(&self, spacing: f64) -> impl Iterator<Item = f64> + use<> {
        let (length, count) = (self.length(), (self.length() / spacing).ceil());
        (0..=count as u32).map(move |step| length * f64::from(step) / count)
    }

    /// Past the ends, a loop goes round again and a shuttle stays put.
    pub fn point(&self, distance: f64) -> DVec2 {
        let distance = self.on_track(distance);
        let next = self.marks.partition_point(|&mark| mark <= distance).min(self.marks.len() - 1);
        let points = &self.route.points;
        let share = (distance - self.marks[next - 1]) / (self.marks[next] - self.marks[next - 1]);
        points[next - 1].lerp(points[next % points.len()], share)
    }

    /// The way that it runs forwards.
    pub fn direction(&self, distance: f64) -> DVec2 {
        (self.point(distance + WHEELBASE) - self.point(distance - WHEELBASE)).normalize_or(DVec2::X)
    }

    pub fn position(&self, terrain: &Terrain, distance: f64) -> DVec3 {
        let (point, distance) = (self.point(distance), self.on_track(distance));
        let altitude = self.route.terms.altitude.unwrap_or(0.0);
        let height = match (self.route.terms.kind, terrain.pool_at(point)) {
            (RouteKind::Water, Some(pool)) => pool.water.level - DRAUGHT,
            (RouteKind::Air, _) => {
                terrain.skyline(point)
                    + altitude * smooth(distance.min(self.length() - distance) / RUNWAY)
            }
            _ if altitude > 0.0 => terrain.skyline(point) + altitude,
            _ if self.passes_under_deck(terrain, distance) => terrain.ground(point),
            _ => terrain.standing(point),
        };
        lifted(point, height)
    }

    /// It is under a deck if it came in from the side, where that is too high to step onto.
    fn passes_under_deck(&self, terrain: &Terrain, distance: f64) -> bool {
        const PACE: f64 = 4.0;
        let Some(deck) = terrain.deck_at(self.point(distance)) else { return false };
        let paces_back = 0..(self.length() / PACE) as u32;
        let mut behind =
            paces_back.map(|back| self.point(((distance / PACE).floor() - f64::from(back)) * PACE));
        behind
            .find(|&at| !deck.covers(at))
            .is_some_and(|at| deck.height(terrain, at) > terrain.ground(at) + PERSON.hull.step)
    }

    /// The position and heading at a time of a traveller that trails by `offset`.
    pub fn pose(&self, terrain: &Terrain, seconds: f64, offset: f64) -> (DVec3, f64) {
        let Progress { distance, way, .. } = self.progress(seconds, offset);
        (self.position(terrain, distance), (self.direction(distance) * way).to_angle())
    }

    pub fn progress(&self, seconds: f64, offset: f64) -> Progress {
        let (terms, length) = (&self.route.terms, self.length());
        let waits: f64 = self.route.stops.values().map(|stop| stop.wait_s).sum();
        let leg = terms.wait_s + length / terms.speed + waits;
        let legs = (seconds / leg).floor();
        let is_returning = !is_loop(&self.route) && legs as u64 % 2 == 1;
        let ahead = self.travelled(seconds - legs * leg - terms.wait_s, is_returning) - offset;
        let total = legs * length + ahead;
        if is_loop(&self.route) {
            return Progress { distance: self.on_track(ahead), way: 1.0, total };
        }
        // One who trails is still on an earlier leg, and turns where the leader did.
        let legs_behind = (-ahead / length).ceil().max(0.0);
        let (ahead, is_returning) =
            (ahead + legs_behind * length, is_returning != (legs_behind as u64 % 2 == 1));
        let (distance, way) = if is_returning { (length - ahead, -1.0) } else { (ahead, 1.0) };
        Progress { distance: self.on_track(distance), way, total }
    }

    /// How far one gets in some seconds of a leg, waiting at each stop.
    fn travelled(&self, seconds: f64, is_returning: bool) -> f64 {
        let (speed, stops) = (self.route.terms.speed, &self.route.stops);
        let mut moving = seconds.max(0.0);
        for turn in 0..stops.len() {
            let stop = &stops[if is_returning { stops.len() - 1 - turn } else { turn }];
            let mark = self.marks[stop.point];
            let arrival = if is_returning { self.length() - mark } else { mark } / speed;
            moving -= (moving - arrival).clamp(0.0, stop.wait_s);
        }
        moving * speed
    }

    fn on_track(&self, distance: f64) -> f64 {
        if is_loop(&self.route) {
            distance.rem_euclid(self.length())
        } else {
            distance.clamp(0.0, self.length())
        }
    }
}

pub fn is_loop(route: &Route) -> bool {
    route.terms.mode == RouteMode::Loop
}

/// The ground that a route takes for its own.
pub struct Corridor {
    pub line: Vec<DVec2>,
    pub closed: bool,
    /// From the centreline to each edge.
    pub reach: f64,
}

impl Corridor {
    pub fn pieces(&self) -> Vec<Vec<DVec2>> {
        ribbon(&self.line, self.closed, self.reach)
    }
}

/// A railway, a path or a runway. Other routes use what is there.
pub fn corridor(route: &Route) -> Option<Corridor> {
    let whole = |reach| Corridor { line: route.points.clone(), closed: is_loop(route), reach };
    match route.terms.kind {
        RouteKind::Rail => Some(whole(20.0)),
        RouteKind::Path => Some(whole(route.terms.width.unwrap_or(28.0) / 2.0)),
        RouteKind::Air => {
            let track = Track::new(route);
            let length = RUNWAY.min(track.length() - 1.0);
            let corners = track.marks.iter().copied().take_while(|&mark| mark < length - 0.5);
            Some(Corridor {
                line: corners.chain([length]).map(|mark| track.point(mark)).collect(),
                closed: false,
                reach: 30.0,
            })
        }
        _ => None,
    }
}
