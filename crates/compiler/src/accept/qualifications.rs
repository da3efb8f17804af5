//! A program asks only about what its own NPC could know of the player.

use oneiro_kernel::Id;
use oneiro_scene::Economy;
use oneiro_scene::dream::{On, TaskKind};
use oneiro_syntax::{Code, Diagnostic};

use super::{Placed, Proof, Trial, ensure, refute};
use crate::check::Node;

pub(super) fn check_programs(trial: &Trial) {
    for npc in trial.placements() {
        let Some(id) = &npc.behavior else { continue };
        let (node, program) = (trial.node(&["behavior"], id), trial.stage.behaviors.get(id));
        for (state, exits) in program.iter().flat_map(|it| &it.items) {
            for (id, on) in &exits.items {
                let proof = could_know(trial, npc, node.child(state).child(id), on);
                trial.judge(proof.map_err(|error| trial.noting(*error, Some(npc.index)).into()));
            }
        }
    }
}

fn could_know(trial: &Trial, npc: Placed, node: &Node, on: &On) -> Proof {
    let (economy, id) = (trial.stage.economy.as_ref(), npc.id);
    let fault = |field, message| {
        Diagnostic::error(Code::Rule, node.span_of(field), message)
            .help(format!("remove `{field}`, or give `{id}` another program"))
    };
    let known = on.requires.as_ref().and_then(|it| Some((it, witness(economy?, it)?)));
    refute(known.filter(|(_, keeper)| *keeper != id), |(milestone, keeper)| {
        let message = format!(
            "`{id}` runs this program, but only `{keeper}`, \
             who keeps the market of its task, knows of `{milestone}`"
        );
        fault("requires", message)
    })?;
    let mut accounts = economy.iter().flat_map(|it| it.accounts.values());
    ensure(
        on.shared_meals.is_none() || accounts.any(|it| it.actor == *id && it.social.is_some()),
        || {
            let message = format!("`{id}` runs this program, but has no account with a `social`");
            fault("shared_meals", message)
        },
    )
}

/// Who sees the player reach a milestone.
fn witness<'a>(economy: &'a Economy, milestone: &Id) -> Option<&'a Id> {
    let milestone = economy.milestones.get(milestone)?;
    let market = match milestone.kind {
        TaskKind::Work => &economy.jobs.get(&milestone.task)?.head.market,
        TaskKind::Delivery => &economy.deliveries.get(&milestone.task)?.to,
        TaskKind::Repair => &economy.repairs.get(&milestone.task)?.market,
    };
    Some(&economy.markets.get(market)?.head.actor)
}
