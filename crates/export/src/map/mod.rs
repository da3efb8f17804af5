//! A labelled plan of a world, as SVG.

mod faults;
mod footprints;
mod labels;
mod land;
mod legend;
mod pen;
mod places;
mod rulers;
mod sheet;
mod ways;

use std::ops::RangeInclusive;

pub use faults::Fault;
use glam::{DVec2, dvec2};
use oneiro_scene::dream::RouteKind;
use oneiro_scene::{Scene, Stage};
use oneiro_space::plane::Area;
use pen::{FAINT_INK, INK, PAPER, rectangle, text};
use sheet::Sheet;
use svg::Document;
use svg::node::element::{Group, SVG, Title};

use crate::Error;

/// Where the plan's top left corner is on the page, which leaves room for the title and rulers.
const CORNER: DVec2 = dvec2(60.0, 76.0);
const MARGIN: f64 = 28.0;
/// The width of a page that has no plan, and the least width of one that has.
const NARROWEST: f64 = 900.0;

/// What to put on the page.
#[derive(Clone, Copy, Debug, Default)]
pub struct Map<'a> {
    pub title: &'a str,
    /// It may be a failed world's draft. Without a stage, the page only lists the faults.
    pub scene: Option<&'a Scene>,
    /// Without it, the whole world.
    pub crop: Option<Crop>,
    pub faults: &'a [Fault],
}

/// The part of a world that a map shows.
#[derive(Clone, Copy, Debug)]
pub struct Crop(Area);

impl Crop {
    pub const SIDES: RangeInclusive<f64> = 20.0..=50_000.0;

    /// Between two opposite corners.
    pub fn new(stage: &Stage, [first, second]: [DVec2; 2]) -> Result<Self, Error> {
        let area = Area::around([first, second]);
        if !(first - second).abs().to_array().iter().all(|side| Self::SIDES.contains(side)) {
            Err(Error::CropSize)
        } else if !area.overlaps(whole(stage)) {
            Err(Error::CropOutside(stage.size.x, stage.size.y))
        } else {
            Ok(Self(area))
        }
    }
}

fn whole(stage: &Stage) -> Area {
    Area::up_to(stage.size)
}

/// The whole plan from edge to edge, as SVG, with no words and nothing that moves: what a player's
/// map is drawn over.
pub fn base_map(scene: &Scene, stage: &Stage) -> String {
    let mut sheet = Sheet::new(whole(stage));
    land::draw(&mut sheet, stage);
    ways::draw(&mut sheet, stage);
    ways::routes(&mut sheet, &stage.paving, |it| matches!(it, RouteKind::Rail | RouteKind::Tram));
    footprints::draw(&mut sheet, scene, stage, footprints::stays_put);
    page(sheet.size()).add(sheet.unlabelled()).to_string()
}

fn page(size: DVec2) -> Document {
    Document::new()
        .set("width", size.x)
        .set("height", size.y)
        .set("viewBox", (0, 0, size.x, size.y))
        .set("stroke-linejoin", "round")
}

impl Map<'_> {
    pub fn svg(&self) -> String {
        let world = self.scene.and_then(|scene| Some((scene, scene.stage.as_ref()?)));
        let (plan, plan_end) = match world {
            Some((scene, stage)) => self.plan(scene, stage),
            None => {
                let excuse = "There is no plan, because no `world` could be made.";
                (Group::new().add(text(excuse, CORNER, 13.0, FAINT_INK)), CORNER)
            }
        };
        let width = (plan_end.x + MARGIN).max(NARROWEST);
        let list_corner = dvec2(CORNER.x, plan_end.y + MARGIN);
        let (list, bottom) = faults::list(self.faults, list_corner, width - MARGIN);

        let size = dvec2(width, bottom + MARGIN).ceil();
        let heading = text(self.title, dvec2(CORNER.x, 36.0), 22.0, INK).set("font-weight", "bold");
        let page = page(size)
            .set("font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif")
            .add(Title::new(pen::printable(self.title)))
            .add(rectangle(DVec2::ZERO, size).set("fill", PAPER))
            .add(heading)
            .add(plan)
            .add(list);
        format!("{page}\n")
    }

    /// The plan with its rulers and legend, and the bottom right corner of all that.
    fn plan(&self, scene: &Scene, stage: &Stage) -> (Group, DVec2) {
        let mut sheet = Sheet::new(self.crop.map_or(whole(stage), |Crop(area)| area));
        land::draw(&mut sheet, stage);
        ways::draw(&mut sheet, stage);
        ways::routes(&mut sheet, &stage.paving, |_| true);
        rulers::grid(&mut sheet);
        footprints::draw(&mut sheet, scene, stage, |_, _| true);
        places::draw(&mut sheet, stage);
        faults::mark(&mut sheet, self.faults);

        let (size, rulers) = (sheet.size(), rulers::around(&sheet));
        let (legend, legend_end) = legend::draw(&sheet, dvec2(size.x + MARGIN, 0.0));
        // An inner `svg` clips what it holds.
        let window = SVG::new().set("width", size.x).set("height", size.y).add(sheet.finish());
        let plan = pen::moved(CORNER).add(window).add(rulers).add(legend);
        (plan, CORNER + size.max(legend_end) + dvec2(0.0, 16.0))
    }
}
