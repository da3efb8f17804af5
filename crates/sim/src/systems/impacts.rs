use oneiro_kernel::math::{Vec3Swizzles, lifted};
use oneiro_kernel::{Entity, Store, TICK_SECONDS};
use oneiro_scene::components::{Motion, Riding};
use oneiro_space::plane::{Area, Segment, samples};

use crate::bodies::{self, STRIDE};
use crate::damage::{self, Zone};
use crate::fixed::Fixed;

/// The share of its velocity that a vehicle keeps through something.
const FOLLOW_THROUGH: f64 = 0.82;
/// More than a tick's thrust adds to a tick's travel.
const MARGIN: f64 = 0.5;

/// Looks along the coming tick's way, so that what breaks is gone before it can stop the vehicle.
pub(super) fn break_what_is_hit(store: &mut Store, fixed: &Fixed) {
    store.for_each::<Riding>(|store, driver| {
        let Some(vehicle) =
            bodies::vehicle_of(store, driver).filter(|&it| fixed.control(it).is_some())
        else {
            return;
        };
        while let Some((victim, zone)) = first_victim(store, fixed, vehicle)
            && let Some(motion) = store.get_mut::<Motion>(vehicle)
        {
            let blow = motion.velocity.xz();
            motion.velocity *= FOLLOW_THROUGH;
            damage::strike(store, fixed, victim, zone, blow);
        }
    });
}

fn first_victim(store: &Store, fixed: &Fixed, vehicle: Entity) -> Option<(Entity, Zone)> {
    let (body, hull) = (bodies::body(store, fixed, vehicle), bodies::hull(fixed, vehicle));
    let (from, velocity) = (body.position.xz(), body.velocity.xz());
    bodies::standing_solids(store, fixed, Area::near(from, hull.radius + STRIDE)).find_map(
        |solid| {
            let owner = fixed.placed[solid.owner?];
            let (zone, speed) =
                damage::weak_points(fixed.object(owner)).find(|&(zone, _)| zone == solid.zone)?;
            let mut way = samples([Segment { from, to: from + velocity * TICK_SECONDS }], 1.0);
            let touch = way.find(|&at| {
                solid
                    .intrusion(lifted(at, body.position.y), hull.radius + MARGIN, hull.height)
                    .is_some()
            })?;
            (velocity.dot((solid.center() - touch).normalize_or_zero()) >= speed)
                .then_some((owner, zone))
        },
    )
}
