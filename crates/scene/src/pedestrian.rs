//! How a pedestrian is told where to go, and asked how it is getting on.

use oneiro_kernel::math::DVec2;

use crate::components::Pedestrian;

impl Pedestrian {
    /// Seconds without headway after which it counts as blocked.
    pub const PATIENCE: f64 = 5.0;
    /// The count of those seconds gets no higher: it goes on from [`Self::PATIENCE`].
    pub const LONGEST_DELAY: f64 = 10.0;

    pub fn standing(at: DVec2, heading: f64, radius: f64, speed: f64) -> Self {
        let facing = DVec2::from_angle(heading);
        Self { at, facing, faced: facing, radius, speed, minds_traffic: true, ..Self::default() }
    }

    /// Sends it to a point on its ground, after a wait in seconds.
    pub fn set_out(&mut self, goal: DVec2, wait: f64) {
        self.stop();
        (self.goal, self.wait) = (Some(goal), wait);
    }

    pub fn stop(&mut self) {
        self.corners.clear();
        (self.goal, self.wait, self.delay) = (None, 0.0, 0.0);
    }

    /// It has arrived, or was never sent anywhere.
    pub fn is_idle(&self) -> bool {
        self.goal.is_none()
    }

    /// There is no way to its goal, or others have long been in it. It keeps trying.
    pub fn is_blocked(&self) -> bool {
        self.delay >= Self::PATIENCE
    }
}
