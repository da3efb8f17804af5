//! Water and bridges.

use oneiro_kernel::Bounds;
use oneiro_kernel::math::{DVec2, DVec3, dvec3};
use oneiro_scene::dream::{Bridge, LARGEST_WORLD, Water, Watercourse};
use oneiro_space::plane::Area;
use oneiro_space::water::river_outline;

use super::Outline;
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};

const RIVER_DRAG: f64 = 2.2;
const RIVER_WAVES: DVec3 = dvec3(70.0, 1.4, 1.2);

pub(super) fn water(eval: &mut Evaluator, node: &Node) -> Outcome<Water> {
    let water: Water = eval.read(node)?;
    check_shore(eval, &Outline::written(node, "points", &water.points)).map(|()| water)
}

pub(super) fn watercourse<'a>(eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome<Water> {
    let header = eval.read(node);
    let (mut course, mut widths) = (Outline::of_block(node), Vec::new());
    eval.run_block(node, &mut |eval, point| {
        course
            .add_point(eval, point, "watercourse", &["x", "y", "width"])
            .map(|width| widths.extend(width))
    })?;
    course.check_count(eval, Bounds::new(2, 8))?;
    let Watercourse { level, depth, bank, color, flow, ends } = header?;
    let stations = widths.iter().zip(&course.spans);
    all(stations.map(|(&width, &span)| {
        eval.require_within("a watercourse's width", width, Bounds::new(80, 1200), span)
    }))?;
    course.check_spacing(eval, false, 8.0)?;

    let stations: Vec<_> = course.points.iter().copied().zip(widths).collect();
    let points = river_outline(&stations, ends);
    let nearest_station = |point: &DVec2| {
        let by_distance =
            course.points.iter().map(|station| station.distance(*point)).zip(&course.spans);
        by_distance.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(course.span, |(_, span)| *span)
    };
    let banks =
        Outline { spans: points.iter().map(nearest_station).collect(), points, span: course.span };
    for (point, &span) in banks.points.iter().zip(&banks.spans) {
        for coordinate in point.to_array() {
            eval.require_within(
                "each coordinate of the bank beside this point",
                coordinate,
                Bounds::new(0, LARGEST_WORLD),
                span,
            )?;
        }
    }
    check_shore(eval, &banks)?;
    Ok(Water {
        points: banks.points,
        level,
        depth,
        bank,
        color,
        flow,
        drag: RIVER_DRAG,
        waves: RIVER_WAVES,
    })
}

fn check_shore(eval: &mut Evaluator, shore: &Outline) -> Outcome {
    const NARROWEST: f64 = 80.0;
    const WAVE_CELL: f64 = 24.0;
    shore.check_polygon(eval, 4.0, Bounds::new(400, 8e6))?;
    let size = Area::around(shore.points.iter().copied()).size();
    let what = format!("the number of squares of {WAVE_CELL} in the box around this water");
    eval.require_within(
        &what,
        (size / WAVE_CELL).ceil().element_product(),
        Bounds::new(0, 131_072),
        shore.span,
    )?;
    eval.require(size.min_element() >= NARROWEST - 1e-9, shore.span, || {
        format!(
            "water is at least {NARROWEST} across along both x and y, and this is {:.1} by {:.1}",
            size.x, size.y
        )
    })
}

pub(super) fn bridge(eval: &mut Evaluator, node: &Node) -> Outcome<Bridge> {
    let bridge: Bridge = eval.read(node)?;
    let span = bridge.from.distance(bridge.to);
    eval.require_within("a bridge's length", span, Bounds::new(80, 600), node.span_of("to"))
        .map(|()| bridge)
}
