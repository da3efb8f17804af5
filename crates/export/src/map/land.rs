//! Shaded hills and their contours, and water.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use contour::ContourBuilder;
use glam::{DVec2, UVec2, dvec2};
use oneiro_kernel::Color;
use oneiro_kernel::math::{smooth, sqrt};
use oneiro_scene::dream::Water;
use oneiro_scene::{Land, Stage};
use oneiro_space::Terrain;
use oneiro_space::plane::{Area, contains, distance_to_edge};
use svg::node::element::{Group, Image};

use super::labels::Kind;
use super::pen::{self, number};
use super::rulers::round_step;
use super::sheet::{Sheet, Stroke};
use crate::Picture;

const LOWLAND: Color = Color::hex(0xd5e4bd);
const UPLAND: Color = Color::hex(0xe9dfb2);
const SUNNY: Color = Color::hex(0xfffff0);
const SHADY: Color = Color::hex(0x55684f);
const SHALLOWS: Color = Color::hex(0xc4e6f6);
const BANK: &str = "#e6dcb8";
const SHORE: &str = "#5d9bbd";
const CONTOUR: Stroke = Stroke::solid("#b0a274", 0.6);

pub(super) fn draw(sheet: &mut Sheet, stage: &Stage) {
    // Water is drawn over the hills, so its bed need not be cut into them.
    let hills = Terrain::new(&Land { hills: stage.land.hills.clone(), ..Land::default() });
    let heights = Field::new(sheet, sheet.view, 4.0, |point| hills.ground(point));
    sheet.add(relief(sheet, &heights, &stage.land));
    contours(sheet, &heights);

    let terrain = Terrain::new(&stage.land);
    for (id, it) in &stage.land.waters {
        water(sheet, id, it, &terrain);
    }
    for (id, hill) in &stage.land.hills {
        let peak = Group::new().add(pen::filled("M0,-4 4,3 -4,3z", "#7a6538"));
        sheet.symbol("hill, with its height", hill.at, 4.0, peak);
        let words = format!("{id} {:.0}", hills.ground(hill.at));
        sheet.labels.beside(Kind::Landmark, &words, sheet.at(hill.at), 4.0);
    }
    veil_beyond(sheet, super::whole(stage));
}

/// A value at the middle of each cell of a grid.
struct Field {
    corner: DVec2,
    cell: f64,
    cells: UVec2,
    values: Vec<f64>,
}

impl Field {
    /// It reaches past the area, so that lines which close along its edge are out of sight.
    fn new(sheet: &Sheet, area: Area, cell_pixels: f64, value: impl Fn(DVec2) -> f64) -> Self {
        let cell = cell_pixels / sheet.scale;
        let area = area.grown(2.0 * cell);
        let cells = (area.size() / cell).ceil().as_uvec2();
        let field = Self { corner: area.min, cell, cells, values: Vec::new() };
        Self { values: field.points().map(value).collect(), ..field }
    }

    fn point(&self, cell: UVec2) -> DVec2 {
        self.corner + (cell.as_dvec2() + 0.5) * self.cell
    }

    fn points(&self) -> impl Iterator<Item = DVec2> {
        let row = move |y| (0..self.cells.x).map(move |x| self.point(UVec2::new(x, y)));
        (0..self.cells.y).flat_map(row)
    }

    fn value(&self, cell: UVec2) -> f64 {
        let UVec2 { x, y } = cell.min(self.cells - 1);
        self.values[(y * self.cells.x + x) as usize]
    }

    /// The closed lines along which it has a value.
    fn trace(&self, sheet: &Sheet, level: f64) -> String {
        let builder = ContourBuilder::new(self.cells.x as usize, self.cells.y as usize, true);
        let lines = builder.lines(&self.values, &[level]).expect("there is a value for each cell");
        let rings = lines.iter().flat_map(|line| line.geometry()).map(|ring| {
            let points = ring.coords().map(|it| self.corner + dvec2(it.x, it.y) * self.cell);
            pen::trace(points.map(|point| sheet.at(point)), true)
        });
        rings.collect()
    }
}

