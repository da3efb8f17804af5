//! What is asked of the camera, and where that puts it.

use std::f64::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, Vec3Swizzles};
use oneiro_kernel::Id;
use oneiro_kernel::math::lifted;
use oneiro_scene::dream::Category;
use oneiro_scene::{Aabb, Stage};
use oneiro_space::Terrain;
use oneiro_space::plane::ring;
use oneiro_space::streets::circuit;

use super::Placed;
use super::framing::{Elevation, busier_flank, corners, eye_for, looking_from};
use crate::render::{Lens, Projection};
use crate::{Error, Size};

/// How much is shown to each side of a target that is only a point.
const AROUND_A_POINT: f64 = 150.0;
/// About as far as a wide street reaches from its centreline.
const ROUND_A_LANDMARK: f64 = 110.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub viewpoint: Viewpoint,
    pub target: Target,
    /// From the top of the picture to the bottom.
    pub fov_deg: f64,
}

/// Where to look from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    /// Wherever shows the target well.
    Chosen,
    Eye(DVec3),
    /// Straight down and without perspective, as on the map.
    Overhead,
}

/// What to look at.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    World,
    Point(DVec3),
    /// An instance or a site.
    Named(Id),
}

impl Default for Camera {
    fn default() -> Self {
        Self { viewpoint: Viewpoint::Chosen, target: Target::World, fov_deg: 48.0 }
    }
}

/// A target, found.
struct Subject<'a> {
    center: DVec3,
    /// What must be in the picture.
    points: Vec<DVec3>,
    /// The share of the picture that they fill.
    fill: f64,
    placed: Option<&'a Placed<'a>>,
}

impl Camera {
    pub const FOV_DEG: RangeInclusive<f64> = 1.0..=150.0;
    pub const FARTHEST: f64 = 50_000.0;

    /// The lens, and the distance up to which the air must be clear.
    pub(super) fn aim(
        &self,
        stage: &Stage,
        placed: &[Placed],
        Size(size): Size,
    ) -> Result<(Lens, f64), Error> {
        if !Self::FOV_DEG.contains(&self.fov_deg) {
            return Err(Error::FieldOfView);
        }
        let terrain = Terrain::new(&stage.land);
        let subject = self.subject(stage, &terrain, placed)?;
        let half_height = libm::tan(self.fov_deg.to_radians() / 2.0);
        let (eye, forward) = match self.viewpoint {
            Viewpoint::Overhead => {
                let plan = Elevation::new(&subject.points, DVec3::NEG_Y);
                let height = plan.height_in(size) / subject.fill;
                return Ok((plan.lens(height, size), height + Self::FARTHEST));
            }
            Viewpoint::Eye(eye) => (eye, direction(eye, subject.center, &terrain)?),
            Viewpoint::Chosen => {
                let spread = size.as_dvec2() / f64::from(size.y) * half_height;
                subject.best_view(spread, &terrain, placed)
            }
        };
        let lens = Lens::new(eye, forward, Projection::Perspective(2.0 * half_height), size);
        Ok((lens, eye.distance(subject.center)))
    }

    fn subject<'a>(
        &self,
        stage: &Stage,
        terrain: &Terrain,
        placed: &'a [Placed],
    ) -> Result<Subject<'a>, Error> {
        Ok(match &self.target {
            Target::World => {
                let on_ground = |point| lifted(point, terrain.standing(point));
                let points: Vec<_> = if self.viewpoint == Viewpoint::Overhead {
                    [DVec2::ZERO, stage.size].map(on_ground).into()
                } else {
                    // Woods run out to the world's edges, and would leave the rest small.
                    let built = placed.iter().filter(|it| it.object.kind() != Some(Category::Tree));
                    let standing = built.flat_map(Placed::corners);
                    landmarks(stage).map(on_ground).chain(standing).collect()
                };
                let center = Aabb::around(points.iter().copied()).center();
                Subject { center, points, fill: 0.96, placed: None }
            }
            &Target::Point(center) => {
                let half = lifted(DVec2::splat(AROUND_A_POINT), 0.0);
                let points =
                    corners(Aabb { min: within_reach(center)? - half, max: center + half });
                Subject { center, points: points.into(), fill: 1.0, placed: None }
            }
            Target::Named(id) => {
                let find = |id: &Id| placed.iter().find(|it| it.instance.id == *id);
                let found = find(id).or_else(|| find(&stage.paving.sites.get(id)?.placement));
                let it = found.ok_or_else(|| Error::UnknownPlacement(id.clone()))?;
                let points = it.corners().into();
                Subject { center: it.center(), points, fill: 0.5, placed: Some(it) }
            }
        })
    }
}

