//! What the viewer marks on its maps.

use oneiro_scene::components::Model;
use oneiro_scene::dream::SiteKind;
use oneiro_scene::{Object, Scene, Stage};
use oneiro_sim::World;
use oneiro_space::Terrain;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Landmarks {
    sites: Vec<Site>,
    checkpoints: Vec<Checkpoint>,
    vehicles: Vec<u32>,
    boats: Vec<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Site {
    #[cfg_attr(test, ts(type = "string"))]
    kind: SiteKind,
    label: Option<String>,
    door: [f64; 2],
    instance: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Checkpoint {
    position: [f64; 3],
}

impl Landmarks {
    pub(crate) fn new(scene: &Scene, stage: &Stage, world: &World) -> Self {
        let (store, terrain) = (world.store(), Terrain::new(&stage.land));
        let sites = stage.paving.sites.values().map(|site| Site {
            kind: site.kind,
            label: site.label.clone(),
            door: site.path[0].into(),
            instance: store.find(&site.placement).map(|it| it.index()),
        });
        let checkpoints = (stage.paving.checkpoints.values())
            .map(|gate| Checkpoint { position: [gate.at.x, terrain.standing(gate.at), gate.at.y] });
        let those = |is_wanted: fn(&Object) -> bool| {
            let models =
                store.iter::<Model>().filter(|(_, it)| is_wanted(&scene.objects[&it.object]));
            models.map(|(entity, _)| entity.index()).collect()
        };
        Self {
            sites: sites.collect(),
            checkpoints: checkpoints.collect(),
            vehicles: those(Object::is_vehicle),
            boats: those(Object::is_boat),
        }
    }
}
