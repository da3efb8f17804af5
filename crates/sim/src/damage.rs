//! What can break, and breaking it.

use oneiro_kernel::math::DVec2;
use oneiro_kernel::{Entity, Store};
use oneiro_scene::Object;
use oneiro_scene::components::{Damage, Sapling};
use oneiro_scene::dream::{Break, ImpactMode, Topple};

use crate::fixed::Fixed;

/// An entity's whole object, or one of its zones.
pub(crate) type Zone = Option<u8>;

/// All that can break of an object, with the slowest blow that breaks each.
pub(crate) fn weak_points(object: &Object) -> impl Iterator<Item = (Zone, f64)> {
    let whole = match object.impact {
        Some(ImpactMode::Break(Break { speed, .. }) | ImpactMode::Topple(Topple { speed, .. })) => {
            Some((None, speed))
        }
        _ => None,
    };
    whole
        .into_iter()
        .chain(object.zones.iter().zip(0..).map(|(zone, index)| (Some(index), zone.mode.speed)))
}

/// What a [`Damage`] calls it.
pub(crate) fn name(object: &Object, zone: Zone) -> &str {
    zone.map_or(Damage::WHOLE, |index| &object.zones[usize::from(index)].id)
}

pub(crate) fn has_lost(store: &Store, fixed: &Fixed, entity: Entity, zone: Zone) -> bool {
    store.get::<Damage>(entity).is_some_and(|damage| damage.has(name(fixed.object(entity), zone)))
}

pub(crate) fn strike(store: &mut Store, fixed: &Fixed, entity: Entity, zone: Zone, blow: DVec2) {
    let mut damage = store.get::<Damage>(entity).cloned().unwrap_or_default();
    damage.broken.push(name(fixed.object(entity), zone).into());
    damage.struck_s.push(store.time());
    damage.blows.push(blow);
    store.insert(entity, damage);
}

/// Puts back one broken part, by its [`name`].
pub(crate) fn mend(store: &mut Store, entity: Entity, part: &str) {
    let Some(Damage { broken, struck_s, blows }) = store.get::<Damage>(entity).cloned() else {
        return;
    };
    let wounds = broken.into_iter().zip(struck_s.into_iter().zip(blows));
    let (broken, (struck_s, blows)): (Vec<_>, _) = wounds.filter(|(name, _)| name != part).unzip();
    if broken.is_empty() {
        store.remove::<Damage>(entity);
    } else {
        store.insert(entity, Damage { broken, struck_s, blows });
    }
}

/// When a part was broken, if it still is.
pub(crate) fn struck_s(store: &Store, entity: Entity, part: &str) -> Option<f64> {
    let damage = store.get::<Damage>(entity)?;
    damage.broken.iter().zip(&damage.struck_s).find(|(name, _)| *name == part).map(|(_, &it)| it)
}

/// The share of its full size that something has grown back to.
pub(crate) fn size(store: &Store, entity: Entity) -> f64 {
    store.get::<Sapling>(entity).map_or(1.0, |sapling| sapling.size)
}
