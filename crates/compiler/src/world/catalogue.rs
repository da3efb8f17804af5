use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_scene::Object;

use crate::findings::{Failed, Outcome};
use crate::unit::Exports;

/// The objects that a file can name.
#[derive(Clone, Copy)]
pub(crate) struct Catalogue<'a> {
    pub(crate) exports: &'a Exports,
    pub(crate) objects: &'a IndexMap<Id, Object>,
    pub(crate) is_entry: bool,
}

impl<'a> Catalogue<'a> {
    /// Turns the file's name for an object into its key in the scene, and gives the object.
    pub(super) fn resolve(self, name: &mut Id) -> Outcome<&'a Object> {
        *name = self.exports.get(name).ok_or(Failed)?.clone()?;
        Ok(&self.objects[&*name])
    }
}
