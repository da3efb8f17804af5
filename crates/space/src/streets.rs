//! The lines of roads and crossings.

use oneiro_kernel::math::{DVec2, dvec2};
use oneiro_scene::dream::Crossing;
use oneiro_scene::{Paving, Road, Street};

use crate::plane::{Rectangle, extended, ribbon, segments};

/// How near a point must be to a centreline to count as on it.
pub const ON_CENTRELINE: f64 = 1.0;

/// The circuit's kerb reaches this far to each side of its edge.
pub const CIRCUIT_KERB: f64 = 3.5;

/// Convex pieces of the part of a street that is within some reach of its centreline. It runs past
/// both ends by as much.
pub fn band(street: &Street, reach: f64) -> Vec<Vec<DVec2>> {
    ribbon(&extended(&street.points, reach), false, reach)
}

/// The circuit's centreline: a closed uniform Catmull-Rom curve, sampled about every 16 units.
pub fn circuit(road: &Road) -> Vec<DVec2> {
    const SPACING: f64 = 16.0;
    let count = road.anchors.len();
    let span = |i: usize| {
        let [before, from, to, after] =
            [count - 1, 0, 1, 2].map(|step| road.anchors[(i + step) % count]);
        let (leave, arrive) = ((to - before) / 2.0, (after - from) / 2.0);
        let square = 3.0 * (to - from) - 2.0 * leave - arrive;
        let cube = 2.0 * (from - to) + leave + arrive;
        let samples = (from.distance(to) / SPACING).ceil();
        let shares = (0..samples as u32).map(move |sample| f64::from(sample) / samples);
        shares.map(move |t| from + (leave + (square + cube * t) * t) * t)
    };
    (0..count).flat_map(span).collect()
}

/// One zebra. Its footprint's x axis runs along the street, and it reaches halfway across each
/// sidewalk.
pub struct Zebra {
    pub footprint: Rectangle,
    /// From the centreline to the kerb.
    pub kerb: f64,
}

impl Zebra {
    fn across(street: &Street, center: DVec2, along: DVec2, width: f64) -> Self {
        let kerb = street.riding_reach();
        Self {
            footprint: Rectangle {
                center,
                along,
                half: dvec2(width / 2.0, kerb + street.sidewalk / 2.0),
            },
            kerb,
        }
    }
}

/// The zebras that a crossing stands for.
pub fn zebras(paving: &Paving, crossing: &Crossing) -> Vec<Zebra> {
    let &Crossing { at, width, .. } = crossing;
    if !crossing.junction {
        let Some(street) = paving.streets.get(&crossing.street) else { return Vec::new() };
        let stretch = segments(&street.points, false)
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        return stretch
            .map(|it| Zebra::across(street, at, it.direction(), width))
            .into_iter()
            .collect();
    }
    let arms: Vec<_> = paving.streets.values().flat_map(|street| arms(street, at)).collect();
    let zebra = |arm: &Arm| {
        let clear_of_others =
            arms.iter().filter_map(|other| arm.clearance(other)).fold(0.0, f64::max);
        let setback = (clear_of_others + width / 2.0 + 2.0).min(arm.length / 2.0);
        Zebra::across(arm.street, at + arm.direction * setback, arm.direction, width)
    };
    arms.iter().map(zebra).collect()
}

/// A stretch of street that leads away from a junction.
struct Arm<'a> {
    street: &'a Street,
    direction: DVec2,
    length: f64,
}

impl Arm<'_> {
    /// How far along this arm the other one's sidewalk ends. None if they are nearly parallel.
    fn clearance(&self, other: &Self) -> Option<f64> {
        let sine = self.direction.perp_dot(other.direction).abs();
        (sine >= 0.1).then(|| other.street.reserved_reach() / sine)
    }
}

fn arms(street: &Street, junction: DVec2) -> impl Iterator<Item = Arm<'_>> {
    const SHORTEST: f64 = 40.0;
    let stretches =
        segments(&street.points, false).filter(move |it| it.distance(junction) <= ON_CENTRELINE);
    let ends = stretches.flat_map(|it| [(it.from, -it.direction()), (it.to, it.direction())]);
    ends.map(move |(end, direction)| Arm { street, direction, length: end.distance(junction) })
        .filter(|arm| arm.length >= SHORTEST)
}
