//! What a key does. Each action finds what is in reach, nearest first, and plans its change.

mod boarding;
mod goto;
mod recovery;
mod seats;
mod talk;

use oneiro_kernel::math::DVec3;
use oneiro_kernel::{Entity, Id};
use oneiro_scene::components::{Friendship, Seated};
use oneiro_scene::{Action, Commerce, Refusal};

use crate::systems::{economy, sports};
use crate::{Plan, World, bodies};

impl World {
    /// Every action that would be accepted now, but for `goto`.
    pub fn actions(&self) -> Vec<Action> {
        let commerce = economy::menu(&self.fixed).map(Action::Commerce);
        let accepted = commerce.filter(|action| self.judge_action(action).is_ok());
        self.prompts().into_iter().chain(accepted).chain([Action::Recover]).collect()
    }

    /// Those that need no menu, the likeliest first.
    pub(crate) fn prompts(&self) -> Vec<Action> {
        const ANSWERS: [Commerce; 3] = [Commerce::Accept, Commerce::Decline, Commerce::Deliver];
        let named = |action: fn(Option<Id>) -> Action, entities: Vec<Entity>| {
            entities.into_iter().map(move |it| action(Some(self.store.id(it).clone())))
        };
        let is_accepted = |action: &Action| self.judge_action(action).is_ok();
        let guests = self.store.iter::<Friendship>().map(|(npc, _)| npc).collect();
        let others = (ANSWERS.into_iter().map(Action::Commerce))
            .chain(named(|guest| Action::Commerce(Commerce::Share(guest)), guests))
            .chain(sports::MOVES.map(Action::Play));
        ([Action::Stand, Action::Exit].into_iter().filter(is_accepted))
            .chain(named(Action::Sit, seats::in_reach(self)))
            .chain(named(Action::Board, boarding::in_reach(self)))
            .chain(named(Action::Talk, talk::in_reach(self)))
            .chain(others.filter(is_accepted))
            .collect()
    }

    pub(crate) fn judge_action(&self, action: &Action) -> Result<Plan, Refusal> {
        match action {
            Action::Exit => boarding::exit(self),
            Action::Stand => seats::stand(self),
            Action::Recover => recovery::recover(),
            Action::Goto(id) => goto::goto(self, id),
            Action::Commerce(action) => economy::judge(self, action),
            Action::Play(action) => sports::judge(self, *action),
            Action::Board(id) => {
                self.require_standing()?;
                boarding::board(self.choose(id, boarding::in_reach(self), "vehicle")?)
            }
            Action::Sit(id) => {
                self.require_standing()?;
                seats::sit(self, self.choose(id, seats::in_reach(self), "free seat")?)
            }
            Action::Talk(id) => {
                talk::talk(self, self.choose(id, talk::in_reach(self), "person to talk to")?)
            }
        }
    }

    fn require_standing(&self) -> Result<(), Refusal> {
        if bodies::vehicle_of(&self.store, self.fixed.player).is_some() {
            return Err(Refusal::new("riding", "you are already in a vehicle"));
        }
        self.store
            .get::<Seated>(self.fixed.player)
            .map_or(Ok(()), |_| Err(Refusal::new("seated", "stand up first")))
    }

    /// Where the player is, if standing.
    fn standing_place(&self) -> Option<DVec3> {
        self.require_standing().ok().map(|()| self.transform(self.fixed.player).position)
    }

    /// The one that is named, or else the first.
    fn choose(
        &self,
        id: &Option<Id>,
        in_reach: Vec<Entity>,
        what: &str,
    ) -> Result<Entity, Refusal> {
        let wanted = id.as_ref().map(|id| self.entity(id)).transpose()?;
        in_reach
            .into_iter()
            .find(|&entity| wanted.is_none_or(|wanted| wanted == entity))
            .ok_or_else(|| {
                Refusal::new(
                    "range",
                    id.as_ref().map_or(format!("no {what} is in reach"), |id| {
                        format!("`{id}` is not a {what} in reach")
                    }),
                )
            })
    }

    /// Nearest first. Ties go to the lower id.
    fn by_distance(
        &self,
        entities: impl Iterator<Item = Entity>,
        distance: impl Fn(Entity) -> Option<f64>,
    ) -> Vec<Entity> {
        let mut near: Vec<_> =
            entities.filter_map(|entity| Some((distance(entity)?, entity))).collect();
        near.sort_by(|a, b| {
            a.0.total_cmp(&b.0).then_with(|| self.store.id(a.1).cmp(self.store.id(b.1)))
        });
        near.into_iter().map(|(_, entity)| entity).collect()
    }
}
