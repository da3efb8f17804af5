//! A sports ground as it stands, for judging by.

use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{Match, Pedestrian, Period, Possession, Winded};
use oneiro_scene::dream::SportKind;
use oneiro_space::mover::Body;
use oneiro_space::plane::contains;

use crate::bodies;
use crate::fixed::Fixed;
use crate::pitch::{Athlete, Pitch, Side};

#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) store: &'a Store,
    pub(super) fixed: &'a Fixed,
    pub(super) pitch: &'a Pitch,
    pub(super) score: &'a Match,
    pub(super) possession: &'a Possession,
}

impl<'a> Ground<'a> {
    pub(super) fn new(store: &'a Store, fixed: &'a Fixed, pitch: &'a Pitch) -> Option<Self> {
        let (score, possession) = (store.get(pitch.ball)?, store.get(pitch.ball)?);
        Some(Self { store, fixed, pitch, score, possession })
    }

    /// The one that the player is on.
    pub(super) fn live(store: &'a Store, fixed: &'a Fixed) -> Option<Self> {
        fixed.pitches.iter().filter_map(|it| Self::new(store, fixed, it)).find(|it| it.is_live())
    }

    pub(super) fn is_live(self) -> bool {
        let at = bodies::on_foot(self.store, self.fixed).map(|body| body.position.xz());
        at.is_some_and(|at| self.pitch.area.contains(at) && contains(&self.pitch.outline, at))
    }

    pub(super) fn is_in_play(self) -> bool {
        self.score.period == Period::Playing && self.is_live()
    }

    pub(super) fn is_football(self) -> bool {
        self.pitch.terms.kind == SportKind::Football
    }

    pub(super) fn body(self, entity: Entity) -> Body {
        bodies::body(self.store, self.fixed, entity)
    }

    /// For an athlete this is quicker to find than its whole body.
    pub(super) fn at(self, entity: Entity) -> DVec2 {
        let athlete = self.store.get::<Pedestrian>(entity).filter(|_| entity != self.fixed.player);
        athlete.map_or_else(|| self.body(entity).position.xz(), |it| it.at)
    }

    pub(super) fn ball(self) -> Body {
        self.body(self.pitch.ball)
    }

    pub(super) fn holder(self) -> Option<Entity> {
        self.player_named(&self.possession.holder)
    }

    /// The player, or one of this ground's athletes.
    pub(super) fn player_named(self, id: &Option<Id>) -> Option<Entity> {
        let entity = self.store.find(id.as_ref()?)?;
        (entity == self.fixed.player || self.pitch.athlete(entity).is_some()).then_some(entity)
    }

    /// Since the ball was last taken or sent off.
    pub(super) fn seconds(self) -> f64 {
        self.store.time() - self.possession.since_s
    }

    pub(super) fn is_winded(self, entity: Entity) -> bool {
        self.store.get::<Winded>(entity).is_some_and(|it| self.store.time() < it.until_s)
    }

    pub(super) fn team(self, side: Side) -> impl Iterator<Item = &'a Athlete> + Clone {
        self.pitch.athletes.iter().filter(move |athlete| athlete.side == side)
    }

    /// Where each of the other side is.
    pub(super) fn opponents(self, side: Side) -> impl Iterator<Item = DVec2> + Clone {
        let athletes = self.pitch.athletes.iter().filter(move |it| it.side != side);
        let player = (side == Side::Away).then_some(self.fixed.player);
        athletes.map(|it| it.entity).chain(player).map(move |it| self.at(it))
    }
}
