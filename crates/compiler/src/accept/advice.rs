//! Finds somewhere else for a thing that is in the wrong place.

use oneiro_kernel::math::{DVec2, lifted};
use oneiro_scene::Placement;
use oneiro_space::plane::ring;
use oneiro_syntax::Diagnostic;

use super::standing::stands_well;
use super::{Placed, Proof, Trial};
use crate::figures::point;

/// A search can take hundreds of tries, so a flood of errors does not get one each.
const MOST_ADVISED: usize = 200;

impl Trial<'_> {
    /// Judges a placement. One that would pass somewhere nearby is told where.
    pub(super) fn judge_position(&self, placed: Placed, check: impl Fn(Placed) -> Proof) {
        self.judge(check(placed).map_err(|error| {
            self.advise_placing(*error, placed, placed.at(), |moved| check(moved).is_ok()).into()
        }));
    }

    /// Adds a spot near some point that would do for a placement, and upset nothing else.
    pub(super) fn advise_placing(
        &self,
        error: Diagnostic,
        placed: Placed,
        near: DVec2,
        would_do: impl Fn(Placed) -> bool,
    ) -> Diagnostic {
        if placed.furnished_by.is_some() {
            return error.help("change this rule's `setback`, `spacing` or `seed`");
        }
        let lift = placed.position.y - self.terrain().standing(placed.at());
        let spot = self.nearby(near, |to| {
            let position = lifted(to, self.terrain().standing(to) + lift);
            let moved = Placement { position, ..placed.placement.clone() };
            let moved = Placed { placement: &moved, ..placed };
            !self.is_in_the_way(moved) && would_do(moved) && stands_well(self, moved).is_ok()
        });
        match spot.map(point) {
            Some(to) if self.statements.names(placed.id) => error.help(format!(
                "`at={to}` would fix this; check that it suits what refers to `{}`",
                placed.id
            )),
            Some(to) => error.help(format!("`at={to}` would do")),
            None => error,
        }
    }

    /// A round point of the world that would do, as near to another as a quick search finds.
    pub(super) fn nearby(&self, from: DVec2, would_do: impl Fn(DVec2) -> bool) -> Option<DVec2> {
        const RADII: [f64; 16] =
            [2., 4., 6., 8., 12., 16., 24., 32., 48., 64., 96., 128., 192., 256., 384., 512.];
        if self.error_count() >= MOST_ADVISED {
            return None;
        }
        let tries = RADII
            .into_iter()
            .flat_map(|radius| ring(self.bounds().nearest(from), radius, 16).skip(1))
            .map(DVec2::round);
        tries.filter(|&to| self.bounds().contains(to)).find(|&to| would_do(to))
    }

    /// Whether it might block someone's way or share another thing's spot.
    fn is_in_the_way(&self, placed: Placed) -> bool {
        let it = self.streets;
        let ways =
            [&it.reserved, &it.circuit, &it.site_paths, &it.floors, &it.corridors, &it.waters];
        placed.is_obstacle()
            && placed.solids().any(|solid| {
                let mut hits = self.space.intrusions(solid.base(), solid.reach(), placed.height());
                ways.iter().any(|way| way.nearest(solid.center(), solid.reach()).is_some())
                    || hits.any(|(other, _)| other.owner != Some(placed.index))
            })
    }
}
