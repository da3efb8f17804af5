use oneiro_kernel::TICK_SECONDS as DT;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted, towards, wrapped};

use super::{Body, Grip, Handling, Hull, Pedals, Surroundings, drive};
use crate::plane::Area;

const TAKE_OFF_SPEED: f64 = 110.0;
const STALL_SPEED: f64 = 100.0;
/// Above the ground.
const CEILING: f64 = 450.0;
const TOUCHDOWN_KEEPS: f64 = 0.85;

/// A plane, one tick later. One that has come down in water stays there.
pub fn fly(
    mut body: Body,
    pedals: Pedals,
    handling: &Handling,
    hull: Hull,
    around: &Surroundings,
) -> Body {
    let terrain = &around.space.terrain;
    if terrain.water_around(body.position.xz(), body.position.y).is_some() {
        return Body { velocity: DVec3::ZERO, grounded: true, ..body };
    }
    let speed = body.velocity.xz().dot(DVec2::from_angle(body.heading));
    if body.grounded && (pedals.climb <= 0.0 || speed <= TAKE_OFF_SPEED) {
        return drive(body, pedals, handling, Grip::GROUND, hull, around);
    }

    let turning = handling.turning(speed, pedals.steer);
    body.heading = wrapped(body.heading + turning * DT);
    let throttle = if speed > 0.0 { pedals.throttle } else { pedals.throttle.max(0.0) };
    let velocity =
        handling.propel(body.velocity.xz(), body.heading, Pedals { throttle, ..pedals }, Grip::AIR);
    let below_ceiling = terrain.ground(body.position.xz()) + CEILING - body.position.y;
    let rise =
        towards(body.velocity.y, wanted_rise(speed, pedals.climb).min(below_ceiling), 100.0 * DT);
    body.velocity = lifted(velocity, rise);
    follow_edge(&mut body, Area::up_to(around.space.size).grown(-hull.radius));

    let strides = body.strides(hull);
    (0..strides as u32).for_each(|_| body.slide(hull, around, DT / strides));
    let floor = around.floor(body.position, hull);
    let height =
        (body.position.y + rise * DT).min(around.ceiling(body.position, hull) - hull.height);
    let lands = height <= floor.height;
    if lands {
        let velocity = body.velocity.xz() * if body.grounded { 1.0 } else { TOUCHDOWN_KEEPS };
        body.velocity = lifted(velocity, floor.slope.dot(velocity));
    }
    (body.position.y, body.grounded) = (height.max(floor.height), lands);

    let forward = DVec2::from_angle(body.heading);
    body.lean(
        DVec3::Y
            + lifted(forward.perp() * turning * 0.6 - forward * rise / speed.max(STALL_SPEED), 0.0),
        0.06,
    );
    body
}

fn wanted_rise(speed: f64, climb: f64) -> f64 {
    if speed < STALL_SPEED {
        -(1.5 * (STALL_SPEED - speed)).max(10.0)
    } else {
        climb * 80.0 * (speed / 150.0).min(1.0)
    }
}

/// Turns a plane along the world's edge, since it cannot stop there without falling.
fn follow_edge(body: &mut Body, inside: Area) {
    let (at, velocity) = (body.position.xz(), body.velocity.xz());
    let next = at + velocity * DT;
    let Some(inwards) = (inside.nearest(next) - next).try_normalize() else { return };
    let to_middle = inside.min.midpoint(inside.max) - at;
    let along = [velocity, to_middle, inwards.perp()].into_iter().find_map(|way| {
        let way = way.reject_from_normalized(inwards);
        (way.length() > 1.0 - 1e-9)
            .then(|| way.normalize())
            .filter(|way| inside.contains(inside.nearest(at) + way * velocity.length() * DT))
    });
    let way = along.unwrap_or(to_middle.normalize_or(inwards));
    (body.heading, body.velocity) =
        (way.to_angle(), lifted(way * velocity.length(), body.velocity.y));
}
