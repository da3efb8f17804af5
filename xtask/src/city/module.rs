//! One Dream file, as it is being written.

use glam::{DVec2, dvec2};

use super::catalogue::Object;

#[derive(PartialEq)]
pub(super) struct Module {
    pub(super) name: String,
    pub(super) text: String,
}

impl Module {
    pub(super) fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), text: "dream 2;\n".into() }
    }

    /// Vectors print with spaces, which would swell the file with bytes that cost nothing to read.
    pub(super) fn add(&mut self, statement: impl AsRef<str>) {
        self.text += &statement.as_ref().replace(", ", ",");
        self.text.push('\n');
    }

    pub(super) fn import<'a>(&mut self, objects: impl IntoIterator<Item = &'a Object>) {
        objects.into_iter().for_each(|object| self.borrow([object.library, &object.id]));
    }

    pub(super) fn borrow(&mut self, [library, id]: [&str; 2]) {
        self.add(format!("asset {id}(module={library}, object={id});"));
    }
}

/// A Dream array.
pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

/// The corners of one round the origin.
pub(super) fn rectangle(size: DVec2) -> [DVec2; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| dvec2(x, y) * size)
}

/// The block of a path through some points.
pub(super) fn path(points: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let points: String = points.into_iter().map(|at| format!("point(at={at:.0});")).collect();
    format!("{{{points}}}")
}
