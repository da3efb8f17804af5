//! What may go together in one object.

use oneiro_scene::Object;
use oneiro_scene::dream::Interaction;
use oneiro_syntax::Code;

use super::Origin;
use crate::eval::Evaluator;
use crate::feature::Feature::{self, *};
use crate::findings::{Outcome, all};

const NEEDS_BODY: [(Interaction, &[Feature]); 3] = [
    (Interaction::Solid, &[Foundation, Contact, Seat, Rideable, Zone, Break, Topple]),
    (Interaction::Knockable, &[Bounce]),
    (Interaction::Decor, &[Bone]),
];

const RULES_OUT: [(Feature, &[Feature]); 9] = [
    (Tilt, &[Foundation, Contact, Zone, Seat]),
    (Rideable, &[Foundation, BoxContact]),
    (Control, &[Contact]),
    (Interior, &[Joint, Impact, Rideable]),
    (Seat, &[Contact, Foundation, Rideable, Zone, Topple, MovingPart, MovingJoint]),
    (Zone, &[Impact, Rideable, Emit, MovingPart, MovingJoint]),
    (Break, &[Foundation, BoxContact, CompoundContact, Rideable, Emit, MovingPart, MovingJoint]),
    (
        Topple,
        &[Foundation, BoxContact, CompoundContact, Rideable, Emit, TurningPart, MovingJoint, Cloth],
    ),
    (Bone, &[MovingPart, MovingJoint]),
];

pub(super) fn check(eval: &mut Evaluator, object: &Object, origin: &Origin) -> Outcome {
    let Object { body, .. } = object;
    let wrong_bodies = NEEDS_BODY
        .iter()
        .filter(|(needed, _)| body.interaction != *needed)
        .filter_map(|(needed, features)| {
            let feature = Feature::first_of(features, object)?;
            let message =
                format!("an object with {feature} needs a body with `interaction={needed}`");
            Some(origin.error(Code::Rule, origin.statement("body").span_of("interaction"), message))
        });
    let clashes = RULES_OUT.iter().filter(|(feature, _)| feature.is_in(object)).flat_map(
        |(feature, others)| {
            others.iter().filter_map(move |other| {
                let message = format!("an object with {feature} cannot have {other}");
                Some(origin.error(Code::Rule, origin.span(other.find(object)?), message))
            })
        },
    );
    let is_clear = body.clearance.is_none_or(|clearance| clearance >= body.radius);
    let rule = || format!("`clearance` must be at least the body's `radius`, {}", body.radius);
    let clearance = eval.require(is_clear, origin.statement("body").span_of("clearance"), rule);
    all(wrong_bodies.chain(clashes).map(|error| -> Outcome { Err(eval.report(error)) }))
        .and(clearance)
}
