//! Proves a world playable, with the contacts and the planner that the simulation uses.
//!
//! A check reports the first fault of each thing, on the statement that is best changed to fix it.

mod actors;
mod budgets;
mod driving;
mod economy;
mod furniture;
mod land;
mod routes;
mod sites;
mod sports;
mod trial;
mod trips;

pub(crate) use trial::Trial;
use trial::{Placed, Proof, ensure, refute};

use crate::findings::Findings;
use crate::usage::Usage;
use crate::world::Holes;

const LAND: &[&str] = &["hill", "water", "watercourse", "bridge"];
const ROADS: &[&str] = &["road", "street"];
const PAVEMENT: &[&str] = &["road", "street", "crossing", "surface", "site"];
const PLACEMENTS: &[&str] = &["place", "furnish"];

/// A check, and the commands of which it must have every statement, or it would find fault with
/// their absence.
type Check = (fn(&Trial), &'static [&'static [&'static str]]);

const CHECKS: [Check; 20] = [
    (land::check_extents, &[]),
    (land::check_overlaps, &[]),
    (land::check_waters, &[&["hill"]]),
    (land::check_bridges, &[LAND]),
    (driving::check_circuit, &[]),
    (driving::check_layout, &[ROADS, &["checkpoint"]]),
    (driving::check_roads, &[LAND, ROADS]),
    (routes::check_lines, &[]),
    (routes::check_travellers, &[LAND, PAVEMENT]),
    (actors::check_roles, &[]),
    (actors::check_standing, &[LAND, PAVEMENT]),
    (furniture::check_doorways, &[LAND]),
    (furniture::check_seats, &[LAND]),
    (sites::check_crossings, &[]),
    (sites::check_sites, &[LAND, PAVEMENT]),
    (sites::check_walkable_surfaces, &[LAND, PAVEMENT]),
    (sports::check_grounds, &[LAND]),
    (economy::check_people, &[LAND, &["daylight"]]),
    (economy::check_qualifications, &[&["economy"]]),
    (trips::check_trips, &[LAND, PAVEMENT, PLACEMENTS]),
];

impl Trial<'_> {
    pub(crate) fn run(self, holes: &Holes, usage: &mut Usage, findings: &mut Findings) {
        budgets::check(&self, usage);
        for (check, needs) in CHECKS {
            if !needs.iter().any(|commands| holes.are_among(commands)) {
                check(&self);
            }
        }
        self.into_errors().into_iter().for_each(|error| _ = findings.report(error));
    }
}
