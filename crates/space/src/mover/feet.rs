use oneiro_kernel::TICK_SECONDS as DT;
use oneiro_kernel::math::{DVec2, Vec3Swizzles, dvec2, facing, lifted, towards, wrapped};
use oneiro_scene::components::Walker;

use super::{Body, Hull, Surroundings};

/// How a kind of walker moves, in units and seconds.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    pub hull: Hull,
    /// Ordinary and hurried.
    pub land_speeds: [f64; 2],
    pub water_speeds: [f64; 2],
    pub start: f64,
    pub stop: f64,
    pub air_control: f64,
    pub stroke: f64,
    /// Radians a second.
    pub turn: f64,
    pub jump: f64,
    /// How long a press of jump waits for the ground.
    pub jump_patience: f64,
    /// How long after leaving a ledge a jump still works.
    pub jump_grace: f64,
}

pub const PERSON: Gait = Gait {
    hull: Hull {
        radius: 3.0,
        height: 17.5,
        step: 4.0,
        draught: 0.65 * 17.5,
        launch_speed: f64::INFINITY,
    },
    land_speeds: [55.0, 95.0],
    water_speeds: [32.0, 48.0],
    start: 500.0,
    stop: 700.0,
    air_control: 100.0,
    stroke: 120.0,
    turn: 12.0,
    jump: 105.0,
    jump_patience: 0.12,
    jump_grace: 0.1,
};

/// What a walker asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    /// On the map. Longer than 1 is no faster.
    pub way: DVec2,
    pub hurry: bool,
}

/// A body on foot, one tick later.
pub fn walk(
    mut body: Body,
    mut legs: Walker,
    step: Step,
    gait: &Gait,
    around: &Surroundings,
) -> (Body, Walker) {
    let floor = around.floor(body.position, gait.hull);
    let way = step.way.clamp_length_max(1.0);
    let swimming_in =
        around.space.terrain.pool_at(body.position.xz()).filter(|_| body.grounded && floor.afloat);

    let pace = usize::from(step.hurry);
    let (wanted, acceleration) = match swimming_in {
        Some(pool) => (way * gait.water_speeds[pace] + pool.water.flow, gait.stroke),
        None if !body.grounded => (way * gait.land_speeds[pace], gait.air_control),
        None if way == DVec2::ZERO => (DVec2::ZERO, gait.stop),
        None => {
            // The pace is kept along the slope, and not across the map.
            let stretch = dvec2(1.0, floor.slope.dot(way.normalize())).length();
            (way * gait.land_speeds[pace] / stretch, gait.start)
        }
    };
    body.velocity =
        lifted(body.velocity.xz().move_towards(wanted, acceleration * DT), body.velocity.y);

    if way != DVec2::ZERO {
        let turn = towards(0.0, wrapped(way.to_angle() - body.heading), gait.turn * DT);
        body.heading = wrapped(body.heading + turn);
    }
    body.rotation = facing(body.heading);

    let has_footing = body.grounded && !floor.afloat;
    legs.jump_grace = if has_footing { gait.jump_grace } else { towards(legs.jump_grace, 0.0, DT) };
    if legs.jump_wish > 0.0 && legs.jump_grace > 0.0 {
        (body.velocity.y, body.grounded, legs) = (gait.jump, false, Walker::default());
    }
    legs.jump_wish = towards(legs.jump_wish, 0.0, DT);

    body.advance(gait.hull, floor, around);
    (body, legs)
}
