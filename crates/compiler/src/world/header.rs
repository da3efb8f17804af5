//! What is said of a world as a whole.

use oneiro_scene::dream::{Daylight, VoxelWorld, World};

use super::Catalogue;
use super::places::forbid;
use crate::check::Node;
use crate::eval::Evaluator;
use crate::feature::Feature::*;
use crate::findings::Outcome;

/// The `world` statement, with its player as a key of the scene.
#[derive(Clone)]
pub(super) struct WorldHeader {
    pub(super) terms: World,
    pub(super) is_in_entry: bool,
}

pub(super) fn world(
    eval: &mut Evaluator,
    node: &Node,
    catalogue: Catalogue,
) -> Outcome<WorldHeader> {
    let mut terms: World = eval.read(node)?;
    if let Some(name) = &mut terms.player {
        let (car, span) = (catalogue.resolve(name)?, node.span_of("player"));
        eval.require(car.is_solid(), span, || {
            "the player's car needs a body with `interaction=solid`".into()
        })?;
        forbid(
            eval,
            span,
            "the player's car",
            car,
            &[Foundation, Contact, Rideable, Emit, Lamp, Damage],
        )?;
    }
    Ok(WorldHeader { terms, is_in_entry: catalogue.is_entry })
}

/// Enough of a `world` that has failed for the rest to be checked and drawn.
pub(super) fn salvaged(eval: &mut Evaluator, node: &Node) -> Outcome<WorldHeader> {
    let (size, spawn) = (eval.read_field(node, "size")?, eval.read_field(node, "spawn")?);
    Ok(WorldHeader {
        terms: World { size, spawn, heading_deg: 0.0, player: None, damage_pool: true },
        is_in_entry: true,
    })
}

pub(super) fn daylight(eval: &mut Evaluator, node: &Node) -> Outcome<Daylight> {
    let daylight: Daylight = eval.read(node)?;
    eval.require_all(
        node,
        [(
            daylight.start_hour < 24.0,
            "start_hour",
            "`start_hour` must be below 24; midnight is 0",
        )],
    )?;
    Ok(daylight)
}

pub(super) fn voxel_world(eval: &mut Evaluator, node: &Node) -> Outcome<VoxelWorld> {
    let look: VoxelWorld = eval.read(node)?;
    eval.require_all(
        node,
        [([4.0, 8.0].contains(&look.ground_cell), "ground_cell", "`ground_cell` must be 4 or 8")],
    )?;
    Ok(look)
}
