//! The motions of parts and joints, each as a turn about a line in its object's axes at rest.

use std::f64::consts::TAU;

use oneiro_kernel::math::{DAffine3, DVec3};
use oneiro_scene::dream::{Axis, JointMotion, PartMotion, Roll};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Hinge {
    pivot: [f64; 3],
    axis: [f64; 3],
    drive: Drive,
}

/// What sets a hinge's angle. Angles are in radians, and a rate is in radians a second, or for each
/// of the object's own units that it travels.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Drive {
    Spin { rate: f64 },
    Roll { rate: f64 },
    Swing { angle: f64, rate: f64, phase: f64 },
    Stride { angle: f64, rate: f64, phase: f64 },
    Open { angle: f64, radius: f64 },
}

impl Hinge {
    /// `pose` takes the axes of a part of this size to its object's.
    pub(crate) fn of_part(motion: &PartMotion, pose: DAffine3, size: DVec3) -> Self {
        match motion {
            PartMotion::Spin(spin) => {
                Self::about(spin.axis, pose, Drive::Spin { rate: spin.deg_s.to_radians() })
            }
            PartMotion::Roll(roll) => Self::wheel(roll, pose),
            PartMotion::Sway(sway) => {
                let height = (pose.matrix3.abs() * size).y;
                let foot = DAffine3::from_translation(pose.translation - DVec3::Y * height / 2.0);
                // Crowns that swayed in step would look like one lump.
                let phase = pose.translation.element_sum() / 8.0;
                let (angle, rate) = (sway.deg.to_radians(), TAU * sway.hz);
                Self::about(Axis::Z, foot, Drive::Swing { angle, rate, phase })
            }
        }
    }

    pub(crate) fn of_joint(motion: &JointMotion, pose: DAffine3) -> Self {
        match motion {
            JointMotion::Roll(roll) => Self::wheel(roll, pose),
            JointMotion::Swing(it) => {
                let (angle, phase) = (it.deg.to_radians(), it.phase_deg.to_radians());
                Self::about(it.axis, pose, Drive::Swing { angle, rate: TAU * it.hz, phase })
            }
            JointMotion::Stride(it) => {
                let (angle, phase) = (it.deg.to_radians(), it.phase_deg.to_radians());
                Self::about(it.axis, pose, Drive::Stride { angle, rate: TAU / it.length, phase })
            }
            JointMotion::Open(it) => {
                let drive = Drive::Open { angle: it.deg.to_radians(), radius: it.radius };
                Self::about(it.axis, pose, drive)
            }
        }
    }

    /// It rolls forwards whichever way its axle points.
    fn wheel(roll: &Roll, pose: DAffine3) -> Self {
        let forwards = if direction(roll.axis, pose).z > 1e-6 { -1.0 } else { 1.0 };
        Self::about(roll.axis, pose, Drive::Roll { rate: forwards / roll.radius })
    }

    fn about(axis: Axis, pose: DAffine3, drive: Drive) -> Self {
        Self { pivot: pose.translation.into(), axis: direction(axis, pose).into(), drive }
    }
}

fn direction(axis: Axis, pose: DAffine3) -> DVec3 {
    pose.matrix3.col(axis as usize)
}
