//! What an object can have that limits what else it may have, and how it may be placed.

use std::fmt;

use oneiro_kernel::math::DVec3;
use oneiro_scene::dream::{Grounding, ImpactMode, Interaction, JointMotion, PartMotion, Style};
use oneiro_scene::{Contact, Footprint, Joint, Object, Part};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feature {
    Knockable,
    Tilt,
    Foundation,
    Contact,
    BoxContact,
    /// Any contacts but a single one at the object's origin.
    CompoundContact,
    Interior,
    Seat,
    Rideable,
    Control,
    Lamp,
    Emit,
    /// An impact or a zone.
    Damage,
    Impact,
    Bounce,
    Break,
    Topple,
    Zone,
    Joint,
    Bone,
    MovingJoint,
    RollingJoint,
    SwingingJoint,
    Door,
    MovingPart,
    TurningPart,
    Cloth,
}

/// Where in an object a feature is.
pub(crate) enum Seen {
    /// In the first statement with this keyword.
    In(&'static str),
    AtContact(usize),
    AtPart(usize),
    AtJoint(usize),
}

impl Feature {
    /// The first of some features that an object has.
    pub(crate) fn first_of(features: &[Self], object: &Object) -> Option<Self> {
        features.iter().copied().find(|feature| feature.is_in(object))
    }

    pub(crate) fn is_in(self, object: &Object) -> bool {
        self.find(object).is_some()
    }

    pub(crate) fn find(self, object: &Object) -> Option<Seen> {
        let statement = |keyword, is_there: bool| is_there.then_some(Seen::In(keyword));
        let part =
            |wanted: fn(&Part) -> bool| object.parts.iter().position(wanted).map(Seen::AtPart);
        let joint =
            |wanted: fn(&Joint) -> bool| object.joints.iter().position(wanted).map(Seen::AtJoint);
        let contact = |wanted: fn(&Contact) -> bool| {
            object.contacts.iter().position(wanted).map(Seen::AtContact)
        };
        match self {
            Self::Knockable => statement("body", object.body.interaction == Interaction::Knockable),
            Self::Tilt => statement("ground", object.grounding == Grounding::Surface),
            Self::Foundation => statement("foundation", object.foundation.is_some()),
            Self::Contact => contact(|_| true),
            Self::BoxContact => contact(|it| matches!(it.footprint, Footprint::Rectangle { .. })),
            Self::CompoundContact => contact(|it| it.base != DVec3::ZERO)
                .or(object.contacts.get(1).map(|_| Seen::AtContact(1))),
            Self::Interior => statement("interior", object.interior.is_some()),
            Self::Seat => statement("seat", !object.seats.is_empty()),
            Self::Rideable => statement("rideable", object.rideable.is_some()),
            Self::Control => statement("rideable", object.control().is_some()),
            Self::Lamp => statement("lamp", object.lamp.is_some()),
            Self::Emit => statement("emit", object.emit.is_some()),
            Self::Damage => Self::Impact.find(object).or(Self::Zone.find(object)),
            Self::Impact => statement("impact", object.impact.is_some()),
            Self::Bounce => {
                statement("impact", matches!(object.impact, Some(ImpactMode::Bounce(_))))
            }
            Self::Break => statement("impact", matches!(object.impact, Some(ImpactMode::Break(_)))),
            Self::Topple => {
                statement("impact", matches!(object.impact, Some(ImpactMode::Topple(_))))
            }
            Self::Zone => statement("zone", !object.zones.is_empty()),
            Self::Joint => joint(|_| true),
            Self::Bone => joint(|it| it.bone.is_some()),
            Self::MovingJoint => joint(|it| it.motion.is_some()),
            Self::RollingJoint => joint(|it| matches!(it.motion, Some(JointMotion::Roll(_)))),
            Self::SwingingJoint => joint(|it| {
                matches!(it.motion, Some(JointMotion::Swing(_) | JointMotion::Stride(_)))
            }),
            Self::Door => joint(|it| matches!(it.motion, Some(JointMotion::Open(_)))),
            Self::MovingPart => part(|it| it.motion.is_some()),
            Self::TurningPart => {
                part(|it| matches!(it.motion, Some(PartMotion::Spin(_) | PartMotion::Roll(_))))
            }
            Self::Cloth => part(|it| it.material.style == Style::Cloth),
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Knockable => "a knockable body",
            Self::Tilt => "`ground(mode=surface)`",
            Self::Foundation => "a `foundation`",
            Self::Contact => "a `contact`",
            Self::BoxContact => "a `contact` with a `size`",
            Self::CompoundContact => "a second `contact`, or one away from `[0,0,0]`",
            Self::Interior => "an `interior`",
            Self::Seat => "a `seat`",
            Self::Rideable => "a `rideable`",
            Self::Control => "a `rideable` with a `control`",
            Self::Lamp => "a `lamp`",
            Self::Emit => "an `emit`",
            Self::Damage => "an `impact` or a `zone`",
            Self::Impact => "an `impact`",
            Self::Bounce => "a `bounce` impact",
            Self::Break => "a `break` impact",
            Self::Topple => "a `topple` impact",
            Self::Zone => "a `zone`",
            Self::Joint => "a `joint`",
            Self::Bone => "bones",
            Self::MovingJoint => "a joint with a `motion`",
            Self::RollingJoint => "a joint that rolls",
            Self::SwingingJoint => "a joint that swings or strides",
            Self::Door => "a joint that opens",
            Self::MovingPart => "a part with a `motion`",
            Self::TurningPart => "a part that spins or rolls",
            Self::Cloth => "a part of `cloth`",
        })
    }
}
