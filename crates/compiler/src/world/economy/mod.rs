//! An economy's statements, and the rules among them. Those that need the map are in `accept`.

mod accounts;
mod plans;
mod work;

use indexmap::{IndexMap, IndexSet};
use oneiro_kernel::Id;
use oneiro_scene::dream::{self, Account, Lot};
use oneiro_scene::{Economy, Market};
use oneiro_syntax::{Code, Diagnostic, Span};

use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Failed, Outcome, all};

/// Keeps each statement that is sound, whatever becomes of the others.
pub(super) fn read<'a>(
    eval: &mut Evaluator<'a, '_>,
    node: &'a Node<'a>,
    economy: &mut Economy,
) -> Outcome {
    eval.charge(node).and_then(|()| eval.read::<dream::Economy>(node))?;
    let is_whole = eval.run_block(node, &mut |eval, node| statement(eval, node, economy));

    let books = Books { economy, node };
    let checks = [
        books.each(eval, &economy.markets, accounts::check_market),
        books.each(eval, &economy.accounts, accounts::check_account),
        books.each(eval, &economy.jobs, work::check_job),
        books.each(eval, &economy.milestones, work::check_milestone),
        books.each(eval, &economy.deliveries, work::check_delivery),
        books.each(eval, &economy.repairs, work::check_repair),
        books.each(eval, &economy.meals, plans::check_meal),
        books.each(eval, &economy.socials, plans::check_social),
        books.each(eval, &economy.shifts, plans::check_shift),
    ];
    is_whole?;
    let has_player = economy.accounts.values().any(Account::is_players);
    let lacks = [
        (!economy.goods.is_empty(), "a `good`"),
        (!economy.markets.is_empty(), "a `market`"),
        (has_player, "an `account` with `actor=player`"),
    ];
    let lacks: Vec<_> = lacks.into_iter().filter(|(has, _)| !has).map(|(_, what)| what).collect();
    eval.require(lacks.is_empty(), node.head(), || {
        format!("an economy needs {}", lacks.join(" and "))
    })?;
    all(checks).map(drop)
}

fn statement<'a>(
    eval: &mut Evaluator<'a, '_>,
    node: &'a Node<'a>,
    economy: &mut Economy,
) -> Outcome {
    let id = node.id().clone();
    match node.spec.name {
        "good" => _ = economy.goods.insert(id, eval.read(node)?),
        "account" => _ = economy.accounts.insert(id, eval.read(node)?),
        "market" => _ = economy.markets.insert(id, market(eval, node)?),
        "work" => _ = economy.jobs.insert(id, work::job(eval, node)?),
        "meal" => _ = economy.meals.insert(id, eval.read(node)?),
        "social" => _ = economy.socials.insert(id, eval.read(node)?),
        "shift" => _ = economy.shifts.insert(id, eval.read(node)?),
        "milestone" => _ = economy.milestones.insert(id, eval.read(node)?),
        "repair" => _ = economy.repairs.insert(id, eval.read(node)?),
        _ => _ = economy.deliveries.insert(id, eval.read(node)?),
    }
    Ok(())
}

fn market<'a>(eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome<Market> {
    let mut goods = IndexSet::new();
    let market: Market = eval.read_nested(node, |eval, node| {
        let lot @ Lot { quantity, limit, .. } = eval.read(node)?;
        once(
            eval,
            goods.insert(lot.good.clone()),
            node.span_of("good"),
            "this market already has a lot of this good",
        )?;
        eval.require(quantity <= limit, node.span_of("quantity"), || {
            format!("`quantity` is {quantity}, and the lot's `limit` only {limit}")
        })?;
        Ok(lot)
    })?;
    eval.require(!market.items.is_empty(), node.head(), || {
        "a market needs at least one `lot`".into()
    })
    .map(|()| market)
}

fn once(eval: &mut Evaluator, is_first: bool, span: Span, message: &str) -> Outcome {
    if is_first {
        Ok(())
    } else {
        Err(eval.report(Diagnostic::error(Code::Duplicate, span, message)))
    }
}

/// The statements that were read, to check each against the others.
#[derive(Clone, Copy)]
struct Books<'a> {
    economy: &'a Economy,
    node: &'a Node<'a>,
}

impl<'a> Books<'a> {
    fn each<T>(
        self,
        eval: &mut Evaluator,
        items: &IndexMap<Id, T>,
        check: fn(&mut Evaluator, &Node, &T, Self) -> Outcome,
    ) -> Outcome {
        all(items.iter().map(|(id, item)| check(eval, self.node.child(id), item, self))).map(drop)
    }

    /// A market's lot of a good, which something written at `span` needs.
    fn lot(self, eval: &mut Evaluator, market: &Id, good: &Id, span: Span) -> Outcome<&'a Lot> {
        found(&self.economy.markets, market)?.lot_of(good).ok_or_else(|| {
            let error = Diagnostic::error(
                Code::Rule,
                span,
                format!("market `{market}` has no lot of `{good}`"),
            );
            eval.report(
                error.help(format!(
                    "add `lot {good}_shelf(good={good}, quantity=0, limit=…);` to it"
                )),
            )
        })
    }
}

/// Something that is named is missing only if it failed.
fn found<'a, T>(items: &'a IndexMap<Id, T>, id: &Id) -> Outcome<&'a T> {
    items.get(id).ok_or(Failed)
}

fn check_grounds(eval: &mut Evaluator, node: &Node, on: &Id, grounds: &Option<Vec<Id>>) -> Outcome {
    let repeat = grounds.iter().flatten().position(|ground| ground == on);
    once(
        eval,
        repeat.is_none(),
        node.span_of_item("grounds", repeat.unwrap_or(0)),
        "this is already the ground that `on` names",
    )
}
