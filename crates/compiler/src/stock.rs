//! The objects that a world has without declaring them.

use std::sync::LazyLock;

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_scene::{Object, Scene};

use crate::{Bundle, Source};

pub(crate) const CAR: &str = "car";
pub(crate) const AVATAR: &str = "avatar";

static STOCK: LazyLock<Scene> = LazyLock::new(|| {
    let source = Source::new("stock.dream", include_str!("stock.dream"));
    Bundle::of(source).compile().scene.expect("the stock objects compile")
});

/// Adds a stock object, under a key that no source can spell, and gives that key.
pub(crate) fn add(name: &str, objects: &mut IndexMap<Id, Object>) -> Id {
    let key = Id::from(format!("oneiro:{name}"));
    objects.insert(key.clone(), STOCK.objects[name].clone());
    key
}
