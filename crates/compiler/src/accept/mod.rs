//! Proves a world playable, with the contacts and the planner that the simulation uses.
//!
//! A check reports the first fault of each thing, on the statement that is best changed to fix it.

mod advice;
mod bridges;
mod budgets;
mod circuit;
mod doorways;
mod driving;
mod economy;
mod errand;
mod junctions;
mod land;
mod matches;
mod placed;
mod probes;
mod qualifications;
mod repairs;
mod roles;
mod routes;
mod seats;
mod site_paths;
mod sites;
mod sports;
mod standing;
mod travellers;
mod trial;
mod trips;
mod walkable;

use placed::Placed;
pub(crate) use trial::Trial;
use trial::{Proof, ensure, refute};

use crate::findings::Findings;
use crate::usage::Usage;

const WATERS: &[&str] = &["water", "watercourse"];
const LAND: &[&str] = &["hill", "water", "watercourse", "bridge"];
const ROADS: &[&str] = &["road", "street"];
const PAVEMENT: &[&str] = &["road", "street", "crossing", "surface", "site"];
const PLACEMENTS: &[&str] = &["place", "furnish"];

/// A check, and the commands of which it must have every statement, or it would find fault with
/// their absence.
type Check = (fn(&Trial), &'static [&'static [&'static str]]);

/// From the ground up, so that a cause is blamed before its effects are seen.
const CHECKS: &[Check] = &[
    (land::check_extents, &[]),
    (land::check_overlaps, &[]),
    (land::check_waters, &[&["hill"]]),
    (circuit::check_circuit, &[]),
    (circuit::check_layout, &[ROADS, &["checkpoint"]]),
    (junctions::check_ends, &[]),
    (bridges::check_bridges, &[LAND]),
    (driving::check_spots, &[ROADS]),
    (junctions::check_joins, &[ROADS]),
    (roles::check_roles, &[]),
    (standing::check_positions, &[]),
    (driving::check_reach, &[LAND]),
    (sites::check_crossings, &[]),
    (sites::check_sites, &[]),
    (doorways::check_doorways, &[LAND]),
    (seats::check_seats, &[LAND]),
    (walkable::check_surfaces, &[LAND]),
    (sites::check_stops_serve, &[]),
    (sites::check_buildings, &[&["include"]]),
    (routes::check_lines, &[]),
    (travellers::check_travellers, &[LAND]),
    (sports::check_grounds, &[LAND]),
    (economy::check_people, &[]),
    (qualifications::check_programs, &[&["economy"]]),
    (trips::check_trips, &[]),
];

impl Trial<'_> {
    pub(crate) fn run(self, usage: &mut Usage, findings: &mut Findings) {
        self.blame(findings.error_spans());
        for (check, needs) in CHECKS {
            if !needs.iter().any(|commands| self.holes.are_among(commands)) {
                check(&self);
            }
        }
        budgets::check(&self, usage);
        self.into_errors().into_iter().for_each(|error| _ = findings.report(error));
    }
}
