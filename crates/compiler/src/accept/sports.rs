//! A sports ground can be played on.

use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_kernel::{Bounds, Id};
use oneiro_scene::Sport;
use oneiro_scene::dream::{Category, NpcEvent, Role, SportKind};
use oneiro_space::plane::{self, contains, middle, segments};
use oneiro_syntax::{Code, Diagnostic, Span};

use super::{Placed, Proof, Trial, ensure, refute};
use crate::check::Node;
use crate::feature::Feature;
use crate::figures::{number, point};

pub(super) fn check_grounds(trial: &Trial) {
    trial.each(&["sport"], &trial.stage.sports, |node, sport| {
        let targets = [0, 1].map(|index| trial.placement(&sport.targets[index]));
        let (Some(surface), Some(ball), [Some(first), Some(second)]) = (
            trial.stage.paving.surfaces.get(&sport.surface),
            trial.placement(&sport.ball),
            targets,
        ) else {
            return Ok(());
        };
        let ground =
            Ground { trial, node, sport, pitch: &surface.points, ball, targets: [first, second] };
        for check in
            [Ground::check_pitch, Ground::check_ball, Ground::check_targets, Ground::check_teams]
        {
            trial.judge(check(&ground));
        }
        Ok(())
    });
}

struct Ground<'a> {
    trial: &'a Trial<'a>,
    node: &'a Node<'a>,
    sport: &'a Sport,
    pitch: &'a [DVec2],
    ball: Placed<'a>,
    targets: [Placed<'a>; 2],
}

