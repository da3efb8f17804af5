//! What every check can ask of the world, and how it reports.

use std::cell::{OnceCell, RefCell};
use std::ops::Deref;

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted};
use oneiro_scene::{Object, Placement, Stage};
use oneiro_space::plane::{Area, ring};
use oneiro_space::{Region, Solid, Space, Streetscape, Terrain};
use oneiro_syntax::{Code, Diagnostic, Span};

use crate::check::Node;
use crate::figures::{number, point};
use crate::world::Included;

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
    statements: &'a Included<'a>,
    pavement: OnceCell<Region>,
    errors: RefCell<Vec<Diagnostic>>,
}

/// A placement, and all that goes with it.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub(super) index: usize,
    pub(super) id: &'a Id,
    pub(super) placement: &'a Placement,
    pub(super) model: &'a Object,
    /// Its `place`, or the `furnish` that made it.
    pub(super) node: &'a Node<'a>,
}

impl Deref for Placed<'_> {
    type Target = Placement;

    fn deref(&self) -> &Placement {
        self.placement
    }
}

impl<'a> Placed<'a> {
    pub(super) fn radius(self) -> f64 {
        self.model.body.radius * self.scale
    }

    pub(super) fn height(self) -> f64 {
        self.model.body.height * self.scale
    }

    pub(super) fn visual_radius(self) -> f64 {
        self.model.visual_radius() * self.scale
    }

    pub(super) fn solids(self) -> impl Iterator<Item = Solid> + 'a {
        Solid::of_placed(self.model, self.placement)
    }

    /// An error about where it stands.
    pub(super) fn error(self, code: Code, message: String) -> Diagnostic {
        Diagnostic::error(code, self.node.span_of("at"), message).at(self.at())
    }
}

