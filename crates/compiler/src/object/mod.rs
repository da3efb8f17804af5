//! Compiles an `object`: what is said of it as a whole. What it looks like is in [`visuals`].

mod parts;
mod visuals;
mod voxels;

use oneiro_kernel::Bounds;
use oneiro_scene::dream::{
    self, Body, Foundation, Grounding, Interaction, Interior, Measure, Rideable,
};
use oneiro_scene::{Aabb, Contact, Footprint, Object};
use oneiro_space::shapes;
use oneiro_syntax::Diagnostic;
use visuals::{Frame, Visuals};
pub(crate) use voxels::cell_count;

use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::Outcome;

const UNITS_PER_METRE: f64 = 10.0;
/// How far a placement may be from the size of its object as written.
pub(crate) const PLACED_SCALE: Bounds = Bounds { min: 0.05, max: 4.0, above_min: false };

pub(crate) fn compile<'a>(eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome<Object> {
    let header = eval.read::<dream::Object>(node);
    let mut draft = Draft::default();
    eval.run_block(node, &mut |eval, node| draft.statement(eval, node))?;
    draft.finish(eval, node, header?.label)
}

#[derive(Default)]
struct Draft {
    body: Option<Body>,
    measure: Option<Measure>,
    grounding: Option<Grounding>,
    foundation: Option<Foundation>,
    interior: Option<Interior>,
    rideable: Option<Rideable>,
    contacts: Vec<Contact>,
    visuals: Visuals,
}

impl Draft {
    fn statement<'a>(&mut self, eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome {
        match node.spec.name {
            "body" => self.body = Some(eval.read(node)?),
            "measure" => self.measure = Some(measure(eval, node)?),
            "ground" => self.grounding = Some(eval.read::<dream::Ground>(node)?.mode),
            "foundation" => self.foundation = Some(eval.read(node)?),
            "rideable" => self.rideable = Some(eval.read(node)?),
            "contact" => self.contacts.push(contact(eval, node)?),
            "interior" => self.interior = Some(eval.validate(node).and_then(|()| eval.read(node))?),
            _ if node.spec.pending => eval.validate(node)?,
            _ => self.visuals.statement(eval, node, &Frame::ROOT)?,
        }
        Ok(())
    }

    fn finish(self, eval: &mut Evaluator, node: &Node, label: String) -> Outcome<Object> {
        let Visuals { parts, joints, zones, .. } = self.visuals;
        let mut lacks = |what: &str, example: &str| {
            let error = Diagnostic::error(
                "rule",
                node.head(),
                format!("object `{}` has no {what}", node.id()),
            );
            eval.report(error.help(format!("add `{example}`")))
        };
        let body = self
            .body
            .ok_or_else(|| lacks("`body`", "body(interaction=solid, radius=…, height=…);"))?;
        if parts.is_empty() {
            return Err(lacks("parts", "part main(shape=box, material=…, at=[…], size=[…]);"));
        }
        let grounding = self.grounding.unwrap_or(Grounding::Upright);
        check_solidity(eval, node, &body, grounding)?;

        let bounds = shapes::bounds(&parts, &joints);
        let scale = self
            .measure
            .as_ref()
            .map_or(Ok(1.0), |measure| measured_scale(eval, node, measure, bounds))?;
        let Self { measure, foundation, interior, rideable, contacts, .. } = self;
        Ok(Object {
            label,
            body,
            measure,
            scale,
            bounds,
            grounding,
            foundation,
            interior,
            rideable,
            contacts,
            zones,
            joints,
            parts,
        })
    }
}

fn measure(eval: &mut Evaluator, node: &Node) -> Outcome<Measure> {
    let measure @ Measure { kind, axis, meters } = eval.read(node)?;
    let (usual_axis, sizes) = kind.profile();
    let usual_axis = usual_axis.unwrap_or(axis);
    let along = eval.require(axis == usual_axis, node.span_of("axis"), || {
        format!("a {kind} is measured along `{usual_axis}`")
    });
    eval.require_within(
        &format!("the `meters` of a {kind}"),
        meters,
        sizes,
        node.span_of("meters"),
    )
    .and(along)?;
    Ok(measure)
}

fn measured_scale(
    eval: &mut Evaluator,
    object: &Node,
    measure: &Measure,
    bounds: Aabb,
) -> Outcome<f64> {
    let extent = bounds.size()[measure.axis as usize];
    let scale = UNITS_PER_METRE * measure.meters / extent;
    let what = format!("the scale that turns {extent:.2} units into {} metres", measure.meters);
    let statement = object.children.iter().find(|child| child.is::<Measure>()).unwrap_or(object);
    eval.require_within(&what, scale, PLACED_SCALE, statement.span_of("meters")).map(|()| scale)
}

fn contact(eval: &mut Evaluator, node: &Node) -> Outcome<Contact> {
    let dream::Contact { at, radius, size, height, heading_deg } = eval.read(node)?;
    let footprint = match (radius, size) {
        (Some(radius), None) => {
            eval.require(heading_deg.is_none(), node.span_of("heading_deg"), || {
                "only a contact with a `size` can be turned".into()
            })?;
            eval.require_within(
                "the `height` of a round contact",
                height,
                Bounds::new(1, 160),
                node.span_of("height"),
            )?;
            Footprint::Disc { radius }
        }
        (None, Some(size)) => {
            Footprint::Rectangle { size, heading: heading_deg.unwrap_or(0.0).to_radians() }
        }
        _ => return Err(eval.needs_one_of(node, ["radius", "size"])),
    };
    Ok(Contact { base: at, footprint, height })
}

/// What only a solid, or only an upright solid, may have.
fn check_solidity(
    eval: &mut Evaluator,
    object: &Node,
    body: &Body,
    grounding: Grounding,
) -> Outcome {
    let checks = object.children.iter().map(|child| {
        let name = child.spec.name;
        let needs_upright = matches!(name, "foundation" | "contact" | "zone");
        let is_solid_enough =
            body.interaction == Interaction::Solid || !(needs_upright || name == "rideable");
        eval.require(is_solid_enough, child.head(), || {
            format!("`{name}` needs a body with `interaction=solid`")
        })?;
        let is_upright_enough = grounding == Grounding::Upright || !needs_upright;
        eval.require(is_upright_enough, child.head(), || {
            format!("`{name}` cannot go with `ground(mode=surface)`")
        })
    });
    checks.fold(Ok(()), Result::and)
}
