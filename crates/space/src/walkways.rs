//! The one planner for anyone on foot.

use i_triangle::float::triangulatable::Triangulatable;
use oneiro_kernel::math::DVec2;
use pathfinding::directed::astar::astar;

use crate::Space;
use crate::grid::Grid;
use crate::mover::Hull;
use crate::plane::{Area, Segment, nearest_point};
use crate::region::Region;

/// A body is planned for as this much thinner, so that a gap of exactly its width is a way through.
const SQUEEZE: f64 = 0.25;

/// Where a walker's centre can be, as triangles.
pub struct Walkways {
    triangles: Vec<Triangle>,
    index: Grid<usize>,
}

struct Triangle {
    corners: [DVec2; 3],
    /// Across the edge that faces each corner.
    neighbours: [Option<usize>; 3],
    /// Triangles of one island can all reach each other.
    island: usize,
}

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoPath {
    /// The start is not on, or a step from, walkable ground.
    Stranded,
    /// The walker can get no nearer than this point.
    CutOff(DVec2),
}

impl NoPath {
    /// Where the walker has to stop, if they can set out at all.
    pub fn nearest(self) -> Option<DVec2> {
        if let Self::CutOff(point) = self { Some(point) } else { None }
    }
}

impl Walkways {
    /// For a point with no size, and with nothing in its way.
    pub fn over(region: &Region) -> Self {
        let mesh = region.0.triangulate().into_delaunay();
        let (points, indices) = (mesh.points(), mesh.triangle_indices::<u32>());
        let count = indices.len() / 3;
        let triangle = |(corners, neighbours): (&[u32; 3], [usize; 3])| Triangle {
            corners: corners.map(|index| points[index as usize].into()),
            neighbours: neighbours.map(|index| (index < count).then_some(index)),
            island: usize::MAX,
        };
        let mut triangles: Vec<_> =
            indices.as_chunks().0.iter().zip(mesh.triangle_neighbors()).map(triangle).collect();

        let mut shore = Vec::new();
        for island in 0..count {
            shore.push(island);
            while let Some(next) = shore.pop() {
                if triangles[next].island == usize::MAX {
                    triangles[next].island = island;
                    shore.extend(triangles[next].neighbours.into_iter().flatten());
                }
            }
        }
        let areas =
            triangles.iter().enumerate().map(|(index, it)| (Area::around(it.corners), index));
        Self { index: Grid::new(256.0, areas), triangles }
    }

    /// For a body, around every solid that it can neither step onto nor pass under.
    pub fn for_body(region: Region, space: &Space, hull: Hull) -> Self {
        let area = region.area();
        let in_the_way =
            space.solids().iter().filter(|solid| solid.area().overlaps(area)).filter(|solid| {
                let ground = space.terrain.standing(solid.center());
                solid.spans(ground + hull.step, ground + hull.height)
            });
        let footprints: Vec<_> = in_the_way.map(|solid| solid.outline()).collect();
        Self::over(
            &region.without(footprints.iter().map(Vec::as_slice)).inset(hull.radius - SQUEEZE),
        )
    }

    /// A number that two points share if one can be walked to from the other.
    pub fn island(&self, point: DVec2, reach: f64) -> Option<usize> {
        self.step_on(point, reach).map(|(triangle, _)| self.triangles[triangle].island)
    }

    /// Where a walker who starts within `step` of one point stops, within `reach` of another.
    pub fn arrival(&self, from: DVec2, step: f64, to: DVec2, reach: f64) -> Result<DVec2, NoPath> {
        self.ends(from, step, to, reach).map(|[_, (_, end)]| end)
    }

