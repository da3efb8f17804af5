use oneiro_kernel::math::{DQuat, DVec3};
use oneiro_kernel::{Entity, Id};
use serde::Serialize;
use strum::VariantNames;

use crate::Action;
use crate::components::{Laps, Match, Pursuit};
use crate::dream::VehicleKind;

/// What a world shows at one tick. It knows no camera.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub tick: u64,
    /// None in a world without `daylight`.
    pub hour: Option<f64>,
    /// The player's vehicle, or the player on foot.
    pub focus: Entity,
    pub speed: f64,
    /// Everything that may not be as it was placed.
    pub poses: Vec<Pose>,
    pub status: Status,
}

/// How an entity, or one piece of its debris, is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub entity: Entity,
    /// Which of its object's pieces this is. The position is then that of the piece's middle.
    pub piece: Option<u8>,
    pub position: DVec3,
    pub rotation: DQuat,
    /// A share of its usual size: 0 when it is hidden, and less than 1 as debris dwindles.
    pub size: f64,
    pub stance: Stance,
    /// What turns its wheels and moves its legs.
    pub travelled: f64,
    /// A bit for each zone that has been broken off.
    pub lost_zones: u8,
    /// It has broken or toppled as a whole, so its lamp is out.
    pub is_broken: bool,
}

/// What something is doing, as far as its animation goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Stance {
    /// Its joints are at rest.
    Still,
    /// On the ground or the water, with its joints free to move.
    Active,
    /// Moving its joints on the spot.
    Performing,
    Airborne,
    Swimming,
    /// With the middle of its seat at its position, as for `Cycling`.
    Sitting,
    Cycling,
    /// With its feet on a board at its position.
    Skating,
    Flying,
    Boosting,
}

/// What the player should be told.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    pub activity: Activity,
    /// What the player is at the controls of.
    pub vehicle: Option<VehicleKind>,
    /// What the player could do now, the likeliest first, and to what.
    pub prompts: Vec<(Action, Option<Entity>)>,
    /// Who is speaking, and what they say.
    pub speech: Vec<(Entity, String)>,
    /// The building whose room the player is in.
    pub room: Option<Entity>,
    /// In a car: how far its boost has recharged, up to 1.
    pub boost: Option<f64>,
    pub laps: Option<Laps>,
    pub occupation: Option<Occupation>,
    /// Of the ground that the player is on.
    pub scoreboard: Option<Scoreboard>,
}

/// A task in hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Occupation {
    pub kind: Pursuit,
    pub doing: String,
    /// While it is being worked at: from 0 to 1.
    pub progress: Option<f64>,
    /// What holds it up.
    pub waiting: Option<String>,
    /// Where it has to be done.
    pub destination: Option<DVec3>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scoreboard {
    pub sport: Id,
    pub score: Match,
    /// The power of the shot that the player holds, up to 1. None without the ball.
    pub charge: Option<f64>,
    /// In basketball: the least and the most with which a throw is true.
    pub true_charges: Option<[f64; 2]>,
    pub ball: Entity,
    /// The middle of the opening that the player attacks.
    pub target: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    Driving,
    Passenger,
    Walking,
    Swimming,
    Sitting,
}

impl Pose {
    /// Whole, and still.
    pub fn new(entity: Entity, position: DVec3, rotation: DQuat) -> Self {
        Self {
            entity,
            piece: None,
            position,
            rotation,
            size: 1.0,
            stance: Stance::Still,
            travelled: 0.0,
            lost_zones: 0,
            is_broken: false,
        }
    }
}
