//! Compiles an `object`: what is said of it as a whole. What it looks like is in [`visuals`].

mod combinations;
mod damage;
mod humanoid;
mod interior;
mod parts;
mod visuals;
mod voxels;

pub(crate) use damage::Rules;
use indexmap::IndexMap;
pub(crate) use interior::misfit;
use oneiro_kernel::{Bounds, Id};
use oneiro_scene::dream::{
    self, Body, Emit, Foundation, Grounding, ImpactMode, Lamp, Measure, Rideable, Seat,
    UNITS_PER_METRE,
};
use oneiro_scene::{Aabb, Contact, Footprint, Object, Room};
use oneiro_space::shapes;
use oneiro_syntax::{Code, Diagnostic, Span};
use visuals::{Frame, Visuals};
pub(crate) use voxels::cell_count;

use crate::check::Node;
use crate::eval::Evaluator;
use crate::feature::Seen;
use crate::findings::{Outcome, all};

/// How far a placement may be from the size of its object as written.
pub(crate) const PLACED_SCALE: Bounds = Bounds { min: 0.05, max: 4.0, above_min: false };

pub(crate) fn compile<'a>(
    eval: &mut Evaluator<'a, '_>,
    node: &'a Node<'a>,
    rules: &Rules,
) -> Outcome<Object> {
    let header = eval.read::<dream::Object>(node);
    let mut draft = Draft::default();
    eval.run_block(node, &mut |eval, node| draft.statement(eval, node))?;
    let (mut object, mut origin) = draft.finish(eval, node, header?.label)?;
    origin.rule = rules.apply(&mut object)?;

    combinations::check(eval, &object, &origin)?;
    let checks = [
        damage::count_pieces(eval, &mut object, &origin),
        humanoid::check(eval, &object, &origin),
        interior::check(eval, &object, &origin),
    ];
    all(checks).map(|_| object)
}

/// Where the things of an object were written.
struct Origin<'a> {
    node: &'a Node<'a>,
    parts: Vec<Span>,
    joints: Vec<Span>,
    /// The `rule` that gave it its impact.
    rule: Option<Span>,
}

impl Origin<'_> {
    /// The first statement with a keyword or, if there is none, the object's own.
    fn statement(&self, keyword: &str) -> &Node<'_> {
        self.node.children.iter().find(|child| child.spec.name == keyword).unwrap_or(self.node)
    }

    fn span(&self, seen: Seen) -> Span {
        match seen {
            Seen::In(keyword) => self.statement(keyword).head(),
            Seen::AtContact(index) => {
                let mut contacts = self.node.children.iter().filter(|it| it.is::<dream::Contact>());
                contacts.nth(index).unwrap_or(self.node).head()
            }
            Seen::AtPart(index) => self.parts[index],
            Seen::AtJoint(index) => self.joints[index],
        }
    }

    /// An error that the object's impact may be the cause of.
    fn error(&self, code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        let error = Diagnostic::error(code, span, message);
        self.rule
            .iter()
            .fold(error, |error, &rule| error.note(rule, "this `rule` gives the object its impact"))
    }
}

#[derive(Default)]
struct Draft {
    body: Option<Body>,
    measure: Option<Measure>,
    grounding: Option<Grounding>,
    foundation: Option<Foundation>,
    interior: Option<Room>,
    seats: IndexMap<Id, Seat>,
    rideable: Option<Rideable>,
    lamp: Option<Lamp>,
    emit: Option<Emit>,
    impact: Option<ImpactMode>,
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
            "interior" => {
                self.interior = Some(eval.read_nested(node, |eval, portal| eval.read(portal))?)
            }
            "seat" => _ = self.seats.insert(node.id().clone(), eval.read(node)?),
            "rideable" => self.rideable = Some(eval.read(node)?),
            "lamp" => self.lamp = Some(eval.read(node)?),
            "emit" => self.emit = Some(eval.read(node)?),
            "impact" => {
                self.impact =
                    Some(damage::checked(eval, node, |impact: &dream::Impact| &impact.mode)?.mode)
            }
            "contact" => self.contacts.push(contact(eval, node)?),
            _ => self.visuals.statement(eval, node, &Frame::ROOT)?,
        }
        Ok(())
    }

    fn finish<'a>(
        self,
        eval: &mut Evaluator,
        node: &'a Node<'a>,
        label: String,
    ) -> Outcome<(Object, Origin<'a>)> {
        let Visuals { parts, joints, zones, part_spans, joint_spans, .. } = self.visuals;
        let origin = Origin { node, parts: part_spans, joints: joint_spans, rule: None };
        let mut lacks = |what: &str, example: &str| {
            let message = format!("object `{}` has no {what}", node.id());
            eval.report(
                Diagnostic::error(Code::Rule, node.head(), message)
                    .help(format!("add `{example}`")),
            )
        };
        let body = self
            .body
            .ok_or_else(|| lacks("`body`", "body(interaction=solid, radius=…, height=…);"))?;
        if parts.is_empty() {
            return Err(lacks("parts", "part main(shape=box, material=…, at=[…], size=[…]);"));
        }
        let bounds = shapes::bounds(&parts, &joints);
        let scale = self
            .measure
            .as_ref()
            .map_or(Ok(1.0), |measure| measured_scale(eval, &origin, measure, bounds))?;
        let object = Object {
            label,
            body,
            measure: self.measure,
            scale,
            bounds,
            grounding: self.grounding.unwrap_or(Grounding::Upright),
            foundation: self.foundation,
            interior: self.interior,
            seats: self.seats,
            rideable: self.rideable,
            lamp: self.lamp,
            emit: self.emit,
            impact: self.impact,
            contacts: self.contacts,
            zones,
            pieces: 0,
            cell: None,
            joints,
            parts,
        };
        Ok((object, origin))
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
    origin: &Origin,
    measure: &Measure,
    bounds: Aabb,
) -> Outcome<f64> {
    let extent = bounds.size()[measure.axis as usize];
    let scale = UNITS_PER_METRE * measure.meters / extent;
    let what = format!("the scale that turns {extent:.2} units into {} metres", measure.meters);
    eval.require_within(&what, scale, PLACED_SCALE, origin.statement("measure").span_of("meters"))
        .map(|()| scale)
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