    /// A short way there, as its corners.
    pub fn path(
        &self,
        from: DVec2,
        step: f64,
        to: DVec2,
        reach: f64,
    ) -> Result<Vec<DVec2>, NoPath> {
        let [(first, start), (last, end)] = self.ends(from, step, to, reach)?;
        let middle = |index: usize| self.triangles[index].corners.iter().sum::<DVec2>() / 3.0;
        let cost = |from: usize, to: usize| (middle(from).distance(middle(to)) * 16.0) as u64;
        let onward = |&here: &usize| {
            self.triangles[here]
                .neighbours
                .into_iter()
                .flatten()
                .map(move |next| (next, cost(here, next)))
        };
        let (corridor, _) = astar(&first, onward, |&here| cost(here, last), |&here| here == last)
            .ok_or(NoPath::CutOff(start))?;
        let gates = corridor.windows(2).filter_map(|pair| self.gate(pair[0], pair[1]));
        Ok(pull_taut(start, &gates.chain([[end; 2]]).collect::<Vec<_>>()))
    }

    pub fn nearest_spot(&self, point: DVec2) -> Option<DVec2> {
        self.nearest(0..self.triangles.len(), point).map(|(_, spot)| spot)
    }

    /// The first and last point of a way, each with its triangle.
    fn ends(
        &self,
        from: DVec2,
        step: f64,
        to: DVec2,
        reach: f64,
    ) -> Result<[(usize, DVec2); 2], NoPath> {
        let start = self.step_on(from, step).ok_or(NoPath::Stranded)?;
        let is_reachable =
            |&index: &usize| self.triangles[index].island == self.triangles[start.0].island;
        let in_reach = self.index.near(Area::near(to, reach)).copied().filter(is_reachable);
        let end = self
            .nearest(in_reach, to)
            .filter(|(_, end)| end.distance(to) <= reach)
            .ok_or_else(|| {
                let nearest = self.nearest((0..self.triangles.len()).filter(is_reachable), to);
                NoPath::CutOff(nearest.unwrap_or(start).1)
            })?;
        Ok([start, end])
    }

    fn step_on(&self, point: DVec2, step: f64) -> Option<(usize, DVec2)> {
        self.nearest(self.index.near(Area::near(point, step)).copied(), point)
            .filter(|(_, at)| at.distance(point) <= step)
    }

    fn nearest(
        &self,
        triangles: impl Iterator<Item = usize>,
        point: DVec2,
    ) -> Option<(usize, DVec2)> {
        let candidates =
            triangles.map(|index| (index, nearest_point(&self.triangles[index].corners, point)));
        candidates
            .min_by(|a, b| a.1.distance_squared(point).total_cmp(&b.1.distance_squared(point)))
    }

    /// The edge between two triangles: its end on the walker's negative side, then its positive.
    fn gate(&self, from: usize, to: usize) -> Option<[DVec2; 2]> {
        let Triangle { corners, neighbours, .. } = &self.triangles[from];
        let behind = neighbours.iter().position(|&neighbour| neighbour == Some(to))?;
        Some([corners[(behind + 1) % 3], corners[(behind + 2) % 3]])
    }
}

/// The shortest line through a row of gates, the last of which is a point: a funnel narrows from
/// each corner until one of its sides crosses the other, and that side's end is the next corner.
fn pull_taut(start: DVec2, gates: &[[DVec2; 2]]) -> Vec<DVec2> {
    let mut path = vec![start];
    let (mut apex, mut next) = (start, 0);
    let mut sides = [(start, 0); 2];
    while let Some(gate) = gates.get(next) {
        next += 1;
        for (side, outwards) in [(0, -1.0), (1, 1.0)] {
            let beyond = |end: DVec2| Segment { from: apex, to: end }.side(gate[side]) * outwards;
            let (other, resume) = sides[1 - side];
            if beyond(sides[side].0) > 0.0 {
                continue;
            }
            if beyond(other) >= 0.0 {
                sides[side] = (gate[side], next);
            } else {
                path.push(other);
                (apex, next, sides) = (other, resume, [(other, resume); 2]);
                break;
            }
        }
    }
    path.extend(gates.last().map(|gate| gate[0]));
    path.dedup();
    path
}
