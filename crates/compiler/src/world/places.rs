//! What stands where: placements, and the player's car.

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, Vec3Swizzles, facing, lifted, wrapped};
use oneiro_scene::dream::{Place, Role, VehicleKind, World};
use oneiro_scene::{Object, Placement, Stage};
use oneiro_space::Terrain;
use oneiro_space::grounding::{floor_of_room, settle};
use oneiro_syntax::Diagnostic;

use super::includes::Included;
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Failed, Findings, Outcome, all};
use crate::object::PLACED_SCALE;
use crate::unit::Exports;

/// The objects that a file can name.
#[derive(Clone, Copy)]
pub(super) struct Catalogue<'a> {
    pub(super) exports: &'a Exports,
    pub(super) objects: &'a IndexMap<Id, Object>,
}

impl Catalogue<'_> {
    fn key(self, name: &str) -> Outcome<Id> {
        self.exports.get(name).ok_or(Failed)?.clone()
    }
}

/// The `world` statement.
#[derive(Clone)]
pub(super) struct WorldHeader {
    pub(super) size: DVec2,
    spawn: DVec2,
    heading_deg: f64,
    pub(super) car: Option<Id>,
}

impl WorldHeader {
    pub(super) fn car_at_spawn(&self, key: &Id, car: &Object) -> Placement {
        Placement {
            drivable: true,
            ..unsettled(key.clone(), self.spawn, self.heading_deg, car.scale)
        }
    }
}

pub(super) fn world(
    eval: &mut Evaluator,
    node: &Node,
    catalogue: Catalogue,
) -> Outcome<WorldHeader> {
    let World { size, spawn, heading_deg, player, .. } = eval.read(node)?;
    eval.require(spawn.cmple(size).all(), node.span_of("spawn"), || outside(spawn, size))?;
    Ok(WorldHeader {
        size,
        spawn,
        heading_deg,
        car: player.map(|name| catalogue.key(&name)).transpose()?,
    })
}

/// None for a placement on a route, which has no fixed place.
pub(super) fn place(
    eval: &mut Evaluator,
    node: &Node,
    catalogue: Catalogue,
) -> Outcome<Option<Placement>> {
    let Place { object: name, at, route, scale, heading_deg, role, .. } = eval.read(node)?;
    if at.is_some() == route.is_some() {
        return Err(eval.needs_one_of(node, ["at", "route"]));
    }
    let (needed, strays) = if at.is_some() {
        ("route", &["offset", "phase_s"][..])
    } else {
        ("at", &["heading_deg"][..])
    };
    all(strays.iter().map(|field| {
        eval.require(node.statement.field(field).is_none(), node.span_of(field), || {
            format!("`{field}` goes only with `{needed}`")
        })
    }))?;

    let key = catalogue.key(&name)?;
    let object = &catalogue.objects[&key];
    check_scale(eval, node, object, scale)?;
    let control = object.rideable.as_ref().and_then(|seat| seat.control);
    let rule =
        || format!("`{name}` has no `rideable` with a `control`, so it cannot be controllable");
    eval.require(
        role != Some(Role::Controllable) || control.is_some(),
        node.span_of("role"),
        rule,
    )?;

    let drivable =
        control == Some(VehicleKind::Car) && role.is_none_or(|role| role == Role::Controllable);
    Ok(at.map(|at| Placement {
        drivable,
        ..unsettled(key, at, heading_deg.unwrap_or(0.0), object.scale * scale)
    }))
}

fn check_scale(eval: &mut Evaluator, node: &Node, object: &Object, scale: f64) -> Outcome {
    let Some(measure) = object.measure.as_ref().filter(|_| scale != 1.0) else { return Ok(()) };
    let (kind, span) = (measure.kind, node.span_of("scale"));
    eval.require_within(
        &format!("the metres that this {kind} measures"),
        measure.meters * scale,
        kind.profile().1,
        span,
    )?;
    eval.require_within(
        "this scale times that of the object's `measure`",
        object.scale * scale,
        PLACED_SCALE,
        span,
    )
}

fn unsettled(object: Id, at: DVec2, heading_deg: f64, scale: f64) -> Placement {
    let heading = wrapped(heading_deg.to_radians());
    Placement {
        object,
        position: lifted(at, 0.0),
        heading,
        rotation: facing(heading),
        scale,
        drivable: false,
    }
}

pub(super) fn check_inside(
    world: &WorldHeader,
    placements: &IndexMap<Id, Placement>,
    included: &Included,
    findings: &mut Findings,
) {
    for (id, placement) in
        placements.iter().filter(|(_, it)| it.position.xz().cmpgt(world.size).any())
    {
        if let Some(span) = included.span_of(id, "at") {
            findings.report(Diagnostic::error(
                "rule",
                span,
                outside(placement.position.xz(), world.size),
            ));
        }
    }
}

fn outside(point: DVec2, size: DVec2) -> String {
    format!("{point} is outside the world, which ends at {size}")
}

/// Gives every placement its height.
pub(super) fn settle_all(stage: &mut Stage, objects: &IndexMap<Id, Object>) {
    let terrain = Terrain::new(&stage.land);
    stage.car.position.y = terrain.standing(stage.car.position.xz());
    for placement in stage.placements.values_mut() {
        settle(&terrain, &objects[&placement.object], placement);
    }

    let with_object = |placement: &Placement| (&objects[&placement.object], placement.clone());
    let rooms: Vec<_> = stage
        .placements
        .values()
        .map(with_object)
        .filter(|(object, _)| object.interior.is_some())
        .collect();
    for placement in stage.placements.values_mut() {
        let object = &objects[&placement.object];
        let floor = rooms
            .iter()
            .find_map(|(building, at)| floor_of_room(building, at, placement.position.xz()));
        if let Some(floor) =
            floor.filter(|_| object.foundation.is_none() && object.interior.is_none())
        {
            placement.position.y = floor - object.bounds.min.y.min(0.0) * placement.scale;
            placement.rotation = facing(placement.heading);
        }
    }
}