/// The colour of the grass, lit from the top left.
fn relief(sheet: &Sheet, heights: &Field, land: &Land) -> Image {
    let picture = Picture::from_fn(heights.cells, |cell| {
        let (point, height) = (heights.point(cell), heights.value(cell));
        let grass = land.tints.values().fold(LOWLAND.mix(UPLAND, height / 320.0), |color, tint| {
            color.mix(tint.color, 0.25 * smooth(1.0 - tint.at.distance(point) / tint.radius))
        });
        let rise = (heights.value(cell + 1) - height) / heights.cell;
        grass.mix(if rise > 0.0 { SUNNY } else { SHADY }, 0.6 * rise.abs() / (0.5 + rise.abs()))
    });
    let corner = sheet.at(heights.corner);
    let size = heights.cells.as_dvec2() * heights.cell * sheet.scale;
    Image::new()
        .set("x", number(corner.x))
        .set("y", number(corner.y))
        .set("width", number(size.x))
        .set("height", number(size.y))
        .set("href", format!("data:image/png;base64,{}", BASE64_STANDARD.encode(picture.png())))
}

fn contours(sheet: &mut Sheet, heights: &Field) {
    let highest = heights.values.iter().copied().fold(0.0, f64::max);
    let interval = round_step(highest / 12.0).max(5.0);
    for level in (1..).map(|step| f64::from(step) * interval).take_while(|&it| it < highest) {
        sheet.add(CONTOUR.along(&heights.trace(sheet, level)));
        sheet.explain_line(&format!("contour, every {interval}"), &[CONTOUR]);
    }
}

/// Its outline is that of its banks, and the shore is wherever they dip under its level.
fn water(sheet: &mut Sheet, id: &str, water: &Water, terrain: &Terrain) {
    if !sheet.shows(&water.points) {
        return;
    }
    let extent = Area::around(water.points.iter().copied());
    let in_view = Area { min: sheet.view.nearest(extent.min), max: sheet.view.nearest(extent.max) };
    // A bank falls away as a square does, so the root of the depth runs evenly across the shore.
    let wetness = Field::new(sheet, in_view, 1.5, |point| {
        if contains(&water.points, point) {
            let depth = water.level - terrain.ground(point);
            sqrt(depth.abs()).copysign(depth)
        } else {
            -distance_to_edge(&water.points, point) * sqrt(3.0 * water.depth) / water.bank
        }
    });
    let color = water.color.mix(SHALLOWS, 0.62);
    sheet.add(pen::filled(&sheet.trace(&water.points, true), BANK));
    let shore = pen::outlined(&wetness.trace(sheet, 0.1), color, SHORE, 0.9);
    sheet.add(shore.set("fill-rule", "evenodd"));
    sheet.explain_area("water", color, SHORE);

    let room = |point: DVec2| {
        let from_shore = distance_to_edge(&water.points, point).min(-sheet.view.excess(point));
        if terrain.deck_at(point).is_some() { 0.0 } else { from_shore }
    };
    let wet = wetness.points().zip(&wetness.values).filter(|&(_, &value)| value > 0.0).step_by(7);
    let openest = wet.map(|(point, _)| (point, room(point))).max_by(|a, b| a.1.total_cmp(&b.1));
    if let Some((point, _)) = openest {
        sheet.labels.beside(Kind::Water, id, sheet.at(point), 0.0);
    }
}

/// Pales what a cropped map shows past the world's edge.
fn veil_beyond(sheet: &mut Sheet, world: Area) {
    let outline = |Area { min, max }| [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)];
    let around = Area::around([world.min, world.max, sheet.view.min, sheet.view.max]);
    let trace = [around, world].map(|area| sheet.trace(&outline(area), true)).concat();
    sheet.add(pen::filled(&trace, pen::PAPER).set("fill-rule", "evenodd").set("opacity", 0.7));
}
