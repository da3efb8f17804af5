use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, DVec3};

use super::OBJECTS;
use super::declare::CommonBounds;

commands! {
    /// A program for NPCs: states, and the events that lead between them.
    Behavior = "behavior" [named_in_world(), block("behavior"), per_world(16)] {
        /// The first state.
        start: Id [in_file(&["state"])],
    }

    /// One thing that an NPC does.
    State = "state" [named_in(&["behavior"]), block("npc_state"), at_most(8)] {
        /// Stand still, follow its route, or move its joints on the spot.
        action: NpcAction,
        /// Whom it turns to.
        face: Face = Face::None,
        /// What it says when talked to.
        say: Option<String> [length(1, 240), not_blank()],
    }

    /// Leaves a state when something happens. The first that matches wins.
    On = "on" [named_in(&["npc_state"]), at_most(4)] {
        /// What must happen.
        event: NpcEvent,
        /// The next state.
        to: Id [in_file(&["state"])],
        /// For `after`: how long since the state began.
        seconds: Option<f64> [within(0.1, 300)],
        /// For the other events: the distance to the player.
        radius: Option<f64> [within(10, 240)],
        /// Whether the two must, or must not, have talked before.
        familiar: Option<bool>,
        /// A milestone that the player must have reached.
        requires: Option<Id> [in_world(&["milestone"])],
        /// How many meals the two must have shared.
        shared_meals: Option<u32> [within(1, super::LARGEST_NUMBER)],
    }

    /// Strolls along the pavements.
    Walk = "walk" [unnamed_in(&["ambient_motion"])] {
        /// Units a second.
        speed: f64 [within(4, 24)],
        /// Seconds to pause between strolls.
        wait_s: f64 [within(0, 5)] = 1.0,
    }

    /// Wanders over open ground, and flees from the player.
    Roam = "roam" [unnamed_in(&["ambient_motion"])] {
        /// How far from home.
        radius: f64 [within(20, 180)],
        /// Units a second.
        speed: f64 [within(2, 16)],
        /// How near the player may come.
        alert: f64 [within(20, 180)],
        /// Units a second when fleeing.
        flee_speed: f64 [within(8, 60)],
        /// Seconds to calm down.
        recover_s: f64 [within(0.5, 10)] = 2.0,
        /// How it moves.
        gait: Gait = Gait::Walk,
    }

    /// Birds that circle overhead.
    Flock = "flock" [named_in_world(), per_world(16)] {
        /// The bird.
        object: Id [in_file(OBJECTS)],
        /// The middle of their range.
        at: DVec2 [on_map()],
        /// How far they range along x and y.
        radius: DVec2 [within(40, 1200)],
        /// How many.
        count: u32 [within(1, 32)],
        /// How high.
        altitude: f64 [within(60, 300)],
        /// Units a second.
        speed: f64 [within(5, 80)],
        /// Picks their paths.
        seed: u32 [seed()],
        /// Wingbeats a second.
        flap_hz: f64 [within(0, 6)] = 2.0,
        /// How far the wings bend.
        flap_deg: f64 [within(0, 25)] = 12.0,
    }

    /// A ground for practice or, with a home and an away team, for matches.
    Sport = "sport" [named_in_world(), optional_block("sport"), per_world(8)] {
        /// The game.
        kind: SportKind,
        /// The pitch.
        surface: Id [in_world(&["surface"])],
        /// The ball.
        ball: Id [in_world(&["place"])],
        /// The two goals or hoops.
        targets: Vec<Id> [in_world(&["place"]), length(2, 2), unique()],
        /// The middle of a target's opening, in the target's own units.
        target_at: DVec3 [plus_or_minus(128), within(0, 128), plus_or_minus(128)],
        /// The opening's extent.
        target_size: DVec2 [within(1, 128)],
        /// How deep a goal's net is.
        net_depth: Option<f64> [within(6, 64)],
        /// A name shared by grounds that field the same people.
        roster: Option<Id>,
        /// Players a side.
        team_size: u32 [within(2, 6)] = 6,
        /// Seconds in a match.
        duration_s: f64 [within(30, 900)] = 180.0,
        /// The score that wins.
        score_to: u32 [within(1, 21)] = 5,
    }

    /// One side of a match, with the id `home` or `away`.
    Team = "team" [named_in(&["sport"]), at_most(2)] {
        /// What its players look like.
        object: Option<Id> [in_file(OBJECTS)],
        /// Several looks for its players.
        objects: Option<Vec<Id>> [in_file(OBJECTS), length(1, 4)],
        /// Who moves them.
        role: TeamRole,
        /// People of the town who play.
        members: Option<Vec<Id>> [in_world(&["place"]), unique()],
        /// Which of its NPCs keeps goal, from 0.
        keeper: Option<u32> [within(0, 5)],
        /// What the keeper looks like.
        keeper_object: Option<Id> [in_file(OBJECTS)],
        /// Its tactics.
        style: Tactics = Tactics::Balanced,
        /// How well it plays.
        skill: f64 [within(0.3, 1)] = 0.7,
    }
}

choices! {
    NpcAction { Idle, Patrol, Perform }
    Face { None, Player }
    NpcEvent { After, NearPlayer, FarPlayer, Interact }
    Gait { Walk, Hop }
    SportKind { Football, Basketball }
    TeamRole { Npc }
    Tactics { Balanced, Press, Counter }
}

constructors! {
    AmbientMotion = "ambient_motion" { Walk, Roam }
}
