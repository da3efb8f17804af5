//! How broken things fall. Debris touches nothing but the ground, so it follows from the blow and
//! the time since, and no tick works on it.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::OnceLock;

use indexmap::IndexMap;
use oneiro_kernel::math::{
    DQuat, DVec2, DVec3, Vec3Swizzles, atan2, dvec3, exp, lifted, smooth, sqrt,
};
use oneiro_kernel::{Dice, Entity, Id, Store};
use oneiro_scene::components::Damage;
use oneiro_scene::dream::{Break, Debris, ImpactMode, Topple};
use oneiro_scene::{Aabb, Object, Placement, Pose};
use oneiro_space::Terrain;
use oneiro_space::mover::GRAVITY;
use oneiro_space::shapes::{bounds, pieces};

use crate::damage::{self, Zone};
use crate::fixed::Fixed;

/// Past these, the oldest debris is not shown.
const MOST_WRECKS: usize = 24;
const MOST_PIECES: usize = 128;
/// Debris dwindles to nothing over its last seconds.
const DWINDLE_S: f64 = 0.5;

/// The box and zone of each piece of each object, worked out when one first breaks.
pub(crate) struct Wreckage(Vec<OnceLock<Vec<(Aabb, Zone)>>>);

impl Wreckage {
    pub(crate) fn new(objects: &IndexMap<Id, Object>) -> Self {
        Self(objects.values().map(|_| OnceLock::new()).collect())
    }
}

impl Fixed {
    fn pieces(&self, entity: Entity) -> &[(Aabb, Zone)] {
        self.wreckage.0[self.object_index(entity)].get_or_init(|| {
            let object = self.object(entity);
            let zone = |id: &Option<Id>| {
                object
                    .zones
                    .iter()
                    .position(|zone| Some(&zone.id) == id.as_ref())
                    .map(|index| index as u8)
            };
            pieces(object)
                .iter()
                .map(|parts| (bounds(parts, &object.joints), zone(&parts[0].zone)))
                .collect()
        })
    }
}

/// One blow, and what it broke.
struct Wreck<'a> {
    entity: Entity,
    placement: &'a Placement,
    zone: Zone,
    age: f64,
    blow: DVec2,
}

/// Adds each damaged thing, and then the debris that is still about.
pub(crate) fn add_poses(store: &Store, fixed: &Fixed, poses: &mut Vec<Pose>) {
    let mut wrecks = Vec::new();
    for (entity, damage) in store.iter::<Damage>() {
        let (Some(placement), object) = (fixed.placement(entity), fixed.object(entity)) else {
            continue;
        };
        let mut pose = Pose::new(entity, placement.position, placement.rotation);
        for ((name, struck_s), &blow) in
            damage.broken.iter().zip(&damage.struck_s).zip(&damage.blows)
        {
            let Some((zone, _)) =
                damage::weak_points(object).find(|&(zone, _)| damage::name(object, zone) == name)
            else {
                continue;
            };
            let wreck =
                Wreck { entity, placement, zone, age: (store.time() - struck_s).max(0.0), blow };
            match (zone, &object.impact) {
                (Some(index), _) => pose.lost_zones |= 1 << index,
                (None, Some(ImpactMode::Topple(mode))) => {
                    pose = wreck.toppled(
                        object,
                        mode,
                        damage::size(store, entity),
                        &fixed.space.terrain,
                    )
                }
                (None, _) => (pose.size, pose.is_broken) = (0.0, true),
            }
            wrecks.extend(
                wreck
                    .mode(object)
                    .filter(|mode| wreck.age < mode.lifetime)
                    .map(|mode| (mode, wreck)),
            );
        }
        poses.push(pose);
    }
    wrecks.sort_by(|a, b| a.1.age.total_cmp(&b.1.age));
    let flying = wrecks.iter().take(MOST_WRECKS).flat_map(|(mode, wreck)| {
        let own =
            fixed.pieces(wreck.entity).iter().zip(0..).filter(|((_, zone), _)| *zone == wreck.zone);
        own.map(|(&(bounds, _), number)| {
            wreck.piece(number, bounds, mode, store.seed(), &fixed.space.terrain)
        })
    });
    poses.extend(flying.take(MOST_PIECES));
}

