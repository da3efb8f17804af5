//! Placements, from above and in their own colours.

use std::f64::consts::TAU;
use std::fmt::Display;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use indexmap::IndexMap;
use oneiro_kernel::Color;
use oneiro_scene::dream::Category;
use oneiro_scene::{Aabb, Object, Part, Placement, Scene, Stage};
use oneiro_space::plane::signed_area;
use oneiro_space::shapes::Shell;
use svg::node::element::{Definitions, Group, Title, Use};

use super::labels::Kind;
use super::pen::{self, INK, number};
use super::sheet::Sheet;

/// Placements are named from this many pixels to the unit, or when there are few.
const CLOSE_UP: f64 = 0.6;
const FEW: usize = 40;

/// What an object is drawn as. The later are drawn over the earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Building,
    Other,
    Tree,
    Vehicle,
    Person,
}

impl Class {
    fn of(object: &Object) -> Self {
        use Category::*;
        match object.kind() {
            Some(Building) => Self::Building,
            Some(Tree) => Self::Tree,
            Some(Person) => Self::Person,
            _ if object.is_vehicle() => Self::Vehicle,
            _ if object.is_humanoid() => Self::Person,
            _ if object.interior.is_some() || object.foundation.is_some() => Self::Building,
            _ => Self::Other,
        }
    }

    fn explain(self, sheet: &mut Sheet) {
        match self {
            Self::Building => sheet.explain_area("building", "#c4705a", INK),
            Self::Other => sheet.explain("other object", pen::filled("M-4,-3h8v6h-8z", "#9a7b58")),
            Self::Tree => sheet.explain("tree", tree(6.0, Color::hex(0x5f9a4c))),
            Self::Vehicle => {
                sheet.explain("vehicle", vehicle(dvec2(8.0, 4.0), Color::hex(0x4a86c8)))
            }
            Self::Person => sheet.explain("person", person(3.0, Color::hex(0xd8703c))),
        }
    }
}

/// Whether it is likely to be where it was placed, however long the world has run.
pub(super) fn stays_put(placement: &Placement, object: &Object) -> bool {
    let is_led = placement.route.is_some() || placement.behavior.is_some();
    !is_led && placement.motion.is_none() && Class::of(object) < Class::Vehicle
}

pub(super) fn draw(
    sheet: &mut Sheet,
    scene: &Scene,
    stage: &Stage,
    is_wanted: fn(&Placement, &Object) -> bool,
) {
    let mut shown: Vec<_> = (stage.placements.iter())
        .filter_map(|(id, it)| Some((id, it, scene.objects.get(&it.object)?)))
        .filter(|(_, it, object)| is_wanted(it, object))
        .filter(|(_, it, object)| sheet.view.excess(it.at()) < object.visual_radius() * it.scale)
        .collect();
    shown.sort_by_key(|&(_, _, object)| Class::of(object));

    let has_room_for_names = sheet.scale >= CLOSE_UP || shown.len() <= FEW;
    let mut symbols = IndexMap::new();
    for (id, placement, object) in shown {
        let entry = symbols.entry(&placement.object);
        let reference = format!("#object-{}", entry.index());
        entry.or_insert_with(|| {
            symbol(object, sheet.scale * object.scale).set("id", &reference[1..])
        });

        let center = sheet.at(placement.on_map(object.bounds.center().xz()));
        let resized = format!("scale({})", number(placement.scale / object.scale));
        let tooltip = Title::new(pen::printable(&format!("{id}: {}", object.label)));
        let footprint = Use::new().set("href", reference).set("transform", resized);
        sheet.add(pen::turned(center, placement.heading).add(tooltip).add(footprint));
        Class::of(object).explain(sheet);

        let reach = object.bounds.size().xz().max_element() / 2.0 * placement.scale * sheet.scale;
        let holds_its_name = reach > 25.0;
        if has_room_for_names && !holds_its_name {
            sheet.labels.keep_clear(center, reach / 2.0);
        }
        if has_room_for_names && is_worth_naming(stage, id, placement) {
            let reach = if holds_its_name { 0.0 } else { reach };
            sheet.labels.beside(Kind::Detail, id, center, reach);
        }
    }
    sheet.add(symbols.into_values().fold(Definitions::new(), Definitions::add));
}

