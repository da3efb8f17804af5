//! Accounts and markets: who may do what.

use oneiro_scene::Market;
use oneiro_scene::dream::Account;

use super::{Books, found, once};
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};

const WORK: &[&str] = &["work", "works"];
const REPAIR: &[&str] = &["repair", "repairs"];
const ERRANDS: &[&str] = &["repair", "repairs", "deliveries"];

/// An account with any of the first fields has none of the second.
const EXCLUSIVE: [(&[&str], &[&str]); 6] = [
    (&["work"], &["works"]),
    (&["repair"], &["repairs"]),
    (WORK, ERRANDS),
    (&["meal", "shift"], ERRANDS),
    (&["meal"], WORK),
    (&["meal"], &["shift"]),
];

pub(super) fn check_account(
    eval: &mut Evaluator,
    node: &Node,
    account: &Account,
    Books { economy, .. }: Books,
) -> Outcome {
    let earlier =
        || economy.accounts.iter().take_while(|(id, _)| *id != node.id()).map(|(_, other)| other);
    once(
        eval,
        earlier().all(|other| other.actor != account.actor),
        node.span_of("actor"),
        "this actor already has an account",
    )?;
    let is_npc = !account.is_players();
    eval.allow_only(
        node,
        &[WORK, ERRANDS, &["meal", "shift", "social"]].concat(),
        is_npc,
        "on an NPC's account; the player chooses what to do",
    )?;
    eval.require_all(
        node,
        [
            (
                is_npc || !account.shop,
                "shop",
                "`shop` goes only on an NPC's account; the player chooses what to do",
            ),
            (
                account.meal.is_none() || !account.shop,
                "shop",
                "an account with a `meal` cannot also `shop`",
            ),
        ],
    )?;
    all(EXCLUSIVE.iter().filter_map(|(fields, others)| {
        let field = fields.iter().find(|field| node.has(field))?;
        Some(eval.allow_only(node, others, false, &format!("on an account without `{field}`")))
    }))?;
    let keeps_counter = economy.markets.values().any(|market| market.actor == account.actor);
    eval.allow_only(
        node,
        &[REPAIR, &["deliveries", "meal"]].concat(),
        !keeps_counter,
        "with an actor who keeps no market's counter",
    )?;

    let is_own_shift =
        account.shift.is_none() || earlier().all(|other| other.shift != account.shift);
    once(eval, is_own_shift, node.span_of("shift"), "another account already works this shift")?;
    if let Some(social) = &account.social {
        let can_carry = found(&economy.socials, social)?.markets.is_none() || account.capacity >= 2;
        eval.require(can_carry, node.span_of("capacity"), || {
            format!("the host of `{social}` buys two portions, so `capacity` must be at least 2")
        })?;
    }
    all(account.deliveries.iter().flatten().zip(node.item_spans("deliveries")).map(|(id, span)| {
        let has_ground = found(&economy.deliveries, id)?.on.is_some();
        eval.require(has_ground, span, || {
            format!("for an NPC to carry it, `{id}` needs `on`: the ground that its customer is on")
        })
    }))
    .map(drop)
}

pub(super) fn check_market(
    eval: &mut Evaluator,
    node: &Node,
    market: &Market,
    Books { economy, .. }: Books,
) -> Outcome {
    let mut earlier = economy.markets.iter().take_while(|(id, _)| *id != node.id());
    once(
        eval,
        earlier.all(|(_, other)| other.actor != market.actor),
        node.span_of("actor"),
        "this actor already keeps another market's counter",
    )?;
    let owner = market.owner.as_ref().map(|owner| found(&economy.accounts, owner)).transpose()?;
    eval.require_all(
        node,
        [
            (
                market.hours.is_none_or(|it| it.x < 24.0),
                "hours",
                "a market opens before 24; midnight is 0",
            ),
            (
                market.hours.is_none_or(|it| it.x != it.y),
                "hours",
                "a market opens and closes at different hours; leave `hours` out to stay open",
            ),
            (
                market.sale.is_none() || owner.is_some_and(|it| !it.is_players()),
                "sale",
                "a market for sale needs an `owner` other than the player",
            ),
        ],
    )
}
