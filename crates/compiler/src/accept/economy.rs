//! The people of an economy are fit for their parts, and stand where they can play them.

use oneiro_kernel::Id;
use oneiro_scene::dream::{Account, Category, Role, RouteKind, TaskKind};
use oneiro_scene::{Economy, Market};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::{Placed, Proof, Trial, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};

pub(super) fn check_people(trial: &Trial) {
    let Some(economy) = &trial.stage.economy else { return };
    trial.each(&["market"], &economy.markets, |node, market| {
        trial.placement(&market.actor).map_or(Ok(()), |vendor| {
            stands_still(node.span_of("actor"), vendor, "keep a counter")
        })?;
        ensure(market.hours.is_none() || trial.stage.daylight.is_some(), || {
            rule(node.span_of("hours"), "`hours` need a clock".into())
                .help("add `daylight(cycle_s=1200, start_hour=9);` beside `world`")
        })
    });
    trial.each(&["delivery"], &economy.deliveries, |node, delivery| {
        let [Some((from, seller)), Some((to, buyer))] = [&delivery.from, &delivery.to].map(|id| counter(trial, economy, id)) else { return Ok(()) };
        let (gap, needed) = (seller.at().distance(buyer.at()), from.radius + to.radius);
        ensure(gap > needed, || {
            let message = format!("`{}` and `{}` are {} apart; for a delivery they must be further than their two radii, {needed}", seller.id, buyer.id, number(gap));
            Diagnostic::error(Code::Distance, node.head(), message).at(buyer.at()).help("move one of them away, or make the markets' `radius` smaller")
        })
    });
    trial.each(&["shift"], &economy.shifts, |node, shift| {
        let (Some(hours), Some(daylight)) =
            (economy.markets.get(&shift.market).and_then(|it| it.hours), &trial.stage.daylight)
        else {
            return Ok(());
        };
        let closed = (hours.x - hours.y).rem_euclid(24.0) / 24.0 * daylight.cycle_s;
        ensure(shift.lead_s < closed, || {
            rule(
                node.span_of("lead_s"),
                format!(
                    "`lead_s` is {}, and `{}` is closed for only {} seconds",
                    shift.lead_s,
                    shift.market,
                    number(closed)
                ),
            )
        })
    });
    trial.each(&["meal"], &economy.meals, |node, meal| {
        has_seats(trial, node, meal.seats.as_deref().unwrap_or_default(), 1)
    });
    trial.each(&["social"], &economy.socials, |node, social| {
        has_seats(trial, node, &social.seats, 2)
    });
    trial.each(&["account"], &economy.accounts, |node, account| {
        let actor = trial.placement(&account.actor).filter(|_| !account.is_players());
        actor.map_or(Ok(()), |actor| {
            is_fit(trial, economy, node, account, actor)
                .and_then(|()| is_at_work(trial, economy, node, account, actor))
        })
    });
}

fn rule(span: Span, message: String) -> Diagnostic {
    Diagnostic::error(Code::Rule, span, message)
}

/// A market and its vendor.
pub(super) fn counter<'a>(
    trial: &Trial<'a>,
    economy: &'a Economy,
    id: &Id,
) -> Option<(&'a Market, Placed<'a>)> {
    let market = economy.markets.get(id)?;
    Some((market, trial.placement(&market.actor)?))
}

fn stands_still(span: Span, actor: Placed, in_order_to: &str) -> Proof {
    ensure(actor.role == Role::Npc && actor.route.is_none(), || {
        rule(span, format!("to {in_order_to}, `{}` must be an NPC without a route", actor.id))
            .note(actor.node.head(), "give it `at`, `role=npc` and a `behavior`")
    })
}

fn has_seats(trial: &Trial, node: &Node, furniture: &[Id], fewest: usize) -> Proof {
    let mut pieces = furniture
        .iter()
        .zip(node.item_spans("seats"))
        .filter_map(|(id, span)| Some((trial.placement(id)?, span)));
    refute(pieces.find(|(piece, _)| piece.model.seats.len() < fewest), |(piece, span)| {
        rule(
            span,
            format!(
                "this needs furniture with {fewest} `seat` or more, and `{}` has {}",
                piece.id,
                piece.model.seats.len()
            ),
        )
    })
}