/// What the author placed is named, unless its site is.
fn is_worth_naming(stage: &Stage, id: &str, placement: &Placement) -> bool {
    placement.furnished_by.is_none() && stage.paving.sites.values().all(|site| site.placement != id)
}

/// An object round the middle of its bounds, at some pixels to its own unit.
fn symbol(object: &Object, scale: f64) -> Group {
    let half = object.bounds.size().xz() / 2.0 * scale;
    let extent = half.max_element();
    let bulkiest = object.parts.iter().max_by(|a, b| bulk(a).total_cmp(&bulk(b)));
    let color = bulkiest.map_or(Color::hex(0x808080), |part| part.material.colors[0]);
    match Class::of(object) {
        Class::Tree if extent < 9.0 => tree(extent.max(2.0), color),
        Class::Tree => from_above(object, scale, shade(color), 1.2).set("opacity", 0.9),
        Class::Person => person(extent.max(2.2), color),
        Class::Vehicle if half.x < 14.0 => vehicle(half.max(dvec2(3.5, 1.8)), color),
        Class::Other if extent < 1.5 => Group::new().add(pen::dot(1.2, color, INK, 0.3)),
        Class::Building | Class::Vehicle => from_above(object, scale, INK, 1.8),
        Class::Other => from_above(object, scale, INK, 0.7),
    }
}

fn shade(foliage: Color) -> Color {
    foliage.mix(Color::hex(0x10240c), 0.45)
}

fn bulk(part: &Part) -> f64 {
    part.size.element_product()
}

fn tree(radius: f64, color: Color) -> Group {
    let crown = pen::dot(radius, color, shade(color), 0.6).set("fill-opacity", 0.85);
    Group::new().add(crown).add(pen::dot(radius / 6.0, shade(color), "none", 0.0))
}

fn person(radius: f64, color: Color) -> Group {
    let diamond = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| way * radius * 1.3);
    let trace = pen::trace(diamond, true);
    Group::new().add(pen::stroked(&trace, INK, 2.0)).add(pen::outlined(&trace, color, "#fff", 0.8))
}

/// It points the way that it faces.
fn vehicle(half: DVec2, color: Color) -> Group {
    let outline = [(-1.0, -1.0), (0.45, -1.0), (1.0, 0.0), (0.45, 1.0), (-1.0, 1.0)];
    let trace = pen::trace(outline.map(|(x, y)| dvec2(x, y) * half), true);
    Group::new().add(pen::outlined(&trace, color, INK, 0.7))
}

/// Its parts from the lowest to the highest, inside one outline.
fn from_above(object: &Object, scale: f64, edge: impl Display, edge_width: f64) -> Group {
    let mut tops: Vec<_> = object.parts.iter().map(|part| Top::of(part, object, scale)).collect();
    let least_area = (tops.iter().map(Top::area).fold(0.0, f64::max) / 4.0).min(2.0);
    tops.retain(|top| top.area() >= least_area);
    tops.sort_by(|a, b| a.height.total_cmp(&b.height));

    let silhouette: String = tops.iter().map(Top::trace).collect();
    let fills = tops.iter().map(|top| pen::filled(&top.trace(), top.color));
    fills.fold(Group::new().add(pen::stroked(&silhouette, edge, edge_width)), Group::add)
}

/// A part from above.
struct Top {
    /// Convex, and in pixels.
    outline: Vec<DVec2>,
    height: f64,
    color: Color,
}

impl Top {
    fn of(part: &Part, object: &Object, scale: f64) -> Self {
        const DIRECTIONS: u32 = 16;
        let (pose, middle) = (part.rest_pose(&object.joints), object.bounds.center());
        let place = |point: &DVec3| (pose.transform_point3(point * part.size) - middle) * scale;
        let points: Vec<_> = Shell::of(part).points.iter().map(place).collect();
        let furthest = |step: u32| {
            let way = DVec2::from_angle(TAU * (f64::from(step) + 0.5) / f64::from(DIRECTIONS));
            points.iter().map(|point| point.xz()).max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
        };
        let mut outline: Vec<_> = (0..DIRECTIONS).filter_map(furthest).collect();
        outline.dedup_by(|a, b| a.distance(*b) < 0.2);
        Self { outline, height: Aabb::around(points).max.y, color: part.material.colors[0] }
    }

    fn area(&self) -> f64 {
        signed_area(&self.outline).abs()
    }

    fn trace(&self) -> String {
        pen::trace(self.outline.iter().copied(), true)
    }
}
