use oneiro_kernel::math::{DVec2, DVec3, UVec3};
use oneiro_kernel::{Color, FieldSpec, Id};

use super::declare::CommonBounds;
use super::{JointMotion, PartMotion};

commands! {
    /// How a part looks.
    Material = "material" [named_in(&["top"])] {
        /// Its finish.
        style: Style,
        /// The main colour, and that of the stripes, mortar, grain or veins.
        colors: [Color; 2],
        /// What it glows with after dusk.
        night: Option<Color>,
    }

    /// A shape that fills a box.
    Part = "part" [named_in(&["object", "visual"])] {
        /// Cylinders, cones, pyramids and capsules stand along Y; a torus's hole and a prism run
        /// along Z.
        shape: Shape,
        /// How it looks.
        material: Id [in_file(&["material"])],
        /// The box's centre.
        at: DVec3 [part_centre()],
        /// The box's full extent.
        size: DVec3 [part_size()],
        /// Turns about X, Y and Z, of which Z acts first.
        rot_deg: DVec3 = DVec3::ZERO,
        /// A prism's polygon, which reaches 0 and 1 along both X and Y.
        outline: Option<Vec<DVec2>> [within(0, 1), length(3, 24)],
        /// A cylinder's top diameter, as a share of its bottom one.
        taper: Option<f64> [within(0.1, 1)],
        /// Shades a cylinder, cone or icosphere with flat faces.
        faceted: Option<bool>,
        /// Makes it lumpy.
        deform: Option<Deform>,
        /// How it moves.
        motion: Option<PartMotion>,
        /// The side of a room that it belongs to, and is hidden with.
        cutaway: Option<Cutaway>,
    }

    /// A part that runs between two points, at least 0.5 apart.
    Beam = "beam" [named_in(&["object", "visual"])] {
        /// Its shape.
        shape: BeamShape,
        /// How it looks.
        material: Id [in_file(&["material"])],
        /// One end.
        from: DVec3,
        /// The other end.
        to: DVec3,
        /// Its extent along its own X.
        width: f64 [part_size()],
        /// Its extent along its own Z.
        depth: f64 [part_size()],
        /// A cylinder's diameter at `to`, as a share of that at `from`.
        taper: Option<f64> [within(0.1, 1)],
        /// Shades a cylinder with flat faces.
        faceted: Option<bool>,
        /// Makes it lumpy.
        deform: Option<Deform>,
        /// How it moves.
        motion: Option<PartMotion>,
    }

    /// Pushes a shape's surface in and out, within its box.
    Deform = "deform" [unnamed_in(&["deform"])] {
        /// Picks the lumps.
        seed: u32 [seed()],
        /// How deep they are.
        amount: f64 [within(0, 0.24)],
    }

    /// A part made of cells, by 1 to 64 fills and cuts in order.
    Voxels = "voxels" [named_in(&["object", "visual"]), block("voxel_ops")] {
        /// How it looks.
        material: Id [in_file(&["material"])],
        /// The grid's centre.
        at: DVec3 [part_centre()],
        /// The grid's full extent.
        size: DVec3 [part_size()],
        /// How many cells along each axis.
        grid: UVec3 [within(1, 32)],
        /// How many pieces it breaks into along each axis.
        chunks: Option<UVec3> [within(1, 8)],
        /// Turns about X, Y and Z, of which Z acts first.
        rot_deg: DVec3 = DVec3::ZERO,
    }

    /// Adds cells.
    Fill = "fill" [named_in(&["voxel_ops"])] {
        /// The first cell.
        from: UVec3 [within(0, 31)],
        /// One past the last cell.
        to: UVec3 [within(1, 32)],
        /// All of that box, or the cells whose centres are in the ellipsoid inside it.
        shape: VoxelShape = VoxelShape::Box,
    }

    /// Removes cells.
    Cut = "cut" [named_in(&["voxel_ops"])] {
        /// The first cell.
        from: UVec3 [within(0, 31)],
        /// One past the last cell.
        to: UVec3 [within(1, 32)],
        /// All of that box, or the cells whose centres are in the ellipsoid inside it.
        shape: VoxelShape = VoxelShape::Box,
    }

    /// Scales, turns and then moves what is in its block.
    Group = "group" [named_in(&["object", "visual"]), block("visual")] {
        /// Where its origin goes.
        at: DVec3 = DVec3::ZERO,
        /// Turns about X, Y and Z, of which Z acts first.
        rot_deg: DVec3 = DVec3::ZERO,
        /// Enlarges it. Nested scales multiply, up to the same limit.
        scale: f64 [positive_to(16)] = 1.0,
    }

    /// A pivot that carries what is in its block. An object has at most 12, nested at most 4 deep.
    Joint = "joint" [named_in(&["object", "visual"]), block("visual")] {
        /// Where the pivot is.
        at: DVec3 [plus_or_minus(64), once_placed()] = DVec3::ZERO,
        /// Turns about X, Y and Z, of which Z acts first.
        rot_deg: DVec3 = DVec3::ZERO,
        /// The bone of a humanoid that it is.
        bone: Option<Bone>,
        /// How it moves.
        motion: Option<JointMotion>,
    }

    /// Adds parts to a bone that is already declared, in that bone's own axes.
    Mount = "mount" [named_in(&["object"]), block("visual")] {
        /// The bone.
        bone: Bone,
    }

    /// Parts that stay together when the object breaks.
    Fragment = "fragment" [named_in(&["object", "visual"]), block("visual")] {}
}

choices! {
    Style { Toon, Grain, Glow, Stripes, Cloth, Brick, Wood, Stone }
    Shape { Box, Sphere, Cylinder, Cone, Pyramid, Icosphere, Capsule, Torus, Prism }
    BeamShape { Box, Cylinder, Capsule }
    VoxelShape { Box, Ellipsoid }
    Cutaway { Roof, Front, Back, Left, Right }
    Bone {
        Root, Spine, LeftHip, LeftKnee, LeftAnkle, LeftShoulder, LeftElbow, RightHip, RightKnee,
        RightAnkle, RightShoulder, RightElbow,
    }
}

impl From<BeamShape> for Shape {
    fn from(shape: BeamShape) -> Self {
        match shape {
            BeamShape::Box => Self::Box,
            BeamShape::Cylinder => Self::Cylinder,
            BeamShape::Capsule => Self::Capsule,
        }
    }
}

trait PartBounds {
    fn part_centre(self) -> Self;
    fn part_size(self) -> Self;
}

impl PartBounds for FieldSpec {
    fn part_centre(self) -> Self {
        self.plus_or_minus(64).plus_or_minus(128).plus_or_minus(64).once_placed()
    }

    fn part_size(self) -> Self {
        self.within(0.1, 128).once_placed()
    }
}
