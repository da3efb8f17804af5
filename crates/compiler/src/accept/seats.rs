//! Seats can be walked up to and sat on.

use oneiro_kernel::math::{Vec3Swizzles, lifted};
use oneiro_scene::dream::Seat;
use oneiro_space::mover::PERSON;
use oneiro_space::shapes::surface_at;
use oneiro_syntax::{Code, Diagnostic};

use super::doorways::{can_walk, declared, firsts};
use super::{Placed, Proof, Trial};
use crate::figures::number;

const ROUNDING: f64 = 1e-9;

/// What is wrong with a seat at its placement's scale, and what would fix it.
type Fault = Option<(String, String)>;

pub(super) fn check_seats(trial: &Trial) {
    let mut unsound = Vec::new();
    for placed in firsts(trial) {
        for (index, (id, seat)) in placed.model.seats.iter().enumerate() {
            let fault = unsupported(placed, seat)
                .or_else(|| out_of_range(placed, "this seat's height", seat.at.y, [3.0, 9.0]))
                .or_else(|| badly_approached(placed, seat))
                .or_else(|| crowded(placed, index, seat));
            let Some((message, help)) = fault else { continue };
            let message = format!("in `{}`, {message}", placed.id);
            let error = Diagnostic::error(Code::Seat, declared(trial, placed, &[id]), message);
            trial.judge(Err(trial
                .noting(error.at(placed.at()).help(help), Some(placed.index))
                .into()));
            unsound.push(&placed.placement.object);
        }
    }
    for placed in trial.placements().filter(|it| !unsound.contains(&&it.placement.object)) {
        trial.judge_position(placed, |placed| can_sit_down(trial, placed));
    }
}

fn can_sit_down(trial: &Trial, placed: Placed) -> Proof {
    placed.model.seats.iter().try_for_each(|(id, seat)| {
        let what = format!("someone sitting down on `{id}` of `{}`", placed.id);
        let (span, approach) = (placed.node.span_of("at"), placed.on_map(seat.approach));
        trial.inside(span, &what, [approach], PERSON.hull.radius)?;
        let [start, end] =
            [approach, placed.on_map(seat.at.xz())].map(|at| lifted(at, placed.position.y));
        can_walk(trial, span, &what, start, end, PERSON.hull, Some(placed.index))
    })
}

fn unsupported(placed: Placed, seat: &Seat) -> Fault {
    const SUPPORT: f64 = 0.2;
    let Some(top) = surface_at(&placed.model.parts, &placed.model.joints, seat.at) else {
        return Some(("no part is under this seat".into(), "put `at` on the top of a part".into()));
    };
    let gap = (seat.at.y - top).abs() * placed.scale;
    (gap > SUPPORT + ROUNDING).then(|| {
        let message = format!(
            "this seat is {} from the top of its part; it must be within {SUPPORT}",
            number(gap)
        );
        let [x, y, z] = ((seat.at.with_y(top) * 100.0).round() / 100.0).to_array();
        (message, format!("`at=[{x},{y},{z}]` would do"))
    })
}

fn badly_approached(placed: Placed, seat: &Seat) -> Fault {
    let (gap, needed) =
        (seat.approach.length() * placed.scale, placed.radius() + PERSON.hull.radius);
    if gap < needed - ROUNDING {
        let message = format!(
            "this seat's approach is {} from the middle; to be outside the body it must be {}",
            number(gap),
            number(needed)
        );
        return Some((message, in_own_units(placed, &[needed])));
    }
    let way = seat.approach.distance(seat.at.xz());
    out_of_range(placed, "the way to this seat from its approach", way, [6.0, 40.0])
}

fn crowded(placed: Placed, index: usize, seat: &Seat) -> Fault {
    const APART: f64 = 6.0;
    placed.model.seats.iter().take(index).find_map(|(id, other)| {
        let gaps = [seat.at.xz().distance(other.at.xz()), seat.approach.distance(other.approach)];
        let gap = gaps[0].min(gaps[1]) * placed.scale;
        let message = format!(
            "this seat or its approach is {} from that of `{id}`; they must be {APART} apart",
            number(gap)
        );
        (gap < APART - ROUNDING).then(|| (message, in_own_units(placed, &[APART])))
    })
}

fn out_of_range(placed: Placed, what: &str, written: f64, [least, most]: [f64; 2]) -> Fault {
    let value = written * placed.scale;
    (!(least - ROUNDING..=most + ROUNDING).contains(&value)).then(|| {
        let message = format!("{what} is {}; it must be {least} to {most}", number(value));
        (message, in_own_units(placed, &[least, most]))
    })
}

/// Of a length, or of both ends of a range.
fn in_own_units(placed: Placed, lengths: &[f64]) -> String {
    let lengths: Vec<_> = lengths.iter().map(|it| number(it / placed.scale).to_string()).collect();
    format!("in the object's own units, that is {}", lengths.join(" to "))
}
