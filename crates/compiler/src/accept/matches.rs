//! A ground with teams is laid out for a match, and its players are fit for one.

use oneiro_kernel::Bounds;
use oneiro_kernel::math::DVec2;
use oneiro_scene::Sport;
use oneiro_scene::dream::{Category, NpcEvent, Role};
use oneiro_space::plane::segments;

use super::sports::Ground;
use super::{Placed, Proof, ensure, refute};
use crate::figures::number;

impl Ground<'_> {
    pub(super) fn check_layout(&self) -> Proof {
        let (sport, span) = (self.sport, self.node.span_of("surface"));
        if sport.items.is_empty() {
            return Ok(());
        }
        ensure(is_rectangle(self.pitch), || {
            self.error(
                span,
                format!("for a match, `{}` must be a rectangle of 4 points", sport.surface),
            )
        })?;
        let sides = || segments(self.pitch, true);
        let (short, long) = sides().fold((f64::INFINITY, 0.0_f64), |(short, long), side| {
            (short.min(side.length()), long.max(side.length()))
        });
        ensure(long >= 108.0 && short >= 70.0, || {
            self.error(
                span,
                format!(
                    "`{}` is {} by {}; a match needs 108 by 70",
                    sport.surface,
                    number(long),
                    number(short)
                ),
            )
        })?;
        let alignments = sides().map(|side| side.direction().dot(self.axis().normalize_or_zero()));
        let alignment = alignments.fold(0.0, f64::max);
        ensure(alignment >= 0.98, || {
            let message = format!(
                "the line between the targets is {} degrees askew to `{}`; the limit is 11",
                number(
                    DVec2::new(alignment, (1.0 - alignment * alignment).sqrt())
                        .to_angle()
                        .to_degrees()
                ),
                sport.surface
            );
            self.error(self.node.span_of("targets"), message)
                .help("put one at the middle of each end")
        })
    }

    pub(super) fn check_teams(&self) -> Proof {
        let sport = self.sport;
        let line_up = |it: &Sport| {
            (
                it.team_size,
                ["home", "away"]
                    .map(|side| it.items.get(side).and_then(|team| team.members.clone())),
            )
        };
        let rival = self.earlier().find(|(_, other)| {
            sport.roster.is_some()
                && other.roster == sport.roster
                && line_up(other) != line_up(sport)
        });
        refute(rival, |(id, _)| {
            self.error(
                self.node.span_of("roster"),
                format!(
                    "`{id}` has this roster too, \
                 so `team_size` and `members` must be the same there"
                ),
            )
        })?;
        sport.items.iter().try_for_each(|(side, team)| {
            let node = self.node.child(side);
            for object in team.looks().map(|key| &self.trial.objects[key]) {
                self.within(
                    node.head(),
                    &format!("the radius of \"{}\", once scaled,", object.label),
                    object.body.radius * object.scale,
                    Bounds::new(2, 8),
                    "change that object's `body`",
                )?;
                self.within(
                    node.head(),
                    &format!("the height of \"{}\", once scaled,", object.label),
                    object.body.height * object.scale,
                    Bounds::new(12, 28),
                    "change that object's `body`",
                )?;
            }
            let mut members = team.members.iter().flatten().zip(node.item_spans("members"));
            members.try_for_each(|(id, span)| {
                refute(self.trial.placement(id).and_then(|it| self.unfitness(it, side)), |why| {
                    self.error(span, format!("`{id}` cannot play: {why}"))
                })
            })
        })
    }

    fn unfitness(&self, member: Placed, side: &str) -> Option<&'static str> {
        let stage = self.trial.stage;
        let mut states = member
            .behavior
            .iter()
            .filter_map(|id| stage.behaviors.get(id))
            .flat_map(|program| program.items.values());
        let talks = states.any(|state| {
            state.say.is_some() || state.items.values().any(|on| on.event == NpcEvent::Interact)
        });
        let mut traders = stage.economy.iter().flat_map(|it| {
            it.accounts.values().map(|it| &it.actor).chain(it.markets.values().map(|it| &it.actor))
        });
        let other_rosters = self
            .earlier()
            .filter(|(_, other)| other.roster.is_none() || other.roster != self.sport.roster);
        let home = self.sport.items.get("home").filter(|_| side == "away");
        let other_teams = other_rosters.flat_map(|(_, other)| other.items.values()).chain(home);
        let faults = [
            (member.id == "player", "that id is the player's own"),
            (
                member.role != Role::Npc || member.route.is_some(),
                "a member is an NPC without a route",
            ),
            (
                !member.model.is_decor() || member.model.kind() != Some(Category::Person),
                "a member is a measured person with a decor body",
            ),
            (talks, "a member has no conversation"),
            (
                traders.any(|actor| actor == member.id),
                "a member has no account and keeps no market",
            ),
            (
                other_teams
                    .flat_map(|team| team.members.iter().flatten())
                    .any(|id| id == member.id),
                "it is in another team",
            ),
        ];
        faults.into_iter().find(|(is_so, _)| *is_so).map(|(_, why)| why)
    }
}

/// Its diagonals are equal, and halve each other.
fn is_rectangle(polygon: &[DVec2]) -> bool {
    const TOLERANCE: f64 = 0.1;
    let [a, b, c, d] = *polygon else { return false };
    (a + c).distance(b + d) <= TOLERANCE && (a.distance(c) - b.distance(d)).abs() <= TOLERANCE
}