fn within_reach(point: DVec3) -> Result<DVec3, Error> {
    let is_near = point.abs().cmple(DVec3::splat(Camera::FARTHEST)).all();
    if is_near { Ok(point) } else { Err(Error::Point) }
}

fn direction(eye: DVec3, target: DVec3, terrain: &Terrain) -> Result<DVec3, Error> {
    let ground = terrain.ground(within_reach(eye)?.xz());
    match (target - eye).try_normalize() {
        None => Err(Error::NoDirection),
        Some(_) if eye.y < ground => Err(Error::Underground(ground)),
        Some(direction) => Ok(direction),
    }
}

/// The points of the map that have something on them, since a world may be mostly empty.
fn landmarks(stage: &Stage) -> impl Iterator<Item = DVec2> {
    let Stage { paving, land, .. } = stage;
    let streets = paving.streets.values().flat_map(|street| &street.points);
    let routes = paving.routes.values().flat_map(|route| &route.points);
    let surfaces = paving.surfaces.values().flat_map(|surface| &surface.points);
    let waters = land.waters.values().flat_map(|water| &water.points);
    let points = streets.chain(routes).chain(surfaces).chain(waters).copied();
    let points = points.chain(paving.road.iter().flat_map(circuit)).chain([stage.car.at()]);
    points.flat_map(|point| ring(point, ROUND_A_LANDMARK, 4))
}

impl Subject<'_> {
    /// The eye and its direction: from the foot of the map or, for an instance, the first of some
    /// three-quarter views that has the least in the way.
    fn best_view(&self, spread: DVec2, terrain: &Terrain, all: &[Placed]) -> (DVec3, DVec3) {
        let (heading, turns, pitches): (_, &[f64], &[f64]) = match self.placed {
            Some(it) => {
                let quarter = lifted(DVec2::from_angle(0.95 * busier_flank(it.object)), 0.0);
                let heading = (it.instance.rotation * quarter).xz().to_angle();
                (heading, &[0.0, 0.4, -0.4, -0.8, 0.8, -1.9, 1.9, 3.1], &[20.0, 35.0, 60.0])
            }
            None => (FRAC_PI_2 + 0.2, &[0.0], &[38.0, 60.0]),
        };
        let view = |turn: f64, pitch: f64| {
            let forward = looking_from(heading + turn, pitch);
            (eye_for(&self.points, forward, spread * self.fill), forward)
        };
        let views = pitches.iter().flat_map(|&pitch| turns.iter().map(move |&it| view(it, pitch)));
        views.min_by_key(|&(eye, _)| self.hindrance(eye, terrain, all)).expect("there are views")
    }

    /// How many lines of sight from an eye to the subject are blocked.
    fn hindrance(&self, eye: DVec3, terrain: &Terrain, all: &[Placed]) -> usize {
        const STEPS: u32 = 16;
        let along =
            (0..STEPS).map(|step| eye.lerp(self.center, f64::from(step) / f64::from(STEPS)));
        let buried = along.filter(|point| point.y < terrain.ground(point.xz())).count();
        let Some(subject) = self.placed else { return buried };

        let ends: Vec<_> = self.points.iter().map(|it| it.midpoint(self.center)).collect();
        let others = all.iter().filter(|other| other.instance.id != subject.instance.id);
        let blocked = |other: &Placed| {
            let local = other.transform.inverse();
            let [eye, center] = [eye, self.center].map(|point| local.transform_point3(point));
            let ends = ends.iter().map(|&end| local.transform_point3(end)).chain([center]);
            ends.filter(|&end| crosses(eye, end, other.object.bounds)).count()
        };
        buried + others.map(blocked).sum::<usize>()
    }
}

/// Whether the line between two points passes through a box.
fn crosses(from: DVec3, to: DVec3, Aabb { min, max }: Aabb) -> bool {
    let [low, high] = [min, max].map(|side| (side - from) / (to - from));
    low.min(high).max_element().max(0.0) < low.max(high).min_element().min(1.0)
}
