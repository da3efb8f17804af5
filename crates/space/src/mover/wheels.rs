use oneiro_kernel::TICK_SECONDS as DT;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, exp, lifted, wrapped};
use oneiro_scene::dream::VehicleKind;

use super::{Body, GRAVITY, Grip, Handling, Hull, Pedals, Surroundings};

/// What no boost takes a vehicle past.
pub const BOOSTED_SPEED: f64 = 520.0;
const BOOST: f64 = 650.0;
const STEERING_IN_AIR: f64 = 0.15;
const DRAG_IN_AIR: f64 = 0.04;
/// The share of speed lost for each unit a second of a landing, and the most that one costs.
const LANDING_COST: (f64, f64) = (0.0006, 0.22);
/// The share of the way to the floor's slope that the body leans each tick.
const LEAN_RATE: f64 = 0.3;

/// A wheeled body, one tick later.
pub fn drive(
    mut body: Body,
    pedals: Pedals,
    handling: &Handling,
    grip: Grip,
    hull: Hull,
    around: &Surroundings,
) -> Body {
    let floor = around.floor(body.position, hull);
    let mut velocity = body.velocity.xz();
    let speed = velocity.dot(DVec2::from_angle(body.heading));
    let turning =
        handling.turning(speed, pedals.steer) * if body.grounded { 1.0 } else { STEERING_IN_AIR };
    body.heading = wrapped(body.heading + turning * DT);
    let forward = DVec2::from_angle(body.heading);

    if let Some(pool) = around.space.terrain.water_around(body.position.xz(), body.position.y) {
        velocity = pool.water.flow.lerp(velocity, exp(-pool.water.drag * DT));
    }
    if body.grounded {
        velocity -= floor.slope * (GRAVITY * DT / (1.0 + floor.slope.length_squared()));
        velocity = handling.propel(velocity, body.heading, pedals, grip);
        if pedals.boost {
            velocity += forward * (BOOSTED_SPEED - velocity.dot(forward)).clamp(0.0, BOOST * DT);
        }
        if pedals.jump && handling.jump > 0.0 {
            (body.velocity.y, body.grounded) = (handling.jump + floor.slope.dot(velocity), false);
        }
    } else {
        velocity *= exp(-DRAG_IN_AIR * DT);
    }
    body.velocity = lifted(velocity.clamp_length_max(handling.top_speed), body.velocity.y);

    let landing = body.advance(hull, floor, around);
    body.velocity *= 1.0 - (landing * LANDING_COST.0).min(LANDING_COST.1);
    let is_two_wheeler = matches!(handling.kind, VehicleKind::Bicycle | VehicleKind::Scooter);
    let into_bend = if is_two_wheeler {
        lifted(forward.perp() * speed * turning / GRAVITY, 0.0)
    } else {
        DVec3::ZERO
    };
    body.lean(floor.normal() + into_bend, if body.grounded { LEAN_RATE } else { 0.0 });
    body
}
