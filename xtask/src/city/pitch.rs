//! The football ground of the city at the limits.

use glam::{DVec2, dvec2};

use super::module::{Module, list, rectangle};
use super::plan::Plan;

/// A level one, under a flock and beside a lane with traffic.
const COURTYARD: usize = 15;
const SIZE: DVec2 = dvec2(600.0, 400.0);

const EQUIPMENT: &str = "material white(style=toon, colors=[#f0f0f0, #f0f0f0]);
object football(label=\"Ball\"){measure(kind=custom, axis=y, meters=0.24);
body(interaction=knockable, radius=4, height=8, friction=0.6);
impact(mode=bounce(restitution=0.6, lift=0.2));
part skin(shape=sphere, material=white, at=[0, 4, 0], size=[8, 8, 8]);}
object goal(label=\"Goal\"){body(interaction=decor, radius=4, height=24);
part frame(shape=box, material=white, at=[0, 12, 0], size=[60, 24, 2]);}";

pub(crate) struct Pitch {
    pub(super) middle: DVec2,
}

impl Pitch {
    pub(crate) const BALL: &str = "ball";

    pub(super) fn new(plan: &Plan) -> Self {
        Self { middle: plan.courtyards().nth(COURTYARD).expect("the plan has that many") }
    }

    /// The one that the player's team defends, and the one that it attacks.
    pub(crate) fn goals(&self) -> [DVec2; 2] {
        [-0.5, 0.5].map(|end| self.middle + DVec2::X * SIZE * end)
    }

    /// The nearest point that is `margin` inside the lines.
    pub(crate) fn clamp(&self, point: DVec2, margin: f64) -> DVec2 {
        let reach = SIZE / 2.0 - margin;
        point.clamp(self.middle - reach, self.middle + reach)
    }

    pub(super) fn build(&self, module: &mut Module) {
        let (middle, [west, east], ball) = (self.middle, self.goals(), Self::BALL);
        let corners = list(rectangle(SIZE).map(|corner| middle + corner));
        module.borrow(["people", "hiker"]);
        module.add(EQUIPMENT);
        module.add(format!(
            "surface pitch(finish=terrain, points={corners});
place {ball}(object=football, at={middle});
place west_goal(object=goal, at={west}, heading_deg=90);
place east_goal(object=goal, at={east}, heading_deg=-90);
sport derby(kind=football, surface=pitch, ball={ball}, targets=[west_goal, east_goal], \
target_at=[0, 12, 0], target_size=[60, 24], net_depth=18, team_size=6){{
team home(role=npc, object=hiker);team away(role=npc, object=hiker, style=press);}}"
        ));
    }
}
