//! SVG's shapes and text, in the page's pixels.

use std::fmt::Display;

use glam::DVec2;
use svg::node::element::{Circle, Group, Path, Rectangle, Text};
use unicode_width::UnicodeWidthStr;

pub(super) const INK: &str = "#2b2f36";
pub(super) const FAINT_INK: &str = "#6a707a";
pub(super) const PAPER: &str = "#fbfaf6";

/// Rounded, since finer digits would only fill the file.
pub(super) fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// The data of a path through some points.
pub(super) fn trace(points: impl IntoIterator<Item = DVec2>, closed: bool) -> String {
    let pairs: Vec<_> = points
        .into_iter()
        .map(|point| format!("{},{}", number(point.x), number(point.y)))
        .collect();
    format!("M{}{}", pairs.join(" "), if closed { "z" } else { "" })
}

pub(super) fn filled(trace: &str, color: impl Display) -> Path {
    Path::new().set("d", trace).set("fill", color.to_string())
}

pub(super) fn outlined(trace: &str, color: impl Display, edge: &str, width: f64) -> Path {
    filled(trace, color).set("stroke", edge).set("stroke-width", number(width))
}

pub(super) fn stroked(trace: &str, color: impl Display, width: f64) -> Path {
    outlined(trace, "none", &color.to_string(), width)
}

pub(super) fn rectangle(corner: DVec2, size: DVec2) -> Rectangle {
    let rectangle = Rectangle::new().set("x", number(corner.x)).set("y", number(corner.y));
    rectangle.set("width", number(size.x)).set("height", number(size.y))
}

/// A disc round the origin.
pub(super) fn dot(radius: f64, color: impl Display, edge: impl Display, width: f64) -> Circle {
    let disc = Circle::new().set("r", number(radius)).set("fill", color.to_string());
    disc.set("stroke", edge.to_string()).set("stroke-width", width)
}

pub(super) fn moved(to: DVec2) -> Group {
    turned(to, 0.0)
}

pub(super) fn turned(to: DVec2, angle: f64) -> Group {
    let shift = format!("translate({} {})", number(to.x), number(to.y));
    let turn = format!(" rotate({})", number(angle.to_degrees()));
    Group::new().set("transform", if angle == 0.0 { shift } else { shift + &turn })
}

/// Words that begin at a point, which is halfway up their letters.
pub(super) fn text(words: &str, at: DVec2, size: f64, color: &str) -> Text {
    let text = Text::new(printable(words)).set("font-size", size).set("fill", color);
    text.set("x", number(at.x)).set("y", number(at.y + 0.35 * size))
}

pub(super) fn centered(words: &str, at: DVec2, size: f64, color: &str) -> Text {
    text(words, at, size, color).set("text-anchor", "middle")
}

/// A little more than most fonts take. The reader's font is not known.
pub(super) fn text_width(words: &str, size: f64) -> f64 {
    let wide = words.chars().filter(|&it| it.is_uppercase() || matches!(it, 'm' | 'w')).count();
    (printable(words).width() as f64 * 0.56 + wide as f64 * 0.22) * size
}

/// Without the characters that XML forbids even when they are escaped.
pub(super) fn printable(words: &str) -> String {
    let replace = |character: char| match character {
        '\t' | '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    words.chars().map(replace).collect()
}
