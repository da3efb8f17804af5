//! A scenario, and the proof that each of its objectives can be met.

use indexmap::IndexSet;
use oneiro_kernel::Id;
use oneiro_scene::Scenario;
use oneiro_scene::dream::{self, Link, Objective, ObjectiveKind, StockMode};
use oneiro_syntax::{Code, Diagnostic};

use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};
use crate::graph::closure;

pub(super) fn scenario<'a>(eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome<Scenario> {
    let header = eval.read(node);
    let mut scenario = Scenario { id: node.id().clone(), ..Scenario::default() };
    eval.run_block(node, &mut |eval, node| statement(eval, node, &mut scenario))?;
    dream::Scenario { seed: scenario.seed, max_steps: scenario.max_steps } = header?;

    let has_enough =
        scenario.locations.len() >= 2 && !scenario.agents.is_empty() && !scenario.items.is_empty();
    eval.require(has_enough, node.head(), || {
        "a scenario needs at least two locations, an item and an agent".into()
    })?;
    let errors = cut_off_locations(&scenario)
        .chain(idle_agents(&scenario))
        .chain(hopeless_objectives(&scenario));
    all(errors.map(|(id, code, message, help)| -> Outcome {
        Err(eval.report(Diagnostic::error(code, node.child(id).head(), message).help(help)))
    }))?;
    Ok(scenario)
}

fn statement(eval: &mut Evaluator, node: &Node, scenario: &mut Scenario) -> Outcome {
    let id = node.id().clone();
    match node.spec.name {
        "item" => _ = scenario.items.insert(id, eval.read(node)?),
        "location" => _ = scenario.locations.insert(id, eval.read(node)?),
        "agent" => _ = scenario.agents.insert(id, eval.read(node)?),
        "objective" => _ = scenario.objectives.insert(id, eval.read(node)?),
        "link" => {
            let link: Link = eval.read(node)?;
            eval.require(link.from != link.to, node.span_of("to"), || {
                "a link joins two different locations".into()
            })?;
            if let Some((first, _)) =
                scenario.links.iter().find(|(_, other)| beyond(other, &link.from) == Some(&link.to))
            {
                let message = format!(
                    "`{first}` already links `{}` and `{}`, in both directions",
                    link.from, link.to
                );
                return Err(eval.report(Diagnostic::error(Code::Duplicate, node.head(), message)));
            }
            scenario.links.insert(id, link);
        }
        "stock" => {
            let stock: dream::Stock = eval.read(node)?;
            let sells = stock.mode == StockMode::Source;
            eval.require_all(
                node,
                [
                    (
                        sells || stock.quantity == 0,
                        "quantity",
                        "a sink starts with a `quantity` of 0",
                    ),
                    (
                        sells || stock.price == 0,
                        "price",
                        "a sink pays nothing, so its `price` is 0",
                    ),
                ],
            )?;
            scenario.stocks.insert(id, stock);
        }
        _ => {
            let service: dream::Service = eval.read(node)?;
            eval.require(service.consumes != service.produces, node.span_of("produces"), || {
                "a service cannot produce the item that it consumes".into()
            })?;
            scenario.services.insert(id, service);
        }
    }
    Ok(())
}

/// The statement at fault, with a code, a message and a way to fix it.
type Flaw<'a> = (&'a Id, Code, String, String);

/// One for each group of locations that the first is not linked to.
fn cut_off_locations(scenario: &Scenario) -> impl Iterator<Item = Flaw<'_>> {
    let (mut seen, first) = (IndexSet::new(), scenario.locations.keys().next());
    scenario.locations.keys().filter_map(move |id| {
        let is_new = !seen.contains(id);
        seen.extend(closure([id], |here| {
            scenario.links.values().filter_map(|link| beyond(link, here)).collect()
        }));
        let first = first.filter(|&first| is_new && first != id)?;
        let help = format!("add `link to_{id}(from={first}, to={id}, steps=…);`");
        Some((id, Code::Unreachable, format!("no links lead from `{first}` to `{id}`"), help))
    })
}

fn idle_agents(scenario: &Scenario) -> impl Iterator<Item = Flaw<'_>> {
    let idle = scenario
        .agents
        .keys()
        .filter(|&id| scenario.objectives.values().all(|objective| objective.agent != *id));
    idle.map(|id| {
        (
            id,
            Code::Unused,
            format!("agent `{id}` has no objective"),
            format!("add an `objective` with `agent={id}`"),
        )
    })
}

fn hopeless_objectives(scenario: &Scenario) -> impl Iterator<Item = Flaw<'_>> {
    let Scenario { stocks, services, objectives, .. } = scenario;
    let in_stock = stocks.values().filter(|stock| stock.quantity > 0).map(|stock| &stock.item);
    let obtainable = closure(in_stock, |item| {
        services.values().filter(|it| it.consumes == *item).map(|it| &it.produces).collect()
    });
    objectives.iter().filter_map(move |(id, Objective { kind, at, item, .. })| {
        let is_taken =
            stocks.values().any(|it| (&it.at, &it.item, it.mode) == (at, item, StockMode::Sink));
        let is_made = services.values().any(|it| (&it.at, &it.produces) == (at, item));
        let (message, help) = match kind {
            ObjectiveKind::Deliver if !is_taken => (
                format!("nothing at `{at}` takes deliveries of `{item}`"),
                format!("add a `stock` with `at={at}, item={item}, mode=sink`"),
            ),
            ObjectiveKind::Produce if !is_made => (
                format!("nothing at `{at}` produces `{item}`"),
                format!("add a `service` with `at={at}, produces={item}`"),
            ),
            _ if !obtainable.contains(item) => (
                format!("`{item}` is not in stock, and cannot be made from what is"),
                "give a source of it, or of what it is made from, a `quantity` above 0".into(),
            ),
            _ => return None,
        };
        Some((id, Code::Unreachable, message, help))
    })
}

/// Where a link leads from a location, if it touches it.
fn beyond<'a>(link: &'a Link, from: &Id) -> Option<&'a Id> {
    [(&link.from, &link.to), (&link.to, &link.from)]
        .into_iter()
        .find(|(near, _)| *near == from)
        .map(|(_, far)| far)
}
