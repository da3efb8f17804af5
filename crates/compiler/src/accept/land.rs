//! Water holds, and what lies on the land is inside the world and apart from the rest.

use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;
use oneiro_space::bridge::footprint;
use oneiro_space::plane::{middle, ribbon, samples, segments, signed_area};
use oneiro_space::streets::band;
use oneiro_space::{Cover, SLACK};
use oneiro_syntax::{Code, Diagnostic};

use super::{Trial, WATERS, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};

pub(super) fn check_extents(trial: &Trial) {
    let (land, paving) = (&trial.stage.land, &trial.stage.paving);
    let inside = |node: &Node, part: &str, points: Vec<DVec2>| {
        trial.inside(
            node.span_of(node.line_field()),
            &format!("{part} of `{}`", node.id()),
            points,
            0.0,
        )
    };
    trial.each(WATERS, &land.waters, |node, it| inside(node, "the shore", it.points.clone()));
    trial.each(&["bridge"], &land.bridges, |node, it| {
        inside(node, "a corner", footprint(it).corners().to_vec())
    });
    trial.each(&["surface"], &paving.surfaces, |node, it| {
        inside(node, "a corner", it.points.clone())
    });
    trial
        .each(&["effect"], &paving.effects, |node, it| inside(node, "a corner", it.points.clone()));
    trial.each(&["marking"], &paving.markings, |node, it| {
        inside(node, "the edge", ribbon(&it.points, it.closed, it.width / 2.0).concat())
    });
    trial.each(&["street"], &paving.streets, |node, it| {
        let label = format!(
            "with its sidewalks, a street reaches {} to each side and past each end",
            it.reserved_reach()
        );
        inside(node, "a corner", band(it, it.reserved_reach()).concat())
            .map_err(|error| error.label(label).into())
    });
    trial.each(&["flock"], &trial.stage.flocks, |node, flock| {
        const LARGEST: f64 = 20.0;
        let bird = &trial.objects[&flock.object];
        let size = bird.visual_radius() * bird.scale;
        ensure(size <= LARGEST, || {
            let message = format!(
                "this bird reaches {} from its origin; the limit is {LARGEST}",
                number(size)
            );
            Diagnostic::error(Code::Proportions, node.span_of("object"), message)
                .help("make it smaller, with `measure`")
        })?;
        let range = [-1.0, 1.0]
            .into_iter()
            .flat_map(|sign| DVec2::AXES.map(|axis| flock.at + axis * flock.radius * sign));
        trial.inside(
            node.span_of("at"),
            &format!("the range of `{}`", node.id()),
            range,
            size + 8.0,
        )
    });
}

pub(super) fn check_overlaps(trial: &Trial) {
    let (land, streets) = (&trial.stage.land, trial.streets);
    let apart = |node: &Node,
                 own: &Cover,
                 others: &Cover,
                 (commands, what): (&[&'static str], &str),
                 counts: &dyn Fn(&Id) -> bool| {
        let patches = own.patches().iter().filter(|patch| patch.id == *node.id());
        let mut shared = patches
            .flat_map(|patch| others.overlaps(&patch.outline))
            .filter(|(other, _)| counts(&other.id));
        refute(shared.next(), |(other, area)| {
            let message = format!(
                "`{}` overlaps {what}`{}` around {}, by an area of {} or more",
                node.id(),
                other.id,
                point(middle(&area)),
                number(signed_area(&area).abs())
            );
            let error =
                Diagnostic::error(Code::Overlap, node.span_of("points"), message).at(middle(&area));
            error
                .note(trial.node(commands, &other.id).head(), "the other is here")
                .help("they may share an edge, but no area")
        })
    };
    trial.each(WATERS, &land.waters, |node, _| {
        let is_earlier =
            |other: &Id| land.waters.get_index_of(other) < land.waters.get_index_of(node.id());
        apart(node, &streets.waters, &streets.waters, (WATERS, ""), &is_earlier)
    });
    trial.each(&["bridge"], &land.bridges, |node, _| {
        let is_earlier =
            |other: &Id| land.bridges.get_index_of(other) < land.bridges.get_index_of(node.id());
        apart(node, &streets.decks, &streets.decks, (&["bridge"], ""), &is_earlier)
    });
    trial.each(&["surface"], &trial.stage.paving.surfaces, |node, _| {
        apart(node, &streets.surfaces, &streets.riding, (&["street"], "the roadway of "), &|_| true)
    });
}

pub(super) fn check_waters(trial: &Trial) {
    trial.each(WATERS, &trial.stage.land.waters, |node, water| {
        // Where waters overlap, the bed of one would be taken for a low shore of the other.
        let is_shore = |&at: &DVec2| trial.streets.waters.under(at, SLACK).next().is_none();
        let shore = samples(segments(&water.points, true), 20.0)
            .filter(is_shore)
            .map(|at| (at, trial.terrain().ground(at)));
        refute(
            shore
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .filter(|(_, ground)| *ground < water.level - 0.5),
            |(at, ground)| {
                let message = format!(
                    "`{}` would spill at {}: its level is {}, and its shore there only {}",
                    node.id(),
                    point(at),
                    water.level,
                    number(ground)
                );
                Diagnostic::error(Code::Spill, node.span_of("level"), message)
                    .at(at)
                    .help(format!("`level={}` would do", (ground + 0.5).floor()))
            },
        )
    });
}
