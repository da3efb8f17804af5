use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_scene::{Land, Object, Paving, Placement};

use super::places::{self, Catalogue, WorldHeader};
use super::{land, paving};
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::Outcome;
use crate::unit::Exports;

/// What one file puts in the world. Placements have no height yet.
#[derive(Default)]
pub(crate) struct Section {
    pub(super) world: Option<WorldHeader>,
    pub(super) land: Land,
    pub(super) paving: Paving,
    pub(super) placements: IndexMap<Id, Placement>,
}

impl Section {
    /// Leaves out the statements that fail.
    pub(crate) fn evaluate<'a>(
        eval: &mut Evaluator<'a, '_>,
        nodes: &'a [Node<'a>],
        exports: &Exports,
        objects: &IndexMap<Id, Object>,
    ) -> Self {
        let mut section = Self::default();
        for node in nodes {
            _ = section.statement(eval, node, Catalogue { exports, objects });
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
            "let" | "component" | "object" | "asset" => {}
            "world" => self.world = Some(places::world(eval, node, catalogue)?),
            "place" => self
                .placements
                .extend(places::place(eval, node, catalogue)?.map(|placement| (id, placement))),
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
            "behavior" | "economy" => eval.charge(node).and_then(|()| eval.validate(node))?,
            _ => eval.validate(node)?,
        }
        Ok(())
    }

    pub(super) fn extend(&mut self, other: &Self) {
        let Self { world, land, paving, placements } = other;
        self.world = self.world.take().or_else(|| world.clone());
        self.land.hills.extend(land.hills.clone());
        self.land.tints.extend(land.tints.clone());
        self.land.waters.extend(land.waters.clone());
        self.land.bridges.extend(land.bridges.clone());
        self.paving.road = self.paving.road.take().or_else(|| paving.road.clone());
        self.paving.streets.extend(paving.streets.clone());
        self.paving.crossings.extend(paving.crossings.clone());
        self.paving.surfaces.extend(paving.surfaces.clone());
        self.paving.markings.extend(paving.markings.clone());
        self.placements.extend(placements.clone());
    }
}
