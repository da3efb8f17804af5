//! Railways, paths and runways.

use oneiro_kernel::math::dvec2;
use oneiro_scene::Route;
use oneiro_scene::dream::{PathSurface, RouteKind};

use super::{ASPHALT, Brush, CYCLE_TRACK, LINE, SIDEWALK};
use crate::mesh::{Finish, Look};
use crate::plane::{Rectangle, offset, segments, stations};
use crate::route::{corridor, is_loop};

const BALLAST: Look = Look::new(Finish::Grain, 0x8b857a, 0x8b857a);
const SLEEPER: Look = Look::new(Finish::Toon, 0x5b4635, 0x5b4635);
const STEEL: Look = Look::new(Finish::Toon, 0xb9bec2, 0xb9bec2);
const TRAIL: Look = Look::new(Finish::Grain, 0xb09a72, 0xb09a72);

const STANDARD_GAUGE: f64 = 14.35;

/// What goes under the streets that cross a route.
pub(super) fn bed(brush: &mut Brush, route: &Route) {
    let Some(corridor) = corridor(route) else { return };
    let mut marks = |ground, spacing, half, look| {
        brush.pieces(&corridor.pieces(), ground);
        for (center, along) in stations(segments(&corridor.line, corridor.closed), spacing) {
            brush.rectangle(Rectangle { center, along, half }, look);
        }
    };
    match (route.terms.kind, route.terms.surface) {
        (RouteKind::Rail, _) => marks(BALLAST, 9.0, dvec2(1.3, gauge(route) / 2.0 + 4.0), SLEEPER),
        (RouteKind::Air, _) => marks(ASPHALT, 36.0, dvec2(9.0, 1.2), LINE),
        (_, Some(PathSurface::Cycle)) => brush.pieces(&corridor.pieces(), CYCLE_TRACK),
        (_, Some(PathSurface::Paved)) => brush.pieces(&corridor.pieces(), SIDEWALK),
        (_, Some(PathSurface::Trail) | None) => brush.pieces(&corridor.pieces(), TRAIL),
    }
}

/// What goes over them.
pub(super) fn rails(brush: &mut Brush, route: &Route) {
    if matches!(route.terms.kind, RouteKind::Rail | RouteKind::Tram) {
        for side in [-0.5, 0.5] {
            brush.ribbon(
                &offset(&route.points, is_loop(route), side * gauge(route)),
                is_loop(route),
                0.6,
                STEEL,
            );
        }
    }
}

fn gauge(route: &Route) -> f64 {
    route.terms.gauge.unwrap_or(STANDARD_GAUGE)
}
