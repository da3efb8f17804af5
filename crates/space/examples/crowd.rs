//! Oneiro's side of `cargo xtask bench crowd`, whose source describes the input and output.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use oneiro_kernel::math::{DVec2, dvec2};
use oneiro_scene::components::Pedestrian;
use oneiro_space::crowd::Crowd;
use oneiro_space::plane::Area;
use oneiro_space::{Region, Walkways};

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let numbers = input.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let (&[updates, report_every, walkers, streets, radius, speed, reach], rest) =
        numbers.split_first_chunk().ok_or("the input is too short")?;
    let points: Vec<_> = rest.as_chunks().0.iter().map(|&[x, y]| dvec2(x, y)).collect();
    let (streets, spots) = points.split_at(2 * streets as usize);
    let (starts, goals) = spots.split_at(walkers as usize);

    let streets: Vec<_> = streets.chunks(2).map(|it| Area::around(it.to_vec()).corners()).collect();
    let ground = Walkways::over(&Region::of(streets.iter().map(|it| &it[..])).inset(radius));
    let goal = |walker: usize, trip: usize| goals[(trip * starts.len() + walker) % goals.len()];
    let start = |(walker, &at): (usize, &DVec2)| {
        let mut person = Pedestrian::standing(at, 0.0, radius, speed);
        person.set_out(goal(walker, 0), 0.0);
        person
    };
    let mut people: Vec<_> = starts.iter().enumerate().map(start).collect();

    let (mut crowd, mut trips) = (Crowd::default(), vec![0; people.len()]);
    let mut output = BufWriter::new(io::stdout().lock());
    for update in 1..=updates as u32 {
        crowd.step(&mut people, |_| &ground, &[]);
        for (walker, (person, trip)) in people.iter_mut().zip(&mut trips).enumerate() {
            if person.at.distance_squared(goal(walker, *trip)) < reach * reach {
                *trip += 1;
                person.set_out(goal(walker, *trip), 0.0);
            }
        }
        if update.is_multiple_of(report_every as u32) {
            for (person, trip) in people.iter().zip(&trips) {
                let [x, y] = (person.at * 100.0).as_ivec2().to_array();
                writeln!(output, "{x} {y} {trip}")?;
            }
        }
    }
    Ok(output.flush()?)
}
