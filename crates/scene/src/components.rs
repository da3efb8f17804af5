//! What the entities of a running world are made of.

use oneiro_kernel::Id;
use oneiro_kernel::math::{DQuat, DVec3};

/// Far beyond any world, and small enough that arithmetic on it stays finite.
const FARTHEST: f64 = 1e6;
const FASTEST: f64 = 1e4;

oneiro_kernel::components! {
    /// Where something is.
    Transform = "transform" {
        /// Its origin, as `[x, height, y]`.
        position: DVec3 [plus_or_minus(FARTHEST)],
        /// A quaternion, `w` last.
        rotation: DQuat [plus_or_minus(1.001)],
        /// How much larger it is than its object as written.
        scale: f64 [within(0.05, 4)],
    }

    /// What something looks like.
    Model = "model" {
        /// One of the scene's objects.
        object: Id [own_reference()],
    }

    /// The state of something that can move.
    Motion = "motion" {
        /// Units a second, as `[x, up, y]`.
        velocity: DVec3 [plus_or_minus(FASTEST)],
        /// Radians: 0 is +x and a quarter turn is +y.
        heading: f64 [plus_or_minus(7)],
        /// Whether something holds it up.
        grounded: bool,
    }

    /// Something that can be boarded and driven. It collides as an upright cylinder.
    Vehicle = "vehicle" {
        /// The cylinder's radius.
        radius: f64 [within(0.1, 128)],
        /// The cylinder's height.
        height: f64 [within(0.1, 1024)],
    }

    /// Someone who goes on foot.
    Walker = "walker" {
        /// Seconds for which a press of `jump` still waits to be used.
        jump_wish: f64 [within(0, 1)],
        /// Seconds for which a jump is still allowed, after leaving a ledge.
        jump_grace: f64 [within(0, 1)],
    }

    /// Someone at the controls of a vehicle.
    Riding = "riding" {
        /// The vehicle.
        vehicle: Id [own_reference()],
    }

    /// What a player holds down. Each stays as it is until it is changed.
    Controls = "controls" {
        /// Driving: forwards, or below 0 to slow down and then reverse.
        throttle: f64 [plus_or_minus(1)],
        /// Driving: above 0 raises the heading, which is a turn to the right.
        steer: f64 [plus_or_minus(1)],
        /// Driving: slows to a stop and holds it.
        brake: f64 [within(0, 1)],
        /// On foot: along the world's x axis.
        move_x: f64 [plus_or_minus(1)],
        /// On foot: along the world's y axis.
        move_y: f64 [plus_or_minus(1)],
        /// On foot: 1 to run, or to swim fast.
        run: f64 [within(0, 1), whole()],
        /// On foot: going from 0 to 1 jumps once.
        jump: f64 [within(0, 1), whole()],
    }
}
