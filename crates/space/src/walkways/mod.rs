//! The one planner for anyone on foot.

mod footing;
mod funnel;
mod planner;
mod ramble;

pub(crate) use footing::Footing;
use i_triangle::float::triangulatable::Triangulatable;
use oneiro_kernel::math::DVec2;
pub(crate) use planner::Planner;

use crate::Space;
use crate::grid::Grid;
use crate::mover::Hull;
use crate::plane::{Area, nearest_point};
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

    pub fn is_empty(&self) -> bool {
        self.triangles.is_empty()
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
        let ends @ [(_, start), (_, end)] = self.ends(from, step, to, reach)?;
        let mut planner = Planner::default();
        let way = planner.plan(self, ends);
        let corners = way[1..way.len() - 1].iter().map(|corner| corner.at);
        Ok([start].into_iter().chain(corners).chain([end]).collect())
    }

    /// The nearest point of it, if that is within a step.
    pub fn step_on_to(&self, point: DVec2, step: f64) -> Option<DVec2> {
        self.step_on(point, step).map(|(_, spot)| spot)
    }

    pub fn nearest_spot(&self, point: DVec2) -> Option<DVec2> {
        self.nearest(0..self.triangles.len(), point).map(|(_, spot)| spot)
    }

    /// The first and last point of a way, each with its triangle.
    pub(crate) fn ends(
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
}
