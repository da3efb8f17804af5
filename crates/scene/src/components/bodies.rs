//! Where things are, how they move, and what they have been through.

use oneiro_kernel::math::{DQuat, DVec2, DVec3};
use oneiro_kernel::{ArrayVec, Id};

use super::{FARTHEST, FASTEST, LATEST};

states! {
    /// How far a trip has got.
    Leg {
        /// Going straight to the nearest of its ground.
        #[default]
        Joining,
        Following,
        /// Going straight from its ground to the very spot.
        Leaving,
        /// Coming to rest, and turning.
        Settling,
        There,
        /// There is no way.
        Lost,
    }
}

oneiro_kernel::components! {
    /// Where something is. What follows a route or a flock has none: its place follows from the time.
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

    /// The state of something that has moved, or been boarded.
    Motion = "motion" {
        /// Units a second, as `[x, up, y]`.
        velocity: DVec3 [plus_or_minus(FASTEST)],
        /// Radians: 0 is +x and a quarter turn is +y.
        heading: f64 [plus_or_minus(7)],
        /// Whether something holds it up.
        grounded: bool,
        /// How far it has gone forwards, less how far backwards.
        travelled: f64,
    }

    /// Something that can be driven. It collides as its body's cylinder.
    Vehicle = "vehicle" {
        /// When its last boost began.
        boosted_s: Option<f64> [within(0, LATEST)],
        /// Whether that boost still burns.
        boosting: bool,
        /// The boost pads that it has lately crossed.
        pads: Vec<Id> [own_reference()],
        /// When it crossed each.
        pads_s: Vec<f64> [within(0, LATEST)],
    }

    /// Someone who goes on foot.
    Walker = "walker" {
        /// Seconds for which a press of `jump` still waits to be used.
        jump_wish: f64 [within(0, 1)],
        /// Seconds for which a jump is still allowed, after leaving a ledge.
        jump_grace: f64 [within(0, 1)],
    }

    /// A person or animal that finds its own way on foot, among others.
    Pedestrian = "pedestrian" {
        /// Where the latest step ends, on the map.
        at: DVec2 [plus_or_minus(FARTHEST)],
        /// Units a second during that step.
        velocity: DVec2 [plus_or_minus(FASTEST)],
        /// The direction faced at the end of it.
        facing: DVec2 [plus_or_minus(1.001)],
        /// The direction faced at its start.
        faced: DVec2 [plus_or_minus(1.001)],
        /// The distance walked in all.
        walked: f64 [within(0, 1e18)],
        /// The room that others leave it.
        radius: f64 [within(0.01, 2048)],
        /// Units a second when nothing is in the way.
        speed: f64 [within(0.1, 100)],
        /// Whether it halts for what is coming, and steps out of its path.
        minds_traffic: bool,
        /// Where it is going, until it arrives.
        goal: Option<DVec2> [plus_or_minus(FARTHEST)],
        /// The next corners of the way there.
        corners: ArrayVec<DVec2, 8> [plus_or_minus(FARTHEST)],
        /// Seconds before it sets out.
        wait: f64 [within(0, 3600)],
        /// Seconds for which it has made next to no headway.
        delay: f64 [within(0, Pedestrian::LONGEST_DELAY)],
        /// The direction in which it needs others to make room, or zero.
        pressing: DVec2 [plus_or_minus(1.001)],
        /// Its turn in a crush: the lowest goes first.
        turn: u32,
        /// The piece of walkable ground that it was last on.
        triangle: u32,
    }

    /// Where a pedestrian has been sent.
    Trip = "trip" {
        /// The plan whose grounds it keeps to. Without one it may cross any dry land.
        ground: Option<Id> [own_reference()],
        /// Where it is going.
        to: DVec2 [plus_or_minus(FARTHEST)],
        /// It stops this far from there. At 0 it goes to the very spot, even off its ground.
        near: f64 [within(0, FARTHEST)],
        /// If it can get no nearer, this is near enough.
        reach: f64 [within(0, FARTHEST)],
        /// The direction to face at the end, or zero.
        facing: DVec2 [plus_or_minus(1.001)],
        /// How far it has got.
        leg: Leg,
    }

    /// An animal that flees from the player.
    Roamer = "roamer" {
        /// Seconds until it is calm again.
        alarm: f64 [within(0, 10)],
    }

    /// Someone aboard a vehicle, as its driver or a passenger.
    Riding = "riding" {
        /// The vehicle.
        vehicle: Id [own_reference()],
    }

    /// Someone on a seat, which nobody else can then take.
    Seated = "seated" {
        /// The placement.
        furniture: Id [own_reference()],
        /// Which of its seats.
        seat: Id [own_reference()],
    }

    /// Where an NPC is in its behaviour, and what it remembers.
    Program = "program" {
        /// The current state.
        state: Id [own_reference()],
        /// When it entered that.
        entered_s: f64 [within(0, LATEST)],
        /// Seconds spent patrolling before then: its route's clock.
        patrolled_s: f64 [within(0, LATEST)],
        /// Radians by which it has turned from its usual heading, to face the player.
        turn: f64 [plus_or_minus(7)],
        /// When the player last talked to it. It knows the player if there is such a time.
        talked_s: Option<f64> [within(0, LATEST)],
        /// When it left on an errand. Its clocks stand still until it is back.
        frozen_s: Option<f64> [within(0, LATEST)],
    }

    /// What has been broken off something. It stays broken until it is mended.
    Damage = "damage" {
        /// The id of each broken zone, or `whole`.
        broken: Vec<Id> [own_reference()],
        /// When each was hit.
        struck_s: Vec<f64> [within(0, LATEST)],
        /// The velocity on the map of what hit each.
        blows: Vec<DVec2> [plus_or_minus(FASTEST)],
    }

    /// A player's progress round the circuit.
    Laps = "laps" {
        /// The index of the checkpoint to pass next.
        next: u32 [within(0, 63)],
        /// How far past that gate's line the car was a tick ago; below 0 before it.
        past: f64 [plus_or_minus(FARTHEST)],
        /// How many are complete.
        count: u32,
        /// When this one began.
        started_s: f64 [within(0, LATEST)],
        /// How long the last one took.
        last_s: Option<f64> [within(0, LATEST)],
        /// How long the fastest took.
        best_s: Option<f64> [within(0, LATEST)],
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
        /// On foot, or on anything but a car or plane: going from 0 to 1 jumps once.
        jump: f64 [within(0, 1), whole()],
        /// In a car: going from 0 to 1 boosts once.
        boost: f64 [within(0, 1), whole()],
        /// In a plane: up, or below 0 down.
        climb: f64 [plus_or_minus(1)],
        /// With a ball: 1 to build up the power of the next shot.
        charge: f64 [within(0, 1), whole()],
    }
}

impl Damage {
    pub const WHOLE: &str = "whole";

    pub fn has(&self, zone: &str) -> bool {
        self.broken.iter().any(|broken| broken == zone)
    }
}
