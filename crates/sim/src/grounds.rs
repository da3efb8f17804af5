//! The ground that each trip keeps to. None is worked out until someone first needs it.

use std::sync::OnceLock;

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;
use oneiro_scene::{Object, Stage};
use oneiro_space::errands::WORKER;
use oneiro_space::plane::{Area, Rectangle};
use oneiro_space::{Region, Space, Streetscape, Walkways, errands};

use crate::World;
use crate::books::Books;
use crate::fixed::Fixed;

#[derive(Clone, Copy)]
pub(crate) enum Ground {
    /// The whole map with nothing on it, for short straight steps.
    Open,
    DryLand,
    /// That of some plans of the economy, by its place among [`Grounds::errands`].
    Errand(usize),
    /// That of a sport, by its place among them.
    Pitch(usize),
    /// That of a walker or an animal, by its place among them.
    Ambient(usize),
}

#[derive(Default)]
pub(crate) struct Grounds {
    open: OnceLock<Walkways>,
    dry_land: OnceLock<Walkways>,
    pitches: Vec<OnceLock<Walkways>>,
    errands: Vec<ErrandGround>,
    /// Plans with the same grounds share them.
    of_plans: IndexMap<Id, usize>,
    /// What stands still is taken as the compiler's proofs take it.
    survey: OnceLock<(Streetscape, Space)>,
    pavement: OnceLock<Region>,
}

struct ErrandGround {
    outlines: Vec<Vec<DVec2>>,
    has_pavement: bool,
    walkways: OnceLock<Walkways>,
}

impl Grounds {
    pub(crate) fn new(stage: &Stage, objects: &IndexMap<Id, Object>, books: &Books) -> Self {
        let pitches = stage.sports.values().map(|_| OnceLock::new()).collect();
        let (mut grounds, terms) = (Self { pitches, ..Self::default() }, &books.terms);
        let mut add = |plan: &Id, ids: &mut dyn Iterator<Item = &Id>, has_pavement| {
            let named = ids.filter_map(|id| errands::ground(stage, objects, id));
            let verges = books.targets.get(plan).into_iter().flatten();
            let outlines = named.chain(verges.filter_map(|it| it.approach.clone())).collect();
            grounds.add(plan, ErrandGround { outlines, has_pavement, walkways: OnceLock::new() });
        };
        terms.meals.iter().for_each(|(id, it)| add(id, &mut it.grounds(), true));
        terms.socials.iter().for_each(|(id, it)| add(id, &mut it.grounds(), true));
        terms.shifts.iter().for_each(|(id, it)| add(id, &mut it.grounds(), true));
        terms.deliveries.iter().for_each(|(id, it)| add(id, &mut it.grounds(), true));
        terms.repairs.iter().for_each(|(id, it)| add(id, &mut it.grounds(), it.may_use_pavement()));
        grounds
    }

    fn add(&mut self, plan: &Id, ground: ErrandGround) {
        let is_same = |it: &ErrandGround| {
            (&it.outlines, it.has_pavement) == (&ground.outlines, ground.has_pavement)
        };
        let index = self.errands.iter().position(is_same).unwrap_or(self.errands.len());
        if index == self.errands.len() {
            self.errands.push(ground);
        }
        self.of_plans.insert(plan.clone(), index);
    }

    /// With no plan, or one that has been edited away, any dry land will do.
    pub(crate) fn of_plan(&self, plan: Option<&Id>) -> Ground {
        plan.and_then(|it| self.of_plans.get(it)).map_or(Ground::DryLand, |&it| Ground::Errand(it))
    }
}

impl Fixed {
    pub(crate) fn walkways(&self, ground: Ground) -> &Walkways {
        let Grounds { open, dry_land, pitches, errands, survey, pavement, .. } = &self.grounds;
        let (stage, objects) = (self.stage(), &self.scene.objects);
        let survey = || {
            survey.get_or_init(|| {
                (
                    Streetscape::new(stage, objects),
                    Space::new(stage, objects, |it, _| it.is_static()),
                )
            })
        };
        match ground {
            Ground::Ambient(index) => &self.ambients.members[index].ground,
            Ground::Open => open.get_or_init(|| {
                Walkways::over(&Region::of([&Area::up_to(stage.size).corners()[..]].into_iter()))
            }),
            Ground::Pitch(index) => pitches[index].get_or_init(|| {
                let field = self.pitches[index].field;
                let to_the_lines = Rectangle { half: field.half + WORKER.radius, ..field };
                Walkways::for_body(
                    Region::of([&to_the_lines.corners()[..]].into_iter()),
                    &self.space,
                    WORKER,
                )
            }),
            Ground::DryLand => dry_land.get_or_init(|| errands::dry_land(&survey().0, &self.space)),
            Ground::Errand(index) => errands[index].walkways.get_or_init(|| {
                let (ErrandGround { outlines, has_pavement, .. }, (streets, space)) =
                    (&errands[index], survey());
                let pavement = has_pavement.then(|| pavement.get_or_init(|| streets.pavement()));
                errands::walkways(streets, space, outlines, pavement)
            }),
        }
    }
}

impl World {
    /// Works out the grounds of errands and of `goto` now, for this world and its forks. It changes no
    /// result: done on another thread, it only keeps the first trip on each from delaying its tick.
    pub fn survey_grounds(&self) {
        let errands = (0..self.fixed.grounds.errands.len()).map(Ground::Errand);
        errands.chain([Ground::DryLand]).for_each(|ground| _ = self.fixed.walkways(ground));
    }
}
