use oneiro_kernel::Id;
use oneiro_kernel::math::DVec3;

use super::VehicleKind;

commands! {
    /// A named number. At the top of a file it may be used anywhere; in a block, after it.
    Let = "let" [named_in(&["top", "object", "visual", "path", "route_path"])] {
        /// The number.
        value: f64,
    }

    /// Runs its block several times. In an object, the block holds only what can be seen.
    Repeat = "repeat" [named_in(&["object", "visual", "path", "route_path", "voxel_ops"]), block("inherit")] {
        /// The name of a constant that counts from 0.
        index: Id,
        /// How many times.
        count: u32 [within(0, 32)],
    }

    /// Parts to `use` many times. It sees the file's constants and materials, and its own formals:
    /// at most 8 in all.
    Component = "component" [named_in(&["top"]), block("visual")] {
        /// The names of the numbers that each use supplies.
        params: Vec<Id> = Vec::new(),
        /// The names of the materials that each use supplies.
        materials: Vec<Id> = Vec::new(),
    }

    /// Adds a component's parts, as a group.
    Use = "use" [named_in(&["object", "visual"])] {
        /// The component.
        component: Id [in_file(&["component"])],
        /// One number for each of its `params`.
        args: Vec<f64> = Vec::new(),
        /// One material for each of its `materials`.
        materials: Vec<Id> [in_file(&["material"])] = Vec::new(),
        /// Where its origin goes.
        at: DVec3 = DVec3::ZERO,
        /// Turns about X, Y and Z, of which Z acts first.
        rot_deg: DVec3 = DVec3::ZERO,
        /// Enlarges it. Nested scales multiply, up to the same limit.
        scale: f64 [positive_to(16)] = 1.0,
    }

    /// Brings in one object from a module, under a new id, and nothing else.
    Asset = "asset" [named_in(&["top"])] {
        /// The module: the file of this name, with `.dream` added.
        module: Id [own_reference()],
        /// An object or asset of that module.
        object: Id [own_reference()],
        /// Makes this copy drivable from its `rideable` seat.
        control: Option<VehicleKind>,
    }

    /// Adds a module's part of the world. Its constants, materials and objects stay its own.
    Include = "include" [named_in(&["top"]), at_most(16)] {
        /// The module: the file of this name, with `.dream` added.
        module: Id [own_reference()],
    }
}
