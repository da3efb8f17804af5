//! The containers of an object. Groups and uses are baked into the parts; joints are kept.

use oneiro_kernel::math::{DQuat, DVec3, EulerRot};
use oneiro_kernel::{Bounds, Id};
use oneiro_scene::dream::{self, Fracture, JointMotion, Roll, Stride};
use oneiro_scene::{Contact, Footprint, Joint, Part, Zone};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::{parts, voxels};
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Failed, Outcome};
use crate::limits;

/// What the enclosing containers make of a statement.
#[derive(Clone)]
pub(super) struct Frame {
    /// What the position and rotation are relative to.
    pub(super) joint: Option<usize>,
    pub(super) position: DVec3,
    pub(super) rotation: DQuat,
    pub(super) scale: f64,
    pub(super) fragment: Option<Id>,
    pub(super) zone: Option<Id>,
}

impl Frame {
    pub(super) const ROOT: Self = Self {
        joint: None,
        position: DVec3::ZERO,
        rotation: DQuat::IDENTITY,
        scale: 1.0,
        fragment: None,
        zone: None,
    };

    /// The frame of something at a position and rotation in this one.
    pub(super) fn child(&self, at: DVec3, rotation: DQuat) -> Self {
        let position = self.position + self.rotation * (at * self.scale);
        Self { position, rotation: self.rotation * rotation, ..self.clone() }
    }

    fn at_joint(&self, joint: usize) -> Self {
        Self {
            joint: Some(joint),
            position: DVec3::ZERO,
            rotation: DQuat::IDENTITY,
            ..self.clone()
        }
    }
}

pub(super) fn euler(degrees: DVec3) -> DQuat {
    if degrees == DVec3::ZERO {
        return DQuat::IDENTITY;
    }
    let [x, y, z] = degrees.to_array().map(f64::to_radians);
    DQuat::from_euler(EulerRot::XYZ, x, y, z)
}

#[derive(Default)]
pub(super) struct Visuals {
    pub(super) parts: Vec<Part>,
    pub(super) joints: Vec<Joint>,
    pub(super) zones: Vec<Zone>,
    pub(super) part_spans: Vec<Span>,
    pub(super) joint_spans: Vec<Span>,
    voxels: voxels::Budget,
    /// Too many parts are reported once, at the first.
    is_overfull: bool,
}

