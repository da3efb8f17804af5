//! A sports ground can be played on.

use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_kernel::{Bounds, Id};
use oneiro_scene::Sport;
use oneiro_scene::dream::{Role, SportKind};
use oneiro_space::plane::{self, contains, middle};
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
        trial.judge(ground.check_ball());
        trial.judge(ground.check_teams());
        if !trial.stands("surface", &sport.surface) {
            return Ok(());
        }
        ground.check_pitch()?;
        ground.check_targets().and_then(|()| ground.check_layout())
    });
}

pub(super) struct Ground<'a> {
    pub(super) trial: &'a Trial<'a>,
    pub(super) node: &'a Node<'a>,
    pub(super) sport: &'a Sport,
    pub(super) pitch: &'a [DVec2],
    ball: Placed<'a>,
    targets: [Placed<'a>; 2],
}

impl Ground<'_> {
    pub(super) fn error(&self, span: Span, message: String) -> Diagnostic {
        Diagnostic::error(Code::Sport, span, message).at(middle(self.pitch))
    }

    pub(super) fn within(
        &self,
        span: Span,
        what: &str,
        value: f64,
        bounds: Bounds,
        help: &str,
    ) -> Proof {
        ensure([-1e-9, 1e-9].iter().any(|error| bounds.contains(value + error)), || {
            self.error(span, format!("{what} is {}; it must be {bounds}", number(value))).help(help)
        })
    }

    pub(super) fn earlier(&self) -> impl Iterator<Item = (&Id, &Sport)> {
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
            "move the pitch to level ground",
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
                "the ball `{id}` at {} is {} outside `{}`, its pitch",
                point(ball.at()),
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
            "size its object with `measure`",
        )?;
        let diameter = 2.0 * ball.radius();
        self.within(
            span,
            &format!("the height of the body of `{id}`, once scaled,"),
            ball.height(),
            Bounds::new(diameter - 0.2, diameter + 0.2),
            "make the body's `height` twice its `radius`",
        )
    }

    fn check_targets(&self) -> Proof {
        let (sport, node, span) = (self.sport, self.node, self.node.span_of("targets"));
        for target in self.targets {
            let (id, mouth, bounds) =
                (target.id, target.in_space(sport.target_at), target.model.bounds);
            ensure(target.role == Role::Prop, || {
                self.error(
                    span,
                    format!("a target must be a prop, and `{id}` has `role={}`", target.role),
                )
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
                &format!(
                    "the distance from `{id}` at {} to `{}`",
                    point(mouth.xz()),
                    sport.surface
                ),
                plane::distance(self.pitch, mouth.xz()),
                Bounds::new(0, 32),
                "move the target to an end of the pitch",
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
            .help("put one at each end of the pitch")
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
        const RESIZE: &str = "change `target_size`, or the size of the target";
        let (at, extent) = (self.node.span_of("target_at"), self.node.span_of("target_size"));
        let of = |what: &str| format!("the {what} of `{target}`, once scaled,");
        if self.sport.kind == SportKind::Basketball {
            self.within(
                extent,
                &of("width of the ring"),
                size.x,
                Bounds::new((2.0 * self.ball.radius()).max(2.5), 12),
                RESIZE,
            )?;
            return self.within(
                at,
                &of("height of the ring"),
                height,
                Bounds::new(16, 50),
                "change the Y of `target_at`",
            );
        }
        self.within(extent, &of("width of the mouth"), size.x, Bounds::new(6, 120), RESIZE)?;
        self.within(extent, &of("height of the mouth"), size.y, Bounds::new(4, 50), RESIZE)?;
        self.within(
            at,
            &of("gap under the mouth"),
            height - size.y / 2.0,
            Bounds::new(-0.75, 0.75),
            "make the Y of `target_at` half the height in `target_size`",
        )
    }

    /// From the first target to the second.
    pub(super) fn axis(&self) -> DVec2 {
        let [first, second] = self.targets.map(|it| it.on_map(self.sport.target_at.xz()));
        second - first
    }
}
