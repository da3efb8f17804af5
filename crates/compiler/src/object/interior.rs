//! A room, and the contacts and parts that make it one.

use oneiro_kernel::math::{DVec3, Vec3Swizzles};
use oneiro_scene::dream::{Cutaway, Portal, Wall};
use oneiro_scene::{Contact, Footprint, Object, Room};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::Origin;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};

const TOLERANCE: f64 = 0.001;

pub(super) fn check(eval: &mut Evaluator, object: &Object, origin: &Origin) -> Outcome {
    let tagged = object.parts.iter().zip(&origin.parts).filter(|(part, _)| part.cutaway.is_some());
    let mut errors: Vec<_> = match &object.interior {
        None => {
            tagged.take(1).map(|(_, &span)| error(span, "`cutaway` needs an `interior`")).collect()
        }
        Some(_) => tagged
            .filter(|(part, _)| part.motion.is_some() || part.fragment.is_some())
            .map(|(_, &span)| {
                error(span, "a part with a `cutaway` cannot move, or be in a `fragment`")
            })
            .collect(),
    };
    if let Some(room) = &object.interior {
        let node = origin.statement("interior");
        errors.extend(lacks(object, room, origin).map(|(what, help)| {
            error(node.head(), format!("this `interior` needs {what}")).help(help)
        }));
        errors.extend(
            room.items.iter().filter_map(|(id, portal)| {
                Some(error(node.child(id).head(), misfit(room, portal)?))
            }),
        );
    }
    all(errors.into_iter().map(|error| -> Outcome { Err(eval.findings.report_another(error)) }))
        .map(drop)
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Interior, span, message)
}

/// What a room is missing, and what to add.
fn lacks(
    object: &Object,
    room: &Room,
    origin: &Origin,
) -> impl Iterator<Item = (&'static str, String)> {
    let (DVec3 { x, y: floor, z }, size) = (room.at, room.size);
    let ceiling = floor + size.y;
    let has_slab = |height_of: fn(&Contact) -> f64, height: f64| {
        object.contacts.iter().any(|contact| {
            covers(contact, room) && (height_of(contact) - height).abs() <= TOLERANCE
        })
    };
    let slab = |name: &str, y, height| {
        let mut ids =
            [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{number}")));
        let id =
            ids.find(|id| origin.node.children.iter().all(|it| it.id() != id)).unwrap_or_default();
        format!(
            "add `contact {id}(at=[{x},{y},{z}], size=[{},{}], height={height});`",
            size.x, size.z
        )
    };
    let has_roof = object.parts.iter().any(|part| part.cutaway == Some(Cutaway::Roof));
    let is_inside =
        (room.at.xz().abs() + size.xz() / 2.0).max_element() <= 64.0 && ceiling <= 128.0;
    let needs = [
        (
            is_inside,
            "to fit within 64 of the origin along X and Z, and below 128",
            "make it smaller, and let `measure` enlarge it".into(),
        ),
        (
            !room.items.is_empty(),
            "a way in",
            "add `portal door(side=front, offset=0, width=…, height=…);`".into(),
        ),
        (
            object.foundation.is_some(),
            "a `foundation`",
            format!("add `foundation(size=[{},{}], color=…);`", size.x, size.z),
        ),
        (
            !is_inside || has_slab(|it| it.base.y + it.height, floor),
            "an unturned contact under all of its floor",
            slab("floor", 0.0, floor),
        ),
        (
            !is_inside || has_slab(|it| it.base.y, ceiling),
            "an unturned contact over all of its ceiling",
            slab("ceiling", ceiling, 1.0),
        ),
        (
            has_roof,
            "a part with `cutaway=roof`",
            "mark the parts that would hide the room from above".into(),
        ),
    ];
    needs.into_iter().filter(|(is_met, ..)| !is_met).map(|(_, what, help)| (what, help))
}

fn covers(contact: &Contact, room: &Room) -> bool {
    let Footprint::Rectangle { size, heading: 0.0 } = contact.footprint else { return false };
    let overhang = (room.at - contact.base).xz().abs() + (room.size.xz() - size) / 2.0;
    overhang.max_element() <= TOLERANCE
}

/// How a portal is too large for its wall, if it is.
pub(crate) fn misfit(room: &Room, portal: &Portal) -> Option<String> {
    let wall =
        if matches!(portal.side, Wall::Front | Wall::Back) { room.size.x } else { room.size.z };
    let reach = portal.offset.abs() + portal.width / 2.0;
    if reach > wall / 2.0 + TOLERANCE {
        Some(format!(
            "this portal reaches {reach} from the middle of its wall, which ends at {}",
            wall / 2.0
        ))
    } else {
        (portal.height > room.size.y).then(|| {
            format!("this portal is {} high, and its room only {}", portal.height, room.size.y)
        })
    }
}
