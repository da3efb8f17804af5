//! Light adds up in linear colour, and pictures hold sRGB.

use std::array;
use std::sync::LazyLock;

use glam::Vec3;
use libm::powf;
use oneiro_kernel::Color;

const LEVELS: usize = 2048;

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        value => powf((value + 0.055) / 1.055, 2.4),
    })
});

/// By the square root of the light, which gives dark colours their share of the levels.
static ENCODED: LazyLock<[u8; LEVELS + 1]> = LazyLock::new(|| {
    array::from_fn(|level| {
        let value = match (level * level) as f32 / (LEVELS * LEVELS) as f32 {
            dark @ ..0.0031308 => dark * 12.92,
            light => 1.055 * powf(light, 1.0 / 2.4) - 0.055,
        };
        (value * 255.0).round() as u8
    })
});

pub(super) fn linear(Color(bytes): Color) -> Vec3 {
    bytes.map(|byte| LINEAR[usize::from(byte)]).into()
}

pub(super) fn hex(rgb: u32) -> Vec3 {
    linear(Color::hex(rgb))
}

pub(super) fn encode(light: Vec3) -> Color {
    let level = |channel: f32| ((channel.sqrt() * LEVELS as f32 + 0.5) as usize).min(LEVELS);
    Color(light.to_array().map(|channel| ENCODED[level(channel)]))
}
