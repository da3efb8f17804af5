use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;

use crate::grid::Grid;
use crate::plane::{self, Area, segments};

/// How far outside a patch a point may be and still count as on it.
pub const SLACK: f64 = 0.01;

/// Named areas of the map, cut into convex patches so that they can be found and measured quickly.
pub struct Cover(Grid<Patch>);

impl Default for Cover {
    fn default() -> Self {
        Self::new([])
    }
}

/// A convex piece of a named area.
pub struct Patch {
    pub id: Id,
    /// With a positive area.
    pub outline: Vec<DVec2>,
    area: Area,
    /// Each edge's outward normal, and its distance along that.
    edges: Vec<(DVec2, f64)>,
}

impl Patch {
    /// How far inside its nearest edge a point is; negative outside.
    fn depth(&self, point: DVec2) -> f64 {
        self.edges
            .iter()
            .map(|(normal, offset)| offset - normal.dot(point))
            .fold(f64::INFINITY, f64::min)
    }
}

impl Cover {
    /// From each area's id and its convex pieces.
    pub fn new<'a>(areas: impl IntoIterator<Item = (&'a Id, Vec<Vec<DVec2>>)>) -> Self {
        let patch = |id: &Id, outline: Vec<DVec2>| {
            let normals =
                segments(&outline, true).map(|edge| (-edge.direction().perp(), edge.from));
            let edges = normals
                .map(|(normal, from)| (normal, normal.dot(from)))
                .filter(|edge| edge.0 != DVec2::ZERO);
            let area = Area::around(outline.iter().copied());
            (area, Patch { id: id.clone(), area, edges: edges.collect(), outline })
        };
        let patches = areas
            .into_iter()
            .flat_map(|(id, pieces)| pieces.into_iter().map(move |piece| patch(id, piece)));
        Self(Grid::new(128.0, patches))
    }

    pub fn patches(&self) -> &[Patch] {
        self.0.items()
    }

    pub fn outlines(&self) -> impl Iterator<Item = &[DVec2]> {
        self.patches().iter().map(|patch| patch.outline.as_slice())
    }

    /// The patches that a point is at least `depth` inside. A negative depth reaches outside them.
    pub fn under(&self, point: DVec2, depth: f64) -> impl Iterator<Item = &Patch> {
        let area = Area::near(point, (-depth).max(0.0));
        self.0
            .near(area)
            .filter(move |patch| patch.area.overlaps(area) && patch.depth(point) >= depth)
    }

    /// Whether a point is on a patch, its edge included.
    pub fn holds(&self, point: DVec2) -> bool {
        self.under(point, -SLACK).next().is_some()
    }

    /// The patches nearer to a point than some distance, and how near. One may come twice.
    pub fn within(&self, point: DVec2, distance: f64) -> impl Iterator<Item = (&Patch, f64)> {
        let measured = self
            .under(point, -distance)
            .map(move |patch| (patch, plane::distance(&patch.outline, point)));
        measured.filter(move |&(_, gap)| gap < distance)
    }

    /// The nearest of those.
    pub fn nearest(&self, point: DVec2, distance: f64) -> Option<(&Patch, f64)> {
        self.within(point, distance).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The patches that may touch an area.
    pub fn near(&self, area: Area) -> impl Iterator<Item = &Patch> {
        self.0.distinct_near(area).filter(move |patch| patch.area.overlaps(area))
    }

    /// The patches that share some area with a polygon, and the outline of what they share.
    pub fn overlaps(&self, polygon: &[DVec2]) -> impl Iterator<Item = (&Patch, Vec<DVec2>)> {
        let near = self.near(Area::around(polygon.iter().copied()));
        near.filter_map(|patch| Some((patch, plane::intersection(polygon, &patch.outline)?)))
    }
}
