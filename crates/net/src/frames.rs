use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable, bytes_of};
use oneiro_scene::{Frame, Pose};

/// In the flags of a pose, whose low four bits are its lost zones.
const BROKEN: u8 = 1 << 4;
const WITHDRAWN: u8 = 1 << 5;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct WireHeader {
    revision: u32,
    tick: u32,
    focus: u32,
    hour: f32,
    speed: f32,
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct WirePose {
    instance: u32,
    piece: u8,
    stance: u8,
    flags: u8,
    size: u8,
    position: [f32; 3],
    rotation: [f32; 4],
    travelled: f32,
}

/// Writes the frames of one socket, each with only the poses that differ from the last.
#[derive(Default)]
pub struct FrameEncoder {
    revision: u32,
    sent: BTreeMap<(u32, u8), WirePose>,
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
            hour: frame.hour.unwrap_or(-1.0) as f32,
            speed: frame.speed as f32,
        };
        let poses: BTreeMap<_, _> = frame
            .poses
            .iter()
            .map(wire_pose)
            .map(|pose| ((pose.instance, pose.piece), pose))
            .collect();
        let changed = poses
            .iter()
            .filter(|&(key, pose)| self.sent.get(key) != Some(pose))
            .map(|(_, &pose)| pose);
        let withdrawn = self
            .sent
            .iter()
            .filter(|(key, _)| !poses.contains_key(key))
            .map(|(_, &pose)| WirePose { flags: WITHDRAWN, ..pose });
        let mut bytes = bytes_of(&header).to_vec();
        changed.chain(withdrawn).for_each(|pose| bytes.extend(bytes_of(&pose)));
        self.sent = poses;
        bytes
    }
}

fn wire_pose(pose: &Pose) -> WirePose {
    WirePose {
        instance: pose.entity.index(),
        piece: pose.piece.map_or(0, |piece| piece + 1),
        stance: pose.stance as u8,
        flags: pose.lost_zones | if pose.is_broken { BROKEN } else { 0 },
        size: (pose.size * 255.0).round() as u8,
        position: pose.position.as_vec3().into(),
        rotation: pose.rotation.as_quat().into(),
        travelled: pose.travelled as f32,
    }
}
