//! What each placement may be.

use oneiro_scene::dream::{Category, Role, RouteKind};
use oneiro_syntax::{Code, Diagnostic};

use super::{Placed, Proof, Trial, ensure, refute};
use crate::feature::Feature::{self, *};
use crate::figures::number;

pub(super) fn check_roles(trial: &Trial) {
    for placed in trial.placements() {
        trial.judge(suits_role(trial, placed).and_then(|()| is_in_proportion(trial, placed)));
    }
}

fn suits_role(trial: &Trial, placed: Placed) -> Proof {
    let fault =
        |message: String| Diagnostic::error(Code::Rule, placed.node.span_of("object"), message);
    let forbid = |subject: &str, features: &[Feature]| {
        refute(Feature::first_of(features, placed.model), |feature| {
            fault(format!("{subject} cannot have {feature}"))
        })
    };
    if let Some(on) = &placed.route {
        let kind = trial.stage.paving.routes[&on.id].terms.kind;
        let (subject, is_gentle) = (
            format!("what follows a route with `kind={kind}`"),
            matches!(kind, RouteKind::Walk | RouteKind::Ambient),
        );
        let (is_right, body) = if is_gentle {
            (placed.model.is_decor(), "decor")
        } else {
            (placed.model.is_solid(), "solid")
        };
        ensure(is_right, || fault(format!("{subject} needs a body with `interaction={body}`")))?;
        forbid(
            &subject,
            &[Foundation, Damage, if kind.has_wheels() { BoxContact } else { Contact }],
        )?;
    }
    if placed.role != Role::Prop {
        forbid("a placement that is not a prop", &[Lamp, Seat])?;
    }
    if Lamp.is_in(placed.model) {
        forbid("an object with a `lamp`", &[Knockable])?;
    }
    let needs_pool = Feature::first_of(&[Lamp, MovingPart], placed.model)
        .filter(|_| placed.model.is_destructible() && !trial.stage.damage_pool);
    refute(needs_pool, |feature| {
        fault(format!("an object that breaks or topples, and has {feature}, needs a damage pool"))
            .help("add `damage_pool=true` to `world`")
    })
}

fn is_in_proportion(trial: &Trial, placed: Placed) -> Proof {
    let car = trial.objects[&trial.stage.car.object]
        .measure
        .as_ref()
        .filter(|it| it.kind == Category::Car);
    let (Some(car), Some(measure)) = (car, &placed.model.measure) else { return Ok(()) };
    let meters = measure.meters * placed.scale / placed.model.scale;
    let (holds, must_be) = match measure.kind {
        Category::Tree | Category::Plane => (meters > car.meters + 1e-9, "larger"),
        Category::Bicycle | Category::Skateboard => (meters < car.meters - 1e-9, "smaller"),
        _ => return Ok(()),
    };
    ensure(holds, || {
        let message = format!(
            "`{}` measures {} metres; a {} must be {must_be} than the player's car, at {}",
            placed.id,
            number(meters),
            measure.kind,
            car.meters
        );
        Diagnostic::error(Code::Proportions, placed.node.span_of("scale"), message)
            .at(placed.at())
            .help("change its `scale`, or the `meters` of either object")
    })
}
