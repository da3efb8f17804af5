//! How much of each thing a world may hold.

use indexmap::IndexSet;
use oneiro_scene::dream::Role;
use oneiro_space::plane::{length, segments};
use oneiro_syntax::{Code, Diagnostic};

use super::{Placed, Trial, refute};
use crate::check::Node;
use crate::feature::Feature::{self, *};
use crate::usage::Usage;

type Counts = fn(Placed) -> bool;

const HEADCOUNTS: [(&str, usize, Counts); 8] = [
    ("placements", 4096, |_| true),
    ("furnished placements", 1024, |it| it.furnished_by.is_some()),
    ("routed or controllable placements, parked ones aside", 24, |it| {
        it.route.is_some() || it.role == Role::Controllable && !it.parked
    }),
    ("parked vehicles", 256, |it| it.parked),
    ("ambient walkers and animals", 192, |it| it.role == Role::Ambient),
    ("interiors", 32, |it| Interior.is_in(it.model)),
    ("lamps", 512, |it| Lamp.is_in(it.model)),
    ("emitters", 16, |it| Emit.is_in(it.model)),
];

pub(super) fn check(trial: &Trial, usage: &mut Usage) {
    let mut books = Books { trial, usage };
    for (what, limit, counts) in HEADCOUNTS {
        books.placements(what, limit, |placed| counts(placed).into());
    }
    books.placements("seats", 512, |placed| placed.model.seats.len());
    books.rigs();
    books.people();
    books.damage();

    let (stage, paving) = (trial.stage, &trial.stage.paving);
    let streets = paving
        .streets
        .iter()
        .map(|(id, it)| (trial.node(&["street"], id), length(segments(&it.points, false))));
    let markings = paving
        .markings
        .iter()
        .map(|(id, it)| (trial.node(&["marking"], id), length(segments(&it.points, it.closed))));
    books.sum("units of street", 120_000, streets);
    books.sum("units of marking", 40_000, markings);
    books.sum(
        "birds",
        256,
        stage.flocks.iter().map(|(id, flock)| (trial.node(&["flock"], id), flock.count.into())),
    );
    let paver = trial.placed.iter().rev().map(|it| it.node).find(|node| node.has("paving"));
    let written =
        |id| Some(trial.node(&["surface"], id)).filter(|node| node.spec.name == "surface");
    books.sum(
        "surfaces, with furnished paving",
        64,
        paving.surfaces.keys().filter_map(|id| Some((written(id).or(paver)?, 1.0))),
    );
}

struct Books<'a> {
    trial: &'a Trial<'a>,
    usage: &'a mut Usage,
}

impl<'a> Books<'a> {
    /// Blames the statement that takes the total past its limit.
    fn sum(&mut self, what: &str, limit: usize, shares: impl Iterator<Item = (&'a Node<'a>, f64)>) {
        let (mut total, mut excess) = (0.0, None);
        for (node, share) in shares {
            total += share;
            excess = excess.or((total > limit as f64).then_some(node));
        }
        self.usage.record(what, total.ceil() as usize, limit);
        self.trial.judge(refute(excess, |node| {
            let message = format!("this world has {} {what}; the limit is {limit}", total.ceil());
            Diagnostic::error(Code::Limit, node.head(), message)
                .label("this takes it past the limit")
        }));
    }

    fn placements(&mut self, what: &str, limit: usize, mut share: impl FnMut(Placed<'a>) -> usize) {
        self.sum(
            what,
            limit,
            self.trial.placed.iter().map(|&placed| (placed.node, share(placed) as f64)),
        );
    }

    /// Only one of the parked fleet can be in use at a time.
    fn rigs(&mut self) {
        let Trial { stage, objects, world, placed, .. } = self.trial;
        let has_rig = |object| Feature::first_of(&[MovingJoint, Bone], object).is_some();
        let rigged = placed.iter().filter(|it| has_rig(it.model));
        let live = rigged.clone().filter(|it| {
            it.furnished_by.is_none() && !(it.parked || it.at_rest || it.role == Role::Ambient)
        });
        let car = has_rig(&objects[&stage.car.object]).then_some(*world);
        let nodes = car
            .into_iter()
            .chain(rigged.filter(|it| it.parked).take(1).chain(live).map(|it| it.node));
        self.sum("placements with moving joints", 23, nodes.map(|node| (node, 1.0)));
    }

    /// Athletes who are not people of the town count too, once for each roster.
    fn people(&mut self) {
        let (trial, mut rosters) = (self.trial, IndexSet::new());
        let npcs = trial.placed.iter().filter(|it| it.role == Role::Npc).map(|it| (it.node, 1.0));
        let sports = trial
            .stage
            .sports
            .iter()
            .filter(|(id, sport)| rosters.insert(sport.roster.as_ref().ok_or(*id)));
        let athletes = sports.map(|(id, sport)| {
            let extras = sport.items.iter().map(|(side, team)| {
                sport.npcs_of(side) - team.members.as_ref().map_or(0, Vec::len)
            });
            (trial.node(&["sport"], id), extras.sum::<usize>() as f64)
        });
        self.sum("NPCs and athletes", 32, npcs.chain(athletes));
    }

    fn damage(&mut self) {
        let has_pool = self.trial.stage.damage_pool;
        let is_pooled =
            |it: Placed| has_pool && it.role == Role::Prop && it.model.is_destructible();
        let is_resident = |it: Placed| Damage.is_in(it.model) && !is_pooled(it);
        self.placements("placements that take damage outside a `damage_pool`", 24, |it| {
            is_resident(it).into()
        });
        self.placements("breakable pieces outside a `damage_pool`", 128, |it| {
            if is_resident(it) { it.model.pieces } else { 0 }
        });
    }
}
