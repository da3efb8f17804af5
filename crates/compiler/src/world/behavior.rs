//! Programs for NPCs.

use indexmap::IndexSet;
use oneiro_kernel::{Bounds, Id};
use oneiro_scene::dream::{Face, NpcAction, NpcEvent, On, State};
use oneiro_scene::{Behavior, Nested};
use oneiro_syntax::{Code, Diagnostic};

use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::{Outcome, all};
use crate::graph::closure;

pub(super) fn behavior<'a>(eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome<Behavior> {
    eval.charge(node)?;
    let program: Behavior = eval.read_nested(node, state)?;
    let reached = reachable(&program);
    let lost: Vec<_> =
        program.items.keys().filter(|id| !reached.iter().any(|(state, _)| state == id)).collect();
    // A state that only another lost one leads to is found again with it.
    let is_root = |id: &&Id| {
        !lost.iter().any(|other| {
            other != id && program.items[*other].items.values().any(|on| on.to == **id)
        })
    };
    let roots: Vec<_> = lost.iter().copied().filter(is_root).collect();
    let blamed = if roots.is_empty() { &lost[..lost.len().min(1)] } else { &roots };
    all(blamed.iter().map(|id| -> Outcome {
        let error = Diagnostic::error(
            Code::Unused,
            node.child(id).head(),
            format!("nothing leads from `{}` to state `{id}`", program.start),
        );
        Err(eval.report(error.help(format!(
            "add an `on` with `to={id}`; one with `familiar=true` can happen only after a talk"
        ))))
    }))?;
    Ok(program)
}

fn state<'a>(eval: &mut Evaluator<'a, '_>, node: &'a Node<'a>) -> Outcome<Nested<State, On>> {
    let state: Nested<State, On> = eval.read_nested(node, transition)?;
    let stands = state.action != NpcAction::Patrol;
    eval.require_all(
        node,
        [
            (stands || state.say.is_none(), "say", "a state that patrols cannot speak"),
            (
                stands || state.face == Face::None,
                "face",
                "a state that patrols faces along its route",
            ),
        ],
    )?;
    Ok(state)
}

fn transition(eval: &mut Evaluator, node: &Node) -> Outcome<On> {
    let on: On = eval.read(node)?;
    let (is_timed, is_talk) = (on.event == NpcEvent::After, on.event == NpcEvent::Interact);
    let needed = if is_timed { "seconds" } else { "radius" };
    all([
        eval.allow_only(node, &["seconds"], is_timed, "with `event=after`"),
        eval.allow_only(node, &["radius"], !is_timed, "with an event that involves the player"),
        eval.allow_only(
            node,
            &["familiar", "requires", "shared_meals"],
            is_talk,
            "with `event=interact`",
        ),
    ])?;
    eval.require(node.has(needed), node.span_of("event"), || {
        format!("`event={}` needs `{needed}`", on.event)
    })?;
    if let Some(radius) = on.radius.filter(|_| is_talk) {
        eval.require_within(
            "the `radius` of a talk",
            radius,
            Bounds::new(10, 80),
            node.span_of("radius"),
        )?;
    }
    Ok(on)
}

/// Each state that the program can be in, with whether the NPC then knows the player.
fn reachable(program: &Behavior) -> IndexSet<(&Id, bool)> {
    closure([(&program.start, false)], |(state, is_familiar)| {
        let exits = program.items.get(state).into_iter().flat_map(|state| state.items.values());
        let open = exits.filter(|on| on.familiar.is_none_or(|wanted| wanted == is_familiar));
        open.map(|on| (&on.to, is_familiar || on.event == NpcEvent::Interact)).collect()
    })
}
