//! Shapes on the map.

use std::f64::consts::TAU;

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

    /// From the origin to `corner`.
    pub fn up_to(corner: DVec2) -> Self {
        Self { min: DVec2::ZERO, max: corner }
    }

    pub fn near(center: DVec2, reach: f64) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// In the order that gives a positive [`signed_area`].
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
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

    /// How far outside it a point is, along the worse axis; negative inside.
    pub fn excess(self, point: DVec2) -> f64 {
        (self.min - point).max(point - self.max).max_element()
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

#[derive(Clone, Copy, Debug, PartialEq)]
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

    pub fn nearest(self, point: DVec2) -> DVec2 {
        let run = self.to - self.from;
        let share = (point - self.from).dot(run) / run.length_squared().max(f64::MIN_POSITIVE);
        self.from + run * share.clamp(0.0, 1.0)
    }

    pub fn distance(self, point: DVec2) -> f64 {
        self.nearest(point).distance(point)
    }

    /// Positive on the side of `direction().perp()`.
    pub fn side(self, point: DVec2) -> f64 {
        (self.to - self.from).perp_dot(point - self.from)
    }

    fn crosses(self, other: Self) -> bool {
        let straddles = |line: Self, ends: Self| line.side(ends.from) * line.side(ends.to) < 0.0;
        straddles(self, other) && straddles(other, self)
    }

    /// Whether they cross or touch.
    fn meets(self, other: Self) -> bool {
        const TOUCHING: f64 = 1e-9;
        let touches = |line: Self, ends: Self| {
            line.distance(ends.from).min(line.distance(ends.to)) < TOUCHING
        };
        self.crosses(other) || touches(self, other) || touches(other, self)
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

/// The point of a polygon, inside or on its edge, that is nearest to another.
pub fn nearest_point(polygon: &[DVec2], point: DVec2) -> DVec2 {
    if contains(polygon, point) { point } else { nearest_on(segments(polygon, true), point).0 }
}

/// The point of some segments that is nearest to another, and the index of its segment.
pub fn nearest_on(segments: impl Iterator<Item = Segment>, point: DVec2) -> (DVec2, usize) {
    let candidates = segments.map(|segment| segment.nearest(point)).zip(0..);
    candidates
        .min_by(|a, b| a.0.distance_squared(point).total_cmp(&b.0.distance_squared(point)))
        .unwrap_or((point, 0))
}

/// The point at a distance along some segments, and the one that it is on. None beyond their ends.
pub fn point_along(
    segments: impl Iterator<Item = Segment>,
    mut distance: f64,
) -> Option<(DVec2, Segment)> {
    for segment in segments {
        if (0.0..=segment.length()).contains(&distance) {
            return Some((segment.from + segment.direction() * distance, segment));
        }
        distance -= segment.length();
    }
    None
}

pub fn length(segments: impl Iterator<Item = Segment>) -> f64 {
    segments.map(Segment::length).sum()
}

/// 0 inside.
pub fn distance(polygon: &[DVec2], point: DVec2) -> f64 {
    nearest_point(polygon, point).distance(point)
}

/// The least distance between two polygons: 0 if they touch.
pub fn gap(first: &[DVec2], second: &[DVec2]) -> f64 {
    if segments(first, true).any(|edge| segments(second, true).any(|other| edge.crosses(other))) {
        return 0.0;
    }
    let from = |corners: &[DVec2], polygon| {
        corners.iter().map(|&it| distance(polygon, it)).fold(f64::INFINITY, f64::min)
    };
    from(first, second).min(from(second, first))
}

/// The mean of some points.
pub fn middle(points: &[DVec2]) -> DVec2 {
    points.iter().sum::<DVec2>() / points.len() as f64
}

/// A disc's centre, and then some points evenly round its rim.
pub fn ring(center: DVec2, radius: f64, count: u32) -> impl Iterator<Item = DVec2> {
    let turn = DVec2::from_angle(TAU / f64::from(count));
    let spokes =
        std::iter::successors(Some(DVec2::X * radius), move |&spoke| Some(turn.rotate(spoke)));
    [center].into_iter().chain(spokes.take(count as usize).map(move |spoke| center + spoke))
}

/// A corner at which a simple polygon bends inwards.
pub fn dent(polygon: &[DVec2]) -> Option<DVec2> {
    let winding = signed_area(polygon).signum();
    let edges = segments(polygon, true);
    let mut corners = edges.clone().zip(edges.cycle().skip(1));
    corners
        .find(|(edge, next)| edge.direction().perp_dot(next.direction()) * winding < -1e-9)
        .map(|(edge, _)| edge.to)
}

/// A simple polygon as convex ones of positive area.
pub fn convex_pieces(polygon: &[DVec2]) -> Vec<Vec<DVec2>> {
    match dent(polygon) {
        Some(_) => triangulate(polygon).iter().map(|triangle| triangle.to_vec()).collect(),
        None if signed_area(polygon) < 0.0 => vec![polygon.iter().rev().copied().collect()],
        None => vec![polygon.to_vec()],
    }
}

/// Polygons that share less area than this only touch.
const TOUCHING_AREA: f64 = 0.01;

/// What a polygon shares with a convex one of positive area, unless they only touch.
pub fn intersection(polygon: &[DVec2], convex: &[DVec2]) -> Option<Vec<DVec2>> {
    let shared = segments(convex, true).fold(polygon.to_vec(), |piece, edge| clip(&piece, edge));
    (signed_area(&shared).abs() > TOUCHING_AREA).then_some(shared)
}

/// Convex pieces of some convex polygons that lie outside another.
pub fn outside(pieces: Vec<Vec<DVec2>>, hole: &[DVec2]) -> Vec<Vec<DVec2>> {
    let cut_up = |mut polygon: Vec<DVec2>| {
        segments(hole, true).map(move |edge| {
            let beyond = clip(&polygon, Segment { from: edge.to, to: edge.from });
            polygon = clip(&polygon, edge);
            beyond
        })
    };
    pieces.into_iter().flat_map(cut_up).filter(|piece| signed_area(piece) > TOUCHING_AREA).collect()
}

/// Convex pieces, of positive area, of the band that reaches to each side of a line.
pub fn ribbon(line: &[DVec2], closed: bool, reach: f64) -> Vec<Vec<DVec2>> {
    let [left, right] = [-reach, reach].map(|distance| offset(line, closed, distance));
    let mut pieces = Vec::with_capacity(line.len());
    for (left, right) in segments(&left, closed).zip(segments(&right, closed)) {
        let quad @ [a, b, c, d] = [left.from, left.to, right.to, right.from];
        // A tight corner folds the band over itself.
        if signed_area(&quad) > 0.0 && dent(&quad).is_none() {
            pieces.push(quad.to_vec());
        } else {
            pieces.extend([[a, b, c], [a, c, d]].map(|triangle| positive(triangle).to_vec()));
        }
    }
    pieces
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

fn positive([a, b, c]: [DVec2; 3]) -> [DVec2; 3] {
    if signed_area(&[a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] }
}

/// The part of a convex polygon on the positive [side](Segment::side) of a line.
pub fn clip(polygon: &[DVec2], line: Segment) -> Vec<DVec2> {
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
pub fn offset(points: &[DVec2], closed: bool, distance: f64) -> Vec<DVec2> {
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
