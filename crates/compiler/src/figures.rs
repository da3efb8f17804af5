//! Numbers as messages give them.

use oneiro_kernel::math::DVec2;

/// To a tenth, or to two figures if it is smaller than 1.
pub(crate) fn number(value: f64) -> f64 {
    let steps =
        [1e1, 1e2, 1e3, 1e4].into_iter().find(|steps| value.abs() * steps >= 10.0).unwrap_or(1e4);
    (value * steps).round() / steps + 0.0
}

/// As it would be written in a source.
pub(crate) fn point(point: DVec2) -> String {
    let [x, y] = ((point * 10.0).round() / 10.0 + 0.0).to_array();
    format!("[{x},{y}]")
}
