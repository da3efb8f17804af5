//! Whether there is room for one more thing.

use oneiro_kernel::math::{DVec2, Vec3Swizzles};
use oneiro_scene::dream::{Furnish, Role, Strip};
use oneiro_scene::{Object, Placement};
use oneiro_space::plane::{Area, Rectangle, ring};
use oneiro_space::{Cover, Grid, Streetscape, Terrain};

/// What is kept between a new thing and another, and between it and a way for traffic.
pub(super) const GAP: f64 = 4.0;
const WIDE_GAP: f64 = 8.0;

pub(super) struct Room<'a> {
    world: Area,
    terrain: &'a Terrain,
    streets: &'a Streetscape,
    /// Each is every point within some distance of a rectangle.
    taken: Grid<(Rectangle, f64)>,
}

impl<'a> Room<'a> {
    pub(super) fn new(size: DVec2, terrain: &'a Terrain, streets: &'a Streetscape) -> Self {
        Self { world: Area::up_to(size), terrain, streets, taken: Grid::new(128.0, []) }
    }

    pub(super) fn take(&mut self, object: &Object, placement: &Placement) {
        let (along, scale) = (DVec2::from_angle(placement.heading), placement.scale);
        let (core, radius) = if object.interior.is_some() {
            let center = placement.on_map(object.bounds.center().xz());
            (Rectangle { center, along, half: object.bounds.size().xz() * scale / 2.0 }, 0.0)
        } else {
            let elbow_room = match placement.role {
                Role::Controllable if placement.furnished_by.is_none() => 16.0,
                Role::Npc => 4.0,
                _ => 0.0,
            };
            (
                Rectangle { center: placement.at(), along, half: DVec2::ZERO },
                object.clearance() * scale + elbow_room,
            )
        };
        self.taken.insert(core.area().grown(radius), (core, radius));
    }

    /// What is in the way of a disc, if anything.
    pub(super) fn obstacle(&self, rule: &Furnish, at: DVec2, radius: f64) -> Option<&'static str> {
        let (streets, on_sidewalk) = (self.streets, rule.on == Strip::Sidewalk);
        let is_near = |cover: &Cover, gap: f64| cover.within(at, radius + gap).next().is_some();
        let is_allowed = |surface| rule.grounds.iter().flatten().any(|ground| ground == surface);
        let is_crowding = |&(core, reach): &(Rectangle, f64)| {
            (core.local(at).abs() - core.half).max(DVec2::ZERO).length() < reach + radius + GAP
        };
        let tests: [(&str, &dyn Fn() -> bool); 11] = [
            ("the world's edge", &|| self.world.excess(at) > -(radius + WIDE_GAP)),
            ("the circuit", &|| is_near(&streets.circuit, WIDE_GAP)),
            ("a railway, path or runway", &|| is_near(&streets.corridors, WIDE_GAP)),
            ("a street", &|| {
                is_near(if on_sidewalk { &streets.riding } else { &streets.reserved }, 0.01)
            }),
            ("the sidewalk's edge", &|| {
                on_sidewalk && !ring(at, radius, 8).all(|point| streets.is_sidewalk(point))
            }),
            ("a bridge", &|| is_near(&streets.decks, GAP)),
            ("a crossing", &|| is_near(&streets.zebras, GAP)),
            ("a surface", &|| {
                streets.surfaces.within(at, radius + GAP).any(|(patch, _)| !is_allowed(&patch.id))
            }),
            ("a site's path", &|| is_near(&streets.site_paths, GAP)),
            ("another object", &|| self.taken.near(Area::near(at, radius + GAP)).any(is_crowding)),
            ("water", &|| ring(at, radius, 8).any(|point| self.terrain.is_wet(point))),
        ];
        tests.into_iter().find(|(_, is_in_the_way)| is_in_the_way()).map(|(what, _)| what)
    }
}