impl Visuals {
    pub(super) fn statement<'a>(
        &mut self,
        eval: &mut Evaluator<'a, '_>,
        node: &'a Node<'a>,
        frame: &Frame,
    ) -> Outcome {
        let inner = match node.spec.name {
            "part" => {
                return parts::part(eval, node, frame).and_then(|part| self.add(eval, node, part));
            }
            "beam" => {
                return parts::beam(eval, node, frame).and_then(|part| self.add(eval, node, part));
            }
            "voxels" => {
                return self
                    .voxels
                    .part(eval, node, frame)
                    .and_then(|part| self.add(eval, node, part));
            }
            "use" => {
                let call: dream::Use = eval.read(node)?;
                let inner = group(eval, node, frame, call.at, call.rot_deg, call.scale)?;
                return eval
                    .run_use(node, &call, &mut |eval, node| self.statement(eval, node, &inner));
            }
            "group" => {
                let dream::Group { at, rot_deg, scale } = eval.read(node)?;
                group(eval, node, frame, at, rot_deg, scale)?
            }
            "joint" => self.joint(eval, node, frame)?,
            "mount" => self.mount(eval, node)?,
            "zone" => self.zone(eval, node)?,
            _ => fragment(eval, node, frame)?,
        };
        eval.run_container(node, &mut |eval, node| self.statement(eval, node, &inner))
    }

    fn add(&mut self, eval: &mut Evaluator, node: &Node, part: Part) -> Outcome {
        if self.parts.len() == limits::PARTS {
            if !std::mem::replace(&mut self.is_overfull, true) {
                let error = Diagnostic::error(
                    Code::Limit,
                    node.head(),
                    format!("an object has at most {} parts", limits::PARTS),
                );
                eval.report(error.label("the first one too many"));
            }
            return Err(Failed);
        }
        let arm: f64 = self.ancestry(part.joint).map(|joint| joint.position.length()).sum();
        let reach = arm + part.position.length() + part.size.length() / 2.0;
        self.parts.push(part);
        self.part_spans.push(node.head());
        let what = "the furthest that this part could be from its object's origin";
        eval.require_within(what, reach, Bounds::new(0, limits::PART_REACH), node.head())
    }

    fn joint(&mut self, eval: &mut Evaluator, node: &Node, frame: &Frame) -> Outcome<Frame> {
        let dream::Joint { at, rot_deg, bone, mut motion } = eval.read(node)?;
        let Frame { position, rotation, .. } = frame.child(at, euler(rot_deg));
        eval.check_placed::<dream::Joint>("at", &position.to_array(), node.span_of("at"))?;
        match &mut motion {
            Some(JointMotion::Roll(roll)) => scale_roll(eval, roll, frame, node.span_of("motion"))?,
            Some(JointMotion::Stride(Stride { length, .. })) => {
                *length *= frame.scale;
                eval.check_placed::<Stride>("length", &[*length], node.span_of("motion"))?;
            }
            _ => {}
        }
        let excess = if self.joints.len() == limits::JOINTS {
            Some(format!("an object has at most {} joints", limits::JOINTS))
        } else {
            let is_too_deep = self.ancestry(frame.joint).count() == limits::JOINT_DEPTH;
            is_too_deep.then(|| format!("joints nest at most {} deep", limits::JOINT_DEPTH))
        };
        if let Some(message) = excess {
            return Err(eval.report(Diagnostic::error(Code::Limit, node.head(), message)));
        }
        self.joints.push(Joint {
            id: eval.generated_id(node),
            parent: frame.joint,
            position,
            rotation,
            bone,
            motion,
        });
        self.joint_spans.push(node.head());
        Ok(frame.at_joint(self.joints.len() - 1))
    }

    fn mount(&self, eval: &mut Evaluator, node: &Node) -> Outcome<Frame> {
        let dream::Mount { bone } = eval.read(node)?;
        let joint = self.joints.iter().position(|joint| joint.bone == Some(bone));
        let rule = || format!("no joint with `bone={bone}` comes before this `mount`");
        eval.require(joint.is_some(), node.span_of("bone"), rule)?;
        Ok(Frame { joint, ..Frame::ROOT })
    }

    fn zone(&mut self, eval: &mut Evaluator, node: &Node) -> Outcome<Frame> {
        let dream::Zone { at, radius, height, mode: Fracture::Break(mode) } = eval.read(node)?;
        let id = eval.generated_id(node);
        let contact = Contact { base: at, footprint: Footprint::Disc { radius }, height };
        self.zones.push(Zone { id: id.clone(), contact, mode });
        Ok(Frame { position: at, zone: Some(id), ..Frame::ROOT })
    }

    /// A joint and those that carry it.
    fn ancestry(&self, joint: Option<usize>) -> impl Iterator<Item = &Joint> {
        std::iter::successors(joint, |&index| self.joints[index].parent)
            .map(|index| &self.joints[index])
    }
}

fn group(
    eval: &mut Evaluator,
    node: &Node,
    frame: &Frame,
    at: DVec3,
    rot_deg: DVec3,
    scale: f64,
) -> Outcome<Frame> {
    let scale = frame.scale * scale;
    eval.check_placed::<dream::Group>("scale", &[scale], node.span_of("scale"))?;
    Ok(Frame { scale, ..frame.child(at, euler(rot_deg)) })
}

fn fragment(eval: &mut Evaluator, node: &Node, frame: &Frame) -> Outcome<Frame> {
    let dream::Fragment {} = eval.read(node)?;
    eval.require(frame.fragment.is_none(), node.head(), || {
        "a `fragment` cannot be inside another".into()
    })?;
    Ok(Frame { fragment: Some(eval.generated_id(node)), ..frame.clone() })
}

/// A wheel is as much larger as its groups make it.
pub(super) fn scale_roll(
    eval: &mut Evaluator,
    roll: &mut Roll,
    frame: &Frame,
    span: Span,
) -> Outcome {
    roll.radius *= frame.scale;
    eval.check_placed::<Roll>("radius", &[roll.radius], span)
}
