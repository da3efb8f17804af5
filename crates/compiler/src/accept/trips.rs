//! Each worker, courier, customer and guest can walk to where they must, and so back again.

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_kernel::math::DVec2;
use oneiro_scene::Economy;
use oneiro_scene::dream::{Account, Repair};
use oneiro_space::Walkways;
use oneiro_space::errands::{self, REPAIR_REACH, SHUFFLE, Target, WORKER, repair_targets};
use oneiro_space::plane::{Area, dent};
use oneiro_syntax::{Code, Diagnostic};

use super::economy::counter;
use super::errand::{Errand, Goal, reaches_all};
use super::repairs::{check_targets, is_on_ground};
use super::{LAND, PAVEMENT, Placed, Proof, ROADS, Trial, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};

/// The walkways over some grounds, with or without the pavement. Plans often share them.
type Atlas = IndexMap<(Vec<[u64; 2]>, bool), Walkways>;

pub(super) fn check_trips(trial: &Trial) {
    let Some(economy) = &trial.stage.economy else { return };
    let mut planner =
        Planner { trial, economy, has_whole_map: is_map_whole(trial), atlas: Atlas::new() };
    trial.each(&["meal"], &economy.meals, |node, meal| {
        let goals = planner
            .counters(&meal.markets)
            .chain(planner.seats(meal.seats.iter().flatten()))
            .collect();
        planner.prove(
            &planner.errand(node, meal.grounds(), goals, |it, id| it.meal.as_ref() == Some(id))?,
        )
    });
    trial.each(&["social"], &economy.socials, |node, social| {
        let goals = planner.seats(&social.seats).collect();
        planner.prove(
            &planner
                .errand(node, social.grounds(), goals, |it, id| it.social.as_ref() == Some(id))?,
        )
    });
    trial.each(&["shift"], &economy.shifts, |node, shift| {
        let goals =
            vec![Goal { name: "`rest`".into(), spots: vec![shift.rest], reach: WORKER.radius }];
        let errand =
            planner.errand(node, shift.grounds(), goals, |it, id| it.shift.as_ref() == Some(id))?;
        planner.walkers(&errand).try_for_each(|worker| rests_apart(node, worker, shift.rest))?;
        planner.prove(&errand)
    });
    trial.each(&["delivery"], &economy.deliveries, |node, delivery| {
        let goals = planner.counters([&delivery.from, &delivery.to]).collect();
        let is_for = |it: &Account, id: &Id| it.deliveries.iter().flatten().any(|it| it == id);
        let errand = planner.errand(node, delivery.grounds(), goals, is_for)?;
        planner.prove(&Errand { needs_level: true, ..errand })
    });
    trial.each(&["repair"], &economy.repairs, |node, repair| {
        planner.prove(&planner.repairs(node, repair)?)
    });
}

struct Planner<'a> {
    trial: &'a Trial<'a>,
    economy: &'a Economy,
    has_whole_map: bool,
    atlas: Atlas,
}

/// Nothing that anyone might walk on is at fault. A surface that is not pavement matters only to the
/// plans that name it.
fn is_map_whole(trial: &Trial) -> bool {
    let mut walkable = trial.stage.paving.surfaces.iter().filter(|(_, surface)| surface.walkable);
    let is_paved =
        !trial.holes.are_among(PAVEMENT) && walkable.all(|(id, _)| trial.stands("surface", id));
    is_paved && trial.is_sound(&[LAND, ROADS, &["crossing", "site"]].concat())
}

