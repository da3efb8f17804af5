//! Parts and beams.

use std::f64::consts::PI;

use oneiro_kernel::Bounds;
use oneiro_kernel::math::{DQuat, DVec2, DVec3, dvec3};
use oneiro_scene::dream::{self, Deform, PartMotion, Shape};
use oneiro_scene::{Form, Part};
use oneiro_space::plane::Area;

use super::visuals::{Frame, euler, scale_roll};
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::Outcome;
use crate::world::Outline;

const SHORTEST_BEAM: f64 = 0.5;

pub(super) fn part(eval: &mut Evaluator, node: &Node, frame: &Frame) -> Outcome<Part> {
    let dream::Part {
        shape,
        material,
        at,
        size,
        rot_deg,
        outline,
        taper,
        faceted,
        deform,
        motion,
        cutaway,
    } = eval.read(node)?;
    let form = Options { shape, outline, taper, faceted, deform }.form(eval, node);
    let slot = Slot { at, rotation: euler(rot_deg), size, motion };
    Ok(Part { cutaway, ..slot.fill(eval, node, frame, &material, form)? })
}

pub(super) fn beam(eval: &mut Evaluator, node: &Node, frame: &Frame) -> Outcome<Part> {
    let dream::Beam { shape, material, from, to, width, depth, taper, faceted, deform, motion } =
        eval.read(node)?;
    let form =
        Options { shape: shape.into(), outline: None, taper, faceted, deform }.form(eval, node);
    let length = from.distance(to);
    let rule = || format!("a beam is at least {SHORTEST_BEAM} long, and this one is {length:.3}");
    eval.require(length >= SHORTEST_BEAM, node.span_of("to"), rule)?;

    let way = (to - from) / length;
    let rotation = if way.y < -1.0 + 1e-12 {
        DQuat::from_rotation_z(PI)
    } else {
        DQuat::from_rotation_arc(DVec3::Y, way)
    };
    let slot = Slot { at: from.midpoint(to), rotation, size: dvec3(width, length, depth), motion };
    slot.fill(eval, node, frame, &material, form)
}

/// The box that a part fills, in its container's frame.
pub(super) struct Slot {
    pub(super) at: DVec3,
    pub(super) rotation: DQuat,
    pub(super) size: DVec3,
    pub(super) motion: Option<PartMotion>,
}

impl Slot {
    /// Takes the form even if it failed, so that errors in the box are reported too.
    pub(super) fn fill(
        self,
        eval: &mut Evaluator,
        node: &Node,
        frame: &Frame,
        material: &str,
        form: Outcome<Form>,
    ) -> Outcome<Part> {
        let Frame { joint, position, rotation, scale, fragment, zone } =
            frame.child(self.at, self.rotation);
        let size = self.size * scale;
        let is_inside =
            eval.check_placed::<dream::Part>("at", &position.to_array(), node.span_of("at"));
        eval.check_placed::<dream::Part>("size", &size.to_array(), node.span_of("size"))
            .and(is_inside)?;
        let mut motion = self.motion;
        if let Some(PartMotion::Roll(roll)) = &mut motion {
            scale_roll(eval, roll, frame, node.span_of("motion"))?;
        }
        let (id, material) = (eval.generated_id(node), eval.material(material)?);
        Ok(Part {
            id,
            form: form?,
            material,
            joint,
            position,
            rotation,
            size,
            motion,
            cutaway: None,
            fragment,
            zone,
        })
    }
}

/// A shape and the fields that only some shapes take.
struct Options {
    shape: Shape,
    outline: Option<Vec<DVec2>>,
    taper: Option<f64>,
    faceted: Option<bool>,
    deform: Option<Deform>,
}

impl Options {
    fn form(self, eval: &mut Evaluator, node: &Node) -> Outcome<Form> {
        let Self { shape, outline, taper, faceted, deform } = self;
        let is_lumpy = deform.as_ref().is_some_and(|deform| deform.amount > 0.0);
        let is_round = matches!(shape, Shape::Cylinder | Shape::Cone | Shape::Icosphere);
        let rules = [
            (
                outline.is_some() == (shape == Shape::Prism),
                "outline",
                "a prism needs an `outline`, and no other shape takes one",
            ),
            (taper.is_none() || shape == Shape::Cylinder, "taper", "only a cylinder can taper"),
            (
                faceted.is_none() || is_round,
                "faceted",
                "only a cylinder, cone or icosphere takes `faceted`",
            ),
            (
                faceted != Some(true) || !is_lumpy,
                "faceted",
                "a part cannot be both faceted and deformed",
            ),
        ];
        eval.require_all(node, rules)?;
        if let Some(outline) = &outline {
            check_outline(eval, node, outline)?;
        }
        let (taper, outline) = (taper.unwrap_or(1.0), outline.unwrap_or_default());
        Ok(Form::Shape { shape, taper, outline, faceted: faceted == Some(true), deform })
    }
}

fn check_outline(eval: &mut Evaluator, node: &Node, points: &[DVec2]) -> Outcome {
    let Area { min, max } = Area::around(points.iter().copied());
    eval.require((min, max) == (DVec2::ZERO, DVec2::ONE), node.span_of("outline"), || {
        format!(
            "an outline must reach 0 and 1 along both axes, and this one runs from {min} to {max}"
        )
    })?;
    Outline::written(node, "outline", points).check_polygon(eval, 1e-6, Bounds::new(0.01, 1))
}
