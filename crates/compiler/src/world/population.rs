//! Statements that place many things at once.

use oneiro_kernel::Bounds;
use oneiro_scene::dream::{AmbientMotion, Flock, Furnish, FurnishRole, Strip};
use oneiro_syntax::{Code, Diagnostic};

use super::Catalogue;
use super::places::{check_ambient, check_at_rest, check_parked, forbid};
use crate::check::Node;
use crate::eval::Evaluator;
use crate::feature::Feature::*;
use crate::findings::{Outcome, all};

/// With its objects as keys of the scene.
pub(super) fn furnish(eval: &mut Evaluator, node: &Node, catalogue: Catalogue) -> Outcome<Furnish> {
    let mut rule: Furnish = eval.read(node)?;
    check_fields(eval, node, &rule)?;
    let Furnish { objects, motion, pose, role, on, .. } = &mut rule;
    all(objects.iter_mut().zip(node.item_spans("objects")).map(|(name, span)| {
        let object = catalogue.resolve(name)?;
        let rule = || "an object on a sidewalk needs a body with `interaction=decor`".into();
        eval.require(*on == Strip::Verge || object.is_decor(), span, rule)?;
        match (&*motion, *pose, *role) {
            (Some(motion), ..) => check_ambient(eval, node, span, object, motion),
            (_, Some(_), _) => check_at_rest(eval, span, object),
            (_, _, FurnishRole::Controllable) => check_parked(eval, span, object),
            _ => {
                forbid(eval, span, "furnishing", object, &[Knockable, Emit, Door]).and_then(|()| {
                    forbid(
                        eval,
                        span,
                        "furnishing without `pose=rest` or a `motion`",
                        object,
                        &[Bone, SwingingJoint],
                    )
                })
            }
        }
    }))?;
    Ok(rule)
}

fn check_fields(eval: &mut Evaluator, node: &Node, rule: &Furnish) -> Outcome {
    let (by_sites, on_verge) = (rule.sites.is_some(), rule.on == Strip::Verge);
    if by_sites == rule.streets.is_some() {
        return Err(eval.needs_one_of(node, ["streets", "sites"]));
    }
    if by_sites && node.has("side") {
        let message =
            "`side` does nothing beside sites: a row is on the side that its site's path ends on";
        eval.findings.warn(Diagnostic::warning(Code::NoEffect, node.span_of("side"), message));
    }
    let is_scenery = rule.role == FurnishRole::Prop;
    let spacing = Bounds::new(if by_sites { 12 } else { 80 }, 800);
    all([
        eval.require_within(
            "`spacing` along streets",
            rule.spacing,
            spacing,
            node.span_of("spacing"),
        ),
        eval.allow_only(node, &["count"], by_sites, "with `sites`"),
        eval.allow_only(node, &["paving"], by_sites && on_verge, "with `sites`, on the verge"),
        eval.allow_only(
            node,
            &["pose"],
            is_scenery && rule.motion.is_none(),
            "with `role=prop` and no `motion`",
        ),
        eval.allow_only(node, &["motion"], is_scenery, "with `role=prop`"),
        eval.require_all(
            node,
            [
                (
                    !by_sites || rule.count.is_some(),
                    "sites",
                    "furnishing beside `sites` needs a `count`",
                ),
                (on_verge || rule.setback == 0.0, "setback", "`setback` must be 0 on a sidewalk"),
                (on_verge || is_scenery, "on", "vehicles cannot be parked on a sidewalk"),
                (
                    !on_verge || !matches!(rule.motion, Some(AmbientMotion::Walk(_))),
                    "motion",
                    "walkers need `on=sidewalk`",
                ),
            ],
        ),
    ])
    .map(drop)
}

/// With its object as a key of the scene.
pub(super) fn flock(eval: &mut Evaluator, node: &Node, catalogue: Catalogue) -> Outcome<Flock> {
    let mut flock: Flock = eval.read(node)?;
    catalogue.resolve(&mut flock.object).map(|_| flock)
}
