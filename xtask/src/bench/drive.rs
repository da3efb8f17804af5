//! An hour's drive, round and round the city's tour.

use anyhow::{Context, Result, ensure};

use super::autopilot::Car;
use super::hour::{Pastime, SECONDS, TICKS};
use super::json_lines;
use super::rehearsal::Rehearsal;
use crate::city::{City, is_over_river};

pub(super) const DRIVING: Pastime = Pastime { name: "driving", rehearse, prove };

const TURNING_DISTANCE: f64 = 50.0;
/// A car that is ever slower than this, in units a second, has hit something.
const SLOWEST: f64 = 40.0;

fn rehearse(rehearsal: &mut Rehearsal, city: &City) -> Result<()> {
    let (tour, mut goal) = (city.tour(), 0);
    while rehearsal.tick() < TICKS {
        let car = Car::in_reply(&rehearsal.look_at("player")?);
        let car = car.context("the player has no motion")?;
        if car.position.distance(tour[goal]) < TURNING_DISTANCE {
            goal = (goal + 1) % tour.len();
        }
        rehearsal.play(&car.input_towards(tour[goal]))?;
        rehearsal.advance("player")?;
    }
    Ok(())
}

/// The car must have kept moving for the whole time, and crossed the river by a bridge.
fn prove(replies: &str) -> Result<String> {
    let seen = json_lines::pick(replies.as_bytes(), Car::in_reply)?;
    for car in &seen {
        ensure!(car.speed >= SLOWEST, "the car was held up at {:.0}", car.position);
    }
    let on_a_bridge = |car: &Car| is_over_river(car.position) && car.height > 0.0;
    ensure!(seen.iter().any(on_a_bridge), "the car crossed no bridge");
    let distance: f64 = seen.windows(2).map(|it| it[0].position.distance(it[1].position)).sum();
    ensure!(distance >= SLOWEST * SECONDS as f64, "the car went only {distance:.0} units");
    Ok(format!("{:.0} km", distance / 1e4))
}
