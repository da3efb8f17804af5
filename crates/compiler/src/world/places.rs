//! Placements, and what each role asks of an object.

use oneiro_kernel::math::wrapped;
use oneiro_scene::dream::{AmbientMotion, NpcAction, Place, Role, RouteKind, VehicleKind};
use oneiro_scene::{Object, OnRoute, Placement};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::{Catalogue, Section};
use crate::check::Node;
use crate::eval::Evaluator;
use crate::feature::Feature::{self, *};
use crate::findings::{Failed, Outcome, all};
use crate::object::PLACED_SCALE;

pub(super) fn place(
    eval: &mut Evaluator,
    node: &Node,
    catalogue: Catalogue,
    section: &Section,
) -> Outcome<Placement> {
    let mut place: Place = eval.read(node)?;
    if place.at.is_some() == place.route.is_some() {
        return Err(eval.needs_one_of(node, ["at", "route"]));
    }
    let object = catalogue.resolve(&mut place.object)?;
    let role = place.role.unwrap_or(match (object.control(), &place.route) {
        (Some(_), _) => Role::Controllable,
        (None, Some(_)) => Role::Npc,
        (None, None) => Role::Prop,
    });
    all([check_fields(eval, node, &place, role), check_scale(eval, node, object, place.scale)])?;

    let route =
        place.route.as_ref().map(|id| section.paving.routes.get(id).ok_or(Failed)).transpose()?;
    let (kind, span) = (route.map(|route| route.terms.kind), node.span_of("object"));
    match (&place.motion, role) {
        (Some(motion), _) => check_ambient(eval, node, span, object, motion)?,
        _ if place.pose.is_some() => check_at_rest(eval, span, object)?,
        _ if place.parked => check_parked(eval, span, object)?,
        (_, Role::Controllable) => check_controllable(eval, span, object)?,
        (_, Role::Npc) if place.role.is_some() => check_npc(eval, node, object, kind)?,
        _ => {}
    }
    if let Some(behavior) = &place.behavior {
        let mut states = section.behaviors.get(behavior).ok_or(Failed)?.items.iter();
        if let Some((state, _)) = states.find(|(_, state)| state.action == NpcAction::Patrol) {
            eval.require(route.is_some(), node.span_of("behavior"), || {
                format!("`{behavior}` patrols in `{state}`, so this placement needs a `route`")
            })?;
        }
    }
    if role == Role::Controllable && route.is_some() && place.role.is_none() {
        let message =
            "this vehicle has a `control`, so it waits at the start of its route to be driven";
        let warning = Diagnostic::warning(Code::NoEffect, node.span_of("route"), message);
        eval.findings
            .warn(warning.help(
                "add `role=npc` to make it travel, or `role=controllable` if it should wait",
            ));
    }

    let Place {
        object: key,
        at,
        route,
        offset,
        phase_s,
        scale,
        heading_deg,
        behavior,
        pose,
        motion,
        parked,
        ..
    } = place;
    let heading = wrapped(heading_deg.unwrap_or(0.0).to_radians());
    Ok(Placement {
        role,
        route: route.map(|id| OnRoute {
            id,
            offset: offset.unwrap_or(0.0),
            phase_s: phase_s.unwrap_or(0.0),
        }),
        behavior,
        motion,
        parked,
        at_rest: pose.is_some(),
        ..Placement::prop(key, at.unwrap_or_default(), heading, object.scale * scale)
    })
}

fn check_fields(eval: &mut Evaluator, node: &Node, place: &Place, role: Role) -> Outcome {
    let is_routed = place.route.is_some();
    all([
        eval.allow_only(node, &["offset", "phase_s"], is_routed, "with `route`"),
        eval.allow_only(node, &["heading_deg"], !is_routed, "with `at`"),
        eval.allow_only(
            node,
            &["route"],
            matches!(role, Role::Npc | Role::Controllable),
            "with `role=npc`",
        ),
        eval.allow_only(node, &["behavior"], role == Role::Npc, "with `role=npc`"),
        eval.allow_only(node, &["motion"], role == Role::Ambient, "with `role=ambient`"),
        eval.allow_only(
            node,
            &["pose"],
            place.role == Some(Role::Prop),
            "with `role=prop` written out",
        ),
        eval.require_all(
            node,
            [
                (
                    !place.parked || role == Role::Controllable && !is_routed,
                    "parked",
                    "`parked` goes only with `role=controllable` and `at`",
                ),
                (
                    role != Role::Ambient || place.motion.is_some(),
                    "role",
                    "`role=ambient` needs a `motion`",
                ),
                (
                    role != Role::Npc || is_routed || place.behavior.is_some(),
                    "role",
                    "`role=npc` needs a `route` or a `behavior`",
                ),
            ],
        ),
    ])
    .map(drop)
}