impl<'a> Planner<'a> {
    fn errand(
        &self,
        node: &'a Node<'a>,
        ids: impl Iterator<Item = &'a Id>,
        goals: Vec<Goal>,
        is_for: fn(&Account, &Id) -> bool,
    ) -> Result<Errand<'a>, Box<Diagnostic>> {
        const MOST_SAMPLES: f64 = 4096.0;
        let mut grounds = Vec::new();
        for (id, span) in
            ids.zip([node.span_of("on")].into_iter().chain(node.item_spans("grounds")))
        {
            let stands = self.trial.stands("surface", id) || self.trial.stands("place", id);
            let Some(outline) =
                errands::ground(self.trial.stage, self.trial.objects, id).filter(|_| stands)
            else {
                refute(self.trial.placement(id), |_| {
                    let message =
                        format!("`{id}` has no `interior`; a ground is a surface or a room");
                    Diagnostic::error(Code::Rule, span, message)
                })?;
                return Ok(Errand {
                    node,
                    grounds: vec![],
                    may_use_pavement: false,
                    needs_level: false,
                    goals,
                    is_for,
                });
            };
            refute(dent(&outline), |corner| {
                let error = Diagnostic::error(
                    Code::Rule,
                    self.trial.node(&["surface"], id).span_of("points"),
                    format!("`{id}` bends inwards at {}; a ground must be convex", point(corner)),
                );
                error
                    .at(corner)
                    .help("split it into convex surfaces, and list the others in `grounds`")
                    .note(span, "it is used as a ground here")
            })?;
            grounds.push(outline);
        }
        let samples: f64 = grounds
            .iter()
            .map(|it| {
                ((Area::around(it.iter().copied()).size() / 12.0).ceil() + 1.0).element_product()
            })
            .sum();
        ensure(samples <= MOST_SAMPLES, || {
            let message = format!(
                "the boxes around these grounds hold {samples} points of a grid of 12; \
                 the limit is {MOST_SAMPLES}"
            );
            Diagnostic::error(Code::Limit, node.span_of("on"), message)
                .help("keep them to about 750 by 750 in all; pavement between them is free")
        })?;
        Ok(Errand { node, grounds, may_use_pavement: true, needs_level: false, goals, is_for })
    }

    fn counters(&self, markets: impl IntoIterator<Item = &'a Id>) -> impl Iterator<Item = Goal> {
        markets.into_iter().filter_map(|id| {
            let (market, vendor) = counter(self.trial, self.economy, id)?;
            Some(Goal {
                name: format!("the counter of `{id}`"),
                spots: vec![vendor.at()],
                reach: market.radius,
            })
        })
    }

    fn seats(&self, furniture: impl IntoIterator<Item = &'a Id>) -> impl Iterator<Item = Goal> {
        let pieces = furniture
            .into_iter()
            .filter_map(|id| self.trial.placement(id))
            .filter(|it| !it.model.seats.is_empty());
        pieces.map(|it| Goal {
            name: format!("a seat of `{}`", it.id),
            spots: it.model.seats.values().map(|seat| it.on_map(seat.approach)).collect(),
            reach: SHUFFLE,
        })
    }

    fn repairs(
        &self,
        node: &'a Node<'a>,
        repair: &'a Repair,
    ) -> Result<Errand<'a>, Box<Diagnostic>> {
        let Trial { stage, objects, placed, .. } = self.trial;
        let mut targets = repair_targets(stage, objects, self.trial.terrain(), repair);
        targets.retain(|it| !self.trial.is_blamed(placed[it.placement].node));
        let goal = |it: &Target| Goal {
            name: format!("`{}`", placed[it.placement].id),
            spots: vec![it.solid.center()],
            reach: it.solid.reach() + REPAIR_REACH,
        };
        let mut errand =
            self.errand(node, repair.grounds(), targets.iter().map(goal).collect(), |it, id| {
                it.services().any(|it| it == id)
            })?;
        let Some(on) = errand.grounds.first() else { return Ok(errand) };
        let vendor = counter(self.trial, self.economy, &repair.market).map(|(_, vendor)| vendor);
        vendor
            .into_iter()
            .chain(self.walkers(&errand))
            .try_for_each(|it| is_on_ground(node, it, &repair.on, on))?;
        check_targets(self.trial, node, repair, &targets)?;
        errand.may_use_pavement = repair.may_use_pavement();
        errand.grounds.extend(targets.into_iter().filter_map(|target| target.approach));
        Ok(errand)
    }

    fn walkers(&self, errand: &Errand<'a>) -> impl Iterator<Item = Placed<'a>> + use<'a> {
        let (trial, id, is_for) = (self.trial, errand.node.id(), errand.is_for);
        let accounts =
            self.economy.accounts.iter().filter(move |(name, account)| {
                is_for(account, id) && trial.stands("account", name)
            });
        accounts.filter_map(move |(_, account)| trial.placement(&account.actor))
    }

    /// The grounds alone are tried first, since the whole pavement takes far longer to survey.
    fn prove(&mut self, errand: &Errand<'a>) -> Proof {
        if errand.grounds.is_empty() || !self.has_whole_map {
            return Ok(());
        }
        let trial = self.trial;
        self.walkers(errand).try_for_each(|walker| {
            let locally = reaches_all(trial, self.walkways(errand, false), errand, walker);
            locally.or_else(|error| {
                if errand.may_use_pavement {
                    reaches_all(trial, self.walkways(errand, true), errand, walker)
                } else {
                    Err(error)
                }
            })
        })
    }

    fn walkways(&mut self, errand: &Errand, with_pavement: bool) -> &Walkways {
        let key =
            errand.grounds.iter().flatten().map(|at| at.to_array().map(f64::to_bits)).collect();
        self.atlas.entry((key, with_pavement)).or_insert_with(|| {
            let pavement = with_pavement.then(|| self.trial.pavement());
            errands::walkways(self.trial.streets, &self.trial.space, &errand.grounds, pavement)
        })
    }
}

fn rests_apart(node: &Node, worker: Placed, rest: DVec2) -> Proof {
    const NEAREST: f64 = 16.0;
    ensure(rest.distance(worker.at()) >= NEAREST, || {
        let message = format!(
            "`rest` is {} from where `{}` works, at {}; it must be at least {NEAREST}",
            number(rest.distance(worker.at())),
            worker.id,
            point(worker.at())
        );
        Diagnostic::error(Code::Distance, node.span_of("rest"), message)
            .at(rest)
            .help("choose a spot further off, on its grounds or the pavement")
    })
}
