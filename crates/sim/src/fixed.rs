use indexmap::IndexMap;
use oneiro_kernel::math::DVec3;
use oneiro_kernel::{Entity, Id, Schedule, Store};
use oneiro_scene::components::Model;
use oneiro_scene::dream::{Interaction, Role, VehicleKind};
use oneiro_scene::{Object, Placement, Scene, Stage};
use oneiro_space::plane::{Area, convex_pieces};
use oneiro_space::{Cover, Grid, Solid, Space};

use crate::ambients::Ambients;
use crate::books::Books;
use crate::debris::Wreckage;
use crate::flocks::Bird;
use crate::grounds::Grounds;
use crate::pitch::Pitch;
use crate::populate::{Cast, populate};
use crate::routes::Traveller;
use crate::systems;

/// What no tick changes, shared by every fork.
pub(crate) struct Fixed {
    pub(crate) scene: Scene,
    /// With every solid placement that follows no route. One that has moved or broken is passed over.
    pub(crate) space: Space,
    /// The store as the text describes it, before the first tick.
    pub(crate) authored: Store,
    pub(crate) player: Entity,
    pub(crate) car: Entity,
    /// In the order of the stage's placements.
    pub(crate) placed: Vec<Entity>,
    pub(crate) travellers: Vec<Traveller>,
    pub(crate) birds: Vec<Bird>,
    pub(crate) ambients: Ambients,
    pub(crate) books: Books,
    pub(crate) grounds: Grounds,
    pub(crate) pitches: Vec<Pitch>,
    /// Where each knockable thing is until it is first knocked.
    pub(crate) knockables: Grid<(Entity, Solid)>,
    /// Ice and boost pads.
    pub(crate) effects: Cover,
    /// What can be boarded, what can be sat on, and what has a room.
    pub(crate) rides: Vec<Entity>,
    pub(crate) furniture: Vec<Entity>,
    pub(crate) buildings: Vec<Entity>,
    /// The vehicles to drive that are not of the parked fleet.
    pub(crate) unparked: Vec<Entity>,
    pub(crate) wreckage: Wreckage,
    pub(crate) schedule: Schedule<Self>,
    /// For each entity, the index of its object.
    objects: Vec<usize>,
}

impl Fixed {
    /// None if the scene has no stage.
    pub(crate) fn new(scene: Scene, seed: u64) -> Option<Self> {
        let (stage, objects) = (scene.stage.as_ref()?, &scene.objects);
        let space = Space::new(stage, objects, |placement, _| !placement.is_traveller());
        let Cast { mut store, player, car, placed, birds } =
            populate(stage, objects, &space.terrain, seed);
        let books = Books::open(&mut store, stage, objects, &space.terrain, player, &placed);
        let pitches = Pitch::lay_all(&mut store, stage, objects, &placed);
        let cast = || {
            placed
                .iter()
                .zip(stage.placements.values())
                .map(|(&entity, it)| (entity, it, &objects[&it.object]))
        };
        let those = |is_wanted: fn(&Placement, &Object) -> bool| {
            cast().filter(move |(_, it, object)| is_wanted(it, object))
        };
        let entities = |is_wanted| those(is_wanted).map(|(entity, ..)| entity).collect::<Vec<_>>();
        let knockables = those(|_, object| object.body.interaction == Interaction::Knockable)
            .flat_map(|(entity, it, object)| {
                Solid::of_placed(object, it).map(move |solid| (solid.area(), (entity, solid)))
            });
        Some(Self {
            travellers: cast()
                .filter_map(|(entity, it, object)| Traveller::new(entity, it, object, stage))
                .collect(),
            ambients: Ambients::new(stage, objects, &space, &placed).unwrap_or_default(),
            grounds: Grounds::new(stage, objects, &books),
            books,
            pitches,
            knockables: Grid::new(64.0, knockables),
            effects: Cover::new(
                stage.paving.effects.iter().map(|(id, effect)| (id, convex_pieces(&effect.points))),
            ),
            rides: [vec![car], entities(is_ride)].concat(),
            furniture: entities(|_, object| !object.seats.is_empty()),
            buildings: entities(|_, object| object.interior.is_some()),
            unparked: entities(|it, _| it.role == Role::Controllable && !it.parked),
            wreckage: Wreckage::new(objects),
            schedule: systems::schedule(),
            objects: object_indexes(&store, objects),
            authored: store,
            space,
            player,
            car,
            placed,
            birds,
            scene,
        })
    }

    pub(crate) fn stage(&self) -> &Stage {
        self.scene.stage.as_ref().expect("only a scene with a stage makes a world")
    }

    pub(crate) fn bounds(&self) -> Area {
        Area { min: Default::default(), max: self.space.size }
    }

    pub(crate) fn object_index(&self, entity: Entity) -> usize {
        self.objects[entity.index() as usize]
    }

    pub(crate) fn object(&self, entity: Entity) -> &Object {
        &self.scene.objects[self.object_index(entity)]
    }

    /// None for the player, athletes and birds.
    pub(crate) fn placement(&self, entity: Entity) -> Option<&Placement> {
        if entity == self.car {
            return Some(&self.stage().car);
        }
        let index = entity.index().checked_sub(self.placed.first()?.index())?;
        self.stage().placements.get_index(index as usize).map(|(_, placement)| placement)
    }

    /// Where a placement stands before the first tick.
    pub(crate) fn home(&self, entity: Entity) -> DVec3 {
        self.placement(entity).map_or(DVec3::ZERO, |placement| placement.position)
    }

    pub(crate) fn scale(&self, entity: Entity) -> f64 {
        self.placement(entity).map_or(self.object(entity).scale, |placement| placement.scale)
    }

    /// How it handles, if it can be driven.
    pub(crate) fn control(&self, entity: Entity) -> Option<VehicleKind> {
        let is_controllable = self.placement(entity)?.role == Role::Controllable;
        is_controllable.then(|| self.object(entity).control().unwrap_or(VehicleKind::Car))
    }
}

/// What has controls is boarded only to be driven.
fn is_ride(placement: &Placement, object: &Object) -> bool {
    let takes_passengers =
        object.rideable.is_some() && object.control().is_none() && placement.furnished_by.is_none();
    placement.role == Role::Controllable || takes_passengers
}

fn object_indexes(store: &Store, objects: &IndexMap<Id, Object>) -> Vec<usize> {
    store.iter::<Model>().filter_map(|(_, model)| objects.get_index_of(&model.object)).collect()
}
