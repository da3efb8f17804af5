//! How each kind of vehicle answers its controls, in units and seconds.

use oneiro_kernel::TICK_SECONDS as DT;
use oneiro_kernel::math::{DVec2, dvec2, exp, tan, towards};
use oneiro_scene::dream::VehicleKind;

use super::{GRAVITY, Hull};
use crate::route::DRAUGHT;

/// What a driver asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pedals {
    pub throttle: f64,
    pub steer: f64,
    pub brake: f64,
    pub climb: f64,
    pub jump: bool,
    pub boost: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Handling {
    pub kind: VehicleKind,
    /// Acceleration from rest, and the speed at which it has faded to nothing.
    thrust: [f64; 2],
    /// Speed decays at this rate, always.
    drag: f64,
    brake: f64,
    /// Acceleration, and the speed at which it ends.
    reverse: [f64; 2],
    /// Radians a second at full lock, and the speed from which it turns so fast.
    yaw: [f64; 2],
    /// What no slope or fall takes it past.
    pub(super) top_speed: f64,
    /// The speed with which it leaves the ground, or 0.
    pub(super) jump: f64,
}

/// How what is under a vehicle holds it.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    slip_decay: f64,
    side_friction: f64,
    coasting_friction: f64,
}

impl Grip {
    /// Road and grass alike.
    pub const GROUND: Self =
        Self { slip_decay: 9.0, side_friction: 0.7 * GRAVITY, coasting_friction: 0.06 * GRAVITY };
    pub const ICE: Self = Self {
        slip_decay: 1.3,
        side_friction: 0.025 * GRAVITY,
        coasting_friction: 0.006 * GRAVITY,
    };
    pub(super) const WATER: Self =
        Self { slip_decay: 2.5, side_friction: 0.0, coasting_friction: 0.0 };
    pub(super) const AIR: Self = Self { slip_decay: 3.0, ..Self::WATER };
}

impl Handling {
    pub fn of(kind: VehicleKind) -> Self {
        use VehicleKind::*;
        let row = |thrust, drag, brake, reverse, yaw, top_speed, jump| Self {
            kind,
            thrust,
            drag,
            brake,
            reverse,
            yaw,
            top_speed,
            jump,
        };
        match kind {
            Car => row([320., 340.], 0.25, 460., [180., 120.], [2.7, 45.], 560., 0.),
            Bicycle => row([100., 130.], 0.5, 180., [50., 35.], [0., 0.], 180., 85.),
            Scooter => row([90., 105.], 0.6, 190., [35., 25.], [2.5, 45.], 150., 75.),
            Skateboard => row([65., 85.], 0.6, 140., [35., 25.], [2.8, 45.], 130., 75.),
            Boat => row([80., 135.], 0.3, 144., [32., 40.], [1.3, 35.], 560., 45.),
            Plane => row([170., 400.], 0.12, 306., [68., 40.], [1.05, 100.], 560., 0.),
        }
    }

    pub fn hull(&self, radius: f64, height: f64) -> Hull {
        let draught = if self.kind == VehicleKind::Boat { DRAUGHT } else { f64::INFINITY };
        let launch_speed = if self.kind == VehicleKind::Plane { f64::INFINITY } else { 60.0 };
        Hull { radius, height, step: 2.0, draught, launch_speed }
    }

    /// Radians a second.
    pub(super) fn turning(&self, speed: f64, steer: f64) -> f64 {
        if self.kind == VehicleKind::Bicycle {
            const WHEELBASE: f64 = 14.0;
            let before_falling = 165.0 / speed.abs().max(20.0);
            return (speed / WHEELBASE * tan(0.42 * steer)).clamp(-before_falling, before_falling);
        }
        self.yaw[0] * steer * (speed / self.yaw[1]).clamp(-1.0, 1.0)
    }

    /// What a tick under power makes of a velocity.
    pub(super) fn propel(
        &self,
        velocity: DVec2,
        heading: f64,
        pedals: Pedals,
        grip: Grip,
    ) -> DVec2 {
        let forward = DVec2::from_angle(heading);
        let slip = velocity.dot(forward.perp()) * exp(-grip.slip_decay * DT);
        let speed = self.roll(velocity.dot(forward), pedals, grip);
        forward.rotate(dvec2(speed, towards(slip, 0.0, grip.side_friction * DT)))
    }

    fn roll(&self, mut speed: f64, Pedals { throttle, brake, .. }: Pedals, grip: Grip) -> f64 {
        let mut pedal = throttle.abs() * DT;
        if throttle * speed < 0.0 {
            // Whatever is left of the tick pulls away, or a hill start would never end.
            let stopping = speed.abs() / self.brake;
            speed = towards(speed, 0.0, self.brake * pedal);
            pedal = (pedal - stopping).max(0.0);
        }
        speed = if throttle == 0.0 {
            towards(speed, 0.0, grip.coasting_friction * DT)
        } else if throttle > 0.0 {
            speed + self.thrust[0] * (1.0 - speed / self.thrust[1]).max(0.0) * pedal
        } else {
            towards(speed, -self.reverse[1], self.reverse[0] * pedal).min(speed)
        };
        towards(speed, 0.0, self.brake * brake * DT) * exp(-self.drag * DT)
    }
}
