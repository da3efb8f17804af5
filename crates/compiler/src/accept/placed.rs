use std::ops::Deref;

use oneiro_kernel::Id;
use oneiro_scene::{Object, Placement};
use oneiro_space::Solid;
use oneiro_syntax::{Code, Diagnostic};

use crate::check::Node;

/// A placement, and all that goes with it.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub(super) index: usize,
    pub(super) id: &'a Id,
    pub(super) placement: &'a Placement,
    pub(super) model: &'a Object,
    /// Its `place`, or the `furnish` that made it.
    pub(super) node: &'a Node<'a>,
}

impl Deref for Placed<'_> {
    type Target = Placement;

    fn deref(&self) -> &Placement {
        self.placement
    }
}

impl<'a> Placed<'a> {
    pub(super) fn radius(self) -> f64 {
        self.model.body.radius * self.scale
    }

    pub(super) fn height(self) -> f64 {
        self.model.body.height * self.scale
    }

    pub(super) fn visual_radius(self) -> f64 {
        self.model.visual_radius() * self.scale
    }

    pub(super) fn solids(self) -> impl Iterator<Item = Solid> + 'a {
        Solid::of_placed(self.model, self.placement)
    }

    /// Others must find a way around it.
    pub(super) fn is_obstacle(self) -> bool {
        self.is_static() && self.model.is_solid()
    }

    /// An error about where it stands.
    pub(super) fn error(self, code: Code, message: String) -> Diagnostic {
        Diagnostic::error(code, self.node.span_of("at"), message).at(self.at())
    }
}
