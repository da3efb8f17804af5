use oneiro_kernel::TICK_SECONDS as DT;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted, wrapped};

use super::{Body, Grip, Handling, Hull, Pedals, Surroundings};
use crate::plane::ring;
use crate::water::SHALLOWEST;

const HOP_GRAVITY: f64 = 180.0;

/// A boat, one tick later. All of it within `reach` of its middle stays afloat.
pub fn sail(
    mut body: Body,
    pedals: Pedals,
    handling: &Handling,
    reach: f64,
    hull: Hull,
    around: &Surroundings,
) -> Body {
    let terrain = &around.space.terrain;
    let Some(pool) = terrain.pool_at(body.position.xz()) else { return body };
    let through_water = body.velocity.xz() - pool.water.flow;
    let speed = through_water.dot(DVec2::from_angle(body.heading));
    let turning = handling.turning(speed, pedals.steer);
    body.heading = wrapped(body.heading + turning * DT);
    let (forward, velocity) = (
        DVec2::from_angle(body.heading),
        handling.propel(through_water, body.heading, pedals, Grip::WATER) + pool.water.flow,
    );

    let waterline = (pool.water.level - hull.draught).max(terrain.ground(body.position.xz()));
    let moved = |velocity: DVec2| {
        let mut moved = Body { velocity: lifted(velocity, 0.0), ..body };
        moved.slide(hull, around, DT);
        (moved.position.xz(), moved.velocity.xz())
    };
    let is_open = |at| {
        terrain.depth(at) > SHALLOWEST
            && terrain.underside_of_deck(at) >= body.position.y + hull.height
    };
    // A current that holds it against a bank must not keep it from backing off.
    let (at, velocity) = [velocity, velocity.project_onto_normalized(forward)]
        .into_iter()
        .map(moved)
        .find(|&(to, _)| ring(to, reach, 12).all(is_open))
        .unwrap_or((body.position.xz(), DVec2::ZERO));

    let rise = match (body.grounded, pedals.jump) {
        (true, true) => handling.jump,
        (true, false) => 0.0,
        (false, _) => body.velocity.y - HOP_GRAVITY * DT,
    };
    let headroom = terrain.underside_of_deck(body.position.xz()) - hull.height;
    let height = (body.position.y + rise * DT).min(headroom);
    body.grounded = rise == 0.0 && body.grounded || height <= waterline;
    body.position = lifted(at, if body.grounded { waterline } else { height });
    body.velocity = lifted(velocity, if body.grounded { 0.0 } else { rise });
    body.lean(DVec3::Y + lifted(forward.perp() * turning - forward, 0.0) * speed * 0.001, 0.1);
    body
}
