//! Going nowhere in particular.

use oneiro_kernel::math::DVec2;

use super::Walkways;
use crate::plane::middle;

impl Walkways {
    /// Where someone ends up who takes a random onward turn at every fork, until they are about a
    /// distance away or at a dead end. `roll` gives numbers from 0 up to 1.
    pub fn ramble(&self, from: DVec2, distance: f64, mut roll: impl FnMut() -> f64) -> DVec2 {
        const MOST_TRIANGLES: usize = 64;
        let Some(start) = self.find_footing(from) else { return from };
        let (mut here, mut behind) = (start.triangle, start.triangle);
        let centre = |triangle: usize| middle(&self.triangles[triangle].corners);
        for _ in 0..MOST_TRIANGLES {
            // Wide ways are likelier, so that few rambles end in the nooks beside them.
            let mut exits = self.triangles[here].exits(behind);
            let mut choice = roll() * exits.clone().map(|(_, gate)| gate.length()).sum::<f64>();
            let Some((next, _)) = exits.find(|(_, gate)| {
                choice -= gate.length();
                choice < 0.0
            }) else {
                break;
            };
            (here, behind) = (next, here);
            if centre(here).distance(from) >= distance {
                break;
            }
        }
        let [a, b, c] = self.triangles[here].corners;
        centre(here).midpoint(a.lerp(b.lerp(c, roll()), roll()))
    }
}
