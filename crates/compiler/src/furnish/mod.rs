//! Runs `furnish` rules. Each tries spots along streets in a fixed order, keeping those with room.

mod faults;
mod room;
mod slots;

use std::f64::consts::{FRAC_PI_2, TAU};

use faults::{excess, nothing_placed};
use indexmap::IndexMap;
use oneiro_kernel::math::{DVec2, dvec2, wrapped};
use oneiro_kernel::{Color, Id};
use oneiro_scene::dream::{Facing, Furnish, FurnishRole, Role, Strip, Surface, SurfaceFinish};
use oneiro_scene::{Object, Placement, Stage};
use oneiro_space::plane::{Area, Rectangle, Segment, point_along, segments};
use oneiro_space::{Streetscape, Terrain};
use oneiro_syntax::{Code, Diagnostic};
use room::{GAP, Room};
use slots::{Dice, Slot, slots};

use crate::check::Node;
use crate::feature::Feature;
use crate::findings::{Findings, Outcome};
use crate::limits;
use crate::usage::Coverage;
use crate::world::Included;

pub(crate) struct Furnisher<'a> {
    stage: &'a mut Stage,
    objects: &'a IndexMap<Id, Object>,
    room: Room<'a>,
    statements: &'a Included<'a>,
    allows_damage: bool,
    aprons: Vec<Apron>,
}

/// The paving under one site's row, beside one stretch of its street.
struct Apron {
    site: Id,
    color: Color,
    stretch: Segment,
    /// In the stretch's own axes.
    extent: Area,
}

/// What one rule has made so far.
struct Row {
    dice: Dice,
    made: IndexMap<Id, Placement>,
    skipped: IndexMap<&'static str, usize>,
}

impl<'a> Furnisher<'a> {
    pub(crate) fn new(
        stage: &'a mut Stage,
        objects: &'a IndexMap<Id, Object>,
        terrain: &'a Terrain,
        streets: &'a Streetscape,
        statements: &'a Included<'a>,
        allows_damage: bool,
    ) -> Self {
        let mut room = Room::new(stage.size, terrain, streets);
        stage
            .placements
            .values()
            .filter(|it| it.route.is_none())
            .for_each(|it| room.take(&objects[&it.object], it));
        Self { stage, objects, room, statements, allows_damage, aprons: Vec::new() }
    }

    pub(crate) fn run(
        &mut self,
        node: &Node,
        rule: &Furnish,
        findings: &mut Findings,
    ) -> Outcome<Coverage> {
        if let Some(index) = rule
            .objects
            .iter()
            .position(|key| Feature::Damage.is_in(&self.objects[key]))
            .filter(|_| !self.allows_damage)
        {
            let error = Diagnostic::error(
                Code::Rule,
                node.span_of_item("objects", index),
                "this object can be damaged, so furnishing with it needs a damage pool",
            );
            return Err(
                findings.report(error.help("add `damage_pool=true` to `world`, in the entry file"))
            );
        }
        let mut too_many =
            |count, what, limit| Err(findings.report(excess(node, rule, count, what, limit)));
        let mut row =
            Row { dice: Dice(rule.seed), made: IndexMap::new(), skipped: IndexMap::new() };
        let slots = slots(rule, &self.stage.paving, &mut row.dice);
        if 2 * slots.len() > limits::FURNISH_TRIES {
            return too_many(2 * slots.len(), "would try", limits::FURNISH_TRIES);
        }
        for slot in &slots {
            for &side in slot.sides {
                match row.try_slot(node.id(), rule, slot, side, self.objects, &mut self.room) {
                    Ok(apron) => apron.into_iter().for_each(|apron| apron.join(&mut self.aprons)),
                    Err(obstacle) => *row.skipped.entry(obstacle).or_default() += 1,
                }
            }
        }
        if row.made.len() > limits::FURNISHED_BY_RULE {
            return too_many(row.made.len(), "places", limits::FURNISHED_BY_RULE);
        }
        if row.made.is_empty() {
            findings.warn(nothing_placed(node, rule, &row.skipped));
        }
        self.keep(node, row, findings)
    }

