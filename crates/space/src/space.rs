use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles};
use oneiro_scene::{Object, Placement, Stage};

use crate::grid::Grid;
use crate::grounding::plinth;
use crate::plane::Area;
use crate::{Solid, Terrain};

/// The land, and what stands still on it and can be bumped into.
pub struct Space {
    pub size: DVec2,
    pub terrain: Terrain,
    solids: Grid<Solid>,
}

impl Space {
    /// About the size of a house, so that a car touches few cells and each holds few solids.
    const CELL_SIZE: f64 = 64.0;

    /// With the bridges' rails, and the solid placements that count as fixed.
    pub fn new(
        stage: &Stage,
        objects: &IndexMap<Id, Object>,
        is_fixed: impl Fn(&Placement, &Object) -> bool,
    ) -> Self {
        let terrain = Terrain::new(&stage.land);
        let placed = stage
            .placements
            .values()
            .map(|placement| (placement, &objects[&placement.object]))
            .enumerate();
        let fixed = placed
            .filter(|&(_, (placement, object))| object.is_solid() && is_fixed(placement, object));
        let props = fixed.flat_map(|(index, (placement, object))| {
            // Walls reach down through a foundation, so that nothing drives in under them.
            let footing = plinth(&terrain, object, placement).map(|plinth| plinth.bottom);
            Solid::of_placed(object, placement).map(move |mut solid| {
                solid.owner = Some(index);
                solid.bottom = footing
                    .filter(|_| solid.bottom <= placement.position.y)
                    .unwrap_or(solid.bottom);
                solid
            })
        });
        let rails = terrain.decks.iter().flat_map(|deck| deck.rails(&terrain));
        let solids =
            Grid::new(Self::CELL_SIZE, props.chain(rails).map(|solid| (solid.area(), solid)));
        Self { size: stage.size, terrain, solids }
    }

    pub fn solids(&self) -> &[Solid] {
        self.solids.items()
    }

    /// The solids that may overlap an area. One may come twice.
    pub fn solids_near(&self, area: Area) -> impl Iterator<Item = &Solid> {
        self.solids.near(area)
    }

    /// The solids that a cylinder is into, and how far.
    pub fn intrusions(
        &self,
        base: DVec3,
        radius: f64,
        height: f64,
    ) -> impl Iterator<Item = (&Solid, f64)> {
        self.solids_near(Area::near(base.xz(), radius))
            .filter_map(move |it| Some((it, it.intrusion(base, radius, height)?)))
    }
}
