use std::f64::consts::TAU;

use super::Axis;

commands! {
    /// Turns for ever.
    Spin = "spin" [unnamed_in(&["part_motion"])] {
        /// About which of its own axes.
        axis: Axis,
        /// Degrees a second.
        deg_s: f64 [plus_or_minus(3_f64.to_degrees())],
    }

    /// Turns like a wheel, by the distance travelled.
    Roll = "roll" [unnamed_in(&["part_motion", "joint_motion"])] {
        /// About which of its own axes.
        axis: Axis,
        /// The wheel's radius.
        radius: f64 [within(1, 32), once_placed()],
    }

    /// Leans to and fro, as in a breeze.
    Sway = "sway" [unnamed_in(&["part_motion"])] {
        /// How far each way.
        deg: f64 [within(0, 0.12_f64.to_degrees())],
        /// Cycles a second.
        hz: f64 [within(0.1 / TAU, 3.0 / TAU)],
    }

    /// Swings like a leg, by the distance travelled.
    Stride = "stride" [unnamed_in(&["joint_motion"])] {
        /// About which of its own axes.
        axis: Axis,
        /// How far each way.
        deg: f64 [within(0, 1.4_f64.to_degrees())],
        /// The distance of one cycle.
        length: f64 [within(1, 128), once_placed()],
        /// Where in the cycle it starts.
        phase_deg: f64 [plus_or_minus(180)],
    }

    /// Swings by the clock.
    Swing = "swing" [unnamed_in(&["joint_motion"])] {
        /// About which of its own axes.
        axis: Axis,
        /// How far each way.
        deg: f64 [within(0, 1.4_f64.to_degrees())],
        /// Cycles a second.
        hz: f64 [within(0.1 / TAU, 4.0 / TAU)],
        /// Where in the cycle it starts.
        phase_deg: f64 [plus_or_minus(180)],
    }

    /// Opens like a door as the player comes near.
    Open = "open" [unnamed_in(&["joint_motion"])] {
        /// About which of its own axes.
        axis: Axis,
        /// How far.
        deg: f64 [plus_or_minus(180)],
        /// How near.
        radius: f64 [within(20, 160)],
    }

    /// Bounces away like a ball. The body must be knockable.
    Bounce = "bounce" [unnamed_in(&["impact"])] {
        /// The share of its speed that a bounce keeps.
        restitution: f64 [within(0.1, 0.9)],
        /// The share of a blow that sends it upwards.
        lift: f64 [within(0.05, 0.8)],
    }

    /// Flies to pieces.
    Break = "break" [unnamed_in(&["impact", "fracture"])] {
        /// The slowest blow that breaks it.
        speed: f64 [within(40, 400)],
        /// How fast the pieces fly apart.
        scatter: f64 [within(0, 160)],
        /// How fast they fly up.
        lift: f64 [within(0, 180)],
        /// How fast they tumble.
        spin: f64 [within(0, 8)],
        /// Seconds until they are gone.
        lifetime: f64 [within(2, 8)],
        /// The way they fly.
        pattern: Option<Debris>,
    }

    /// Falls over in one piece.
    Topple = "topple" [unnamed_in(&["impact"])] {
        /// The slowest blow that fells it.
        speed: f64 [within(40, 400)],
        /// Seconds that the fall takes.
        duration: f64 [within(0.25, 2)],
        /// Seconds until it is gone.
        lifetime: f64 [within(2, 8)],
    }
}

choices! {
    Debris { Scatter, Splinter, Crumble }
}

constructors! {
    PartMotion = "part_motion" { Spin, Roll, Sway }
    JointMotion = "joint_motion" { Roll, Stride, Swing, Open }
    ImpactMode = "impact" { Bounce, Break, Topple }
    Fracture = "fracture" { Break }
}
