//! One component's values, in entity order.

use std::any::Any;
use std::sync::Arc;

use serde_json::Value as Json;

use crate::{Component, Entity, FieldSpec, Hash};

/// Entities in order, and a value for each.
pub type Rows<'a, T> = (&'a [Entity], &'a mut [T]);

#[derive(Clone)]
pub(crate) struct Column<T> {
    entities: Vec<Entity>,
    values: Vec<T>,
    fields: Arc<[FieldSpec]>,
}

impl<T: Component> Column<T> {
    pub(crate) fn new() -> Self {
        Self { entities: Vec::new(), values: Vec::new(), fields: T::spec().fields.into() }
    }

    pub(crate) fn get(&self, entity: Entity) -> Option<&T> {
        self.entities.binary_search(&entity).ok().map(|row| &self.values[row])
    }

    pub(crate) fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        self.entities.binary_search(&entity).ok().map(|row| &mut self.values[row])
    }

    pub(crate) fn insert(&mut self, entity: Entity, value: T) {
        match self.entities.binary_search(&entity) {
            Ok(row) => self.values[row] = value,
            Err(row) => {
                self.entities.insert(row, entity);
                self.values.insert(row, value);
            }
        }
    }

    pub(crate) fn rows_mut(&mut self) -> Rows<'_, T> {
        (&self.entities, &mut self.values)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Entity, &T)> + Clone {
        self.entities.iter().copied().zip(&self.values)
    }
}

/// What the store can do to a column without knowing its type.
pub(crate) trait AnyColumn: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn entities(&self) -> &[Entity];
    fn remove(&mut self, entity: Entity);
    fn hash(&self) -> Hash;
    fn read(&self, entity: Entity) -> Option<Json>;
    /// Refuses, with the reason, a value that its declaration does not allow.
    fn write(&mut self, entity: Entity, value: &Json) -> Result<(), String>;
    fn copy(&self) -> Arc<dyn AnyColumn>;
}

impl<T: Component> AnyColumn for Column<T> {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn entities(&self) -> &[Entity] {
        &self.entities
    }

    fn remove(&mut self, entity: Entity) {
        if let Ok(row) = self.entities.binary_search(&entity) {
            self.entities.remove(row);
            self.values.remove(row);
        }
    }

    fn hash(&self) -> Hash {
        Hash::of(&(&self.entities, &self.values))
    }

    fn read(&self, entity: Entity) -> Option<Json> {
        serde_json::to_value(self.get(entity)?).ok()
    }

    fn write(&mut self, entity: Entity, value: &Json) -> Result<(), String> {
        let typed = T::deserialize(value).map_err(|error| error.to_string())?;
        if !value.is_object() {
            return Err("expected its fields by name".to_owned());
        }
        self.fields.iter().try_for_each(|field| check_bounds(field, &value[field.name]))?;
        self.insert(entity, typed);
        Ok(())
    }

    fn copy(&self) -> Arc<dyn AnyColumn> {
        Arc::new(self.clone())
    }
}

fn check_bounds(field: &FieldSpec, value: &Json) -> Result<(), String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter(|item| item.is_array()).try_for_each(|point| check_bounds(field, point))?;
    let mut numbers = items.iter().filter_map(Json::as_f64).enumerate();
    numbers.find_map(|(axis, number)| field.fault(axis, number)).map_or(Ok(()), Err)
}
