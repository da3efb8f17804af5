//! The questions that many checks ask about a spot: is it in the world, dry and clear?

use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles};
use oneiro_space::Solid;
use oneiro_space::bridge::Deck;
use oneiro_space::plane::Area;
use oneiro_syntax::{Code, Diagnostic, Span};

use super::{Proof, Trial, refute};
use crate::check::Node;
use crate::figures::{number, point};

impl<'a> Trial<'a> {
    /// Some points of a thing are all at least a margin inside the world.
    pub(super) fn inside(
        &self,
        span: Span,
        what: &str,
        points: impl IntoIterator<Item = DVec2>,
        margin: f64,
    ) -> Proof {
        let mut extent = Area::around([]);
        let points = points
            .into_iter()
            .inspect(|&at| extent = Area { min: extent.min.min(at), max: extent.max.max(at) });
        let excesses = points.map(|at| (at, self.bounds().excess(at)));
        let worst = excesses
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|(_, excess)| excess + margin > 1e-9);
        refute(worst, |(at, excess)| {
            let (size, side) =
                (point(self.stage.size), if excess > 0.0 { "outside" } else { "inside" });
            let rule = if margin > 0.0 {
                format!("; it must be {} inside", number(margin))
            } else {
                String::new()
            };
            let message = format!(
                "{what} at {} is {} {side} the world, which runs from [0,0] to {size}{rule}",
                point(at),
                number(excess.abs())
            );
            let (needed, room) = (extent.grown(margin), self.bounds());
            let shift =
                (room.min - needed.min).max(DVec2::ZERO) + (room.max - needed.max).min(DVec2::ZERO);
            let help = if needed.size().cmple(room.size()).all() {
                format!("move it by {}", point(shift.abs().ceil().copysign(shift)))
            } else {
                format!(
                    "it takes up {} in all; make it smaller, or the world's `size` larger",
                    point(needed.size().ceil())
                )
            };
            Diagnostic::error(Code::OutOfBounds, span, message).at(at).help(help)
        })
    }

    /// No point of a thing is in water.
    pub(super) fn dry(
        &self,
        span: Span,
        what: &str,
        mut points: impl Iterator<Item = DVec2>,
    ) -> Proof {
        refute(points.find(|&at| self.terrain().is_wet(at)), |at| {
            let water = self.streets.waters.under(at, -1.0).next().map_or("", |patch| &patch.id);
            let message = format!(
                "{what} is in `{water}` at {}, where it is {} deep; it must be dry",
                point(at),
                number(self.terrain().depth(at))
            );
            Diagnostic::error(Code::Wet, span, message)
                .at(at)
                .help("keep to dry land, or to a `bridge`")
        })
    }

    /// A cylinder is in no solid but those of the placement that it belongs to.
    pub(super) fn clear(
        &self,
        span: Span,
        what: &str,
        (base, radius, height): (DVec3, f64, f64),
        own: Option<usize>,
    ) -> Proof {
        let is_other = |solid: &Solid| own.is_none() || solid.owner != own;
        let mut hits = self.space.intrusions(base, radius, height);
        let hit = hits.find(|&(solid, depth)| depth > 1e-6 && is_other(solid) && self.stays(solid));
        refute(hit, |(solid, depth)| {
            let message = format!(
                "{what} at {} is {} into {}; it needs a clear radius of {}",
                point(base.xz()),
                number(depth),
                self.name_of(solid),
                number(radius)
            );
            self.noting(Diagnostic::error(Code::Blocked, span, message).at(base.xz()), solid.owner)
        })
    }

    /// Whether it is likely to be there still, once the errors so far are fixed.
    pub(super) fn stays(&self, solid: &Solid) -> bool {
        let owner = solid.owner.map(|owner| self.placed[owner].node);
        !self.is_blamed(owner.unwrap_or_else(|| self.bridge_at(solid.center())))
    }

    /// The statement of the bridge whose deck or rail is at a point.
    pub(super) fn bridge_at(&self, at: DVec2) -> &'a Node<'a> {
        let deck = self.streets.decks.nearest(at, Deck::RAIL_WIDTH);
        deck.map_or(self.world, |(patch, _)| self.node(&["bridge"], &patch.id))
    }

    pub(super) fn name_of(&self, solid: &Solid) -> String {
        match solid.owner {
            Some(owner) => format!("`{}`", self.placed[owner].id),
            None => format!("a rail of `{}`", self.bridge_at(solid.center()).id()),
        }
    }

    /// Points to the other placement that is involved.
    pub(super) fn noting(&self, error: Diagnostic, other: Option<usize>) -> Diagnostic {
        other.map(|index| self.placed[index]).into_iter().fold(error, |error, other| {
            error.note(
                other.node.head(),
                format!("`{}` is placed here, at {}", other.id, point(other.at())),
            )
        })
    }
}
