//! Birds. Each circles its flock's range on a path of its own, which depends only on the time.

use std::f64::consts::TAU;

use indexmap::IndexMap;
use oneiro_kernel::math::{DQuat, DVec2, DVec3, Vec3Swizzles, facing, lifted, sin};
use oneiro_kernel::{Dice, Entity, Id, Store};
use oneiro_scene::components::Model;
use oneiro_scene::dream::Flock;
use oneiro_scene::{Object, Stage};
use oneiro_space::Terrain;
use oneiro_space::plane::Area;

/// The share of the range's radius that a flock keeps to, and how far a bird strays from that.
const ORBIT: f64 = 0.75;
const STRAY: f64 = 0.2;
const RISE_AND_FALL: f64 = 8.0;
const ABOVE_ROOFS: f64 = 16.0;

pub(crate) struct Bird {
    pub(crate) entity: Entity,
    center: DVec2,
    radius: DVec2,
    height: f64,
    /// Radians a second round the range; below 0 for the other way.
    rate: f64,
    start: f64,
    /// Where it is in its own weaving, sideways and up.
    weave: [f64; 2],
}

pub(crate) fn hatch(
    store: &mut Store,
    stage: &Stage,
    objects: &IndexMap<Id, Object>,
    terrain: &Terrain,
) -> Vec<Bird> {
    let mut birds = Vec::new();
    for (id, flock) in &stage.flocks {
        let mut dice = Dice::new(flock.seed.into(), "flock", []);
        let (height, mean_radius) = (
            cruising_height(flock, stage, objects, terrain),
            ORBIT * flock.radius.element_sum() / 2.0,
        );
        let (lead, rate) =
            (dice.between(0.0, TAU), flock.speed / mean_radius * dice.between(-1.0, 1.0).signum());
        let spread = (14.0 * f64::from(flock.count) / mean_radius).min(TAU);
        for number in 0..flock.count {
            let entity = store.spawn(format!("{id}.{number}").into());
            store.insert(entity, Model { object: flock.object.clone() });
            let (start, weave) = (
                lead + dice.between(0.0, spread),
                [dice.between(0.0, TAU), dice.between(0.0, TAU)],
            );
            birds.push(Bird {
                entity,
                center: flock.at,
                radius: flock.radius,
                height: height + dice.between(0.0, 16.0),
                rate,
                start,
                weave,
            });
        }
    }
    birds
}

fn cruising_height(
    flock: &Flock,
    stage: &Stage,
    objects: &IndexMap<Id, Object>,
    terrain: &Terrain,
) -> f64 {
    let range = Area { min: flock.at - flock.radius, max: flock.at + flock.radius };
    let below = stage
        .placements
        .values()
        .filter(|it| it.route.is_none() && range.grown(64.0 * it.scale).contains(it.at()));
    let roofs = below.map(|it| {
        it.position.y + objects[&it.object].bounds.max.y * it.scale + ABOVE_ROOFS + RISE_AND_FALL
    });
    roofs.fold(terrain.ceiling_in(range) + flock.altitude, f64::max)
}

impl Bird {
    /// Its position, velocity and rotation.
    pub(crate) fn flight(&self, seconds: f64) -> (DVec3, DVec3, DQuat) {
        const GLANCE: f64 = 0.05;
        let position = self.position(seconds);
        let velocity = (self.position(seconds + GLANCE) - position) / GLANCE;
        (
            position,
            velocity,
            facing(velocity.xz().to_angle()) * DQuat::from_rotation_x(0.25 * self.rate.signum()),
        )
    }

    fn position(&self, seconds: f64) -> DVec3 {
        let angle = self.start + self.rate * seconds;
        // In a wide range the birds still keep together.
        let stray = STRAY.min(40.0 / self.radius.max_element()) * sin(1.7 * angle + self.weave[0]);
        let height = self.height + RISE_AND_FALL * sin(0.4 * seconds + self.weave[1]);
        lifted(self.center + self.radius * DVec2::from_angle(angle) * (ORBIT + stray), height)
    }
}
