//! A sports ground as it is laid out, and who plays on it.

use indexmap::IndexMap;
use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3, lifted};
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::components::{Match, Model, Pedestrian, Possession, Winded};
use oneiro_scene::dream::{SportKind, Tactics, Team};
use oneiro_scene::{Object, Sport, Stage};
use oneiro_space::plane::{Area, Rectangle, middle, segments};

use crate::fixed::Fixed;
use crate::grounds::Ground;

const ATHLETE_RADIUS: f64 = 3.0;

pub(crate) struct Pitch {
    pub(crate) id: Id,
    pub(crate) terms: Sport,
    pub(crate) outline: Vec<DVec2>,
    pub(crate) area: Area,
    /// Its x axis runs the way that the home side attacks.
    pub(crate) field: Rectangle,
    pub(crate) turf: Ground,
    pub(crate) targets: [Target; 2],
    pub(crate) ball: Entity,
    pub(crate) ball_radius: f64,
    pub(crate) athletes: Vec<Athlete>,
}

/// A goal or a hoop.
pub(crate) struct Target {
    /// The middle of its opening.
    pub(crate) mouth: DVec3,
    /// Along its own Z, away from the other target.
    pub(crate) inwards: DVec2,
    pub(crate) size: DVec2,
    pub(crate) net_depth: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Home,
    Away,
}

pub(crate) struct Athlete {
    pub(crate) entity: Entity,
    pub(crate) side: Side,
    /// Its place among those of its side who do not keep goal. None for the keeper.
    pub(crate) rank: Option<usize>,
    pub(crate) skill: f64,
    pub(crate) style: Tactics,
    /// The person of the town that it is.
    pub(crate) member: Option<Entity>,
}

impl Side {
    /// 1 for the side that attacks along the field's x axis, and -1 for the other.
    pub(crate) fn way(self) -> f64 {
        if self == Self::Home { 1.0 } else { -1.0 }
    }
}

impl Pitch {
    /// Gives each ball its match, and brings on the athletes.
    pub(crate) fn lay_all(
        store: &mut Store,
        stage: &Stage,
        objects: &IndexMap<Id, Object>,
        placed: &[Entity],
    ) -> Vec<Self> {
        let entity = |id: &Id| placed[stage.placements.get_index_of(id).expect("it is placed")];
        let lay = |(index, (id, sport)): (usize, (&Id, &Sport))| {
            let (outline, ball) =
                (&stage.paving.surfaces[&sport.surface].points, &stage.placements[&sport.ball]);
            let targets = [0, 1].map(|end| Target::new(sport, stage, end));
            let mut pitch = Self {
                id: id.clone(),
                terms: sport.clone(),
                outline: outline.clone(),
                area: Area::around(outline.iter().copied()),
                field: field(outline, (targets[1].mouth - targets[0].mouth).xz()),
                turf: Ground::Pitch(index),
                targets,
                ball: entity(&sport.ball),
                ball_radius: objects[&ball.object].body.radius * ball.scale,
                athletes: Vec::new(),
            };
            store.insert(pitch.ball, Match::default());
            store.insert(
                pitch.ball,
                Possession { was: pitch.middle_of_ball(ball.position), ..Possession::default() },
            );
            for (name, team) in &sport.items {
                pitch.bring_on(store, name, team, &entity);
            }
            pitch
        };
        stage.sports.iter().enumerate().map(lay).collect()
    }

    fn bring_on(
        &mut self,
        store: &mut Store,
        name: &Id,
        team: &Team,
        entity_of: &dyn Fn(&Id) -> Entity,
    ) {
        let side = if name == "home" { Side::Home } else { Side::Away };
        let keeper =
            (self.terms.kind == SportKind::Football).then(|| team.keeper.unwrap_or(0) as usize);
        let outfits = team.object.iter().chain(team.objects.iter().flatten()).cycle();
        let mut ranks = 0..;
        for (number, outfit) in outfits.take(self.terms.npcs_of(name)).enumerate() {
            let is_keeper = keeper == Some(number);
            let athlete = Athlete {
                entity: store.spawn(format!("{}.{name}.{number}", self.id).into()),
                side,
                rank: if is_keeper { None } else { ranks.next() },
                skill: team.skill,
                style: team.style,
                member: team.members.iter().flatten().nth(number).map(entity_of),
            };
            let object =
                team.keeper_object.as_ref().filter(|_| is_keeper).unwrap_or(outfit).clone();
            store.insert(athlete.entity, Model { object });
            store.insert(athlete.entity, Winded::default());
            store.insert(athlete.entity, self.lined_up(&athlete));
            self.athletes.push(athlete);
        }
    }

    /// An athlete as a match begins.
    pub(crate) fn lined_up(&self, athlete: &Athlete) -> Pedestrian {
        let heading = (self.field.along * athlete.side.way()).to_angle();
        let at = self.post(athlete, 0.0, -0.3);
        Pedestrian {
            minds_traffic: false,
            ..Pedestrian::standing(at, heading, ATHLETE_RADIUS, self.speed_of(athlete))
        }
    }