    fn keep(
        &mut self,
        node: &Node,
        Row { made, mut skipped, .. }: Row,
        findings: &mut Findings,
    ) -> Outcome<Coverage> {
        if let Some(id) = made.keys().find(|id| self.statements.has_shared_id(id)) {
            let error = Diagnostic::error(
                Code::Duplicate,
                node.head(),
                format!("this rule makes the id `{id}`, which is already taken"),
            );
            return Err(findings.report(error.help("rename the rule")));
        }
        skipped.sort_by(|_, a, _, b| b.cmp(a));
        let coverage = Coverage { rule: node.id().clone(), placed: made.len(), skipped };
        self.stage.placements.extend(made);
        Ok(coverage)
    }

    /// Lays the aprons last, so that they keep no later rule away.
    pub(crate) fn pave(self) {
        for (number, Apron { site, color, stretch, extent }) in self.aprons.into_iter().enumerate()
        {
            let along = stretch.direction();
            let outline = Rectangle {
                center: stretch.from + along.rotate(extent.min.midpoint(extent.max)),
                along,
                half: extent.size() / 2.0,
            };
            let surface = Surface {
                color: Some(color),
                points: outline.corners().to_vec(),
                finish: SurfaceFinish::Paint,
                walkable: false,
            };
            self.stage.paving.surfaces.insert(format!("{site}.apron{number}").into(), surface);
        }
    }
}

impl Row {
    /// Places one thing and gives any paving under it, or says what is in the way.
    fn try_slot(
        &mut self,
        id: &Id,
        rule: &Furnish,
        slot: &Slot,
        side: f64,
        objects: &IndexMap<Id, Object>,
        room: &mut Room,
    ) -> Result<Option<Apron>, &'static str> {
        const CORRIDOR: f64 = 9.0;
        let street = slot.street;
        let (foot, stretch) = point_along(segments(&street.points, false), slot.distance)
            .ok_or("the street's end")?;
        let key = &rule.objects[(self.dice.roll() * rule.objects.len() as f64) as usize];
        let (object, along) = (&objects[key], stretch.direction());
        let radius = object.clearance() * object.scale;
        let beyond_sidewalk = match rule.on {
            Strip::Verge => rule.setback + radius,
            Strip::Sidewalk if street.sidewalk >= 2.0 * radius + CORRIDOR => -radius - 1.0,
            Strip::Sidewalk => return Err("too narrow a sidewalk"),
        };
        let offset = street.reserved_reach() + beyond_sidewalk;
        let at = foot + along.perp() * side * offset;
        room.obstacle(rule, at, radius).map_or(Ok(()), Err)?;

        let heading = match rule.facing {
            Facing::Along => along.to_angle(),
            Facing::Street => along.to_angle() - side * FRAC_PI_2,
            Facing::Varied => TAU * self.dice.roll(),
        };
        let placement =
            furnished(id, rule, Placement::prop(key.clone(), at, wrapped(heading), object.scale));
        room.take(object, &placement);
        let (target, number) = slot.number;
        self.made.insert(
            format!("{id}_{target}_{number}_{}", if side < 0.0 { 'l' } else { 'r' }).into(),
            placement,
        );

        let (x, margin) = (stretch.from.distance(foot), radius + GAP);
        let corners: [DVec2; 2] = [
            dvec2(x - margin, side * street.reserved_reach()),
            dvec2(x + margin, side * (offset + margin)),
        ];
        Ok(rule.paving.map(|color| Apron {
            site: slot.target.clone(),
            color,
            stretch,
            extent: Area::around(corners),
        }))
    }
}

fn furnished(id: &Id, rule: &Furnish, prop: Placement) -> Placement {
    let role = match (&rule.motion, rule.role) {
        (Some(_), _) => Role::Ambient,
        (None, FurnishRole::Controllable) => Role::Controllable,
        (None, FurnishRole::Prop) => Role::Prop,
    };
    Placement {
        role,
        motion: rule.motion.clone(),
        parked: role == Role::Controllable,
        at_rest: rule.pose.is_some(),
        furnished_by: Some(id.clone()),
        ..prop
    }
}

impl Apron {
    fn join(self, aprons: &mut Vec<Self>) {
        match aprons
            .iter_mut()
            .find(|it| (&it.site, it.color, it.stretch) == (&self.site, self.color, self.stretch))
        {
            Some(Self { extent, .. }) => {
                *extent = Area::around([extent.min, extent.max, self.extent.min, self.extent.max])
            }
            None => aprons.push(self),
        }
    }
}