impl Wreck<'_> {
    fn mode<'o>(&self, object: &'o Object) -> Option<&'o Break> {
        match (self.zone, &object.impact) {
            (Some(index), _) => Some(&object.zones[usize::from(index)].mode),
            (None, Some(ImpactMode::Break(mode))) => Some(mode),
            _ => None,
        }
    }

    fn way(&self) -> DVec2 {
        self.blow.normalize_or(DVec2::from_angle(self.placement.heading))
    }

    /// Hinged at the far edge of its body, until its top meets the ground.
    fn toppled(&self, object: &Object, mode: &Topple, grown: f64, terrain: &Terrain) -> Pose {
        let &Placement { position, rotation, scale, .. } = self.placement;
        let scale = scale * grown;
        let (way, length) = (lifted(self.way(), 0.0), object.bounds.max.y * scale);
        let hinge = position + way * object.body.radius * scale;
        let rise = terrain.standing((hinge + way * length).xz()) - hinge.y;
        let share = (self.age / mode.duration).min(2.0);
        let fall = DQuat::from_axis_angle(
            DVec3::Y.cross(way),
            (FRAC_PI_2 * share * share).min(FRAC_PI_2 - atan2(rise, length)),
        );
        let size = smooth((mode.lifetime - self.age) / DWINDLE_S);
        Pose {
            size: size * grown,
            is_broken: true,
            ..Pose::new(self.entity, hinge + fall * (position - hinge) * size, fall * rotation)
        }
    }

    fn piece(&self, number: u8, bounds: Aabb, mode: &Break, seed: u64, terrain: &Terrain) -> Pose {
        const SLOWING: f64 = 1.6;
        let &Placement { position, rotation, scale, .. } = self.placement;
        let mut dice = Dice::new(seed, "debris", [self.entity.index().into(), number.into()]);
        let (start, launch) =
            (position + rotation * bounds.center() * scale, self.launch(mode, &mut dice));
        let coasting = (1.0 - exp(-SLOWING * self.age)) / SLOWING;
        let at = start.xz() + launch.xz() * coasting;

        // It ends up lying on its broadest side.
        let thinnest = DVec3::AXES[bounds.size().min_position()];
        let axis = dvec3(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0), dice.between(-1.0, 1.0))
            .normalize_or(DVec3::X);
        let tumbled = |coasting: f64| DQuat::from_axis_angle(axis, mode.spin * coasting) * rotation;
        let last_up = tumbled(1.0 / SLOWING) * thinnest;
        let flat = DQuat::from_rotation_arc(last_up, DVec3::Y * last_up.y.signum());
        let turned = DQuat::IDENTITY.slerp(flat, smooth(self.age / 1.2)) * tumbled(coasting);

        let size = smooth((mode.lifetime - self.age) / DWINDLE_S);
        let underside =
            |turn: DQuat| (turn.inverse() * DVec3::Y).abs().dot(bounds.size()) * scale / 2.0;
        let drop = (start.y - underside(rotation) - terrain.standing(start.xz())).max(0.0);
        let height =
            terrain.standing(at) + underside(turned) * size + hopping(drop, launch.y, self.age);
        Pose { piece: Some(number), size, ..Pose::new(self.entity, lifted(at, height), turned) }
    }

    fn launch(&self, mode: &Break, dice: &mut Dice) -> DVec3 {
        let (speed, lift) =
            (mode.scatter * dice.between(0.65, 0.95), mode.lift * dice.between(0.75, 1.0));
        let all_round = DVec2::from_angle(dice.between(0.0, TAU)) * speed;
        match mode.pattern.unwrap_or(Debris::Scatter) {
            Debris::Scatter => lifted(self.blow * 0.45 + all_round, lift),
            Debris::Splinter => lifted(
                self.blow * 0.55
                    + self.way().rotate(DVec2::new(1.0, dice.between(-0.35, 0.35))) * speed,
                lift,
            ),
            Debris::Crumble => lifted(self.blow * 0.08 + all_round * 0.35, lift / 5.0),
        }
    }
}

/// The height, some seconds on, of something thrown up from a height that then bounces twice.
fn hopping(mut height: f64, mut rise: f64, mut seconds: f64) -> f64 {
    const RESTITUTION: f64 = 0.3;
    for _ in 0..3 {
        let landing = sqrt(rise * rise + 2.0 * GRAVITY * height);
        let flight = (rise + landing) / GRAVITY;
        if seconds < flight {
            return height + (rise - GRAVITY * seconds / 2.0) * seconds;
        }
        (height, rise, seconds) = (0.0, landing * RESTITUTION, seconds - flight);
    }
    0.0
}
