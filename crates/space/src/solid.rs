use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};
use oneiro_scene::dream::Interaction;
use oneiro_scene::{Contact, Footprint, Object, Placement};

use crate::plane::{Area, Rectangle};

/// An upright cylinder or box in the world. Things collide with these, and never with meshes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// The footprint is every point within `radius` of this: a disc's core has no size, and a box
    /// has no radius.
    core: Rectangle,
    radius: f64,
    pub(crate) bottom: f64,
    pub(crate) top: f64,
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
        Self { core, radius, bottom: base.y, top: base.y + height }
    }

    pub(crate) fn block(core: Rectangle, bottom: f64, top: f64) -> Self {
        Self { core, radius: 0.0, bottom, top }
    }

    /// A solid object's contacts, or else its body, and its zones.
    pub(crate) fn of_placed(object: &Object, placement: &Placement) -> impl Iterator<Item = Self> {
        let footprint = Footprint::Disc { radius: object.body.radius };
        let body = Contact { base: DVec3::ZERO, footprint, height: object.body.height };
        let zones = object.zones.iter().map(|zone| zone.contact);
        let contacts =
            object.contacts.iter().copied().chain(object.contacts.is_empty().then_some(body));
        let is_solid = object.body.interaction == Interaction::Solid;
        contacts
            .chain(zones)
            .filter(move |_| is_solid)
            .map(|contact| Self::placed(contact, placement))
    }

    pub(crate) fn placed(contact: Contact, placement: &Placement) -> Self {
        let (turn, scale) = (DVec2::from_angle(placement.heading), placement.scale);
        let offset = turn.rotate(contact.base.xz());
        let base = placement.position + lifted(offset, contact.base.y) * scale;
        match contact.footprint {
            Footprint::Disc { radius } => {
                Self::cylinder(base, radius * scale, contact.height * scale)
            }
            Footprint::Rectangle { size, heading } => {
                let along = DVec2::from_angle(placement.heading + heading);
                let core = Rectangle { center: base.xz(), along, half: size * scale / 2.0 };
                Self::block(core, base.y, base.y + contact.height * scale)
            }
        }
    }

    pub(crate) fn area(&self) -> Area {
        self.core.area().grown(self.radius)
    }

    pub(crate) fn overlap(&self, center: DVec2, radius: f64) -> Option<Overlap> {
        let local = self.core.local(center);
        let excess = local.abs() - self.core.half;
        let outside = excess.max(DVec2::ZERO);
        let distance = outside.length() + excess.max_element().min(0.0);
        let depth = self.radius + radius - distance;
        (depth > 0.0).then(|| {
            let nearest_face = if excess.x >= excess.y { DVec2::X } else { DVec2::Y };
            Overlap {
                normal: self.core.along.rotate(outside.normalize_or(nearest_face) * local.signum()),
                depth,
            }
        })
    }
}
