//! Impacts, the `rule`s that hand them out, and the pieces that an object breaks into.

use oneiro_scene::dream::{Category, Declared, ImpactMode, Rule, Style, Topple};
use oneiro_scene::{Form, Object, Part};
use oneiro_space::shapes;
use oneiro_syntax::{Code, Diagnostic, Span};

use super::Origin;
use crate::check::Node;
use crate::eval::Evaluator;
use crate::feature::Feature;
use crate::findings::{Failed, Outcome, all};
use crate::limits;

/// The entry file's `rule`s, which reach the objects of every module.
#[derive(Default)]
pub(crate) struct Rules {
    given: Vec<(Rule, Span)>,
    /// One could not be read, so any measured object may be lacking its impact.
    has_failed: bool,
}

impl Rules {
    pub(crate) fn read(eval: &mut Evaluator, nodes: &[Node]) -> Self {
        let mut rules = Self::default();
        for node in nodes.iter().filter(|node| node.is::<Rule>()) {
            rules.has_failed |= rules.add(eval, node).is_err();
        }
        rules
    }

    fn add(&mut self, eval: &mut Evaluator, node: &Node) -> Outcome {
        let rule = checked(eval, node, |rule: &Rule| &rule.mode)?;
        if let Some((_, first)) = self.for_kind(rule.kind) {
            let error = Diagnostic::error(
                Code::Duplicate,
                node.span_of("kind"),
                format!("there is already a `rule` for `{}`", rule.kind),
            );
            return Err(eval.report(error.note(*first, "the first is here")));
        }
        self.given.push((rule, node.head()));
        Ok(())
    }

    fn for_kind(&self, kind: Category) -> Option<&(Rule, Span)> {
        self.given.iter().find(|(rule, _)| rule.kind == kind)
    }

    /// Gives the place of the rule that changed the object, if one did.
    pub(super) fn apply(&self, object: &mut Object) -> Outcome<Option<Span>> {
        let Some(kind) = object.kind() else { return Ok(None) };
        let Some((rule, span)) = self.for_kind(kind) else {
            return if self.has_failed { Err(Failed) } else { Ok(None) };
        };
        match &rule.mode {
            ImpactMode::Break(mode) if !object.zones.is_empty() => {
                object.zones.iter_mut().for_each(|zone| zone.mode = mode.clone())
            }
            mode => object.impact = Some(mode.clone()),
        }
        Ok(Some(*span))
    }
}

/// A statement that has an impact as its `mode`.
pub(super) fn checked<T: Declared>(
    eval: &mut Evaluator,
    node: &Node,
    mode: fn(&T) -> &ImpactMode,
) -> Outcome<T> {
    const LYING_STILL: f64 = 0.8;
    let statement = eval.read(node)?;
    if let ImpactMode::Topple(Topple { duration, lifetime, .. }) = *mode(&statement) {
        let rule = || {
            format!(
                "`lifetime` must be at least {LYING_STILL} more than `duration`, \
                 {duration}, not {lifetime}"
            )
        };
        eval.require(lifetime >= duration + LYING_STILL, node.span_of("mode"), rule)?;
    }
    Ok(statement)
}

/// Also binds the parts of a toppling object into one fragment, if it has none.
pub(super) fn count_pieces(eval: &mut Evaluator, object: &mut Object, origin: &Origin) -> Outcome {
    let topples = Feature::Topple.is_in(object);
    if topples && object.parts.iter().all(|part| part.fragment.is_none()) {
        let whole = eval.id_at_path("$topple");
        object.parts.iter_mut().for_each(|part| part.fragment = Some(whole.clone()));
    }
    let mut refuse = |code, span, message: &str| -> Outcome {
        Err(eval.report(origin.error(code, span, message)))
    };
    let mut parts = object.parts.iter().zip(&origin.parts);
    if let Some((span, fault)) =
        parts.find_map(|(part, &span)| Some((span, part_fault(object, part)?)))
    {
        refuse(Code::Rule, span, fault)?;
    }

    let zones =
        origin.node.children.iter().filter(|child| child.spec.name == "zone").zip(&object.zones);
    let empty = zones
        .filter(|(_, zone)| object.parts.iter().all(|part| part.zone.as_ref() != Some(&zone.id)));
    all(empty.map(|(node, _)| {
        refuse(Code::Rule, node.head(), "this `zone` has no parts to break off")
    }))?;
    if object.parts.iter().all(|part| part.zone.is_some()) {
        refuse(
            Code::Rule,
            origin.node.head(),
            "at least one part must stay outside the zones; to break the whole, use `impact`",
        )?;
    }

    let pieces = shapes::pieces(object).len();
    let most = if topples { 1 } else { limits::PIECES };
    if pieces > most {
        let message =
            format!("this object would come apart into {pieces} pieces; the limit is {most}");
        let help =
            "each `fragment`, chunk and loose part is a piece; put parts together in a `fragment`";
        return Err(eval.report(
            origin.error(Code::Limit, origin.statement("impact").head(), message).help(help),
        ));
    }
    object.pieces = pieces;
    Ok(())
}

fn part_fault(object: &Object, part: &Part) -> Option<&'static str> {
    let has_chunks = matches!(&part.form, Form::Voxels(voxels) if voxels.chunks.is_some());
    let shatters = Feature::Break.is_in(object) || part.zone.is_some();
    if has_chunks && !shatters {
        Some("`chunks` need a `break` impact, or a `zone` around the part")
    } else if has_chunks && (part.fragment.is_some() || part.material.style == Style::Cloth) {
        Some("a part with `chunks` cannot be in a `fragment`, or be of `cloth`")
    } else if part.fragment.is_some() && !object.is_destructible() && object.zones.is_empty() {
        Some("a `fragment` needs a `break` or `topple` impact, or a `zone`")
    } else {
        None
    }
}
