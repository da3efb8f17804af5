//! The plan as it is drawn: each thing over the last, and the labels over them all.

use std::fmt::Display;

use glam::{DVec2, dvec2};
use indexmap::IndexMap;
use oneiro_space::plane::{Area, Segment, segments};
use svg::Node;
use svg::node::element::{Group, Path};

use super::labels::Labels;
use super::pen::{self, moved};

pub(super) struct Sheet {
    /// The part of the world that is shown.
    pub(super) view: Area,
    /// Pixels to the unit.
    pub(super) scale: f64,
    pub(super) labels: Labels,
    /// A sample, drawn round the origin, of each kind of thing that is in view.
    pub(super) legend: IndexMap<String, Group>,
    drawing: Group,
}

/// One stroke of the several that may make up a line.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) color: &'static str,
    /// In pixels.
    pub(super) width: f64,
    pub(super) dashes: &'static str,
}

impl Stroke {
    pub(super) const fn solid(color: &'static str, width: f64) -> Self {
        Self { color, width, dashes: "none" }
    }

    pub(super) fn along(self, trace: &str) -> Path {
        pen::stroked(trace, self.color, self.width).set("stroke-dasharray", self.dashes)
    }
}

impl Sheet {
    pub(super) fn new(view: Area) -> Self {
        let longest = view.size().max_element();
        let scale = (longest / 5.0).clamp(1100.0, 2000.0) / longest;
        let labels = Labels::new(view.size() * scale);
        Self { view, scale, labels, legend: IndexMap::new(), drawing: Group::new() }
    }

    pub(super) fn size(&self) -> DVec2 {
        self.view.size() * self.scale
    }

    /// Where a point of the world is on the sheet.
    pub(super) fn at(&self, point: DVec2) -> DVec2 {
        (point - self.view.min) * self.scale
    }

    pub(super) fn all_at(&self, points: &[DVec2]) -> Vec<DVec2> {
        points.iter().map(|&point| self.at(point)).collect()
    }

    pub(super) fn trace(&self, points: &[DVec2], closed: bool) -> String {
        pen::trace(self.all_at(points), closed)
    }

    pub(super) fn shows(&self, points: &[DVec2]) -> bool {
        Area::around(points.iter().copied()).overlaps(self.view)
    }

    pub(super) fn add(&mut self, node: impl Into<Box<dyn Node>>) {
        self.drawing.append(node);
    }

    /// Gives something a line of the legend, unless it has one.
    pub(super) fn explain(&mut self, name: &str, sample: impl Into<Box<dyn Node>>) {
        self.legend.entry(name.to_owned()).or_insert_with(|| Group::new().add(sample));
    }

    pub(super) fn explain_area(&mut self, name: &str, color: impl Display, edge: &str) {
        self.explain(name, pen::outlined("M-12,-6h24v12h-24z", color, edge, 1.0));
    }

    pub(super) fn explain_line(&mut self, name: &str, strokes: &[Stroke]) {
        let widest = strokes.iter().map(|stroke| stroke.width).fold(0.0, f64::max);
        let thinned = |it: &Stroke| Stroke { width: it.width * (9.0 / widest).min(1.0), ..*it };
        let trace = pen::trace([dvec2(-12.0, 0.0), dvec2(12.0, 0.0)], false);
        let strokes = strokes.iter().map(|stroke| thinned(stroke).along(&trace));
        self.explain(name, strokes.fold(Group::new(), Group::add));
    }

    pub(super) fn area(&mut self, name: &str, outline: &[DVec2], color: impl Display, edge: &str) {
        if self.shows(outline) {
            self.add(pen::outlined(&self.trace(outline, true), &color, edge, 1.0));
            self.explain_area(name, color, edge);
        }
    }

    pub(super) fn line(&mut self, name: &str, line: &[DVec2], closed: bool, of: &[Stroke]) {
        let reach = of.iter().map(|stroke| stroke.width).fold(0.0, f64::max) / self.scale;
        let is_shown =
            |it: Segment| Area::around([it.from, it.to]).grown(reach).overlaps(self.view);
        if segments(line, closed).any(is_shown) {
            let trace = self.trace(line, closed);
            of.iter().for_each(|stroke| self.add(stroke.along(&trace)));
            self.explain_line(name, of);
        }
    }

    /// Puts a symbol at a point of the world, and keeps labels off it.
    pub(super) fn symbol(&mut self, name: &str, at: DVec2, radius: f64, symbol: Group) {
        if self.view.contains(at) {
            self.add(moved(self.at(at)).add(symbol.clone()));
            self.labels.keep_clear(self.at(at), radius);
            self.explain(name, symbol);
        }
    }

    pub(super) fn unlabelled(self) -> Group {
        self.drawing
    }

    pub(super) fn finish(self) -> Group {
        self.drawing.add(self.labels.placed())
    }
}
