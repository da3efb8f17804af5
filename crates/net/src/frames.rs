use bytemuck::{Pod, Zeroable, bytes_of};
use oneiro_scene::{Frame, Pose};

const DRIVING: u32 = 1;
const CAN_BOARD: u32 = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct WireHeader {
    revision: u32,
    tick: u32,
    focus: u32,
    flags: u32,
    speed: f32,
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct WirePose {
    instance: u32,
    shown: u32,
    position: [f32; 3],
    rotation: [f32; 4],
}

/// Writes the frames of one socket, each with only the poses that differ from the last.
#[derive(Default)]
pub struct FrameEncoder {
    revision: u32,
    sent: Vec<WirePose>,
}

impl FrameEncoder {
    /// `revision` is that of the scenery whose instances the frame's entities are.
    pub fn encode(&mut self, revision: u32, frame: &Frame) -> Vec<u8> {
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.sent.clear();
        }
        let header = WireHeader {
            revision,
            tick: frame.tick as u32,
            focus: frame.focus.index(),
            flags: u32::from(frame.driving) * DRIVING + u32::from(frame.can_board) * CAN_BOARD,
            speed: frame.speed as f32,
        };
        let poses: Vec<_> = frame.poses.iter().map(wire_pose).collect();
        let changed =
            poses.iter().enumerate().filter(|&(index, pose)| self.sent.get(index) != Some(pose));
        let mut bytes = bytes_of(&header).to_vec();
        changed.for_each(|(_, pose)| bytes.extend(bytes_of(pose)));
        self.sent = poses;
        bytes
    }
}

fn wire_pose(pose: &Pose) -> WirePose {
    WirePose {
        instance: pose.entity.index(),
        shown: pose.shown.into(),
        position: pose.position.as_vec3().into(),
        rotation: pose.rotation.as_quat().into(),
    }
}
