//! The skeleton that the engine knows how to animate.

use oneiro_kernel::math::DVec3;
use oneiro_scene::dream::{Bone, Category};
use oneiro_scene::{Joint, Object};
use oneiro_syntax::{Code, Diagnostic, Span};
use strum::VariantNames;

use super::Origin;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};

const EXACT: f64 = 1e-6;

pub(super) fn check(eval: &mut Evaluator, object: &Object, origin: &Origin) -> Outcome {
    if !object.is_humanoid() {
        return Ok(());
    }
    let mut refuse = |span: Span, message: String| -> Outcome {
        Err(eval.report(Diagnostic::error(Code::Humanoid, span, message)))
    };
    let has = |name: &str| object.joints.iter().any(|joint| joint.bone == name.parse().ok());
    let missing: Vec<_> =
        Bone::VARIANTS.iter().filter(|name| !has(name)).map(|name| format!("`{name}`")).collect();
    if !missing.is_empty() {
        refuse(
            origin.node.head(),
            format!("a humanoid has all 12 bones, and this one lacks {}", missing.join(", ")),
        )?;
    }
    let measured = match object.kind() {
        Some(Category::Person) => Ok(()),
        _ => refuse(
            origin.statement("measure").head(),
            "a humanoid needs `measure(kind=person, …)`".into(),
        ),
    };
    let joints = object
        .joints
        .iter()
        .zip(&origin.joints)
        .filter_map(|(joint, &span)| Some((span, bone_fault(object, joint)?)));
    let loose = object.parts.iter().zip(&origin.parts).filter(|(part, _)| part.joint.is_none());
    let loose = loose.map(|(_, &span)| {
        (span, "every part of a humanoid goes inside a bone's `joint`, or a `mount`".to_owned())
    });
    all(joints.chain(loose).map(|(span, message)| refuse(span, message))).and(measured)
}

fn bone_fault(object: &Object, joint: &Joint) -> Option<String> {
    use Bone::*;
    let (bone, DVec3 { x, y, z }) = (joint.bone?, joint.position);
    let (is_level, is_centred) = (y.abs() <= EXACT, z.abs() <= EXACT);
    let hangs = |parent| (Some(parent), y <= -0.5 && is_centred, "Y of -0.5 or less and Z of 0");
    let (parent, is_placed, place) = match bone {
        Root => (None, y >= 1.0 && is_centred, "Y of 1 or more and Z of 0"),
        Spine => (Some(Root), y >= 0.0 && is_centred, "Y of 0 or more and Z of 0"),
        LeftHip => (Some(Root), is_level && z > 0.0, "Y of 0 and Z above 0"),
        RightHip => (Some(Root), is_level && z < 0.0, "Y of 0 and Z below 0"),
        LeftShoulder => (Some(Spine), y > 0.0 && z > 0.0, "Y and Z above 0"),
        RightShoulder => (Some(Spine), y > 0.0 && z < 0.0, "Y above 0 and Z below 0"),
        LeftKnee => hangs(LeftHip),
        RightKnee => hangs(RightHip),
        LeftAnkle => hangs(LeftKnee),
        RightAnkle => hangs(RightKnee),
        LeftElbow => hangs(LeftShoulder),
        RightElbow => hangs(RightShoulder),
    };
    if joint.parent.and_then(|index| object.joints[index].bone) != parent {
        let home = parent.map_or("outside every other joint".into(), |parent| {
            format!("directly inside `{parent}`")
        });
        Some(format!("`{bone}` goes {home}"))
    } else if !is_placed || x.abs() > EXACT {
        Some(format!("`{bone}` must have X of 0, {place}; it is at [{x},{y},{z}]"))
    } else {
        (joint.rotation.xyz().length() > EXACT)
            .then(|| format!("`{bone}` cannot be turned; turn its parts instead"))
    }
}
