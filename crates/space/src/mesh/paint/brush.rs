use std::f64::consts::TAU;

use oneiro_kernel::math::DVec2;

use super::LINE;
use crate::mesh::ground::Ground;
use crate::mesh::{Look, Mesh};
use crate::plane::{Rectangle, convex_pieces, ribbon};

/// Lays shapes on the ground, each over the last.
pub(super) struct Brush<'a> {
    pub(super) ground: &'a Ground<'a>,
    pub(super) mesh: Mesh,
}

impl Brush<'_> {
    pub(super) fn pieces(&mut self, pieces: &[Vec<DVec2>], look: Look) {
        pieces.iter().for_each(|piece| self.ground.drape(piece, look, &mut self.mesh));
    }

    pub(super) fn rectangle(&mut self, rectangle: Rectangle, look: Look) {
        self.ground.drape(&rectangle.corners(), look, &mut self.mesh);
    }

    pub(super) fn polygon(&mut self, outline: &[DVec2], look: Look) {
        self.pieces(&convex_pieces(outline), look);
    }

    pub(super) fn ribbon(&mut self, line: &[DVec2], closed: bool, reach: f64, look: Look) {
        self.pieces(&ribbon(line, closed, reach), look);
    }

    /// A bicycle, drawn across its track to be read by someone riding along it.
    pub(super) fn cycle_sign(&mut self, center: DVec2, along: DVec2) {
        let place = |[x, y]: [f64; 2]| center + along.perp() * x + along * y * 1.5;
        let wheel = |x: f64| {
            let rim = (0..10).map(|step| DVec2::from_angle(TAU * f64::from(step) / 10.0) * 2.2);
            rim.map(|point| place([x + point.x, point.y])).collect::<Vec<_>>()
        };
        self.ribbon(&wheel(-3.6), true, 0.35, LINE);
        self.ribbon(&wheel(3.6), true, 0.35, LINE);
        let frame = [[-3.6, 0.0], [-1.4, 3.4], [2.4, 3.4], [0.0, 0.0]];
        self.ribbon(&frame.map(place), true, 0.3, LINE);
        self.ribbon(&[[3.6, 0.0], [2.0, 4.8], [0.8, 4.8]].map(place), false, 0.3, LINE);
    }
}
