//! Shapes on the map.

use earcut::Earcut;
use oneiro_kernel::math::DVec2;

/// A rectangle along the axes.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        points
            .into_iter()
            .fold(empty, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    pub fn near(center: DVec2, reach: f64) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn contains(self, point: DVec2) -> bool {
        self.overlaps(Self { min: point, max: point })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The point of the area that is nearest to another.
    pub fn nearest(self, point: DVec2) -> DVec2 {
        point.max(self.min).min(self.max)
    }
}

/// A rectangle at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    pub center: DVec2,
    /// The direction of its own x axis.
    pub along: DVec2,
    pub half: DVec2,
}

impl Rectangle {
    /// A point of the map in the rectangle's own axes.
    pub fn local(self, point: DVec2) -> DVec2 {
        let offset = point - self.center;
        DVec2::new(offset.dot(self.along), offset.dot(self.along.perp()))
    }

    /// A point in the rectangle's own axes on the map.
    pub fn point(self, local: DVec2) -> DVec2 {
        self.center + self.along.rotate(local)
    }

    /// How far outside it a point is, along the worse of its axes; negative inside.
    pub fn excess(self, point: DVec2) -> f64 {
        (self.local(point).abs() - self.half).max_element()
    }

    /// In the order that gives a positive [`signed_area`].
    pub fn corners(self) -> [DVec2; 4] {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|sign| self.point(self.half * DVec2::from(sign)))
    }

    pub fn area(self) -> Area {
        Area::around(self.corners())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub from: DVec2,
    pub to: DVec2,
}

impl Segment {
    pub fn length(self) -> f64 {
        self.from.distance(self.to)
    }

    pub fn direction(self) -> DVec2 {
        (self.to - self.from).normalize_or_zero()
    }

    pub fn distance(self, point: DVec2) -> f64 {
        let (run, offset) = (self.to - self.from, point - self.from);
        let share = offset.dot(run) / run.length_squared().max(f64::MIN_POSITIVE);
        offset.distance(run * share.clamp(0.0, 1.0))
    }

    /// Positive on the side of `direction().perp()`.
    pub fn side(self, point: DVec2) -> f64 {
        (self.to - self.from).perp_dot(point - self.from)
    }

    /// Whether they cross or touch.
    fn meets(self, other: Self) -> bool {
        const TOUCHING: f64 = 1e-9;
        let straddles = |line: Self, ends: Self| line.side(ends.from) * line.side(ends.to) < 0.0;
        let touches = |line: Self, ends: Self| {
            line.distance(ends.from).min(line.distance(ends.to)) < TOUCHING
        };
        (straddles(self, other) && straddles(other, self))
            || touches(self, other)
            || touches(other, self)
    }
}

/// The segments between neighbouring points and, if closed, from the last back to the first.
pub fn segments(points: &[DVec2], closed: bool) -> impl Iterator<Item = Segment> + Clone {
    let count = if closed { points.len() } else { points.len().saturating_sub(1) };
    (0..count).map(|i| Segment { from: points[i], to: *points.get(i + 1).unwrap_or(&points[0]) })
}

pub fn signed_area(polygon: &[DVec2]) -> f64 {
    segments(polygon, true).map(|edge| edge.side(polygon[0])).sum::<f64>() / 2.0
}

/// By the half-open even-odd rule.
pub fn contains(polygon: &[DVec2], point: DVec2) -> bool {
    let crosses = |Segment { from, to }: &Segment| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
    };
    segments(polygon, true).filter(crosses).count() % 2 == 1
}

pub fn distance_to_edge(polygon: &[DVec2], point: DVec2) -> f64 {
    segments(polygon, true).map(|edge| edge.distance(point)).fold(f64::INFINITY, f64::min)
}

/// The first two edges that cross or touch without being neighbours.
pub fn self_intersection(polygon: &[DVec2]) -> Option<(usize, usize)> {
    let edges: Vec<_> = segments(polygon, true).collect();
    let strangers = |i: usize| (i + 2..edges.len() - usize::from(i == 0)).map(move |j| (i, j));
    (0..edges.len()).flat_map(strangers).find(|&(i, j)| edges[i].meets(edges[j]))
}

/// Triangles of a simple polygon, each with a positive [`signed_area`].
pub(crate) fn triangulate(polygon: &[DVec2]) -> Vec<[DVec2; 3]> {
    let mut indices: Vec<u32> = Vec::new();
    Earcut::new().earcut(polygon.iter().map(DVec2::to_array), &[], &mut indices);
    indices
        .as_chunks()
        .0
        .iter()
        .map(|corners| positive(corners.map(|i| polygon[i as usize])))
        .collect()
}

pub(crate) fn positive([a, b, c]: [DVec2; 3]) -> [DVec2; 3] {
    if signed_area(&[a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] }
}

/// The part of a convex polygon on the positive [side](Segment::side) of a line.
pub(crate) fn clip(polygon: &[DVec2], line: Segment) -> Vec<DVec2> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for Segment { from, to } in segments(polygon, true) {
        let (from_side, to_side) = (line.side(from), line.side(to));
        if from_side >= 0.0 {
            kept.push(from);
        }
        if from_side * to_side < 0.0 {
            kept.push(from.lerp(to, from_side / (from_side - to_side)));
        }
    }
    kept
}

/// The line that runs beside another, mitred at its corners out to twice the offset.
pub(crate) fn offset(points: &[DVec2], closed: bool, distance: f64) -> Vec<DVec2> {
    let normals: Vec<_> =
        segments(points, closed).map(|segment| segment.direction().perp()).collect();
    let last = normals.len() - 1;
    let mitre = |i: usize| {
        let before = normals[i.checked_sub(1).unwrap_or(if closed { last } else { 0 })];
        let after = normals[i.min(last)];
        let bisector = (before + after).normalize_or(after);
        bisector / bisector.dot(after).max(0.5)
    };
    points.iter().enumerate().map(|(i, point)| point + mitre(i) * distance).collect()
}

/// An open line, longer by some distance at both ends.
pub(crate) fn extended(points: &[DVec2], distance: f64) -> Vec<DVec2> {
    let (mut points, last) = (points.to_vec(), points.len() - 1);
    for (end, inner) in [(0, 1), (last, last - 1)] {
        let outwards = (points[end] - points[inner]).normalize_or_zero();
        points[end] += outwards * distance;
    }
    points
}

/// Points along each segment, from end to end, at most `spacing` apart.
pub fn samples(
    segments: impl IntoIterator<Item = Segment>,
    spacing: f64,
) -> impl Iterator<Item = DVec2> {
    segments.into_iter().flat_map(move |segment| {
        let count = (segment.length() / spacing).ceil().max(1.0);
        (0..=count as u32).map(move |step| segment.from.lerp(segment.to, f64::from(step) / count))
    })
}

/// Evenly spaced points along each segment, at most `spacing` apart, with its direction.
pub(crate) fn stations(
    segments: impl Iterator<Item = Segment>,
    spacing: f64,
) -> impl Iterator<Item = (DVec2, DVec2)> {
    segments.flat_map(move |segment| {
        let count = (segment.length() / spacing).ceil();
        let station = move |i: u32| segment.from.lerp(segment.to, (f64::from(i) + 0.5) / count);
        (0..count as u32).map(move |i| (station(i), segment.direction()))
    })
}
