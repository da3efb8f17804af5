//! Shapes turned about the Y axis. A profile's points are a radius and a height, from the bottom up.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use oneiro_kernel::math::{DVec2, dvec2, dvec3};

use super::Shell;

/// A cone when the taper is 0.
pub(super) fn cylinder(taper: f64) -> Shell {
    let rim = [dvec2(0.0, -0.5), dvec2(0.5, -0.5), dvec2(0.5 * taper, 0.5), dvec2(0.0, 0.5)];
    let walls: Vec<_> = rim.windows(2).filter(|wall| wall[0] != wall[1]).collect();
    turn(16, &walls)
}

pub(super) fn sphere() -> Shell {
    let profile: Vec<_> = arc(-FRAC_PI_2, PI, 12).map(|point| point * 0.5).collect();
    turn(16, &[&profile])
}

/// Each cap takes a quarter of the height.
pub(super) fn capsule() -> Shell {
    let cap = |start: f64, middle: f64| {
        arc(start, FRAC_PI_2, 4).map(move |point| point * dvec2(0.5, 0.25) + dvec2(0.0, middle))
    };
    let profile: Vec<_> = cap(-FRAC_PI_2, -0.25).chain(cap(0.0, 0.25)).collect();
    turn(12, &[&profile])
}

/// Its hole runs along Z.
pub(super) fn torus() -> Shell {
    // The seam is inside the hole, where it shows least.
    let profile: Vec<_> = arc(-PI, TAU, 10).map(|point| point * 0.08 + dvec2(0.42, 0.0)).collect();
    let mut shell = turn(24, &[&profile]);
    for point in &mut shell.points {
        *point = dvec3(point.x, -point.z, point.y);
    }
    shell.refit();
    shell
}

/// Points of the unit circle, both ends included. Those on an axis are exactly on it, so that
/// poles close.
pub(super) fn arc(start: f64, sweep: f64, steps: u32) -> impl Iterator<Item = DVec2> + Clone {
    (0..=steps).map(move |step| {
        let point = DVec2::from_angle(start + sweep * f64::from(step) / f64::from(steps));
        if point.abs().min_element() < 1e-12 { point.round() } else { point }
    })
}

/// Each profile is smooth, with a hard edge between it and the next.
fn turn(sides: u32, profiles: &[&[DVec2]]) -> Shell {
    let circle: Vec<_> = arc(0.0, TAU, sides).take(sides as usize).collect();
    let ring = |&DVec2 { x: radius, y }| {
        circle.iter().map(move |way| dvec3(radius * way.y, y, radius * way.x))
    };
    let mut shell = Shell::default();
    for profile in profiles {
        shell.tube(circle.len(), profile.iter().flat_map(ring));
    }
    shell
}
