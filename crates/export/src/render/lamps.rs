//! The pools of light under lamps. They are laid on whatever faces up, and cast no shadows.

use glam::{DVec3, Vec3, Vec3Swizzles};
use oneiro_kernel::Color;
use oneiro_space::Grid;
use oneiro_space::plane::Area;

use super::color::linear;
use super::light::squared;
use super::noise::ramp;

const BRIGHTNESS: f32 = 1.8;

pub(crate) struct LampPool {
    pub(crate) lamp: DVec3,
    pub(crate) radius: f64,
    pub(crate) color: Color,
}

pub(crate) struct Lamps(Grid<LampPool>);

impl Lamps {
    pub(crate) fn new(pools: impl IntoIterator<Item = LampPool>) -> Self {
        let with_area = |pool: LampPool| (Area::near(pool.lamp.xz(), pool.radius), pool);
        Self(Grid::new(128.0, pools.into_iter().map(with_area)))
    }

    pub(super) fn light_at(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let point = point.as_dvec3();
        let above = self.0.near(Area::near(point.xz(), 0.0)).filter(|pool| pool.lamp.y > point.y);
        let light = above.map(|pool| {
            let out = pool.lamp.xz().distance(point.xz()) / pool.radius;
            linear(pool.color) * squared(1.0 - ramp(0.0..1.0, out as f32), 1)
        });
        light.sum::<Vec3>() * BRIGHTNESS * normal.y.max(0.0)
    }
}
