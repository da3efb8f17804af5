//! What may go together in one object.

use oneiro_scene::Object;
use oneiro_scene::dream::Interaction;
use oneiro_syntax::{Code, Diagnostic, Span};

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
    let is_clear = body.clearance.is_none_or(|clearance| clearance >= body.radius);
    let rule = || format!("`clearance` must be at least the body's `radius`, {}", body.radius);
    let clearance = eval.require(is_clear, origin.statement("body").span_of("clearance"), rule);
    all(wrong_bodies
        .chain(clashes(object, origin))
        .map(|error| -> Outcome { Err(eval.report(error)) }))
    .and(clearance)
}

/// One for each statement that would have to go, the one that clashes with the most others first.
fn clashes(object: &Object, origin: &Origin) -> Vec<Diagnostic> {
    let written = |feature: Feature| Some((feature, origin.span(feature.find(object)?)));
    let rules =
        RULES_OUT.iter().flat_map(|(one, others)| others.iter().map(|other| (*one, *other)));
    let mut pairs: Vec<_> =
        rules.filter_map(|(one, other)| Some([written(one)?, written(other)?])).collect();
    let involves = |pair: &[(Feature, Span); 2], span| pair.iter().any(|it| it.1 == span);

    let mut errors = Vec::new();
    while let Some(&(odd, span)) = pairs
        .iter()
        .flatten()
        .max_by_key(|it| pairs.iter().filter(|pair| involves(pair, it.1)).count())
    {
        let its_pairs = pairs.extract_if(.., |pair| involves(pair, span));
        let others: Vec<_> = its_pairs.map(|pair| pair[usize::from(pair[0].1 == span)]).collect();
        let message = format!("an object cannot have both {odd} and {}", others[0].0);
        // An impact that a `rule` gives has no statement of its own to point at.
        let written = others.into_iter().filter(|(_, at)| *at != origin.node.head());
        errors.push(written.fold(origin.error(Code::Rule, span, message), |error, (other, at)| {
            error.note(at, format!("here it has {other}"))
        }));
    }
    errors
}
