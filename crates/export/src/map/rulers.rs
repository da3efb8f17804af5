//! The grid, and the world's coordinates round the edge of the plan.

use glam::{DVec2, dvec2};
use svg::Node;
use svg::node::element::Group;

use super::pen::{self, FAINT_INK, INK};
use super::sheet::Sheet;

/// The least distance between the grid's lines, in pixels.
const SPACING: f64 = 70.0;
const TICKS_PER_LINE: u32 = 5;

/// The least of 1, 2, 5, 10, 20 and so on that is at least a length.
pub(super) fn round_step(least: f64) -> f64 {
    let powers = std::iter::successors(Some(1.0), |power| Some(power * 10.0));
    let mut steps = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
    steps.find(|&step| step >= least).expect("the steps never end")
}

/// The distance between the grid's lines, in the world's units.
pub(super) fn grid_step(sheet: &Sheet) -> f64 {
    round_step(SPACING / sheet.scale)
}

/// A round coordinate on one axis.
struct Tick {
    coordinate: f64,
    is_on_grid: bool,
    /// Where it meets the top or left edge, and the way to the opposite one.
    start: DVec2,
    across: DVec2,
}

fn ticks(sheet: &Sheet) -> Vec<Tick> {
    let step = grid_step(sheet) / f64::from(TICKS_PER_LINE);
    let (first, last) = ((sheet.view.min / step).ceil(), (sheet.view.max / step).floor());
    let on_axis = |axis: usize| {
        (first[axis] as i32..=last[axis] as i32).map(move |index| {
            let coordinate = f64::from(index) * step;
            Tick {
                coordinate,
                is_on_grid: index.unsigned_abs().is_multiple_of(TICKS_PER_LINE),
                start: sheet.at(DVec2::splat(coordinate)) * DVec2::AXES[axis],
                across: sheet.size() * DVec2::AXES[1 - axis],
            }
        })
    };
    on_axis(0).chain(on_axis(1)).collect()
}

pub(super) fn grid(sheet: &mut Sheet) {
    let lines = ticks(sheet).into_iter().filter(|tick| tick.is_on_grid);
    let trace: String =
        lines.map(|it| pen::trace([it.start, it.start + it.across], false)).collect();
    sheet.add(pen::stroked(&trace, "#24405c", 0.6).set("stroke-opacity", 0.2));
}

pub(super) fn around(sheet: &Sheet) -> Group {
    let (mut rulers, mut marks) = (Group::new().set("id", "rulers"), String::new());
    for Tick { coordinate, is_on_grid, start, across } in ticks(sheet) {
        let (inwards, length) = (across.normalize(), if is_on_grid { 6.0 } else { 3.0 });
        marks += &pen::trace([start, start - inwards * length], false);
        marks += &pen::trace([start + across, start + across + inwards * length], false);
        if !is_on_grid {
            continue;
        }
        let figure = |at| pen::centered(&pen::number(coordinate).to_string(), at, 11.0, FAINT_INK);
        if inwards.x > 0.0 {
            rulers.append(figure(start - dvec2(9.0, 0.0)).set("text-anchor", "end"));
        } else {
            rulers.append(figure(start - dvec2(0.0, 14.0)));
            rulers.append(figure(start + across + dvec2(0.0, 15.0)));
        }
    }
    let frame = pen::rectangle(DVec2::ZERO, sheet.size()).set("fill", "none").set("stroke", INK);
    rulers.add(pen::stroked(&marks, INK, 0.8)).add(frame)
}
