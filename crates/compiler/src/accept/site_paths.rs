//! The path from a site's door leads, dry and clear, to its sidewalk.

use oneiro_kernel::math::DVec2;
use oneiro_scene::Site;
use oneiro_scene::dream::Role;
use oneiro_space::SLACK;
use oneiro_space::plane::{
    self, Area, middle, nearest_on, outside, ribbon, ring, samples, segments,
};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::{LAND, Proof, Trial, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};

const HEADROOM: f64 = 20.0;

pub(super) fn ends_on_sidewalk(trial: &Trial, node: &Node, site: &Site) -> Proof {
    let (streets, end) = (trial.streets, site.path[site.path.len() - 1]);
    let Some(street) = trial.stage.paving.streets.get(&site.street) else { return Ok(()) };
    let is_on_it = |at: DVec2| {
        streets.reserved.under(at, -SLACK).any(|patch| patch.id == site.street)
            && streets.riding.under(at, SLACK).next().is_none()
    };
    let fits = |end: DVec2| ring(end, site.width / 2.0, 8).all(is_on_it);
    ensure(fits(end), || {
        let foot = nearest_on(segments(&street.points, false), end).0;
        let [least, most] =
            [street.riding_reach() + site.width / 2.0, street.reserved_reach() - site.width / 2.0];
        let message = format!(
            "the path of `{}` ends at {}, {} from the centreline of `{}`; \
             to be on its sidewalk it must be {least} to {most} from it, \
             and clear of other roadways",
            node.id(),
            point(end),
            number(end.distance(foot)),
            site.street
        );
        let error = Diagnostic::error(
            Code::OffPavement,
            node.span_of_item("points", site.path.len() - 2),
            message,
        )
        .at(end);
        let ideal = foot + (end - foot).normalize_or(DVec2::Y) * least.midpoint(most);
        let spot = Some((ideal * 10.0).round() / 10.0)
            .filter(|&spot| fits(spot))
            .or_else(|| trial.nearby(ideal, fits));
        spot.into_iter()
            .fold(error, |error, spot| error.help(format!("`{}` would do", point(spot))))
    })
}

pub(super) fn has_clear_path(trial: &Trial, node: &Node, site: &Site) -> Proof {
    const LONGEST: f64 = 800.0;
    let (span, what, line) = (
        node.span_of("points"),
        format!("the path of `{}`", node.id()),
        segments(&site.path, false),
    );
    let length = plane::length(line.clone());
    ensure(length <= LONGEST, || {
        Diagnostic::error(
            Code::Distance,
            span,
            format!("{what} is {} long; the limit is {LONGEST}", number(length)),
        )
        .at(site.path[0])
        .help("lead it to a nearer street")
    })?;
    refute(line.clone().find(|it| it.length() < 0.1), |it| {
        Diagnostic::error(
            Code::Distance,
            span,
            format!(
                "{what} has two points at {}; the entry is its first, and is not listed",
                point(it.from)
            ),
        )
        .at(it.from)
    })?;
    trial.inside(span, &what, site.path.iter().copied(), 0.0)?;
    if trial.holes.are_among(LAND) {
        return Ok(());
    }
    trial.dry(span, &what, samples(line, 12.0))?;

    let own = trial.stage.placements.get_index_of(&site.placement);
    ribbon(&site.path, false, site.width / 2.0 - SLACK).iter().try_for_each(|piece| {
        let jaywalk = off_crossings(trial, piece).filter(|_| trial.is_sound(&["crossing"]));
        refute(jaywalk, |(street, at)| {
            let message = format!(
                "{what} is on the roadway of `{street}` at {}, where there is no crossing",
                point(at)
            );
            let help = format!(
                "end it on the near sidewalk, or add a `crossing` there with `width={}` or more",
                site.width
            );
            Diagnostic::error(Code::OffPavement, span, message).at(at).help(help)
        })?;
        is_unobstructed(trial, span, &what, piece, 0.0, own)
    })
}

/// A street whose roadway a convex area covers outside every crossing, and where.
fn off_crossings<'a>(trial: &'a Trial, piece: &[DVec2]) -> Option<(&'a str, DVec2)> {
    trial.streets.riding.overlaps(piece).find_map(|(patch, shared)| {
        let zebras = trial.streets.zebras.near(Area::around(piece.iter().copied()));
        let left = zebras.fold(vec![shared], |left, zebra| outside(left, &zebra.outline));
        Some((patch.id.as_str(), middle(left.last()?)))
    })
}

/// No solid prop but one is in an area, between some height and a person's head.
pub(super) fn is_unobstructed(
    trial: &Trial,
    span: Span,
    what: &str,
    area: &[DVec2],
    above: f64,
    own: Option<usize>,
) -> Proof {
    let is_prop = |owner: usize| Some(owner) != own && trial.placed[owner].role != Role::Npc;
    let mut solids = trial
        .space
        .solids_near(Area::around(area.iter().copied()))
        .filter(|solid| solid.owner.is_some_and(is_prop) && trial.stays(solid));
    let in_the_way = solids.find(|solid| {
        let ground = trial.terrain().standing(solid.center());
        solid.gap_to(area) <= 0.0 && solid.spans(ground + above, ground + HEADROOM)
    });
    refute(in_the_way, |solid| {
        let at = plane::nearest_point(area, solid.center());
        let message = format!(
            "{what} is blocked by {} at {}; it must be clear of solids to a height of {HEADROOM}",
            trial.name_of(solid),
            point(at)
        );
        trial.noting(
            Diagnostic::error(Code::Blocked, span, message)
                .at(at)
                .help("go round what is in the way, or move it"),
            solid.owner,
        )
    })
}
