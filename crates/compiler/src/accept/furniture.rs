//! Doorways can be walked through, and seats sat on.

use indexmap::IndexSet;
use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};
use oneiro_scene::Room;
use oneiro_scene::dream::{Portal, Seat, Wall};
use oneiro_space::errands::WORKER;
use oneiro_space::mover::{Hull, PERSON};
use oneiro_space::plane::{Area, Segment, samples};
use oneiro_space::shapes::surface_at;
use oneiro_syntax::{Code, Diagnostic, Span};

use super::{Placed, Proof, Trial, ensure};
use crate::figures::{number, point};

/// A fault of an object's own is told once, at its first placement.
fn firsts<'a>(trial: &'a Trial) -> impl Iterator<Item = Placed<'a>> {
    let mut seen = IndexSet::new();
    trial
        .placed
        .iter()
        .copied()
        .filter(move |it| seen.insert((&it.placement.object, it.scale.to_bits())))
}

/// The statement, within the declaration of a placement's object, at the end of a path of ids.
fn declared(trial: &Trial, placed: Placed, path: &[&str]) -> Span {
    trial.declaration(&placed.placement.object).map_or(placed.node.head(), |object| {
        path.iter().fold(object, |node, id| node.child(id)).head()
    })
}

pub(super) fn check_doorways(trial: &Trial) {
    const SMALLEST: DVec2 = DVec2::new(9.0, 20.0);
    let mut unsound = Vec::new();
    for placed in firsts(trial) {
        for (id, portal) in placed.model.interior.iter().flat_map(|room| &room.items) {
            let size = DVec2::new(portal.width, portal.height) * placed.scale;
            let proof = ensure((size + 1e-9).cmpge(SMALLEST).all(), || {
                let message = format!(
                    "in `{}`, this doorway is {} wide and {} high; it must be at least {} by {}",
                    placed.id,
                    number(size.x),
                    number(size.y),
                    SMALLEST.x,
                    SMALLEST.y
                );
                let [width, height] = (SMALLEST.max(size) / placed.scale).ceil().to_array();
                let error = Diagnostic::error(
                    Code::Doorway,
                    declared(trial, placed, &["interior", id]),
                    message,
                );
                trial.noting(
                    error
                        .at(placed.at())
                        .help(format!("`width={width}, height={height}` would do")),
                    Some(placed.index),
                )
            });
            unsound.extend((!trial.judge(proof)).then_some(&placed.placement.object));
        }
    }
    for &placed in trial.placed.iter().filter(|it| !unsound.contains(&&it.placement.object)) {
        let Some(room) = &placed.model.interior else { continue };
        trial.judge(
            room.items
                .iter()
                .try_for_each(|(id, portal)| can_enter(trial, placed, room, id, portal)),
        );
    }
}

fn can_enter(trial: &Trial, placed: Placed, room: &Room, id: &Id, portal: &Portal) -> Proof {
    const APPROACH: f64 = 16.0;
    let (out, along) = match portal.side {
        Wall::Front => (DVec2::NEG_Y, DVec2::X),
        Wall::Back => (DVec2::Y, DVec2::X),
        Wall::Left => (DVec2::NEG_X, DVec2::Y),
        Wall::Right => (DVec2::X, DVec2::Y),
    };
    let sill = room.at.xz() + out * room.size.xz() / 2.0 + along * portal.offset;
    let [from, to] =
        [APPROACH, -APPROACH].map(|distance| placed.on_map(sill + out * distance / placed.scale));
    let (what, hull) =
        (format!("someone entering `{}` by `{id}`", placed.id), Hull { step: 4.05, ..WORKER });
    let start = lifted(from, trial.terrain().standing(from));
    can_walk(trial, placed.node.span_of("at"), &what, start, to, hull, None).map_err(|error| {
        let help = format!("keep {APPROACH} clear on both sides of the doorway, with no step higher than 4; on a slope, turn the door uphill or add steps");
        Diagnostic { code: Code::Doorway, ..error.help(help) }.into()
    })
}

