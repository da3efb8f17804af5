use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;
use oneiro_scene::{Object, Stage};

use crate::grid::Grid;
use crate::grounding::plinth;
use crate::{Solid, Terrain};

/// Everything of a world that stands still and can be bumped into.
pub struct Space {
    pub size: DVec2,
    pub terrain: Terrain,
    pub(crate) solids: Grid<Solid>,
}

impl Space {
    /// About the size of a house, so that a car touches few cells and each holds few solids.
    const CELL_SIZE: f64 = 64.0;

    pub fn new(stage: &Stage, objects: &IndexMap<Id, Object>) -> Self {
        let terrain = Terrain::new(&stage.land);
        let fixed = stage.placements.values().filter(|placement| !placement.drivable);
        let props = fixed.flat_map(|placement| {
            let object = &objects[&placement.object];
            let plinth = plinth(&terrain, object, placement);
            let plinth =
                plinth.map(|plinth| Solid::block(plinth.footprint, plinth.bottom, plinth.top));
            Solid::of_placed(object, placement).chain(plinth)
        });
        let rails = terrain.decks.iter().flat_map(|deck| deck.rails(&terrain));
        let solids =
            Grid::new(Self::CELL_SIZE, props.chain(rails).map(|solid| (solid.area(), solid)));
        Self { size: stage.size, terrain, solids }
    }
}
