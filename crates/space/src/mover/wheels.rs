use oneiro_kernel::TICK_SECONDS as DT;
use oneiro_kernel::math::{
    DQuat, DVec2, DVec3, Vec3Swizzles, dvec2, exp, facing, lifted, towards, wrapped,
};

use super::{Body, Floor, GRAVITY, Hull, Surroundings};

/// How a kind of vehicle responds, in units and seconds.
#[derive(Clone, Copy, Debug)]
pub struct Handling {
    /// Acceleration from rest. It fades to nothing at `thrust_limit`.
    pub thrust: f64,
    pub thrust_limit: f64,
    /// Speed decays at this rate, always.
    pub drag: f64,
    pub brake: f64,
    pub reverse_thrust: f64,
    pub reverse_limit: f64,
    /// Radians a second at full lock.
    pub yaw: f64,
    /// What no slope or fall takes it past.
    pub top_speed: f64,
    /// The highest edge that it climbs.
    pub step: f64,
}

pub const CAR: Handling = Handling {
    thrust: 320.0,
    thrust_limit: 340.0,
    drag: 0.25,
    brake: 460.0,
    reverse_thrust: 180.0,
    reverse_limit: 120.0,
    yaw: 2.7,
    top_speed: 560.0,
    step: 2.0,
};

const LAUNCH_SPEED: f64 = 60.0;
const FULL_STEERING_SPEED: f64 = 45.0;
const STEERING_IN_AIR: f64 = 0.15;
const DRAG_IN_AIR: f64 = 0.04;
const SLIP_DECAY: f64 = 9.0;
const SIDE_FRICTION: f64 = 0.7 * GRAVITY;
const COASTING_FRICTION: f64 = 0.06 * GRAVITY;
/// The share of speed lost for each unit a second of a landing, and the most that one costs.
const LANDING_COST: (f64, f64) = (0.0006, 0.22);
/// The share of the way to the floor's slope that the body leans each tick.
const LEAN_RATE: f64 = 0.3;

/// What a driver asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pedals {
    pub throttle: f64,
    pub steer: f64,
    pub brake: f64,
}

impl Handling {
    pub fn hull(&self, radius: f64, height: f64) -> Hull {
        Hull { radius, height, step: self.step, draught: f64::INFINITY, launch_speed: LAUNCH_SPEED }
    }

    /// What a tick on the ground makes of a forward speed.
    fn roll(&self, mut speed: f64, Pedals { throttle, brake, .. }: Pedals) -> f64 {
        let mut pedal = throttle.abs() * DT;
        if throttle * speed < 0.0 {
            // Whatever is left of the tick pulls away, or a hill start would never end.
            let stopping = speed.abs() / self.brake;
            speed = towards(speed, 0.0, self.brake * pedal);
            pedal = (pedal - stopping).max(0.0);
        }
        speed = if throttle == 0.0 {
            towards(speed, 0.0, COASTING_FRICTION * DT)
        } else if throttle > 0.0 {
            speed + self.thrust * (1.0 - speed / self.thrust_limit).max(0.0) * pedal
        } else {
            towards(speed, -self.reverse_limit, self.reverse_thrust * pedal).min(speed)
        };
        towards(speed, 0.0, self.brake * brake * DT) * exp(-self.drag * DT)
    }
}

/// A wheeled body, one tick later.
pub fn drive(
    mut body: Body,
    pedals: Pedals,
    handling: &Handling,
    hull: Hull,
    around: &Surroundings,
) -> Body {
    let floor = around.floor(body.position, hull);
    let mut velocity = body.velocity.xz();

    let grip =
        (velocity.dot(DVec2::from_angle(body.heading)) / FULL_STEERING_SPEED).clamp(-1.0, 1.0);
    let grip = if body.grounded { grip } else { grip * STEERING_IN_AIR };
    body.heading = wrapped(body.heading + handling.yaw * pedals.steer * grip * DT);

    if let Some(pool) = around.space.terrain.water_around(body.position.xz(), body.position.y) {
        velocity = pool.water.flow.lerp(velocity, exp(-pool.water.drag * DT));
    }
    if body.grounded {
        velocity -= floor.slope * (GRAVITY * DT / (1.0 + floor.slope.length_squared()));
        let forward = DVec2::from_angle(body.heading);
        let slip =
            towards(velocity.dot(forward.perp()) * exp(-SLIP_DECAY * DT), 0.0, SIDE_FRICTION * DT);
        velocity = forward.rotate(dvec2(handling.roll(velocity.dot(forward), pedals), slip));
    } else {
        velocity *= exp(-DRAG_IN_AIR * DT);
    }
    body.velocity = lifted(velocity.clamp_length_max(handling.top_speed), body.velocity.y);

    let landing = body.advance(hull, floor, around);
    body.velocity *= 1.0 - (landing * LANDING_COST.0).min(LANDING_COST.1);
    body.rotation = leaning(&body, floor);
    body
}

fn leaning(body: &Body, floor: Floor) -> DQuat {
    let up = body.rotation.normalize() * DVec3::Y;
    let up = if body.grounded { up.lerp(floor.normal(), LEAN_RATE) } else { up };
    DQuat::from_rotation_arc(DVec3::Y, up.normalize_or(DVec3::Y)) * facing(body.heading)
}