fn is_fit(
    trial: &Trial,
    economy: &Economy,
    node: &Node,
    account: &Account,
    actor: Placed,
) -> Proof {
    let (span, id) = (node.span_of("actor"), actor.id);
    ensure(actor.role == Role::Npc, || {
        rule(span, format!("to have an account, `{id}` must be an NPC"))
            .note(actor.node.head(), "give it `role=npc`, and a `behavior` or a `route`")
    })?;
    let first_of = |fields: &[&'static str]| fields.iter().copied().find(|field| node.has(field));
    if let Some(field) =
        first_of(&["work", "works", "repair", "repairs", "deliveries", "shift", "social"])
    {
        stands_still(node.span_of(field), actor, &format!("have `{field}`"))?;
    }
    let Some(field) = first_of(&["meal", "shift", "social"]) else { return Ok(()) };
    let sits = account.social.is_some()
        || account
            .meal
            .iter()
            .filter_map(|id| economy.meals.get(id))
            .any(|meal| meal.seats.is_some());
    let route = actor.route.as_ref().map(|on| trial.stage.paving.routes[&on.id].terms.kind);
    let needs = [
        (
            actor.model.is_decor() && actor.model.kind() == Some(Category::Person),
            "be a measured person with a decor body",
        ),
        (actor.behavior.is_some(), "have a `behavior`"),
        (
            route.is_none_or(|kind| kind == RouteKind::Walk),
            "follow no route but one with `kind=walk`",
        ),
        (!sits || actor.model.is_humanoid(), "be a humanoid, with all 12 bones, in order to sit"),
        (
            actor.radius() <= 8.0 && actor.height() <= 32.0,
            "have a body of radius 8 and height 32 or less, once scaled",
        ),
    ];
    refute(needs.into_iter().find(|(is_met, _)| !is_met), |(_, need)| {
        trial.noting(
            rule(node.span_of(field), format!("to have `{field}`, `{id}` must {need}")),
            Some(actor.index),
        )
    })
}

/// Whoever works for a market starts within its radius.
fn is_at_work(
    trial: &Trial,
    economy: &Economy,
    node: &Node,
    account: &Account,
    actor: Placed,
) -> Proof {
    let in_reach = |market: &Id| {
        let Some((terms, vendor)) = counter(trial, economy, market) else { return Ok(()) };
        let gap = actor.at().distance(vendor.at());
        ensure(gap <= terms.radius, || {
            let message = format!(
                "`{}` works for `{market}`, but is {} from `{}`, who keeps it at {}; the market's radius is {}",
                actor.id,
                number(gap),
                vendor.id,
                point(vendor.at()),
                terms.radius
            );
            let spot = vendor.at().move_towards(actor.at(), terms.radius - 2.0).round();
            actor
                .error(Code::Distance, message)
                .help(format!("`at={}` would do", point(spot)))
                .note(node.head(), "the account that gives the work")
        })
    };
    let jobs = account.jobs().filter_map(|id| Some(&economy.jobs.get(id)?.head.market));
    let repairs = account.services().filter_map(|id| Some(&economy.repairs.get(id)?.market));
    let deliveries =
        account.deliveries.iter().flatten().filter_map(|id| Some(&economy.deliveries.get(id)?.to));
    jobs.chain(repairs).chain(deliveries).try_for_each(in_reach)?;

    let shops =
        account.social.iter().filter_map(|id| economy.socials.get(id)?.markets.as_ref()).flatten();
    shops.map(in_reach).reduce(Result::or).unwrap_or(Ok(()))
}

/// A program asks only about what its own NPC could know of the player.
pub(super) fn check_qualifications(trial: &Trial) {
    let economy = trial.stage.economy.as_ref();
    for npc in &trial.placed {
        let Some((id, program)) =
            npc.behavior.as_ref().and_then(|id| trial.stage.behaviors.get_key_value(id))
        else {
            continue;
        };
        let node = trial.node(&["behavior"], id);
        let exits = program.items.iter().flat_map(|(state, it)| {
            it.items.iter().map(move |(id, on)| (node.child(state).child(id), on))
        });
        for (node, on) in exits {
            let keeper = on
                .requires
                .as_ref()
                .and_then(|milestone| Some((milestone, witness(economy?, milestone)?)));
            trial.judge(refute(keeper.filter(|(_, keeper)| *keeper != npc.id), |(milestone, keeper)| {
                let message = format!("only `{keeper}`, who keeps the market of its task, knows of `{milestone}`, but `{}` runs this program", npc.id);
                trial.noting(rule(node.span_of("requires"), message).help(format!("give `{}` a program of its own", npc.id)), Some(npc.index))
            }));
            let shares_meals = economy.is_some_and(|it| {
                it.accounts.values().any(|it| it.actor == *npc.id && it.social.is_some())
            });
            trial.judge(ensure(on.shared_meals.is_none() || shares_meals, || {
                trial.noting(
                    rule(
                        node.span_of("shared_meals"),
                        format!(
                            "`{}` runs this program, but has no account with a `social`",
                            npc.id
                        ),
                    ),
                    Some(npc.index),
                )
            }));
        }
    }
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
