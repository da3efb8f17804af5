//! Those who follow routes. Where one is depends only on its clock, so it is worked out when asked.

use oneiro_kernel::math::{DQuat, DVec2, DVec3, facing, facing_on};
use oneiro_kernel::{Entity, Store, TICK_SECONDS};
use oneiro_scene::dream::RouteKind;
use oneiro_scene::{Object, Placement, Stage};
use oneiro_space::Solid;
use oneiro_space::mover::Body;
use oneiro_space::plane::Area;
use oneiro_space::route::{Progress, Track};

use crate::fixed::Fixed;
use crate::programs;

pub(crate) struct Traveller {
    pub(crate) entity: Entity,
    pub(crate) kind: RouteKind,
    track: Track,
    offset: f64,
    phase_s: f64,
    /// From its origin to the furthest of its solids. None if it has none.
    reach: Option<f64>,
    /// Around the whole route.
    area: Area,
}

impl Traveller {
    pub(crate) fn new(
        entity: Entity,
        placement: &Placement,
        object: &Object,
        stage: &Stage,
    ) -> Option<Self> {
        let on = placement.route.as_ref().filter(|_| placement.is_traveller())?;
        let route = &stage.paving.routes[&on.id];
        let solids = Solid::of_placed(object, placement).filter(|_| object.is_solid());
        Some(Self {
            entity,
            kind: route.terms.kind,
            track: Track::new(route),
            offset: on.offset,
            phase_s: on.phase_s,
            reach: solids
                .map(|solid| solid.center().distance(placement.at()) + solid.reach())
                .reduce(f64::max),
            area: Area::around(route.points.iter().copied()),
        })
    }

    /// A program runs its clock only while it patrols.
    fn progress(&self, store: &Store, fixed: &Fixed, later: f64) -> Progress {
        let clock = programs::patrol_time(store, fixed, self.entity, store.time() + later);
        self.track.progress(clock + self.phase_s, self.offset)
    }

    /// Where it is on the map, which is much quicker to find than its whole body.
    pub(crate) fn point(&self, store: &Store, fixed: &Fixed) -> DVec2 {
        self.track.point(self.progress(store, fixed, 0.0).distance)
    }

    pub(crate) fn travelled(&self, store: &Store, fixed: &Fixed) -> f64 {
        self.progress(store, fixed, 0.0).total
    }

    pub(crate) fn body(&self, store: &Store, fixed: &Fixed) -> Body {
        let [now, next] = [0.0, TICK_SECONDS].map(|later| self.progress(store, fixed, later));
        let at = |distance| self.track.position(&fixed.space.terrain, distance);
        let (position, direction) = (at(now.distance), self.track.direction(now.distance));
        let heading = (direction * now.way).to_angle() + programs::turn(store, self.entity);
        let velocity = (at(next.distance) - position) / TICK_SECONDS;
        let rotation = self.pitch(at(now.distance + 6.0) - at(now.distance - 6.0), heading);
        Body {
            position,
            velocity,
            heading,
            rotation,
            grounded: self.kind != RouteKind::Air || velocity == DVec3::ZERO,
        }
    }

    /// Vehicles follow the rise of their route. People and animals stay upright.
    fn pitch(&self, chord: DVec3, heading: f64) -> DQuat {
        let run = DVec2::new(chord.x, chord.z);
        if matches!(self.kind, RouteKind::Walk | RouteKind::Ambient) || run.length() < 1.0 {
            return facing(heading);
        }
        facing_on((run * chord.y / run.length_squared()).clamp_length_max(0.5), heading)
    }
}

impl Fixed {
    pub(crate) fn traveller(&self, entity: Entity) -> Option<&Traveller> {
        let index =
            self.travellers.binary_search_by_key(&entity, |traveller| traveller.entity).ok()?;
        Some(&self.travellers[index])
    }

    /// The solid travellers that may be in an area.
    pub(crate) fn traffic<'a>(
        &'a self,
        store: &'a Store,
        area: Area,
    ) -> impl Iterator<Item = &'a Traveller> {
        self.travellers.iter().filter(move |it| {
            it.reach
                .map(|reach| area.grown(reach))
                .is_some_and(|area| it.area.overlaps(area) && area.contains(it.point(store, self)))
        })
    }
}