fn check_scale(eval: &mut Evaluator, node: &Node, object: &Object, scale: f64) -> Outcome {
    let Some(measure) = object.measure.as_ref().filter(|_| scale != 1.0) else { return Ok(()) };
    let (kind, span) = (measure.kind, node.span_of("scale"));
    eval.require_within(
        &format!("the metres that this {kind} measures"),
        measure.meters * scale,
        kind.profile().1,
        span,
    )?;
    eval.require_within(
        "this scale times that of the object's `measure`",
        object.scale * scale,
        PLACED_SCALE,
        span,
    )
}

fn check_npc(
    eval: &mut Evaluator,
    node: &Node,
    object: &Object,
    route: Option<RouteKind>,
) -> Outcome {
    let span = node.span_of("object");
    forbid(eval, span, "an NPC", object, &[Foundation, Damage, Knockable])?;
    if !route.is_some_and(RouteKind::has_wheels) {
        forbid(
            eval,
            span,
            "an NPC that is not on a street, tram or rail route",
            object,
            &[Contact],
        )?;
    }
    let needed = match object.control() {
        Some(VehicleKind::Boat) => RouteKind::Water,
        Some(VehicleKind::Plane) => RouteKind::Air,
        _ => return Ok(()),
    };
    eval.require(route == Some(needed), node.span_of("route"), || {
        format!("as an NPC, this vehicle needs a route with `kind={needed}`")
    })
}

fn check_controllable(eval: &mut Evaluator, span: Span, object: &Object) -> Outcome {
    eval.require(object.control().is_some(), span, || {
        "this object has no `rideable` with a `control`, so it cannot be controllable".into()
    })
}

pub(super) fn check_parked(eval: &mut Evaluator, span: Span, object: &Object) -> Outcome {
    check_controllable(eval, span, object)?;
    let is_wheeled = !matches!(object.control(), Some(VehicleKind::Boat | VehicleKind::Plane));
    eval.require(is_wheeled, span, || {
        "a boat or plane cannot join the parked fleet; `place` it without `parked`".into()
    })?;
    forbid(eval, span, "a parked vehicle", object, &[Damage, Emit, Lamp, Door])
}

pub(super) fn check_at_rest(eval: &mut Evaluator, span: Span, object: &Object) -> Outcome {
    forbid(eval, span, "an object with `pose=rest`", object, &[Damage, Emit, Knockable, Door])
}

pub(super) fn check_ambient(
    eval: &mut Evaluator,
    node: &Node,
    span: Span,
    object: &Object,
    motion: &AmbientMotion,
) -> Outcome {
    eval.require(object.is_decor(), span, || {
        "an object that wanders needs a body with `interaction=decor`".into()
    })?;
    forbid(
        eval,
        span,
        "an object that wanders",
        object,
        &[Emit, Lamp, MovingPart, RollingJoint, Door],
    )?;
    match motion {
        AmbientMotion::Walk(_) => eval.require(object.is_humanoid(), span, || {
            "`walk` needs a humanoid, with all 12 bones; an animal can `roam`".into()
        }),
        AmbientMotion::Roam(roam) => {
            let rule = || {
                format!(
                    "`flee_speed` must be at least `speed`, {}, not {}",
                    roam.speed, roam.flee_speed
                )
            };
            eval.require(roam.flee_speed >= roam.speed, node.span_of("motion"), rule)
        }
    }
}

/// Reports the first of some features that an object has, if it has any.
pub(super) fn forbid(
    eval: &mut Evaluator,
    span: Span,
    subject: &str,
    object: &Object,
    features: &[Feature],
) -> Outcome {
    Feature::first_of(features, object).map_or(Ok(()), |feature| {
        eval.require(false, span, || format!("{subject} cannot have {feature}"))
    })
}
