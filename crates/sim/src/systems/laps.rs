use oneiro_kernel::Store;
use oneiro_kernel::math::Vec3Swizzles;
use oneiro_scene::components::Laps;

use crate::bodies::{self, STRIDE};
use crate::fixed::Fixed;

const GATE_HEIGHT: f64 = 48.0;

/// Only the next gate counts, only in its own direction, and only in the starting car.
pub(super) fn count_laps(store: &mut Store, fixed: &Fixed) {
    let gates = &fixed.stage().paving.checkpoints;
    let Some((_, gate)) =
        store.get::<Laps>(fixed.player).and_then(|laps| gates.get_index(laps.next as usize))
    else {
        return;
    };
    let (car, now) = (bodies::body(store, fixed, fixed.car).position, store.time());
    let (way, offset) = (gate.dir.normalize(), car.xz() - gate.at);
    let is_within = || {
        way.perp_dot(offset).abs() <= gate.width / 2.0
            && car.y <= fixed.space.terrain.standing(car.xz()) + GATE_HEIGHT
    };
    let Some(laps) = store.get_mut::<Laps>(fixed.player) else { return };
    let (before, past) = (laps.past, way.dot(offset));
    laps.past = past;
    if !(before < 0.0 && past >= 0.0 && past - before <= STRIDE && is_within()) {
        return;
    }
    if laps.next == 0 {
        let time = now - laps.started_s;
        (laps.count, laps.started_s, laps.last_s) = (laps.count.saturating_add(1), now, Some(time));
        laps.best_s = Some(laps.best_s.map_or(time, |best| best.min(time)));
    }
    (laps.next, laps.past) = ((laps.next + 1) % gates.len() as u32, 0.0);
}
