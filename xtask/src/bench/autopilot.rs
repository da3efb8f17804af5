//! Steers the player's car towards a point.

use glam::DVec2;
use serde_json::Value;

use super::rehearsal::on_map;

const CRUISING_SPEED: f64 = 220.0;
const JUNCTION_SPEED: f64 = 100.0;
const SLOWING_DISTANCE: f64 = 240.0;
const THROTTLE_PER_SPEED: f64 = 0.012;
const STEERING_PER_RADIAN: f64 = 1.2;

/// What `get player` says.
pub(super) struct Car {
    pub(super) position: DVec2,
    pub(super) height: f64,
    pub(super) speed: f64,
    forward: DVec2,
}

impl Car {
    pub(super) fn in_reply(reply: &Value) -> Option<Self> {
        Some(Self {
            position: on_map(&reply["position"])?,
            height: reply["position"][1].as_f64()?,
            speed: on_map(&reply["velocity"])?.length(),
            forward: DVec2::from_angle(reply["components"]["motion"]["heading"].as_f64()?),
        })
    }

    pub(super) fn input_towards(&self, goal: DVec2) -> String {
        let way = goal - self.position;
        let wanted = if way.length() < SLOWING_DISTANCE { JUNCTION_SPEED } else { CRUISING_SPEED };
        let throttle = ((wanted - self.speed) * THROTTLE_PER_SPEED).clamp(-1.0, 1.0);
        let steer = (self.forward.angle_to(way) * STEERING_PER_RADIAN).clamp(-1.0, 1.0);
        format!("input throttle={throttle:.3} steer={steer:.3}")
    }
}
