use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};
use oneiro_scene::{Contact, Footprint, Object, Placement};

use crate::plane::{self, Area, Rectangle, ring};

/// Heights that overlap by no more than this do not collide.
pub(crate) const GRAZE: f64 = 0.05;

/// An upright cylinder or box in the world. Things collide with these, and never with meshes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// The footprint is every point within `radius` of this: a disc's core has no size, and a box
    /// has no radius.
    core: Rectangle,
    radius: f64,
    pub bottom: f64,
    pub top: f64,
    /// The index of its placement in the stage. None for a bridge's rail.
    pub owner: Option<usize>,
    /// The index of the zone that it is.
    pub zone: Option<u8>,
}

/// How a disc overlaps a footprint.
#[derive(Clone, Copy)]
pub(crate) struct Overlap {
    /// The shortest way out.
    pub(crate) normal: DVec2,
    pub(crate) depth: f64,
}

impl Solid {
    pub fn cylinder(base: DVec3, radius: f64, height: f64) -> Self {
        let core = Rectangle { center: base.xz(), along: DVec2::X, half: DVec2::ZERO };
        Self { core, radius, bottom: base.y, top: base.y + height, owner: None, zone: None }
    }

    /// An object's contacts, or else its body, and then its zones.
    pub fn of_placed(object: &Object, placement: &Placement) -> impl Iterator<Item = Self> {
        let footprint = Footprint::Disc { radius: object.body.radius };
        let body = Contact { base: DVec3::ZERO, footprint, height: object.body.height };
        let zones = object
            .zones
            .iter()
            .zip(0..)
            .map(|(it, index)| Self { zone: Some(index), ..Self::placed(it.contact, placement) });
        let contacts =
            object.contacts.iter().copied().chain(object.contacts.is_empty().then_some(body));
        contacts.map(|contact| Self::placed(contact, placement)).chain(zones)
    }

    pub fn placed(contact: Contact, placement: &Placement) -> Self {
        let (base, scale) = (placement.in_space(contact.base), placement.scale);
        let column = |radius: f64| Self::cylinder(base, radius * scale, contact.height * scale);
        match contact.footprint {
            Footprint::Disc { radius } => column(radius),
            Footprint::Rectangle { size, heading } => {
                let along = DVec2::from_angle(placement.heading + heading);
                Self {
                    core: Rectangle { center: base.xz(), along, half: size * scale / 2.0 },
                    ..column(0.0)
                }
            }
        }
    }

    /// Grown or shrunk about the middle of its underside.
    pub fn scaled(self, scale: f64) -> Self {
        Self {
            core: Rectangle { half: self.core.half * scale, ..self.core },
            radius: self.radius * scale,
            top: self.top - (self.top - self.bottom) * (1.0 - scale),
            ..self
        }
    }

    pub fn owned_by(self, placement: usize) -> Self {
        Self { owner: Some(placement), ..self }
    }

    pub fn center(&self) -> DVec2 {
        self.core.center
    }

    /// The middle of its underside.
    pub fn base(&self) -> DVec3 {
        lifted(self.center(), self.bottom)
    }

    /// From the edge of its footprint to a point; negative inside.
    pub fn distance(&self, point: DVec2) -> f64 {
        let excess = self.core.local(point).abs() - self.core.half;
        excess.max(DVec2::ZERO).length() + excess.max_element().min(0.0) - self.radius
    }

    /// The furthest that it reaches from its centre.
    pub fn reach(&self) -> f64 {
        self.core.half.length() + self.radius
    }

    pub fn area(&self) -> Area {
        self.core.area().grown(self.radius)
    }

    /// A convex polygon just inside its footprint.
    pub(crate) fn outline(&self) -> Vec<DVec2> {
        if self.radius > 0.0 {
            ring(self.center(), self.radius, 12).skip(1).collect()
        } else {
            self.core.corners().to_vec()
        }
    }

    /// Whether any of it is between two heights.
    pub fn spans(&self, bottom: f64, top: f64) -> bool {
        self.top > bottom + GRAZE && self.bottom < top - GRAZE
    }

    /// How far a cylinder is into it.
    pub fn intrusion(&self, base: DVec3, radius: f64, height: f64) -> Option<f64> {
        self.spans(base.y, base.y + height)
            .then(|| self.overlap(base.xz(), radius))?
            .map(|overlap| overlap.depth)
    }

    /// The distance from its footprint to a polygon: 0 or less if they overlap.
    pub fn gap_to(&self, polygon: &[DVec2]) -> f64 {
        if self.radius > 0.0 {
            plane::distance(polygon, self.center()) - self.radius
        } else {
            plane::gap(polygon, &self.core.corners())
        }
    }

    pub(crate) fn overlap(&self, center: DVec2, radius: f64) -> Option<Overlap> {
        let depth = radius - self.distance(center);
        (depth > 0.0).then(|| {
            let local = self.core.local(center);
            let excess = local.abs() - self.core.half;
            let outside = excess.max(DVec2::ZERO);
            let nearest_face = if excess.x >= excess.y { DVec2::X } else { DVec2::Y };
            Overlap {
                normal: self.core.along.rotate(outside.normalize_or(nearest_face) * local.signum()),
                depth,
            }
        })
    }
}
