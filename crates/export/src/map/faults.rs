//! What is wrong with a world: numbered markers on the plan, and their messages beneath it.

use glam::{DVec2, dvec2};
use svg::Node;
use svg::node::element::{Group, Title};

use super::pen::{self, FAINT_INK, INK};
use super::sheet::Sheet;

/// More would bury the plan.
const MOST: usize = 100;
/// A fault is often that something has left the world, so it is marked up to this many pixels out.
const REACH_PAST_EDGE: f64 = 100.0;
const BADGE_RADIUS: f64 = 10.0;
const LETTERS: f64 = 13.0;
const LINE: f64 = 18.0;

/// A diagnostic, as a map needs it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub message: String,
    pub is_error: bool,
    /// Without a point, it is listed but not marked.
    pub at: Option<DVec2>,
}

impl Fault {
    fn color(&self) -> &'static str {
        if self.is_error { "#d1101e" } else { "#b86e00" }
    }

    fn badge(&self, number: usize, at: DVec2) -> Group {
        let figure = pen::centered(&number.to_string(), DVec2::ZERO, 11.5, "#fff");
        let disc = pen::dot(BADGE_RADIUS, self.color(), "#fff", 1.5);
        pen::moved(at).add(disc).add(figure.set("font-weight", "bold"))
    }
}

fn numbered(faults: &[Fault]) -> impl Iterator<Item = (usize, &Fault)> {
    (1..=MOST).zip(faults)
}

/// Each badge stands a little way off on a pin, so that it hides neither its fault nor another.
pub(super) fn mark(sheet: &mut Sheet, faults: &[Fault]) {
    let mut badges = Vec::new();
    let (mut pins, mut heads) = (Group::new(), Group::new().set("id", "markers"));
    for (number, fault) in numbered(faults) {
        let Some(at) = fault.at.filter(|&at| sheet.view.excess(at) < REACH_PAST_EDGE / sheet.scale)
        else {
            continue;
        };
        let point = sheet.at(at);
        let badge = free_spot(point, &badges, sheet.size());
        badges.push(badge);
        sheet.labels.keep_clear(point, 5.0);
        sheet.labels.keep_clear(badge, BADGE_RADIUS);

        pins.append(pen::stroked(&pen::trace([point, badge], false), fault.color(), 1.5));
        pins.append(pen::moved(point).add(pen::dot(3.5, fault.color(), "#fff", 1.2)));
        heads.append(fault.badge(number, badge).add(Title::new(pen::printable(&fault.message))));
        let name = if fault.is_error { "error" } else { "warning" };
        sheet.explain(name, pen::dot(7.0, fault.color(), "#fff", 1.5));
    }
    sheet.add(pins);
    sheet.add(heads);
}

/// The first place on a spiral round a point that is on the sheet and clear of other badges.
fn free_spot(point: DVec2, badges: &[DVec2], sheet: DVec2) -> DVec2 {
    let margin = DVec2::splat(BADGE_RADIUS + 1.0);
    let spiral = (0..2000).map(f64::from).map(|step| {
        let spot = point + DVec2::from_angle(0.7 * step - 1.0) * (26.0 + 0.5 * step);
        spot.min(sheet - margin).max(margin)
    });
    let is_free = |spot: &DVec2| badges.iter().all(|it| it.distance(*spot) > 2.0 * margin.x);
    spiral.into_iter().find(is_free).unwrap_or(point)
}

/// The messages, from a corner and up to a right edge, and how far down they reach.
pub(super) fn list(faults: &[Fault], corner: DVec2, right: f64) -> (Group, f64) {
    let (mut list, mut y) = (Group::new().set("id", "faults"), corner.y);
    let left = corner.x + 3.0 * BADGE_RADIUS;
    for (number, fault) in numbered(faults) {
        list.append(fault.badge(number, dvec2(corner.x + BADGE_RADIUS, y)));
        for line in wrapped(&fault.message, right - left) {
            list.append(pen::text(&line, dvec2(left, y), LETTERS, INK));
            y += LINE;
        }
        y += 8.0;
    }
    if faults.len() > MOST {
        let rest = format!("and {} more", faults.len() - MOST);
        list.append(pen::text(&rest, dvec2(left, y), LETTERS, FAINT_INK));
    }
    (list, if faults.is_empty() { y - super::MARGIN } else { y })
}

fn wrapped(message: &str, width: f64) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in message.split_whitespace() {
        match lines.last_mut() {
            Some(line) if pen::text_width(&format!("{line} {word}"), LETTERS) <= width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
