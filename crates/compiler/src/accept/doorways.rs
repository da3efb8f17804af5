//! Doorways can be walked through.

use indexmap::IndexSet;
use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};
use oneiro_scene::Room;
use oneiro_scene::dream::Portal;
use oneiro_space::errands::WORKER;
use oneiro_space::mover::Hull;
use oneiro_space::plane::{Area, Segment, samples};

use oneiro_syntax::{Code, Diagnostic, Span};

use super::{Placed, Proof, Trial, ensure};
use crate::figures::{number, point};
use crate::object::misfit;

/// A fault of an object's own is told once, at its first placement.
pub(super) fn firsts<'a>(trial: &'a Trial) -> impl Iterator<Item = Placed<'a>> {
    let mut seen = IndexSet::new();
    trial.placements().filter(move |it| seen.insert((&it.placement.object, it.scale.to_bits())))
}

/// The statement, within the declaration of a placement's object, at the end of a path of ids.
pub(super) fn declared(trial: &Trial, placed: Placed, path: &[&str]) -> Span {
    trial.statements.declaration(&placed.placement.object).map_or(placed.node.head(), |object| {
        path.iter().fold(object, |node, id| node.child(id)).head()
    })
}

pub(super) fn check_doorways(trial: &Trial) {
    let mut unsound = Vec::new();
    for placed in firsts(trial) {
        let Some(room) = &placed.model.interior else { continue };
        for (id, portal) in &room.items {
            let proof = is_large_enough(trial, placed, room, id, portal);
            unsound.extend(proof.is_err().then_some(&placed.placement.object));
            trial.judge(proof);
        }
    }
    for placed in trial.placements().filter(|it| !unsound.contains(&&it.placement.object)) {
        let Some(room) = &placed.model.interior else { continue };
        let mut portals = room.items.iter();
        trial
            .judge(portals.try_for_each(|(id, portal)| can_enter(trial, placed, room, id, portal)));
    }
}

fn is_large_enough(trial: &Trial, placed: Placed, room: &Room, id: &Id, portal: &Portal) -> Proof {
    const SMALLEST: DVec2 = DVec2::new(9.0, 20.0);
    const LARGEST_WRITTEN: DVec2 = DVec2::new(32.0, 64.0);
    let written = DVec2::new(portal.width, portal.height);
    let size = written * placed.scale;
    ensure((size + 1e-9).cmpge(SMALLEST).all(), || {
        let message = format!(
            "in `{}`, this doorway is {} wide and {} high; it must be at least {} by {}",
            placed.id,
            number(size.x),
            number(size.y),
            SMALLEST.x,
            SMALLEST.y
        );
        let enough = written.max((SMALLEST / placed.scale * 10.0).ceil() / 10.0);
        let larger = Portal { width: enough.x, height: enough.y, ..portal.clone() };
        let help = if misfit(room, &larger).is_none() && enough.cmple(LARGEST_WRITTEN).all() {
            format!("`width={}, height={}` would do", enough.x, enough.y)
        } else {
            "its wall has no room for that, so make the whole building larger".into()
        };
        let span = declared(trial, placed, &["interior", id]);
        let error = Diagnostic::error(Code::Doorway, span, message).at(placed.at()).help(help);
        trial.noting(error, Some(placed.index))
    })
}

fn can_enter(trial: &Trial, placed: Placed, room: &Room, id: &Id, portal: &Portal) -> Proof {
    const APPROACH: f64 = 16.0;
    let (sill, out) = room.sill(portal);
    let [from, to] =
        [APPROACH, -APPROACH].map(|distance| placed.on_map(sill + out * distance / placed.scale));
    let (what, hull) =
        (format!("someone entering `{}` by `{id}`", placed.id), Hull { step: 4.05, ..WORKER });
    let start = lifted(from, trial.terrain().standing(from));
    let end = lifted(to, placed.in_space(room.at).y);
    can_walk(trial, placed.node.span_of("at"), &what, start, end, hull, None).map_err(|error| {
        let help = format!(
            "keep {APPROACH} clear on both sides of the doorway, with no step higher than 4; \
             on a slope, turn the door uphill or add steps"
        );
        Diagnostic { code: Code::Doorway, ..error.help(help) }.into()
    })
}

/// In a straight line, up and down any steps, ignoring the solids of one placement.
pub(super) fn can_walk(
    trial: &Trial,
    span: Span,
    what: &str,
    start: DVec3,
    end: DVec3,
    hull: Hull,
    ignored: Option<usize>,
) -> Proof {
    let mut height = start.y;
    samples([Segment { from: start.xz(), to: end.xz() }], 2.0).try_for_each(|at| {
        let solids = trial
            .space
            .solids_near(Area::near(at, hull.radius))
            .filter(|it| (ignored.is_none() || it.owner != ignored) && trial.stays(it));
        // What is too high to climb, but no higher than the goal, is told as a step and not a wall.
        let highest = end.y.max(height + hull.step) + 1e-6;
        let underfoot =
            solids.filter(|it| it.distance(at) < hull.radius && it.bottom < height + hull.height);
        let ledges = underfoot.map(|it| it.top).filter(|&top| top <= highest);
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
