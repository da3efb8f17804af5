use std::collections::BTreeSet;

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_scene::dream::{
    self, Daylight, Flock, Furnish, Material, Place, Unresolved, VoxelWorld,
};
use oneiro_scene::{Behavior, Economy, Land, Paving, Placement, Scenario, Sport};
use oneiro_syntax::{Code, Diagnostic};

use super::header::{self, WorldHeader};
use super::{
    Catalogue, behavior, economy, land, paving, places, population, routes, scenario, sport,
};
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::Outcome;

/// What one file puts in the world. Placements have no height yet, and those on routes no position.
#[derive(Clone, Default)]
pub(crate) struct Section {
    pub(super) world: Option<WorldHeader>,
    pub(super) daylight: Option<Daylight>,
    pub(super) voxel_world: Option<VoxelWorld>,
    pub(super) unresolved: IndexMap<Id, String>,
    pub(super) land: Land,
    /// Without its sites, whose doors may be on the placements of other files.
    pub(super) paving: Paving,
    pub(super) sites: IndexMap<Id, dream::Site>,
    pub(super) placements: IndexMap<Id, Placement>,
    pub(super) furnishings: IndexMap<Id, Furnish>,
    pub(super) behaviors: IndexMap<Id, Behavior>,
    pub(super) flocks: IndexMap<Id, Flock>,
    pub(super) sports: IndexMap<Id, Sport>,
    pub(super) economy: Option<Economy>,
    pub(super) scenario: Option<Scenario>,
    pub(super) holes: Holes,
}

/// What is missing from a world because it failed. No fault is found with the gap that it leaves.
#[derive(Clone, Default)]
pub(crate) struct Holes {
    pub(super) commands: BTreeSet<&'static str>,
    /// Something failed before it was known what it was.
    pub(super) may_be_anywhere: bool,
}

impl Holes {
    pub(crate) fn are_among(&self, commands: &[&str]) -> bool {
        commands.iter().any(|command| self.may_be_anywhere || self.commands.contains(command))
    }
}

impl Section {
    pub(crate) fn evaluate<'a>(
        eval: &mut Evaluator<'a, '_>,
        nodes: &'a [Node<'a>],
        catalogue: Catalogue,
    ) -> Self {
        let mut section = Self::default();
        // A placement is checked against its route and its program, wherever those are written.
        let (places, others): (Vec<_>, Vec<_>) = nodes.iter().partition(|node| node.is::<Place>());
        for node in others.into_iter().chain(places) {
            if section.statement(eval, node, catalogue).is_err() {
                section.holes.commands.insert(node.spec.name);
            }
        }
        section
    }

    fn statement<'a>(
        &mut self,
        eval: &mut Evaluator<'a, '_>,
        node: &'a Node<'a>,
        catalogue: Catalogue,
    ) -> Outcome {
        let (id, Self { land, paving, .. }) = (node.id().clone(), &mut *self);
        match node.spec.name {
            "material" => _ = eval.read::<Material>(node)?,
            "junction" => _ = eval.junction(&id)?,
            "rule" if !catalogue.is_entry => {
                let error = Diagnostic::error(
                    Code::Context,
                    node.head(),
                    "a `rule` must be in the entry file",
                );
                return Err(
                    eval.report(error.help("from there it reaches the objects of every module"))
                );
            }
            "world" => {
                self.world = Some(
                    header::world(eval, node, catalogue)
                        .or_else(|_| header::salvaged(eval, node))?,
                )
            }
            "daylight" => self.daylight = Some(header::daylight(eval, node)?),
            "voxel_world" => self.voxel_world = Some(header::voxel_world(eval, node)?),
            "unresolved" => _ = self.unresolved.insert(id, eval.read::<Unresolved>(node)?.label),
            "hill" => _ = land.hills.insert(id, eval.read(node)?),
            "tint" => _ = land.tints.insert(id, eval.read(node)?),
            "water" => _ = land.waters.insert(id, land::water(eval, node)?),
            "watercourse" => _ = land.waters.insert(id, land::watercourse(eval, node)?),
            "bridge" => _ = land.bridges.insert(id, land::bridge(eval, node)?),
            "road" => paving.road = Some(paving::road(eval, node)?),
            "street" => _ = paving.streets.insert(id, paving::street(eval, node)?),
            "crossing" => _ = paving.crossings.insert(id, eval.read(node)?),
            "surface" => _ = paving.surfaces.insert(id, paving::surface(eval, node)?),
            "marking" => _ = paving.markings.insert(id, paving::marking(eval, node)?),
            "checkpoint" => _ = paving.checkpoints.insert(id, paving::checkpoint(eval, node)?),
            "effect" => _ = paving.effects.insert(id, paving::effect(eval, node)?),
            "route" => _ = paving.routes.insert(id, routes::route(eval, node)?),
            "site" => _ = self.sites.insert(id, paving::site(eval, node)?),
            "place" => {
                let placement = places::place(eval, node, catalogue, self)?;
                self.placements.insert(id, placement);
            }
            "furnish" => {
                _ = self.furnishings.insert(id, population::furnish(eval, node, catalogue)?)
            }
            "flock" => _ = self.flocks.insert(id, population::flock(eval, node, catalogue)?),
            "behavior" => _ = self.behaviors.insert(id, behavior::behavior(eval, node)?),
            "sport" => _ = self.sports.insert(id, sport::sport(eval, node, catalogue)?),
            "economy" => economy::read(eval, node, self.economy.insert(Economy::default()))?,
            "scenario" => self.scenario = Some(scenario::scenario(eval, node)?),
            _ => {}
        }
        Ok(())
    }

    /// Of what a world has only once, the first is kept. The second has been reported.
    pub(super) fn extend(&mut self, other: Self) {
        self.world = self.world.take().or(other.world);
        self.daylight = self.daylight.take().or(other.daylight);
        self.voxel_world = self.voxel_world.take().or(other.voxel_world);
        self.economy = self.economy.take().or(other.economy);
        self.scenario = self.scenario.take().or(other.scenario);
        self.paving.road = self.paving.road.take().or(other.paving.road);
        self.unresolved.extend(other.unresolved);
        self.land.hills.extend(other.land.hills);
        self.land.tints.extend(other.land.tints);
        self.land.waters.extend(other.land.waters);
        self.land.bridges.extend(other.land.bridges);
        self.paving.streets.extend(other.paving.streets);
        self.paving.crossings.extend(other.paving.crossings);
        self.paving.surfaces.extend(other.paving.surfaces);
        self.paving.markings.extend(other.paving.markings);
        self.paving.routes.extend(other.paving.routes);
        self.paving.checkpoints.extend(other.paving.checkpoints);
        self.paving.effects.extend(other.paving.effects);
        self.sites.extend(other.sites);
        self.placements.extend(other.placements);
        self.furnishings.extend(other.furnishings);
        self.behaviors.extend(other.behaviors);
        self.flocks.extend(other.flocks);
        self.sports.extend(other.sports);
        self.holes.commands.extend(other.holes.commands);
    }
}