impl<'a> Trial<'a> {
    pub(crate) fn new(
        stage: &'a Stage,
        objects: &'a IndexMap<Id, Object>,
        streets: &'a Streetscape,
        statements: &'a Included<'a>,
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
        Some(Self {
            stage,
            objects,
            streets,
            space: Space::new(stage, objects, |placement, _| placement.is_static()),
            placed: placed.collect::<Option<_>>()?,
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

    pub(super) fn placement(&self, id: &str) -> Option<Placed<'a>> {
        Some(self.placed[self.stage.placements.get_index_of(id)?])
    }

    /// The statement with an id, whichever of some commands it is. What none wrote is the world's.
    pub(super) fn node(&self, commands: &[&'static str], id: &str) -> &'a Node<'a> {
        commands.iter().find_map(|command| self.statements.find(command, id)).unwrap_or(self.world)
    }

    /// The `object` statement of a key of the scene.
    pub(super) fn declaration(&self, key: &str) -> Option<&'a Node<'a>> {
        self.statements.declaration(key)
    }

    /// Gives whether it passed.
    pub(super) fn judge(&self, proof: Proof) -> bool {
        proof.map_err(|error| self.errors.borrow_mut().push(*error)).is_ok()
    }

    /// Checks each thing that a statement wrote, and gives whether they all passed.
    pub(super) fn each<'t, T>(
        &self,
        commands: &[&'static str],
        items: &'t IndexMap<Id, T>,
        mut check: impl FnMut(&'a Node<'a>, &'t T) -> Proof,
    ) -> bool {
        let written = items
            .iter()
            .map(|(id, item)| (self.node(commands, id), item))
            .filter(|(node, _)| node.spec.name != "world");
        written.filter(|&(node, item)| !self.judge(check(node, item))).count() == 0
    }

    /// The same for placements. One that would pass somewhere nearby is told where.
    pub(super) fn each_placed(
        &self,
        is_wanted: impl Fn(Placed) -> bool,
        check: impl Fn(Placed) -> Proof,
    ) -> bool {
        let advise = |placed: Placed, error: Diagnostic| match placed.furnished_by {
            _ if error.help.is_some() => error,
            Some(_) => error.help("change this rule's `setback`, `spacing` or `seed`"),
            None => self.advise_move(error, "at", placed.at(), |to| {
                let lift = placed.position.y - self.terrain().standing(placed.at());
                let moved = Placement {
                    position: lifted(to, self.terrain().standing(to) + lift),
                    ..placed.placement.clone()
                };
                check(Placed { placement: &moved, ..placed }).is_ok()
            }),
        };
        let wanted = self.placed.iter().copied().filter(|&placed| is_wanted(placed));
        wanted
            .filter(|&placed| {
                !self.judge(check(placed).map_err(|error| advise(placed, *error).into()))
            })
            .count()
            == 0
    }

    /// Adds a nearby value for a field that would do, if there is one.
    pub(super) fn advise_move(
        &self,
        error: Diagnostic,
        field: &str,
        from: DVec2,
        would_do: impl Fn(DVec2) -> bool,
    ) -> Diagnostic {
        match self.nearby(from, would_do) {
            Some(to) => error.help(format!("`{field}={}` would do", point(to))),
            None => error,
        }
    }

    /// A round point of the world that would do, as near to another as a quick search finds.
    pub(super) fn nearby(&self, from: DVec2, would_do: impl Fn(DVec2) -> bool) -> Option<DVec2> {
        const RADII: [f64; 16] =
            [2., 4., 6., 8., 12., 16., 24., 32., 48., 64., 96., 128., 192., 256., 384., 512.];
        let tries = RADII
            .into_iter()
            .flat_map(|radius| ring(self.bounds().nearest(from), radius, 16).skip(1))
            .map(DVec2::round);
        tries.filter(|&to| self.bounds().contains(to)).find(|&to| would_do(to))
    }

    pub(super) fn bounds(&self) -> Area {
        Area { min: DVec2::ZERO, max: self.stage.size }
    }

    /// Some points of a thing are all at least a margin inside the world.
    pub(super) fn inside(
        &self,
        span: Span,
        what: &str,
        points: impl IntoIterator<Item = DVec2>,
        margin: f64,
    ) -> Proof {
        let excesses = points.into_iter().map(|at| (at, self.bounds().excess(at)));
        let worst = excesses
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|(_, excess)| excess + margin > 1e-9);
        refute(worst, |(at, excess)| {
            let (size, side) =
                (point(self.stage.size), if excess > 0.0 { "outside" } else { "inside" });
            let rule = if margin > 0.0 {
                format!("; it must be {} inside", number(margin))
            } else {
                String::new()
            };
            let message = format!(
                "{what} at {} is {} {side} the world, which runs from [0,0] to {size}{rule}",
                point(at),
                number(excess.abs())
            );
            Diagnostic::error(Code::OutOfBounds, span, message)
                .at(at)
                .help(format!("move it in by {}", (excess + margin).ceil()))
        })
    }

    /// No point of a thing is in water.
    pub(super) fn dry(
        &self,
        span: Span,
        what: &str,
        mut points: impl Iterator<Item = DVec2>,
    ) -> Proof {
        refute(points.find(|&at| self.terrain().is_wet(at)), |at| {
            let water = self.streets.waters.under(at, -1.0).next().map_or("", |patch| &patch.id);
            let message = format!(
                "{what} is in `{water}` at {}, where it is {} deep; it must be dry",
                point(at),
                number(self.terrain().depth(at))
            );
            Diagnostic::error(Code::Wet, span, message).at(at)
        })
    }

    /// A cylinder is in no solid but those of the placement that it belongs to.
    pub(super) fn clear(
        &self,
        span: Span,
        what: &str,
        (base, radius, height): (DVec3, f64, f64),
        own: Option<usize>,
    ) -> Proof {
        let mut hits = self.space.intrusions(base, radius, height);
        refute(
            hits.find(|&(solid, depth)| depth > 1e-6 && (own.is_none() || solid.owner != own)),
            |(solid, depth)| {
                let message = format!(
                    "{what}, of radius {} at {}, is {} into {}",
                    number(radius),
                    point(base.xz()),
                    number(depth),
                    self.name_of(solid)
                );
                self.noting(
                    Diagnostic::error(Code::Blocked, span, message).at(base.xz()),
                    solid.owner,
                )
            },
        )
    }

    pub(super) fn name_of(&self, solid: &Solid) -> String {
        solid.owner.map_or("a bridge's rail".into(), |owner| format!("`{}`", self.placed[owner].id))
    }

    /// Points to the other placement that is involved.
    pub(super) fn noting(&self, error: Diagnostic, other: Option<usize>) -> Diagnostic {
        other.map(|index| self.placed[index]).into_iter().fold(error, |error, other| {
            error.note(
                other.node.head(),
                format!("`{}` is placed here, at {}", other.id, point(other.at())),
            )
        })
    }
}
