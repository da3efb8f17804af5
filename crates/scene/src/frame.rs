use oneiro_kernel::Entity;
use oneiro_kernel::math::{DQuat, DVec3};

/// What a world shows at one tick. It knows no camera.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub tick: u64,
    /// The player's vehicle, or the player on foot.
    pub focus: Entity,
    pub speed: f64,
    pub driving: bool,
    pub can_board: bool,
    /// Everything that can move, in entity order.
    pub poses: Vec<Pose>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub entity: Entity,
    pub shown: bool,
    pub position: DVec3,
    pub rotation: DQuat,
}
