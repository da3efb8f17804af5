//! Pulling a path taut.

use oneiro_kernel::math::DVec2;

use crate::plane::Segment;

/// The corners of the shortest line through a row of gates, the last of which is a point, each with
/// the index of its gate. A gate runs from the walker's negative side to their positive.
///
/// A funnel narrows from each corner until one of its sides crosses the other, and that side's end
/// is the next corner.
pub(super) fn corners(start: DVec2, gates: &[Segment]) -> impl Iterator<Item = (DVec2, usize)> {
    let next_corner = move |&(apex, first): &(DVec2, usize)| {
        let mut sides = [(apex, first); 2];
        for (index, gate) in gates.iter().enumerate().skip(first) {
            for (side, end, outwards) in [(0, gate.from, -1.0), (1, gate.to, 1.0)] {
                let beyond = |to: DVec2| Segment { from: apex, to }.side(end) * outwards;
                if beyond(sides[side].0) > 0.0 {
                    continue;
                }
                if beyond(sides[1 - side].0) < 0.0 {
                    return Some(sides[1 - side]);
                }
                sides[side] = (end, index + 1);
            }
        }
        None
    };
    let corners = std::iter::successors(Some((start, 0)), next_corner).skip(1);
    corners.map(|(corner, gates_passed)| (corner, gates_passed - 1))
}
