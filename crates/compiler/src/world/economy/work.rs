//! Paid tasks, and the milestones that count them.

use indexmap::IndexMap;
use oneiro_kernel::{Bounds, Id};
use oneiro_scene::Job;
use oneiro_scene::dream::{Category, Delivery, Ingredient, Milestone, Repair, Work};
use oneiro_syntax::{Code, Diagnostic, one_of};
use strum::VariantNames;

use super::{Books, check_grounds, once};
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};
use crate::graph::closure;

pub(super) fn job<'a>(eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome<Job> {
    let (head, mut items) = (eval.read::<Work>(node), IndexMap::new());
    eval.run_block(node, &mut |eval, node| {
        let ingredient: Ingredient = eval.read(node)?;
        once(
            eval,
            items.insert(ingredient.good.clone(), ingredient).is_none(),
            node.span_of("good"),
            "this good is already an ingredient",
        )
    })?;
    let head = head?;
    match (head.input.clone(), head.take, &node.statement.block) {
        (Some(good), Some(take), None) => _ = items.insert(good.clone(), Ingredient { good, take }),
        (None, None, _) if !items.is_empty() => {}
        _ => eval.require(false, node.head(), || {
            "a job has either `input` and `take`, or a block of 1 to 4 `ingredient`s".into()
        })?,
    }
    Ok(Job { head, items })
}

pub(super) fn check_job(eval: &mut Evaluator, node: &Node, job: &Job, books: Books) -> Outcome {
    let mut fits = |good: &Id, node: &Node, [name, amount]: [&str; 2], count: u32| {
        let limit = books.lot(eval, &job.market, good, node.span_of(name))?.limit;
        let rule = || {
            format!(
                "`{amount}` is {count}, and the lot of `{good}` at `{}` holds only {limit}",
                job.market
            )
        };
        eval.require(count <= limit, node.span_of(amount), rule)
    };
    let inputs = all(job.items.values().enumerate().map(|(index, Ingredient { good, take })| {
        match node.children.get(index) {
            Some(ingredient) => fits(good, ingredient, ["good", "take"], *take),
            None => fits(good, node, ["input", "take"], *take),
        }
    }));
    let output = fits(&job.output, node, ["output", "make"], job.make)
        .and_then(|()| fits(&job.output, node, ["output", "target"], job.target));
    eval.require(!job.items.contains_key(&job.output), node.span_of("output"), || {
        "a job cannot make a good that it uses".into()
    })?;
    inputs.and(output).and(check_prerequisites(eval, node, books))
}

/// A ring of jobs is reported at the first of them.
fn check_prerequisites(eval: &mut Evaluator, node: &Node, Books { economy, .. }: Books) -> Outcome {
    let before =
        |job: &Id| Some(&economy.milestones.get(economy.jobs.get(job)?.requires.as_ref()?)?.task);
    let chain = closure(before(node.id()), |job| Vec::from_iter(before(job)));
    if economy.jobs.keys().find(|job| chain.contains(job)) != Some(node.id())
        || chain.last() != Some(&node.id())
    {
        return Ok(());
    }
    let steps: Vec<_> = chain.iter().map(|job| format!("`{job}`")).collect();
    let message = format!(
        "nobody could ever start it: `{}` needs a milestone of {}",
        node.id(),
        steps.join(", which needs one of ")
    );
    Err(eval.report(Diagnostic::error(Code::Cycle, node.span_of("requires"), message)))
}

pub(super) fn check_milestone(
    eval: &mut Evaluator,
    node: &Node,
    milestone: &Milestone,
    books: Books,
) -> Outcome {
    let (task, command) = (&milestone.task, books.node.child(&milestone.task).spec.name);
    eval.require(milestone.kind.to_string() == command, node.span_of("kind"), || {
        format!("`{task}` is a `{command}`, so `kind` must be `{command}`")
    })
}

pub(super) fn check_delivery(
    eval: &mut Evaluator,
    node: &Node,
    delivery: &Delivery,
    books: Books,
) -> Outcome {
    let Delivery { from, to, good, quantity, pay, price, on, grounds, .. } = delivery;
    eval.require(from != to, node.span_of("to"), || {
        "a delivery goes between two different markets".into()
    })?;
    let escrow = f64::from(*quantity) * f64::from(*price) + f64::from(*pay);
    all([
        books.lot(eval, from, good, node.span_of("from")).map(drop),
        books.lot(eval, to, good, node.span_of("to")).map(drop),
        eval.require_within(
            "`quantity` times `price`, plus `pay`,",
            escrow,
            Bounds::new(1, 1e6),
            node.span_of("pay"),
        ),
        eval.allow_only(node, &["grounds"], on.is_some(), "with `on`"),
        on.as_ref().map_or(Ok(()), |on| check_grounds(eval, node, on, grounds)),
    ])
    .map(drop)
}

pub(super) fn check_repair(
    eval: &mut Evaluator,
    node: &Node,
    repair: &Repair,
    books: Books,
) -> Outcome {
    if repair.kind.is_some() == repair.kinds.is_some() {
        return Err(eval.needs_one_of(node, ["kind", "kinds"]));
    }
    let unknown = repair
        .kinds
        .iter()
        .flatten()
        .zip(node.item_spans("kinds"))
        .filter(|(kind, _)| kind.parse::<Category>().is_err());
    let kinds = all(unknown.map(|(kind, span)| -> Outcome {
        let names = Category::VARIANTS.iter().copied();
        let message =
            format!("each item of `kinds` must be {}, not `{kind}`", one_of(names.clone()));
        Err(eval.report(Diagnostic::error(Code::Type, span, message).suggest(kind, names)))
    }));
    all([
        kinds.map(drop),
        books.lot(eval, &repair.market, &repair.input, node.span_of("input")).map(drop),
        check_grounds(eval, node, &repair.on, &repair.grounds),
        eval.allow_only(node, &["verge"], repair.streets.is_some(), "with `streets`"),
        eval.allow_only(
            node,
            &["regrow_s"],
            repair.categories().all(|kind| kind == Category::Tree),
            "with `kind=tree`",
        ),
        eval.allow_only(node, &["seed_scale"], repair.regrow_s.is_some(), "with `regrow_s`"),
    ])
    .map(drop)
}
