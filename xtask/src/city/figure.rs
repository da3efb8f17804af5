//! A pen for the statements inside one object. It numbers them, so that they need no names.

use glam::DVec3;

use super::module::Module;

/// Every library declares these, each in colours of its own.
pub(super) const MATERIALS: [(&str, &str); 13] = [
    ("paint", "toon"),
    ("trim", "toon"),
    ("metal", "toon"),
    ("glass", "toon"),
    ("rubber", "toon"),
    ("skin", "toon"),
    ("leaf", "grain"),
    ("light", "glow"),
    ("canvas", "stripes"),
    ("fabric", "cloth"),
    ("bricks", "brick"),
    ("timber", "wood"),
    ("rock", "stone"),
];

pub(super) struct Figure<'a> {
    module: &'a mut Module,
    statements: usize,
}

impl<'a> Figure<'a> {
    pub(super) fn new(module: &'a mut Module) -> Self {
        Self { module, statements: 0 }
    }

    pub(super) fn measure(&mut self, kind: &str, axis: char, meters: f64) {
        self.module.add(format!("measure(kind={kind}, axis={axis}, meters={meters:.2});"));
    }

    pub(super) fn body(&mut self, interaction: &str, radius: f64, height: f64) {
        self.module
            .add(format!("body(interaction={interaction}, radius={radius}, height={height});"));
    }

    /// A statement that takes no id.
    pub(super) fn once(&mut self, statement: &str) {
        self.module.add(statement);
    }

    pub(super) fn statement(&mut self, command: &str, fields: &str) {
        self.head(command, fields, ';');
    }

    pub(super) fn block(&mut self, command: &str, fields: &str, body: impl FnOnce(&mut Self)) {
        self.head(command, fields, '{');
        body(self);
        self.module.add("}");
    }

    pub(super) fn part(&mut self, shape: &str, material: &str, at: [f64; 3], size: [f64; 3]) {
        self.part_with(shape, material, at, size, "");
    }

    /// `more` is further fields, each after a comma.
    pub(super) fn part_with(
        &mut self,
        shape: &str,
        material: &str,
        at: [f64; 3],
        size: [f64; 3],
        more: &str,
    ) {
        let (at, size) = (vector(at), vector(size));
        self.statement(
            "part",
            &format!("shape={shape}, material={material}, at={at}, size={size}{more}"),
        );
    }

    pub(super) fn beam(&mut self, material: &str, from: [f64; 3], to: [f64; 3], width: f64) {
        let (from, to) = (vector(from), vector(to));
        let fields =
            format!("material={material}, from={from}, to={to}, width={width}, depth={width}");
        self.statement("beam", &format!("shape=cylinder, {fields}, taper=0.6"));
    }

    /// Repeats what `body` draws, evenly round the vertical axis.
    pub(super) fn around(&mut self, count: u32, body: impl FnOnce(&mut Self)) {
        self.block("repeat", &format!("index=i, count={count}"), |figure| {
            figure.block("group", &format!("rot_deg=[0, i*360/{count}, 0]"), body);
        });
    }

    fn head(&mut self, command: &str, fields: &str, end: char) {
        self.statements += 1;
        self.module.add(format!("{command} {command}_{}({fields}){end}", self.statements));
    }
}

/// To two decimal places, as a person would write it.
pub(super) fn vector(components: [f64; 3]) -> DVec3 {
    (DVec3::from(components) * 100.0).round() / 100.0
}
