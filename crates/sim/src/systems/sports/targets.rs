//! What a goal or a hoop does to a ball that comes to it.

use oneiro_kernel::math::{DVec3, Vec3Swizzles, lifted};

use crate::pitch::Target;

/// How thick the posts, the bar and the rim are, from their middles.
const FRAME: f64 = 0.5;
const REBOUND: f64 = 0.6;
/// The share of its speed that a ball keeps on meeting a net.
const NET_GIVE: f64 = 0.04;

/// A tick of a ball's travel, in a target's own axes, from the middle of its opening.
pub(super) struct Flight {
    pub(super) from: DVec3,
    pub(super) to: DVec3,
    pub(super) velocity: DVec3,
    pub(super) radius: f64,
}

impl Flight {
    /// Where it passes a level along an axis, if it does.
    fn crossing(&self, axis: usize, level: f64) -> Option<DVec3> {
        let (before, after) = (self.from[axis] - level, self.to[axis] - level);
        ((before > 0.0) != (after > 0.0))
            .then(|| self.from.lerp(self.to, before / (before - after)))
    }

    /// Whether it is a goal: the whole ball is over the line, inside the posts and the bar.
    pub(super) fn meet_goal(&mut self, goal: &Target) -> bool {
        let (half, radius) = (goal.size / 2.0, self.radius);
        let beyond_frame = |at: DVec3| (at.x.abs() - half.x).max(at.y - half.y);
        if self.crossing(2, 0.0).is_some_and(|at| beyond_frame(at).abs() < radius + FRAME) {
            (self.to, self.velocity.z) = (self.from, -self.velocity.z * REBOUND);
            return false;
        }
        let is_goal = self.to.z > self.from.z
            && self.crossing(2, radius).is_some_and(|at| beyond_frame(at) < 0.0);
        if let Some(depth) = goal.net_depth {
            self.meet_net(goal, depth);
        }
        is_goal
    }

    /// The net slopes from the bar to the ground, and can be entered only by the mouth.
    fn meet_net(&mut self, goal: &Target, depth: f64) {
        const HAIR: f64 = 0.01;
        let (half, radius) = (goal.size / 2.0, self.radius);
        let back = |at: DVec3| (depth * (half.y - at.y) / goal.size.y).max(2.0 * radius + HAIR);
        let is_inside =
            |at: DVec3| at.z > 0.0 && at.z < back(at) && at.x.abs() < half.x && at.y < half.y;
        let has_entered =
            self.crossing(2, 0.0).is_some_and(|at| at.x.abs() < half.x && at.y < half.y);
        let mut to = self.to;
        if self.to.z > 0.0 && (has_entered || is_inside(self.from)) {
            to.x = to.x.min(half.x - radius).max(radius - half.x);
            to.y = to.y.min(half.y - radius);
            to.z = to.z.min(back(to) - radius);
        } else if is_inside(to) && self.from.x.abs() >= half.x {
            to.x = self.from.x;
        } else if is_inside(to) {
            to.z = back(to) + HAIR;
        }
        if to != self.to {
            (self.to, self.velocity) =
                (to, lifted(self.velocity.xz() * -NET_GIVE, self.velocity.y.min(0.0)));
        }
    }

    /// Whether it drops through.
    pub(super) fn meet_hoop(&mut self, hoop: &Target) -> bool {
        let Some(at) = self.crossing(1, 0.0).filter(|_| self.to.y < self.from.y) else {
            return false;
        };
        let (ring, miss) = (hoop.size.x / 2.0, at.xz().length());
        if miss <= ring - self.radius / 2.0 {
            self.velocity = lifted(self.velocity.xz() * NET_GIVE, self.velocity.y / 2.0);
            return true;
        }
        if miss < ring + self.radius + FRAME {
            let off_the_rim = at.xz() / miss * self.velocity.xz().length().max(20.0);
            (self.to, self.velocity) = (self.from, lifted(off_the_rim, -self.velocity.y) * REBOUND);
        }
        false
    }
}
