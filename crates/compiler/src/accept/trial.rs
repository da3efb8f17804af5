//! What every check can ask of the world, and how it reports.
//!
//! A statement that has been blamed is treated from then on as if it had failed to compile: it is
//! not checked again, it is in nobody's way, and what depends on it is left alone.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_scene::{Object, Stage};
use oneiro_space::plane::Area;
use oneiro_space::{Drivable, Grid, Region, Solid, Space, Streetscape, Terrain};
use oneiro_syntax::{Diagnostic, Span};

use super::Placed;
use crate::check::Node;
use crate::world::{Holes, Included};

/// A check of one thing, which ends at its first fault.
pub(super) type Proof = Result<(), Box<Diagnostic>>;

pub(super) fn ensure(holds: bool, fault: impl FnOnce() -> Diagnostic) -> Proof {
    if holds { Ok(()) } else { Err(fault().into()) }
}

/// Fails if there is a first counter-example.
pub(super) fn refute<T>(found: Option<T>, fault: impl FnOnce(T) -> Diagnostic) -> Proof {
    found.map_or(Ok(()), |it| Err(fault(it).into()))
}

pub(crate) struct Trial<'a> {
    pub(super) stage: &'a Stage,
    pub(super) objects: &'a IndexMap<Id, Object>,
    pub(super) streets: &'a Streetscape,
    /// With every solid that stands still before the first tick.
    pub(super) space: Space,
    /// In the stage's order.
    pub(super) placed: Vec<Placed<'a>>,
    pub(super) world: &'a Node<'a>,
    /// Where the things that move, decor aside, begin.
    pub(super) movers: Grid<Solid>,
    pub(super) holes: &'a Holes,
    pub(super) statements: &'a Included<'a>,
    pavement: OnceCell<Region>,
    roads: OnceCell<Drivable>,
    blamed: RefCell<BTreeSet<Span>>,
    errors: RefCell<Vec<Diagnostic>>,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(
        stage: &'a Stage,
        objects: &'a IndexMap<Id, Object>,
        streets: &'a Streetscape,
        statements: &'a Included<'a>,
        holes: &'a Holes,
    ) -> Option<Self> {
        let placed = stage.placements.iter().enumerate().map(|(index, (id, placement))| {
            let (command, statement) =
                placement.furnished_by.as_ref().map_or(("place", id), |rule| ("furnish", rule));
            Some(Placed {
                index,
                id,
                placement,
                model: &objects[&placement.object],
                node: statements.find(command, statement)?,
            })
        });
        let placed: Vec<_> = placed.collect::<Option<_>>()?;
        let movers = placed.iter().filter(|it| !it.is_static() && !it.model.is_decor());
        let movers = movers.flat_map(|it| it.solids().map(|solid| solid.owned_by(it.index)));
        Some(Self {
            stage,
            objects,
            streets,
            space: Space::new(stage, objects, |placement, _| placement.is_static()),
            movers: Grid::new(128.0, movers.map(|solid| (solid.area(), solid))),
            placed,
            holes,
            roads: OnceCell::new(),
            blamed: RefCell::default(),
            world: statements.find("world", "world")?,
            statements,
            pavement: OnceCell::new(),
            errors: RefCell::default(),
        })
    }

    pub(super) fn into_errors(self) -> Vec<Diagnostic> {
        self.errors.into_inner()
    }

    pub(super) fn terrain(&self) -> &Terrain {
        &self.space.terrain
    }

    pub(super) fn pavement(&self) -> &Region {
        self.pavement.get_or_init(|| self.streets.pavement())
    }

    pub(super) fn roads(&self) -> &Drivable {
        self.roads.get_or_init(|| Drivable::new(self.stage.size, self.streets))
    }

    /// None if it has failed or been blamed.
    pub(super) fn placement(&self, id: &str) -> Option<Placed<'a>> {
        Some(self.placed[self.stage.placements.get_index_of(id)?])
            .filter(|it| !self.is_blamed(it.node))
    }

    /// Those that have not been blamed by the time that each is reached.
    pub(super) fn placements(&self) -> impl Iterator<Item = Placed<'a>> {
        self.placed.iter().copied().filter(|it| !self.is_blamed(it.node))
    }

    pub(super) fn blame(&self, spans: impl IntoIterator<Item = Span>) {
        self.blamed.borrow_mut().extend(spans);
    }

    /// Whether the statement of a command that has an id was written, and has not been blamed.
    pub(super) fn stands(&self, command: &'static str, id: &str) -> bool {
        self.statements.find(command, id).is_some_and(|node| !self.is_blamed(node))
    }

    pub(super) fn is_blamed(&self, node: &Node) -> bool {
        self.blamed.borrow().range(node.own_spans()).next().is_some()
    }

    /// Every statement of some commands compiled, and none has been blamed.
    pub(super) fn is_sound(&self, commands: &[&str]) -> bool {
        let mut written = self.statements.nodes().filter(|it| commands.contains(&it.spec.name));
        !self.holes.are_among(commands) && !written.any(|node| self.is_blamed(node))
    }

    pub(super) fn error_count(&self) -> usize {
        self.errors.borrow().len()
    }

    /// The statement with an id, whichever of some commands it is. What none wrote is the world's.
    pub(super) fn node(&self, commands: &[&'static str], id: &str) -> &'a Node<'a> {
        commands.iter().find_map(|command| self.statements.find(command, id)).unwrap_or(self.world)
    }

    pub(super) fn judge(&self, proof: Proof) {
        if let Err(error) = proof {
            self.blame([error.span]);
            self.errors.borrow_mut().push(*error);
        }
    }

    /// Checks each thing that a statement wrote.
    pub(super) fn each<'t, T>(
        &self,
        commands: &[&'static str],
        items: &'t IndexMap<Id, T>,
        mut check: impl FnMut(&'a Node<'a>, &'t T) -> Proof,
    ) {
        for (id, item) in items {
            let node = self.node(commands, id);
            if node.spec.name != "world" && !self.is_blamed(node) {
                self.judge(check(node, item));
            }
        }
    }

    pub(super) fn bounds(&self) -> Area {
        Area::up_to(self.stage.size)
    }
}