    pub(crate) fn speed_of(&self, athlete: &Athlete) -> f64 {
        let usual = if self.terms.kind == SportKind::Football { 58.0 } else { 42.0 };
        usual * (0.8 + 0.25 * athlete.skill)
    }

    /// Where an athlete belongs. A keeper covers a point that is `across` the goal, and the others
    /// hold three lanes, `advance` of the way from the middle to the end that they attack.
    pub(crate) fn post(&self, athlete: &Athlete, across: f64, advance: f64) -> DVec2 {
        const OFF_THE_LINE: f64 = 12.0;
        const LANES: [f64; 3] = [0.0, -0.55, 0.55];
        const ROW: f64 = 0.3;
        let Some(rank) = athlete.rank else {
            let goal = self.defended_by(athlete.side);
            let across = across.clamp(-goal.size.x / 2.0, goal.size.x / 2.0);
            return goal.mouth.xz() + goal.inwards.perp() * across - goal.inwards * OFF_THE_LINE;
        };
        let (row, lane) = (rank / LANES.len(), rank % LANES.len());
        // Those behind stand nearer the middle, and so fill the gaps.
        let across = LANES[(lane + row) % LANES.len()] / (row + 1) as f64;
        let along = (advance - ROW * row as f64).clamp(-0.8, 0.8);
        self.field.point(dvec2(along, across) * athlete.side.way() * self.field.half)
    }

    pub(crate) fn attacked_by(&self, side: Side) -> &Target {
        &self.targets[usize::from(side == Side::Home)]
    }

    pub(crate) fn defended_by(&self, side: Side) -> &Target {
        &self.targets[usize::from(side == Side::Away)]
    }

    pub(crate) fn athlete(&self, entity: Entity) -> Option<&Athlete> {
        self.athletes.iter().find(|athlete| athlete.entity == entity)
    }

    /// The player is on the home side.
    pub(crate) fn side_of(&self, entity: Entity) -> Side {
        self.athlete(entity).map_or(Side::Home, |athlete| athlete.side)
    }

    /// From the position of its underside.
    pub(crate) fn middle_of_ball(&self, position: DVec3) -> DVec3 {
        position + DVec3::Y * self.ball_radius
    }
}

/// The box round an outline that lies along whichever of its sides is nearest to an axis.
fn field(outline: &[DVec2], axis: DVec2) -> Rectangle {
    let sides = segments(outline, true).map(|side| side.direction());
    let along = sides.max_by(|a, b| a.dot(axis).total_cmp(&b.dot(axis))).unwrap_or(DVec2::X);
    let frame = Rectangle { center: middle(outline), along, half: DVec2::ZERO };
    Rectangle {
        half: outline.iter().map(|&it| frame.local(it).abs()).fold(DVec2::ZERO, DVec2::max),
        ..frame
    }
}

impl Target {
    fn new(sport: &Sport, stage: &Stage, end: usize) -> Self {
        let [placement, other] = [end, 1 - end].map(|end| &stage.placements[&sport.targets[end]]);
        let axis = DVec2::from_angle(placement.heading).perp();
        Self {
            mouth: placement.in_space(sport.target_at),
            inwards: axis * axis.dot(placement.at() - other.at()).signum(),
            size: sport.target_size * placement.scale,
            net_depth: sport.net_depth.map(|depth| depth * placement.scale),
        }
    }

    /// A direction as across, up and into it.
    pub(crate) fn local(&self, direction: DVec3) -> DVec3 {
        dvec3(
            direction.xz().dot(self.inwards.perp()),
            direction.y,
            direction.xz().dot(self.inwards),
        )
    }

    pub(crate) fn global(&self, local: DVec3) -> DVec3 {
        lifted(self.inwards.perp() * local.x + self.inwards * local.z, local.y)
    }
}

impl Fixed {
    /// Grounds with one roster share their athletes, who are on whichever was joined last.
    pub(crate) fn has_squad(&self, store: &Store, pitch: &Pitch) -> bool {
        let joined = |it: &Pitch| store.get::<Match>(it.ball).map_or(0, |it| it.joined);
        let rivals = self
            .pitches
            .iter()
            .filter(|it| it.terms.roster.is_some() && it.terms.roster == pitch.terms.roster);
        rivals.rev().max_by_key(|it| joined(it)).is_none_or(|latest| latest.ball == pitch.ball)
    }

    /// A member stays where it was placed until its ground is first joined.
    pub(crate) fn is_fielded(&self, store: &Store, pitch: &Pitch, athlete: &Athlete) -> bool {
        let has_come = || store.get::<Match>(pitch.ball).is_some_and(|it| it.joined > 0);
        (athlete.member.is_none() || has_come()) && self.has_squad(store, pitch)
    }

    /// The athlete that a person of the town is at present.
    pub(crate) fn fielded_as(&self, store: &Store, member: Entity) -> Option<Entity> {
        self.pitches.iter().find_map(|pitch| {
            let athlete = pitch.athletes.iter().find(|it| it.member == Some(member))?;
            self.is_fielded(store, pitch, athlete).then_some(athlete.entity)
        })
    }
}