impl Ground<'_> {
    fn error(&self, span: Span, message: String) -> Diagnostic {
        Diagnostic::error(Code::Sport, span, message).at(middle(self.pitch))
    }

    fn within(&self, span: Span, what: &str, value: f64, bounds: Bounds) -> Proof {
        ensure([-1e-9, 1e-9].iter().any(|error| bounds.contains(value + error)), || {
            self.error(span, format!("{what} is {}; it must be {bounds}", number(value)))
        })
    }

    fn earlier(&self) -> impl Iterator<Item = (&Id, &Sport)> {
        self.trial.stage.sports.iter().take_while(|(id, _)| *id != self.node.id())
    }

    fn check_pitch(&self) -> Proof {
        let (trial, span, name) = (self.trial, self.node.span_of("surface"), &self.sport.surface);
        let shares_area = |other: &Sport| {
            trial.streets.surfaces.overlaps(self.pitch).any(|(patch, _)| patch.id == other.surface)
        };
        refute(self.earlier().find(|(_, other)| shares_area(other)), |(id, _)| {
            self.error(
                span,
                format!("`{name}` overlaps the pitch of `{id}`; each sport needs its own"),
            )
        })?;
        let points = || self.pitch.iter().copied().chain([middle(self.pitch)]);
        trial.dry(span, &format!("`{name}`"), points())?;
        let (low, high) = points()
            .map(|at| trial.terrain().standing(at))
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), it| {
                (low.min(it), high.max(it))
            });
        self.within(
            span,
            &format!("the rise from the lowest corner of `{name}` to the highest"),
            high - low,
            Bounds::new(0, 3),
        )
    }

    fn check_ball(&self) -> Proof {
        let (ball, span) = (self.ball, self.node.span_of("ball"));
        let id = ball.id;
        refute(self.earlier().find(|(_, other)| other.ball == *id), |(other, _)| {
            self.error(span, format!("`{id}` is already the ball of `{other}`"))
        })?;
        ensure(ball.role == Role::Prop && Feature::Bounce.is_in(ball.model), || {
            self.error(span, format!("`{id}` must be a prop that bounces"))
                .help("give its object `impact(mode=bounce(…))` and a knockable body")
        })?;
        ensure(contains(self.pitch, ball.at()), || {
            let message = format!(
                "the ball `{id}` is {} outside `{}`, its pitch",
                number(plane::distance(self.pitch, ball.at())),
                self.sport.surface
            );
            ball.error(Code::Sport, message)
                .help(format!("`at={}` would do", point(middle(self.pitch))))
        })?;
        self.within(
            span,
            &format!("the radius of `{id}`, once scaled,"),
            ball.radius(),
            Bounds::new(0.5, 3),
        )?;
        let diameter = 2.0 * ball.radius();
        self.within(
            span,
            &format!("the height of the body of `{id}`, once scaled,"),
            ball.height(),
            Bounds::new(diameter - 0.2, diameter + 0.2),
        )
    }

    fn check_targets(&self) -> Proof {
        let (sport, node, span) = (self.sport, self.node, self.node.span_of("targets"));
        for target in self.targets {
            let (id, mouth, bounds) =
                (target.id, target.in_space(sport.target_at), target.model.bounds);
            ensure(target.role == Role::Prop, || {
                self.error(span, format!("`{id}` can move, and a target must be a prop"))
            })?;
            ensure(
                (sport.target_at.clamp(bounds.min, bounds.max) - sport.target_at).length() < 1e-6,
                || {
                    self.error(
                        node.span_of("target_at"),
                        format!(
                            "this is outside the object of `{id}`, which runs from {:.1} to {:.1}",
                            bounds.min, bounds.max
                        ),
                    )
                },
            )?;
            self.within(
                span,
                &format!("the distance from `{id}` to `{}`", sport.surface),
                plane::distance(self.pitch, mouth.xz()),
                Bounds::new(0, 32),
            )?;
            self.check_opening(
                id,
                sport.target_size * target.scale,
                mouth.y - self.trial.terrain().standing(mouth.xz()),
            )?;
        }
        let (gap, [first, second]) = (self.axis().length(), self.targets.map(|it| it.id));
        ensure(gap >= 64.0, || {
            self.error(
                span,
                format!(
                    "`{first}` and `{second}` are {} apart; they must be at least 64",
                    number(gap)
                ),
            )
        })?;
        let [one, other] = self.targets.map(|it| DVec2::from_angle(it.heading));
        ensure(sport.kind != SportKind::Football || one.dot(other) <= -0.8, || {
            let message = format!(
                "`{first}` and `{second}` face {} degrees apart; goals must face opposite ways",
                number(one.angle_to(other).abs().to_degrees())
            );
            let goal = self.targets[1];
            self.error(goal.node.span_of("heading_deg"), message)
                .at(goal.at())
                .help(format!("`heading_deg={}` would do", number((-one).to_angle().to_degrees())))
        })
    }

    fn check_opening(&self, target: &str, size: DVec2, height: f64) -> Proof {
        let (at, extent) = (self.node.span_of("target_at"), self.node.span_of("target_size"));
        let of = |what: &str| format!("the {what} of `{target}`, once scaled,");
        if self.sport.kind == SportKind::Basketball {
            self.within(
                extent,
                &of("width of the ring"),
                size.x,
                Bounds::new((2.0 * self.ball.radius()).max(2.5), 12),
            )?;
            return self.within(at, &of("height of the ring"), height, Bounds::new(16, 50));
        }
        self.within(extent, &of("width of the mouth"), size.x, Bounds::new(6, 120))?;
        self.within(extent, &of("height of the mouth"), size.y, Bounds::new(4, 50))?;
        self.within(at, &of("gap under the mouth"), height - size.y / 2.0, Bounds::new(-0.75, 0.75))
    }

    /// From the first target to the second.
    fn axis(&self) -> DVec2 {
        let [first, second] = self.targets.map(|it| it.on_map(self.sport.target_at.xz()));
        second - first
    }

    fn check_teams(&self) -> Proof {
        let (sport, span) = (self.sport, self.node.span_of("surface"));
        if sport.items.is_empty() {
            return Ok(());
        }
        let is_rectangle = matches!(*self.pitch, [a, b, c, d] if (a + c).distance(b + d) <= 0.1 && (a.distance(c) - b.distance(d)).abs() <= 0.1);
        ensure(is_rectangle, || {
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
        ensure(
            sides().any(|side| side.direction().dot(self.axis().normalize_or_zero()) >= 0.98),
            || {
                self.error(
                    self.node.span_of("targets"),
                    "the targets must face each other straight along the pitch, within 11 degrees"
                        .into(),
                )
            },
        )?;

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
            self.error(self.node.span_of("roster"), format!("`{id}` has this roster too, so `team_size` and `members` must be the same there"))
        })?;
        sport.items.iter().try_for_each(|(side, team)| {
            let node = self.node.child(side);
            for object in team.looks().map(|key| &self.trial.objects[key]) {
                self.within(
                    node.head(),
                    &format!("the radius of \"{}\", once scaled,", object.label),
                    object.body.radius * object.scale,
                    Bounds::new(2, 8),
                )?;
                self.within(
                    node.head(),
                    &format!("the height of \"{}\", once scaled,", object.label),
                    object.body.height * object.scale,
                    Bounds::new(12, 28),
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
