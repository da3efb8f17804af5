//! The budgets that bound a compile. Those on one command or field are in its declaration.

/// The entry file counts as one.
pub(crate) const MODULES: usize = 32;
pub(crate) const MODULE_DEPTH: usize = 8;
pub(crate) const PROJECT_CHARACTERS: usize = 524_288;
pub(crate) const PROJECT_OBJECTS: usize = 128;
pub(crate) const PROJECT_VOXEL_CELLS: usize = 1 << 20;

/// Objects and assets together.
pub(crate) const FILE_OBJECTS: usize = 16;
/// Statements run in one file, with every repeat and use expanded.
pub(crate) const STEPS: usize = 2048;
/// Containers inside one another, with every use expanded.
pub(crate) const NESTING: usize = 16;
pub(crate) const CONSTANT_CHAIN: usize = 64;
pub(crate) const FORMALS: usize = 8;
pub(crate) const ID_LENGTH: usize = 32;

pub(crate) const PARTS: usize = 32;
/// Fragments, chunks and loose parts that one object breaks into.
pub(crate) const PIECES: usize = 8;
pub(crate) const JOINTS: usize = 12;
pub(crate) const JOINT_DEPTH: usize = 4;
/// How far a part could be from its object's origin, however its joints turn.
pub(crate) const PART_REACH: f64 = 256.0;

pub(crate) const VOXEL_EDITS: usize = 64;
pub(crate) const OBJECT_VOXEL_CELLS: usize = 1 << 16;
/// The cells in the boxes of all an object's fills and cuts.
pub(crate) const OBJECT_VOXEL_WORK: usize = 1 << 20;
pub(crate) const VOXEL_QUADS: usize = 8192;

/// Watercourses included.
pub(crate) const WATERS: usize = 8;

/// Spots that one `furnish` may try, counting both sides of each street.
pub(crate) const FURNISH_TRIES: usize = 2048;
pub(crate) const FURNISHED_BY_RULE: usize = 128;
