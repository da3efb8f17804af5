//! Runs blocks: `let`, `repeat` and `use`, the step budget, and the path that names each part.

use std::hash::Hasher;

use fnv::FnvHasher;
use oneiro_kernel::Id;
use oneiro_scene::dream::{Component, Let, Repeat, Use};
use oneiro_syntax::{Code, Diagnostic};

use super::{Container, Evaluator, Locals};
use crate::check::Node;
use crate::findings::{Failed, Outcome, all};
use crate::limits;

/// What to do with each statement that a block expands to.
pub(crate) type Visit<'v, 'a, 'f> = dyn FnMut(&mut Evaluator<'a, 'f>, &'a Node<'a>) -> Outcome + 'v;

impl<'a, 'f> Evaluator<'a, 'f> {
    /// Visits the statements of a node's block, going on past those that fail.
    pub(crate) fn run_block(
        &mut self,
        parent: &'a Node<'a>,
        visit: &mut Visit<'_, 'a, 'f>,
    ) -> Outcome {
        let outer_numbers = self.locals.numbers.len();
        let mut outcome = if parent.is_complete { Ok(()) } else { Err(Failed) };
        for node in &parent.children {
            if self.charge(node).is_err() {
                outcome = Err(Failed);
                break;
            }
            outcome = outcome.and(self.run(node, visit));
        }
        self.locals.numbers.truncate(outer_numbers);
        outcome
    }

    /// The same for a container, whose id becomes part of the path of what is in it.
    pub(crate) fn run_container(
        &mut self,
        node: &'a Node<'a>,
        visit: &mut Visit<'_, 'a, 'f>,
    ) -> Outcome {
        self.inside(Container { node, iteration: None }, |this| this.run_block(node, visit))
    }

    /// Visits a component's statements, which see its arguments and none of the caller's locals.
    pub(crate) fn run_use(
        &mut self,
        node: &'a Node<'a>,
        call: &Use,
        visit: &mut Visit<'_, 'a, 'f>,
    ) -> Outcome {
        let definition = self.global(&call.component)?;
        let Component { params, materials } = self.read(definition)?;
        let actual_materials = all(call.materials.iter().map(|name| self.material(name)))?;
        let arguments = Locals {
            numbers: params.into_iter().zip(call.args.iter().copied().map(Ok)).collect(),
            materials: materials.into_iter().zip(actual_materials).collect(),
        };
        let callers = std::mem::replace(&mut self.locals, arguments);
        let outcome = self
            .inside(Container { node, iteration: None }, |this| this.run_block(definition, visit));
        self.locals = callers;
        outcome
    }

    /// Counts a statement against the file's budget. Those of sports and scenarios are free.
    pub(crate) fn charge(&mut self, node: &Node) -> Outcome {
        self.steps += usize::from(!matches!(node.spec.contexts, ["sport" | "scenario"]));
        if self.steps <= limits::STEPS {
            return Ok(());
        }
        if self.steps == limits::STEPS + 1 {
            let message = format!("this file runs more than {} statements", limits::STEPS);
            let help = "each statement counts every time it is repeated or used; \
                 each module has a budget of its own";
            self.report(
                Diagnostic::error(Code::Limit, node.head(), message)
                    .label("the budget ran out here")
                    .help(help),
            );
            self.steps += 1;
        }
        Err(Failed)
    }

    /// An id for a part, joint, fragment or zone that only a change to its own path alters.
    pub(crate) fn generated_id(&self, node: &Node) -> Id {
        self.id_at_path(node.id())
    }

    /// The id of something with this name in the current container.
    pub(crate) fn id_at_path(&self, name: &str) -> Id {
        let mut hasher = FnvHasher::default();
        for Container { node, iteration } in &self.trail {
            hasher.write(node.id().as_bytes());
            hasher
                .write(iteration.map(|number| format!("/{number}")).unwrap_or_default().as_bytes());
            hasher.write(b"/");
        }
        hasher.write(name.as_bytes());
        format!("d_{:016x}", hasher.finish()).into()
    }

    fn run(&mut self, node: &'a Node<'a>, visit: &mut Visit<'_, 'a, 'f>) -> Outcome {
        if node.is::<Let>() {
            let value = self.read(node).map(|constant: Let| constant.value);
            self.locals.numbers.push((node.id().clone(), value));
            value.map(drop)
        } else if node.is::<Repeat>() {
            self.run_repeat(node, visit)
        } else {
            visit(self, node)
        }
    }

    fn run_repeat(&mut self, node: &'a Node<'a>, visit: &mut Visit<'_, 'a, 'f>) -> Outcome {
        let Repeat { index, count } = self.read(node)?;
        // After one iteration fails, the rest would mostly say the same.
        (0..count).try_for_each(|iteration| {
            self.locals.numbers.push((index.clone(), Ok(iteration.into())));
            let outcome = self.inside(Container { node, iteration: Some(iteration) }, |this| {
                this.run_block(node, visit)
            });
            self.locals.numbers.pop();
            outcome
        })
    }

    fn inside(
        &mut self,
        container: Container<'a>,
        run: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        if self.trail.len() >= limits::NESTING {
            let message =
                format!("groups, joints, repeats and uses nest at most {} deep", limits::NESTING);
            return Err(self.report(Diagnostic::error(
                Code::Limit,
                container.node.head(),
                message,
            )));
        }
        self.trail.push(container);
        let outcome = run(self);
        self.trail.pop();
        outcome
    }
}
