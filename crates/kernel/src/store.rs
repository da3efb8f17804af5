use std::any::{Any, TypeId};
use std::sync::Arc;

use indexmap::IndexSet;
use serde::Serialize;

use crate::column::{AnyColumn, Column, Rows};
use crate::events::Events;
use crate::{Component, Components, Digest, Hash, Id, State, StateError, TICKS_PER_SECOND};

/// An entity's place in one store. Anything that outlives the store names it by [`Id`] instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Entity(u32);

impl Entity {
    /// Entities count up from 0 in the order they were made.
    pub fn index(self) -> u32 {
        self.0
    }
}

/// All the state of a world.
///
/// A clone is a snapshot, or a fork: it shares every column until one side writes to it.
#[derive(Clone)]
pub struct Store {
    tick: u64,
    seed: u64,
    ids: Arc<IndexSet<Id>>,
    columns: Vec<(TypeId, Arc<dyn AnyColumn>)>,
    events: Events,
}

impl Store {
    pub fn new(seed: u64) -> Self {
        Self { tick: 0, seed, ids: Arc::default(), columns: Vec::new(), events: Events::default() }
    }

    /// Adds an empty column. Using a component that has none is a bug, and panics.
    pub fn register<T: Component>(&mut self) {
        self.columns.push((TypeId::of::<T>(), Arc::new(Column::<T>::new())));
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The tick, as seconds.
    pub fn time(&self) -> f64 {
        self.tick as f64 / TICKS_PER_SECOND as f64
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn advance_clock(&mut self) {
        self.tick += 1;
        self.forget_events();
    }

    pub fn send<T: Any + Send + Sync>(&mut self, event: T) {
        self.events.send(event);
    }

    /// Those sent since the tick began, or since they were last forgotten.
    pub fn events<T: Any>(&self) -> &[T] {
        self.events.read()
    }

    pub fn forget_events(&mut self) {
        self.events.clear();
    }

    /// The entity with this id, made if there is none.
    pub fn spawn(&mut self, id: Id) -> Entity {
        self.find(&id)
            .unwrap_or_else(|| Entity(Arc::make_mut(&mut self.ids).insert_full(id).0 as u32))
    }

    pub fn find(&self, id: &str) -> Option<Entity> {
        self.ids.get_index_of(id).map(|index| Entity(index as u32))
    }

    pub fn id(&self, entity: Entity) -> &Id {
        &self.ids[entity.0 as usize]
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> + use<> {
        (0..self.ids.len() as u32).map(Entity)
    }

    /// The entities that have the component of this name, if there is such a component.
    pub fn entities_with(&self, component: &str) -> Option<&[Entity]> {
        self.all_columns().find(|column| column.name() == component).map(AnyColumn::entities)
    }

    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        self.column::<T>().get(entity)
    }

    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        self.column_mut::<T>().get_mut(entity)
    }

    pub fn insert<T: Component>(&mut self, entity: Entity, value: T) {
        self.column_mut::<T>().insert(entity, value);
    }

    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.column_mut::<T>().remove(entity);
    }

    /// Every value of a component, in entity order.
    pub fn iter<T: Component>(&self) -> impl Iterator<Item = (Entity, &T)> + Clone {
        self.column::<T>().iter()
    }

    /// Who has a component and its values, in entity order, for work on many at once.
    pub fn rows_mut<T: Component>(&mut self) -> Rows<'_, T> {
        self.column_mut::<T>().rows_mut()
    }

    /// The same for two components at a time.
    pub fn both_mut<A: Component, B: Component>(&mut self) -> (Rows<'_, A>, Rows<'_, B>) {
        let indexes = [self.index_of::<A>(), self.index_of::<B>()];
        let [(_, a), (_, b)] = self.columns.get_disjoint_mut(indexes).expect("they differ");
        (typed::<A>(a).rows_mut(), typed::<B>(b).rows_mut())
    }

    /// Lets `visit` change the store once for each entity that has a component, in order and
    /// without allocating.
    pub fn for_each<T: Component>(&mut self, mut visit: impl FnMut(&mut Self, Entity)) {
        let mut last = None;
        loop {
            let entities = self.column::<T>().entities();
            let row = entities.partition_point(|&entity| Some(entity) <= last);
            let Some(&entity) = entities.get(row) else { return };
            visit(self, entity);
            last = Some(entity);
        }
    }

    /// Hashes everything. Empty columns are left out, so a new kind of component changes the hash
    /// only of worlds that use it.
    pub fn digest(&self) -> Digest {
        let own = [("clock", Hash::of(&(self.tick, self.seed))), ("ids", Hash::of(&*self.ids))];
        let used = self.all_columns().filter(|column| !column.entities().is_empty());
        let parts = own.into_iter().chain(used.map(|column| (column.name(), column.hash())));
        Digest(parts.map(|(name, hash)| (Id::new_static(name), hash)).collect())
    }

    /// An entity's components by name.
    pub fn components(&self, entity: Entity) -> Components {
        let read = |column: &dyn AnyColumn| Some((column.name().into(), column.read(entity)?));
        self.all_columns().filter_map(read).collect()
    }

    /// Everything, in a form that describes itself.
    pub fn state(&self) -> State {
        let entities =
            self.entities().map(|entity| (self.id(entity).clone(), self.components(entity)));
        State { tick: self.tick, seed: self.seed, entities: entities.collect() }
    }

    /// A copy with the state's clock, in which each of the state's entities replaces the one with
    /// its id. Entities that the state does not mention stay as they are.
    pub fn overlaid(&self, state: &State) -> Result<Self, StateError> {
        if state.tick > State::LAST_TICK {
            return Err(StateError::Tick(state.tick));
        }
        let mut store = Self { tick: state.tick, seed: state.seed, ..self.clone() };
        for (id, components) in &state.entities {
            let entity = store.spawn(id.clone());
            let fault = |component: &str, reason| StateError::Component {
                entity: id.clone(),
                component: component.into(),
                reason,
            };
            if let Some(unknown) =
                components.keys().find(|name| store.entities_with(name).is_none())
            {
                return Err(fault(unknown, "there is no such component".to_owned()));
            }
            for (_, column) in &mut store.columns {
                let column = unshared(column);
                match components.get(column.name()) {
                    Some(value) => {
                        column.write(entity, value).map_err(|why| fault(column.name(), why))?
                    }
                    None => column.remove(entity),
                }
            }
        }
        Ok(store)
    }

    fn all_columns(&self) -> impl Iterator<Item = &dyn AnyColumn> {
        self.columns.iter().map(|(_, column)| &**column)
    }

    fn index_of<T: Component>(&self) -> usize {
        let index = self.columns.iter().position(|(component, _)| *component == TypeId::of::<T>());
        index.expect("components are registered before they are used")
    }

    fn column<T: Component>(&self) -> &Column<T> {
        let column: &dyn Any = &*self.columns[self.index_of::<T>()].1;
        column.downcast_ref().expect("a column is filed under its own type")
    }

    fn column_mut<T: Component>(&mut self) -> &mut Column<T> {
        let index = self.index_of::<T>();
        typed(&mut self.columns[index].1)
    }
}

fn typed<T: Component>(column: &mut Arc<dyn AnyColumn>) -> &mut Column<T> {
    let column: &mut dyn Any = unshared(column);
    column.downcast_mut().expect("a column is filed under its own type")
}

/// `Arc::make_mut`, for a trait object.
fn unshared(column: &mut Arc<dyn AnyColumn>) -> &mut dyn AnyColumn {
    if Arc::strong_count(column) > 1 {
        *column = column.copy();
    }
    Arc::get_mut(column).expect("no other store holds this column")
}
