//! The people of an economy are fit for their parts, and stand where they can play them.

use oneiro_kernel::Id;
use oneiro_scene::dream::{Account, Category, Role, RouteKind};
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
        let has_clock = trial.stage.daylight.is_some() || trial.holes.are_among(&["daylight"]);
        ensure(market.hours.is_none() || has_clock, || {
            rule(node.span_of("hours"), "`hours` need a clock".into())
                .help("add `daylight(cycle_s=1200, start_hour=9);` beside `world`")
        })
    });
    trial.each(&["delivery"], &economy.deliveries, |node, delivery| {
        let ends = [&delivery.from, &delivery.to].map(|id| counter(trial, economy, id));
        let [Some((from, seller)), Some((to, buyer))] = ends else { return Ok(()) };
        let (gap, needed) = (seller.at().distance(buyer.at()), from.radius + to.radius);
        ensure(gap > needed, || {
            let message = format!(
                "`{}` at {} and `{}` at {} are {} apart; \
                 for a delivery they must be further than their markets' two radii, {needed}",
                seller.id,
                point(seller.at()),
                buyer.id,
                point(buyer.at()),
                number(gap)
            );
            let help = "move one of them away, or make the markets' `radius` smaller";
            Diagnostic::error(Code::Distance, node.head(), message).at(buyer.at()).help(help)
        })
    });
    trial.each(&["shift"], &economy.shifts, |node, shift| {
        let (Some(hours), Some(daylight)) = (
            counter(trial, economy, &shift.market).and_then(|(it, _)| it.hours),
            &trial.stage.daylight,
        ) else {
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
            .help("make it shorter than that, or close the market for longer")
        })
    });
    trial.each(&["meal"], &economy.meals, |node, meal| {
        has_seats(trial, node, meal.seats.as_deref().unwrap_or_default(), 1)
    });
    trial.each(&["social"], &economy.socials, |node, social| {
        has_seats(trial, node, &social.seats, 2)
    });
    trial.each(&["account"], &economy.accounts, |node, account| {
        let keeps_blamed_counter = economy.markets.iter().any(|(id, market)| {
            market.actor == account.actor && counter(trial, economy, id).is_none()
        });
        let actor = trial
            .placement(&account.actor)
            .filter(|_| !account.is_players() && !keeps_blamed_counter);
        actor.map_or(Ok(()), |actor| {
            is_fit(trial, economy, node, account, actor)
                .and_then(|()| is_at_work(trial, economy, node, account, actor))
        })
    });
}

fn rule(span: Span, message: String) -> Diagnostic {
    Diagnostic::error(Code::Rule, span, message)
}

/// A market and its vendor, unless either has failed or been blamed.
pub(super) fn counter<'a>(
    trial: &Trial<'a>,
    economy: &'a Economy,
    id: &Id,
) -> Option<(&'a Market, Placed<'a>)> {
    let market = economy.markets.get(id).filter(|_| trial.stands("market", id))?;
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
                "a `{}` needs furniture with {fewest} or more `seat`s, and `{}` has {}",
                node.spec.name,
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
                "`{}` is {} from `{}`, who keeps `{market}` at {}; \
                 it must start within that market's radius, {}",
                actor.id,
                number(gap),
                vendor.id,
                point(vendor.at()),
                terms.radius
            );
            let error = actor
                .error(Code::Distance, message)
                .note(node.head(), "this ties it to the market");
            trial.advise_placing(
                error,
                actor,
                vendor.at().move_towards(actor.at(), terms.radius / 2.0),
                |it| it.at().distance(vendor.at()) <= terms.radius,
            )
        })
    };
    let jobs = account.jobs().filter(|id| trial.stands("work", id));
    let jobs = jobs.filter_map(|id| Some(&economy.jobs.get(id)?.head.market));
    let repairs = account.services().filter(|id| trial.stands("repair", id));
    let repairs = repairs.filter_map(|id| Some(&economy.repairs.get(id)?.market));
    let deliveries = account.deliveries.iter().flatten().filter(|id| trial.stands("delivery", id));
    let deliveries = deliveries.filter_map(|id| Some(&economy.deliveries.get(id)?.to));
    jobs.chain(repairs).chain(deliveries).try_for_each(in_reach)?;

    let shops =
        account.social.iter().filter_map(|id| economy.socials.get(id)?.markets.as_ref()).flatten();
    shops.map(in_reach).reduce(Result::or).unwrap_or(Ok(()))
}
