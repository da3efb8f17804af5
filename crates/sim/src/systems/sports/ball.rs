//! The only ways in which a ground's ball changes hands.

use oneiro_kernel::math::{DVec2, DVec3, Vec3Swizzles, lifted, sin};
use oneiro_kernel::{Entity, Store};
use oneiro_scene::components::{Possession, Winded};
use oneiro_scene::dream::SportKind;
use oneiro_space::mover::Body;

use super::kicks::Kick;
use crate::bodies;
use crate::fixed::Fixed;
use crate::pitch::Pitch;

const CARRIED_AHEAD: f64 = 6.0;
const RECOVERY_SECONDS: f64 = 0.6;

pub(super) fn take(store: &mut Store, pitch: &Pitch, taker: Entity) {
    let holder = Some(store.id(taker).clone());
    hand_on(store, pitch, |it| Possession { holder, ..it });
}

/// The loser needs a moment, or the two would only trade it for ever.
pub(super) fn win(store: &mut Store, pitch: &Pitch, winner: Entity, loser: Entity) {
    take(store, pitch, winner);
    wind(store, loser);
}

pub(super) fn wind(store: &mut Store, who: Entity) {
    store.insert(who, Winded { until_s: store.time() + RECOVERY_SECONDS });
}

pub(super) fn drop(store: &mut Store, fixed: &Fixed, pitch: &Pitch) {
    hand_on(store, pitch, |it| it);
    let body = bodies::body(store, fixed, pitch.ball);
    bodies::set_body(store, pitch.ball, Body { grounded: false, ..body });
}

pub(super) fn send(store: &mut Store, fixed: &Fixed, pitch: &Pitch, kicker: Entity, kick: Kick) {
    let Kick { from, velocity, worth, receiver } = kick;
    let [kicker, receiver] = [Some(kicker), receiver].map(|it| it.map(|it| store.id(it).clone()));
    let was = pitch.middle_of_ball(from);
    hand_on(store, pitch, |it| Possession { kicker, receiver, worth, was, ..it });
    let body = bodies::body(store, fixed, pitch.ball);
    bodies::set_body(store, pitch.ball, Body { position: from, velocity, grounded: false, ..body });
}

/// To where it was placed.
pub(super) fn put_back(store: &mut Store, fixed: &Fixed, pitch: &Pitch) {
    let body = bodies::body(&fixed.authored, fixed, pitch.ball);
    hand_on(store, pitch, |it| Possession { was: pitch.middle_of_ball(body.position), ..it });
    bodies::set_body(store, pitch.ball, body);
}

/// `change` is given a possession that begins now, with no one's.
fn hand_on(store: &mut Store, pitch: &Pitch, change: impl FnOnce(Possession) -> Possession) {
    let since_s = store.time();
    if let Some(possession) = store.get_mut::<Possession>(pitch.ball) {
        let &mut Possession { was, called_s, .. } = possession;
        *possession = change(Possession { since_s, was, called_s, ..Possession::default() });
    }
}

/// Keeps it ahead of its holder, rolling or being bounced.
pub(super) fn carry(store: &mut Store, fixed: &Fixed, pitch: &Pitch, holder: Entity) {
    const DRIBBLE: f64 = 9.0;
    let (carrier, ball) =
        (bodies::body(store, fixed, holder), bodies::body(store, fixed, pitch.ball));
    let bounce = match pitch.terms.kind {
        SportKind::Football => 0.0,
        SportKind::Basketball => DRIBBLE * sin(7.0 * store.time()).abs(),
    };
    let position =
        carrier.position + lifted(DVec2::from_angle(carrier.heading) * CARRIED_AHEAD, bounce);
    let rotation = ball.rolled_by((position - ball.position).xz(), pitch.ball_radius);
    let held = Body { position, rotation, velocity: DVec3::ZERO, grounded: true, ..ball };
    bodies::set_body(store, pitch.ball, held);
}
