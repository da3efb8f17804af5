use oneiro_kernel::math::{DVec2, DVec3};
use oneiro_kernel::{Bounds, Color};

use super::declare::CommonBounds;
use super::{Fracture, ImpactMode};

commands! {
    /// Something to place in a world: one body, and 1 to 32 parts. It faces +X, with Y up.
    Object = "object" [named_in(&["top"]), block("object")] {
        /// What people see it called.
        label: String [label()],
    }

    /// The upright cylinder that the object is to whatever bumps into it.
    Body = "body" [once_in(&["object"])] {
        /// Whether it blocks, is knocked away, or is passed through.
        interaction: Interaction,
        /// The cylinder's radius.
        radius: f64 [within(4, 30)],
        /// The cylinder's height.
        height: f64 [within(4, 160)],
        /// The least room that furnishing leaves around it.
        clearance: Option<f64> [within(4, 128)],
        /// How quickly it slows once knocked.
        friction: Option<f64> [within(0.5, 5)],
    }

    /// Scales the whole object to a real size.
    Measure = "measure" [once_in(&["object"])] {
        /// What it is, which fixes the axis and the range of sizes.
        kind: Category,
        /// The axis to measure along.
        axis: Axis,
        /// Its extent along that axis.
        meters: f64 [within(0.05, 60)],
    }

    /// How the object stands on a slope.
    Ground = "ground" [once_in(&["object"])] {
        /// Straight up, or square to the ground.
        mode: Grounding,
    }

    /// A plinth that levels a solid object on a slope.
    Foundation = "foundation" [once_in(&["object"])] {
        /// Its extent along X and Z.
        size: DVec2 [within(0.5, 128)],
        /// Its colour.
        color: Color,
    }

    /// An upright cylinder or box. Together, an object's contacts stand in for its body.
    Contact = "contact" [named_in(&["object"]), at_most(8)] {
        /// The middle of its underside.
        at: DVec3 [on_object()],
        /// Makes it a cylinder.
        radius: Option<f64> [within(1, 64)],
        /// Makes it a box, of this extent along X and Z.
        size: Option<DVec2> [within(0.1, 128)],
        /// Its height: at least 1 for a cylinder.
        height: f64 [within(0.1, 160)],
        /// Turns a box.
        heading_deg: Option<f64> [heading()],
    }

    /// A room. Objects placed inside it stand on its floor.
    Interior = "interior" [once_in(&["object"]), block("interior")] {
        /// The middle of its floor.
        at: DVec3 [plus_or_minus(64), within(0.1, 64), plus_or_minus(64)],
        /// Its width, clear height and depth.
        size: DVec3 [within(2, 128), within(1, 128), within(2, 128)],
    }

    /// A doorway into a room.
    Portal = "portal" [named_in(&["interior"]), at_most(4)] {
        /// The wall: front is -Z, back +Z, left -X and right +X.
        side: Wall,
        /// How far along the wall from its middle.
        offset: f64 [plus_or_minus(64)],
        /// The opening's width.
        width: f64 [within(1, 32)],
        /// The opening's height.
        height: f64 [within(1, 64)],
    }

    /// A place to sit on a piece of furniture.
    Seat = "seat" [named_in(&["object"]), at_most(4)] {
        /// A point of the sitting surface.
        at: DVec3 [plus_or_minus(64), within(0.1, 128), plus_or_minus(64)],
        /// Where to stand before sitting, as X and Z.
        approach: DVec2 [plus_or_minus(64)],
        /// The way the sitter faces.
        heading_deg: f64 [heading()],
    }

    /// Lets the player board the object.
    Rideable = "rideable" [once_in(&["object"])] {
        /// Where the rider sits.
        at: DVec3 [on_object()],
        /// How it handles. Without this, the rider is a passenger.
        control: Option<VehicleKind>,
    }

    /// A pool of light on the ground at night.
    Lamp = "lamp" [once_in(&["object"])] {
        /// Where the light is.
        at: DVec3 [on_object()],
        /// The pool's radius.
        radius: f64 [within(8, 80)],
        /// The light's colour.
        color: Color,
    }

    /// Gives off puffs.
    Emit = "emit" [once_in(&["object"])] {
        /// Of what.
        kind: Emission,
        /// From where.
        at: DVec3 [on_object()],
        /// How many a second.
        rate_s: f64 [within(1, 12)],
    }

    /// What happens when a vehicle hits the object.
    Impact = "impact" [once_in(&["object"])] {
        /// How it gives way.
        mode: ImpactMode,
    }

    /// A solid piece of the object that can break off alone. Its parts are relative to `at`.
    Zone = "zone" [named_in(&["object"]), block("visual"), at_most(4)] {
        /// The middle of the underside of its cylinder.
        at: DVec3 [on_object()],
        /// The cylinder's radius.
        radius: f64 [within(1, 64)],
        /// The cylinder's height.
        height: f64 [within(1, 160)],
        /// How it breaks.
        mode: Fracture,
    }

    /// Gives every object of one kind the same impact.
    Rule = "rule" [named_in(&["top"]), at_most(16)] {
        /// The objects, by their `measure`.
        kind: Category,
        /// How they give way.
        mode: ImpactMode,
    }
}

choices! {
    Interaction { Solid, Knockable, Decor }
    Axis { X, Y, Z }
    Grounding { Upright, Surface }
    Wall { Front, Back, Left, Right }
    Emission { Steam }
    VehicleKind { Car, Bicycle, Skateboard, Scooter, Boat, Plane }
    /// What a measured object is.
    Category {
        Car, Pickup, Truck, Plane, Tree, Person, Bicycle, Skateboard, Bench, Table, Building, Train,
        Bus, Tram, Boat, Food, Lamp, Custom,
    }
}

impl Category {
    /// The axis that things of this kind are measured along, and their sizes in metres.
    pub fn profile(self) -> (Option<Axis>, Bounds) {
        let along = |axis, min: f64, max: f64| (Some(axis), Bounds::new(min, max));
        match self {
            Self::Car => along(Axis::X, 2.5, 6.0),
            Self::Pickup => along(Axis::X, 4.0, 6.8),
            Self::Truck => along(Axis::X, 5.5, 12.0),
            Self::Plane => along(Axis::Z, 7.0, 24.0),
            Self::Tree => along(Axis::Y, 4.0, 30.0),
            Self::Person => along(Axis::Y, 1.4, 2.2),
            Self::Bicycle => along(Axis::X, 1.4, 2.4),
            Self::Skateboard => along(Axis::X, 0.5, 1.2),
            Self::Bench => along(Axis::X, 1.2, 2.8),
            Self::Table => along(Axis::X, 1.0, 3.0),
            Self::Building => along(Axis::Y, 3.0, 40.0),
            Self::Train => along(Axis::X, 6.0, 20.0),
            Self::Bus => along(Axis::X, 6.0, 18.0),
            Self::Tram => along(Axis::X, 10.0, 35.0),
            Self::Boat => along(Axis::X, 3.0, 12.0),
            Self::Food => along(Axis::X, 0.1, 0.8),
            Self::Lamp => along(Axis::Y, 1.0, 15.0),
            Self::Custom => (None, Bounds::new(0.05, 60)),
        }
    }
}
