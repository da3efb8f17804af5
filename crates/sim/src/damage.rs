//! What can break, and breaking it.

use oneiro_kernel::math::DVec2;
use oneiro_kernel::{Entity, Store};
use oneiro_scene::Object;
use oneiro_scene::components::Damage;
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
