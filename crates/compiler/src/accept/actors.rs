//! What each placement may be, and whether those that move can start where they are put.

use oneiro_scene::dream::{AmbientMotion, Category, Role, RouteKind, VehicleKind};
use oneiro_space::plane::{Area, ring};
use oneiro_space::{Cover, Grid, Solid};
use oneiro_syntax::{Code, Diagnostic};

use super::routes::floats;
use super::{Placed, Proof, Trial, ensure, refute};
use crate::feature::Feature::{self, *};
use crate::figures::{number, point};

pub(super) fn check_roles(trial: &Trial) {
    for &placed in &trial.placed {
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
        forbid("anything but a prop", &[Lamp, Seat])?;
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

pub(super) fn check_standing(trial: &Trial) {
    let movers = trial.placed.iter().filter(|it| !it.is_static() && !it.model.is_decor());
    let movers = Grid::new(
        128.0,
        movers.flat_map(|it| it.solids().map(|solid| (solid.area(), solid.owned_by(it.index)))),
    );
    trial.each_placed(
        |it| it.role != Role::Prop && it.route.is_none() && trial.bounds().contains(it.at()),
        |placed| {
            let (span, what) = (placed.node.span_of("at"), &format!("`{}`", placed.id));
            let (body, visual) = (placed.radius(), placed.visual_radius());
            let (radius, column) = match placed.role {
                Role::Ambient => (visual, (placed.position, visual, 22.0)),
                Role::Npc => (visual, (placed.position, body.min(visual), placed.height())),
                _ => (body, (placed.position, body, placed.height())),
            };
            trial.inside(span, what, [placed.at()], radius)?;
            match (placed.role, placed.model.control()) {
                (Role::Controllable, Some(VehicleKind::Boat)) => {
                    floats(trial, span, what, &placed, body.max(visual), 0.0)?
                }
                (Role::Controllable, control) if control != Some(VehicleKind::Plane) => {}
                _ => trial.dry(span, what, ring(placed.at(), radius, 8))?,
            }
            trial.clear(span, what, column, Some(placed.index))?;
            match &placed.motion {
                Some(motion) => can_wander(trial, placed, motion),
                None => is_apart(trial, placed, column.1, &movers),
            }
        },
    );
}

/// From the player's car, and from where the other things that move begin.
fn is_apart(trial: &Trial, placed: Placed, radius: f64, movers: &Grid<Solid>) -> Proof {
    let car = &trial.stage.car;
    let car = Solid::of_placed(&trial.objects[&car.object], car)
        .filter(|_| placed.role == Role::Controllable && !placed.parked);
    // Of two vehicles in one spot, the later is told.
    let is_other = |solid: &&Solid| {
        solid.owner.is_some_and(|other| {
            other < placed.index || placed.is_static() || trial.placed[other].route.is_some()
        })
    };
    let others = movers.near(Area::near(placed.at(), radius)).filter(is_other).copied();
    let mut hits = others.chain(car).filter_map(|solid| {
        Some((solid, solid.intrusion(placed.position, radius, placed.height())?))
    });
    refute(hits.next(), |(solid, depth)| {
        let other =
            if solid.owner.is_some() { trial.name_of(&solid) } else { "the player's car".into() };
        trial.noting(
            placed.error(
                Code::Blocked,
                format!(
                    "`{}`, at {}, starts {} into {other}",
                    placed.id,
                    point(placed.at()),
                    number(depth)
                ),
            ),
            solid.owner,
        )
    })
}

fn can_wander(trial: &Trial, placed: Placed, motion: &AmbientMotion) -> Proof {
    let (streets, radius) = (trial.streets, placed.visual_radius());
    if let AmbientMotion::Walk(_) = motion {
        return refute(
            ring(placed.at(), radius, 8).find(|&at| !streets.is_pavement(at)),
            |stray| {
                placed.error(Code::OffPavement, format!("`{}` is off the pavement at {}; a walker starts with all of its radius of {} on it", placed.id, point(stray), number(radius)))
            },
        );
    }
    let (needed, covers): (_, [&Cover; 4]) =
        (radius + 2.0, [&streets.reserved, &streets.circuit, &streets.surfaces, &streets.decks]);
    refute(
        covers.into_iter().find_map(|cover| cover.nearest(placed.at(), needed)),
        |(patch, gap)| {
            placed.error(Code::Distance, format!("`{}`, at {}, is {} from `{}`; an animal starts on open ground, {} from any paving", placed.id, point(placed.at()), number(gap), patch.id, number(needed)))
        },
    )
}
