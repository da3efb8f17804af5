//! Planning a way, and following it from corner to corner.

use oneiro_kernel::math::DVec2;
use oneiro_scene::components::Pedestrian;

use super::{STEP_SECONDS, footing};
use crate::Walkways;
use crate::walkways::{Footing, Planner};

/// Seconds between attempts to find a way that was not there.
const RETRY_SECONDS: f64 = 1.0;
/// A point this many seconds away has been reached: stopping or turning takes about as long.
const COASTING_SECONDS: f64 = 0.15;
/// Headway at less than this share of their speed adds to someone's delay.
const CRAWL: f64 = 0.25;

/// The velocity that someone would have with no one else about.
#[inline(always)]
pub(super) fn wish(person: &mut Pedestrian, ground: &Walkways, planner: &mut Planner) -> DVec2 {
    if let Some(feet) = ground.footing(person.at, person.triangle as usize) {
        (person.at, person.triangle) = (feet.at, feet.triangle as u32);
    }
    if person.wait > 0.0 {
        person.wait = (person.wait - STEP_SECONDS).max(0.0);
        return DVec2::ZERO;
    }
    let Some(goal) = person.goal else { return DVec2::ZERO };
    if has_reached(person, goal) {
        person.stop();
        // Coasting for a step lets someone who is sent straight on keep their stride.
        return person.velocity.clamp_length_max(person.speed);
    }
    if !ground.is_empty() && is_done_with_corner(person, goal, ground) {
        person.corners.remove(0);
    }
    if person.corners.is_empty() {
        plan(person, goal, ground, planner);
    }
    let ahead = |corner: &DVec2| (corner - person.at).normalize_or_zero() * person.speed;
    person.corners.first().map_or(DVec2::ZERO, ahead)
}

/// Forgets the way if its next corner is out of sight, as it may be after being jostled.
pub(super) fn check_sight(person: &mut Pedestrian, ground: &Walkways) {
    if person.corners.first().is_some_and(|&it| ground.cross(footing(person), it).is_err()) {
        person.corners.clear();
    }
}

/// Steps back count against steps forward, so that going to and fro is no headway.
#[inline(always)]
pub(super) fn note_headway(person: &mut Pedestrian, wish: DVec2) {
    if wish != DVec2::ZERO && !person.is_idle() {
        let pace = person.velocity.dot(wish) / wish.length_squared();
        let delay = (person.delay + (1.0 - pace / CRAWL) * STEP_SECONDS).max(0.0);
        person.delay = if delay > Pedestrian::LONGEST_DELAY { Pedestrian::PATIENCE } else { delay };
    }
}

fn has_reached(person: &Pedestrian, point: DVec2) -> bool {
    let reach = person.speed * COASTING_SECONDS;
    person.at.distance_squared(point) <= reach * reach
}

fn is_done_with_corner(person: &Pedestrian, goal: DVec2, ground: &Walkways) -> bool {
    let Some(&corner) = person.corners.first() else { return false };
    let (ahead, near) = (corner - person.at, 3.0 * person.radius);
    let is_near = ahead.length_squared() < near * near;
    has_reached(person, corner)
        || match person.corners.get(1) {
            // Looking further is dear, so it waits until the corner is near or has been passed.
            Some(&next) => {
                (is_near || ahead.dot(next - corner) < 0.0)
                    && ground.cross(footing(person), next).is_ok()
            }
            None => is_near && corner != goal,
        }
}

fn plan(person: &mut Pedestrian, goal: DVec2, ground: &Walkways, planner: &mut Planner) {
    let Ok(ends) = ground.ends(person.at, person.radius, goal, person.radius) else {
        (person.wait, person.delay) = (RETRY_SECONDS, Pedestrian::PATIENCE);
        return;
    };
    let path = planner.plan(ground, ends);
    let (mut last, end) = (path[0], path[path.len() - 1]);
    for &[before, corner, after] in path.array_windows().take(person.corners.capacity()) {
        let wide = berth(ground, before.at, corner, after.at, person.radius);
        last = ground.cross(last, wide).unwrap_or(corner);
        person.corners.push(last.at);
    }
    if !person.corners.is_full() {
        person.corners.push(end.at);
    }
    // It may have been a little off the ground, and so out of reach for ever.
    person.goal = Some(end.at);
}

/// Where to pass a corner. Right turns are tight and left ones wide, so that people keep right.
fn berth(ground: &Walkways, before: DVec2, corner: Footing, after: DVec2, radius: f64) -> DVec2 {
    let [arriving, leaving] = [corner.at - before, after - corner.at].map(DVec2::normalize_or_zero);
    let right = (arriving + leaving).normalize_or_zero().perp() * 3.0 * radius;
    let (outwards, share) =
        if arriving.perp_dot(leaving) > 0.0 { (-right, 0.2) } else { (right, 0.8) };
    corner.at + outwards * share * ground.clear_share(corner, corner.at + outwards)
}
