//! Going back to the start.

use oneiro_kernel::math::{DVec3, Vec3Swizzles};
use oneiro_scene::Refusal;
use oneiro_scene::components::{Laps, Riding, Seated, Vehicle, Walker};
use oneiro_scene::dream::VehicleKind;
use oneiro_space::mover::Body;

use crate::{PLAYER_CAR, Plan, bodies};

/// Only the lap under way is lost. A vehicle that could never be reached again goes back too.
pub(super) fn recover() -> Result<Plan, Refusal> {
    Plan::to(|store, fixed| {
        store.for_each::<Vehicle>(|store, vehicle| {
            let body = bodies::body(store, fixed, vehicle);
            let is_ditched = fixed.control(vehicle) == Some(VehicleKind::Plane)
                && fixed.space.terrain.water_around(body.position.xz(), body.position.y).is_some();
            if vehicle == fixed.car || !body.grounded || is_ditched {
                bodies::set_body(store, vehicle, bodies::body(&fixed.authored, fixed, vehicle));
            } else if body.velocity != DVec3::ZERO {
                bodies::set_body(store, vehicle, Body { velocity: DVec3::ZERO, ..body });
            }
            store.get_mut::<Vehicle>(vehicle).into_iter().for_each(|it| it.boosting = false);
        });
        let (player, now) = (fixed.player, store.time());
        store.remove::<Seated>(player);
        store.insert(player, Walker::default());
        store.insert(player, Riding { vehicle: PLAYER_CAR.into() });
        if let Some(laps) = store.get_mut::<Laps>(player) {
            (laps.next, laps.past, laps.started_s) = (1, 0.0, now);
        }
    })
}
