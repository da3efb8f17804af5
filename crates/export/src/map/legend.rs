//! The column beside the plan: its scale, and what its symbols mean.

use glam::{DVec2, dvec2};
use oneiro_scene::dream::UNITS_PER_METRE;
use svg::Node;
use svg::node::element::Group;

use super::pen::{self, FAINT_INK, INK};
use super::rulers::grid_step;
use super::sheet::Sheet;

const WIDTH: f64 = 190.0;
const ROW: f64 = 21.0;

/// The column, and its bottom right corner.
pub(super) fn draw(sheet: &Sheet, corner: DVec2) -> (Group, DVec2) {
    let mut column = pen::moved(corner).set("id", "legend").add(scale_bar(sheet));
    let mut y = 76.0;
    for (name, sample) in &sheet.legend {
        column.append(pen::moved(dvec2(12.0, y)).add(sample.clone()));
        column.append(pen::text(name, dvec2(34.0, y), 12.0, INK));
        y += ROW;
    }
    (column, corner + dvec2(WIDTH, y))
}

/// As long as a side of the grid's squares.
fn scale_bar(sheet: &Sheet) -> Group {
    let units = grid_step(sheet);
    let bar = dvec2(units * sheet.scale, 6.0);
    let caption = format!("{units} units = {} m", units / UNITS_PER_METRE);
    Group::new()
        .add(pen::rectangle(DVec2::ZERO, bar).set("fill", "#fff").set("stroke", INK))
        .add(pen::rectangle(DVec2::ZERO, bar * dvec2(0.5, 1.0)).set("fill", INK))
        .add(pen::text(&caption, dvec2(0.0, 21.0), 12.0, INK))
        .add(pen::text("x runs right, and y down", dvec2(0.0, 40.0), 12.0, FAINT_INK))
}
