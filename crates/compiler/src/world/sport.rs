//! Sports grounds and their teams.

use oneiro_scene::Sport;
use oneiro_scene::dream::{SportKind, Team};

use super::Catalogue;
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};

/// With its teams' objects as keys of the scene.
pub(super) fn sport<'a>(
    eval: &mut Evaluator<'a, '_>,
    node: &'a Node<'a>,
    catalogue: Catalogue,
) -> Outcome<Sport> {
    let sport: Sport = eval.read_nested(node, |eval, node| team(eval, node, catalogue))?;
    let (has_teams, is_football) =
        (node.statement.block.is_some(), sport.kind == SportKind::Football);
    let has_both = ["home", "away"].iter().all(|side| sport.items.contains_key(*side));
    eval.require(has_both || !has_teams, node.head(), || {
        "a match needs `team home` and `team away`".into()
    })?;
    all([
        eval.allow_only(
            node,
            &["roster", "team_size", "duration_s", "score_to"],
            has_teams,
            "with teams",
        ),
        eval.allow_only(node, &["net_depth"], is_football, "with `kind=football`"),
    ])?;
    all(sport.items.iter().map(|(side, team)| {
        let (node, npcs) = (node.child(side), sport.npcs_of(side));
        let members = team.members.as_ref().map_or(0, Vec::len);
        let why = if side == "home" { ", the player being one of the home side" } else { "" };
        eval.allow_only(node, &["keeper", "keeper_object"], is_football, "with `kind=football`")?;
        eval.require(members <= npcs, node.span_of("members"), || {
            format!("this lists {members} members, and there is room for {npcs}{why}")
        })?;
        let has_keeper = team.keeper.is_none_or(|keeper| (keeper as usize) < npcs);
        eval.require(has_keeper, node.span_of("keeper"), || {
            format!("`keeper` must be 0 to {}{why}", npcs - 1)
        })
    }))?;
    Ok(sport)
}

fn team(eval: &mut Evaluator, node: &Node, catalogue: Catalogue) -> Outcome<Team> {
    let mut team: Team = eval.read(node)?;
    if team.object.is_some() == team.objects.is_some() {
        return Err(eval.needs_one_of(node, ["object", "objects"]));
    }
    let Team { object, objects, keeper_object, .. } = &mut team;
    let looks = object
        .iter_mut()
        .zip([node.span_of("object")])
        .chain(objects.iter_mut().flatten().zip(node.item_spans("objects")));
    all(looks.chain(keeper_object.iter_mut().zip([node.span_of("keeper_object")])).map(
        |(name, span)| {
            let is_humanoid = catalogue.resolve(name)?.is_humanoid();
            eval.require(is_humanoid, span, || {
                "an athlete must be a humanoid, with all 12 bones".into()
            })
        },
    ))?;
    Ok(team)
}