/// In a straight line, up and down any steps, ignoring the solids of one placement.
fn can_walk(
    trial: &Trial,
    span: Span,
    what: &str,
    start: DVec3,
    to: DVec2,
    hull: Hull,
    ignored: Option<usize>,
) -> Proof {
    let mut height = start.y;
    samples([Segment { from: start.xz(), to }], 2.0).try_for_each(|at| {
        let solids = trial
            .space
            .solids_near(Area::near(at, hull.radius))
            .filter(|it| ignored.is_none() || it.owner != ignored);
        let ledges = solids
            .filter(|it| it.distance(at) < hull.radius && it.top <= height + hull.step)
            .map(|it| it.top);
        let floor = ledges.fold(trial.terrain().standing(at), f64::max);
        let step = (floor - std::mem::replace(&mut height, floor)).abs();
        ensure(step <= hull.step, || {
            Diagnostic::error(
                Code::Blocked,
                span,
                format!("{what} meets a step of {} at {}; the limit is 4", number(step), point(at)),
            )
            .at(at)
        })?;
        trial.dry(span, what, [at].into_iter())?;
        trial.clear(span, what, (lifted(at, floor), hull.radius, hull.height), ignored)
    })
}

pub(super) fn check_seats(trial: &Trial) {
    let mut unsound = Vec::new();
    for placed in firsts(trial) {
        for (index, (id, seat)) in placed.model.seats.iter().enumerate() {
            let proof = seat_fault(placed, index, seat).map_or(Ok(()), |(message, help)| {
                let error = Diagnostic::error(
                    Code::Seat,
                    declared(trial, placed, &[id]),
                    format!("in `{}`, {message}", placed.id),
                );
                Err(trial.noting(error.at(placed.at()).help(help), Some(placed.index)).into())
            });
            unsound.extend((!trial.judge(proof)).then_some(&placed.placement.object));
        }
    }
    trial.each_placed(
        |it| !it.model.seats.is_empty() && !unsound.contains(&&it.placement.object),
        |placed| {
            placed.model.seats.iter().try_for_each(|(id, seat)| {
                let (span, what, approach) = (
                    placed.node.span_of("at"),
                    format!("someone sitting down on `{id}` of `{}`", placed.id),
                    placed.on_map(seat.approach),
                );
                trial.inside(span, &what, [approach], PERSON.hull.radius)?;
                let start = lifted(approach, placed.position.y);
                can_walk(
                    trial,
                    span,
                    &what,
                    start,
                    placed.on_map(seat.at.xz()),
                    PERSON.hull,
                    Some(placed.index),
                )
            })
        },
    );
}

/// What is wrong with a seat at its placement's scale, and what would fix it.
fn seat_fault(placed: Placed, index: usize, seat: &Seat) -> Option<(String, String)> {
    const SUPPORT: f64 = 0.2;
    const APART: f64 = 6.0;
    let (model, scale) = (placed.model, placed.scale);
    let in_own_units = |world: f64| number(world / scale);
    let outside = |what: &str, value: f64, [least, most]: [f64; 2]| {
        let help = || {
            format!(
                "in the object's own units, that is {} to {}",
                in_own_units(least),
                in_own_units(most)
            )
        };
        (!(least - 1e-9..=most + 1e-9).contains(&(value * scale))).then(|| {
            (format!("{what} is {}; it must be {least} to {most}", number(value * scale)), help())
        })
    };
    let unsupported = || match surface_at(&model.parts, &model.joints, seat.at) {
        None => Some(("no part is under this seat".into(), "put `at` on the top of a part".into())),
        Some(top) => ((seat.at.y - top).abs() * scale > SUPPORT + 1e-9).then(|| {
            (
                format!(
                    "this seat is {} from the top of its part; it must be within {SUPPORT}",
                    number((seat.at.y - top).abs() * scale)
                ),
                format!("a Y of {} would do", (top * 100.0).round() / 100.0),
            )
        }),
    };
    let (gap, needed) = (seat.approach.length() * scale, placed.radius() + PERSON.hull.radius);
    let inside_body = || {
        (gap < needed - 1e-9).then(|| {
        (format!("this seat's approach is {} from the middle; to be outside the body it must be {}", number(gap), number(needed)), format!("in the object's own units, that is {}", in_own_units(needed)))
    })
    };
    let crowded = || {
        model.seats.iter().take(index).find_map(|(id, other)| {
        let gap = seat.at.xz().distance(other.at.xz()).min(seat.approach.distance(other.approach)) * scale;
        (gap < APART - 1e-9).then(|| (format!("this seat or its approach is {} from that of `{id}`; they must be {APART} apart", number(gap)), format!("in the object's own units, that is {}", in_own_units(APART))))
    })
    };
    unsupported()
        .or_else(|| outside("this seat's height", seat.at.y, [3.0, 9.0]))
        .or_else(inside_body)
        .or_else(|| {
            outside(
                "the way from this seat's approach",
                seat.approach.distance(seat.at.xz()),
                [6.0, 40.0],
            )
        })
        .or_else(crowded)
}
