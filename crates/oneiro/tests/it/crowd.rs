//! The one walker, on ground made for the purpose.

use oneiro::math::{DVec2, dvec2};
use oneiro::scene::components::Pedestrian;
use oneiro::space::crowd::{Crowd, Hazard, STEP_SECONDS};
use oneiro::space::errands::WORKER;
use oneiro::space::plane::Area;
use oneiro::space::{Region, Walkways};

use crate::support::is_long_run;

const SPEED: f64 = 14.0;

/// People on some rectangles, each given as `[left, top, right, bottom]`.
struct Yard {
    ground: Walkways,
    people: Vec<Pedestrian>,
    hazards: Vec<Hazard>,
}

impl Yard {
    fn new(rectangles: &[[f64; 4]]) -> Self {
        let corners =
            |&[a, b, c, d]: &[f64; 4]| Area { min: dvec2(a, b), max: dvec2(c, d) }.corners();
        let outlines: Vec<_> = rectangles.iter().map(corners).collect();
        let region = Region::of(outlines.iter().map(|it| &it[..])).inset(WORKER.radius);
        Self { ground: Walkways::over(&region), people: Vec::new(), hazards: Vec::new() }
    }

    /// Two rooms, and between them a doorway that only one fits through.
    fn with_doorway() -> Self {
        Self::new(&[[-120.0, -50.0, -3.0, 50.0], [3.0, -50.0, 120.0, 50.0], [-9.0, -5.0, 9.0, 5.0]])
    }

    fn open() -> Self {
        Self::new(&[[-300.0, -300.0, 300.0, 300.0]])
    }

    fn stand(&mut self, at: DVec2) -> &mut Pedestrian {
        self.people.push_mut(Pedestrian::standing(at, 0.0, WORKER.radius, SPEED))
    }

    fn send(&mut self, from: DVec2, to: DVec2) {
        self.stand(from).set_out(to, 0.0);
    }

    fn least_gap(&self) -> f64 {
        let pairs = self.people.iter().enumerate().flat_map(|(index, person)| {
            self.people[..index].iter().map(|other| person.at.distance(other.at))
        });
        pairs.fold(f64::INFINITY, f64::min) - 2.0 * WORKER.radius
    }

    /// Whether something comes true within a time. Meanwhile no one may leave the ground, outrun
    /// their speed or walk into another.
    #[track_caller]
    fn comes_to(&mut self, seconds: f64, mut is_so: impl FnMut(&Self) -> bool) -> bool {
        let mut crowd = Crowd::default();
        for _ in 0..(seconds / STEP_SECONDS) as u32 {
            let (before, gap) = (self.people.clone(), self.least_gap());
            crowd.step(&mut self.people, |_| &self.ground, &self.hazards);
            self.hazards.iter_mut().for_each(|it| it.at += it.velocity * STEP_SECONDS);
            for (person, before) in self.people.iter().zip(before) {
                assert!(self.ground.island(person.at, 1e-9).is_some(), "{person:?} is off");
                assert!(person.at.distance(before.at) < SPEED * STEP_SECONDS + 0.01);
            }
            assert!(self.least_gap() > gap.min(0.0) - 0.01, "two people have collided");
            if is_so(self) {
                return true;
            }
        }
        false
    }

    fn has_settled(&self) -> bool {
        self.people.iter().all(Pedestrian::is_idle)
    }

    /// Between the first person and the first hazard.
    fn gap_to_hazard(&self) -> f64 {
        self.people[0].at.distance(self.hazards[0].at) - WORKER.radius - self.hazards[0].radius
    }
}

/// Ten people on each side of the doorway, bound for the far wall of the other room.
fn rush(seed: u64) -> Yard {
    let (mut yard, mut dice) = (Yard::with_doorway(), fastrand::Rng::with_seed(seed));
    let mut places: Vec<_> = (0..10).flat_map(|row| [(row, -1.0), (row, 1.0)]).collect();
    dice.shuffle(&mut places);
    for (row, side) in places {
        let y = f64::from(row) * 10.0 - 45.0;
        yard.send(dvec2(side * (10.0 + 60.0 * dice.f64()), y), dvec2(-side * 112.0, y));
    }
    yard
}

#[test]
fn twenty_people_cross_a_one_person_doorway_both_ways_within_a_minute() {
    for seed in 0..if is_long_run() { 100 } else { 5 } {
        let mut yard = rush(seed);
        let sides: Vec<_> = yard.people.iter().map(|it| it.at.x.signum()).collect();
        let have_crossed =
            |yard: &Yard| yard.people.iter().zip(&sides).all(|(it, side)| it.at.x * side < -10.0);
        assert!(yard.comes_to(60.0, have_crossed), "seed {seed}");
    }
}

#[test]
fn a_step_depends_on_nothing_but_the_people() {
    let (mut yard, mut used) = (rush(0), Crowd::default());
    let mut twins = yard.people.clone();
    for _ in 0..400 {
        used.step(&mut yard.people, |_| &yard.ground, &[]);
        Crowd::default().step(&mut twins, |_| &yard.ground, &[]);
        twins = serde_json::from_str(&serde_json::to_string(&twins).unwrap()).unwrap();
    }
    assert_eq!(yard.people, twins);
}

#[test]
fn someone_facing_a_standing_crowd_goes_round_it_if_there_is_room() {
    let mut yard = Yard::open();
    yard.send(dvec2(-40.0, 0.0), dvec2(40.0, 0.0));
    let huddle = [[0.0, 0.0], [7.0, 5.0], [7.0, -5.0], [14.0, 0.0]].map(DVec2::from);
    for at in huddle {
        yard.stand(at);
    }
    assert!(yard.comes_to(10.0, Yard::has_settled));
    assert!(yard.people[1..].iter().map(|it| it.at).eq(huddle));
}

#[test]
fn someone_facing_a_standing_crowd_reports_being_blocked_and_goes_on_when_it_leaves() {
    for width in 1..8 {
        let half = f64::from(width) * 5.0;
        let mut yard = Yard::new(&[[-100.0, -half, 100.0, half]]);
        yard.send(dvec2(-20.0, 0.3), dvec2(60.0, 0.0));
        for place in 0..width {
            yard.stand(dvec2(0.0, f64::from(place) * 10.0 + 5.0 - half));
        }
        assert!(yard.comes_to(10.0, |yard| yard.people[0].is_blocked()), "{width} abreast");
        yard.people.truncate(1);
        assert!(yard.comes_to(10.0, Yard::has_settled));
    }
}

#[test]
fn a_goal_with_no_way_to_it_is_reported_at_once() {
    let mut yard = Yard::new(&[[0.0, 0.0, 50.0, 50.0], [100.0, 0.0, 150.0, 50.0]]);
    yard.send(dvec2(25.0, 25.0), dvec2(125.0, 25.0));
    assert!(yard.comes_to(STEP_SECONDS, |yard| yard.people[0].is_blocked()));
}

#[test]
fn someone_with_no_ground_at_all_stays_put_and_is_blocked() {
    let mut yard = Yard::new(&[[0.0, 0.0, 5.0, 5.0]]);
    yard.send(DVec2::ONE, dvec2(50.0, 0.0));
    Crowd::default().step(&mut yard.people, |_| &yard.ground, &[]);
    assert!(yard.people[0].is_blocked() && yard.people[0].at == DVec2::ONE);
}

#[test]
fn two_who_meet_head_on_keep_right_and_barely_slow() {
    let mut yard = Yard::open();
    yard.send(dvec2(-70.0, 0.0), dvec2(70.0, 0.0));
    yard.send(dvec2(70.0, 0.0), dvec2(-70.0, 0.0));
    assert!(yard.comes_to(5.4, |yard| yard.people[0].at.x > 0.0));
    assert!(yard.people[0].at.y > 3.0 && yard.people[1].at.y < -3.0);
    assert!(yard.comes_to(5.4, Yard::has_settled));
}

#[test]
fn a_winding_way_is_followed_past_more_corners_than_are_remembered() {
    let bend = |n: u32| {
        let (x, y) = (f64::from(n) * 30.0, f64::from(n % 2) * 60.0);
        [[x, 0.0, x + 12.0, 72.0], [x, y, x + 42.0, y + 12.0]]
    };
    let mut yard = Yard::new(&(0..10).flat_map(bend).collect::<Vec<_>>());
    yard.send(dvec2(6.0, 66.0), dvec2(306.0, 66.0));
    assert!(yard.comes_to(900.0 / SPEED, Yard::has_settled));
}

#[test]
fn people_on_one_spot_part_gradually() {
    let mut yard = Yard::open();
    for _ in 0..3 {
        yard.stand(DVec2::ZERO);
    }
    assert!(yard.comes_to(5.0, |yard| yard.least_gap() >= 0.0));
}

#[test]
fn a_walker_halts_for_a_vehicle_and_crosses_behind_it() {
    let mut yard = Yard::open();
    yard.send(dvec2(0.0, -45.0), dvec2(0.0, 45.0));
    yard.hazards.push(Hazard { at: dvec2(-190.0, 0.0), velocity: dvec2(60.0, 0.0), radius: 11.0 });
    assert!(yard.comes_to(3.0, |yard| yard.people[0].walked > 5.0
        && yard.people[0].velocity == DVec2::ZERO));
    assert!(yard.comes_to(8.0, |yard| {
        assert!(yard.gap_to_hazard() > 4.9);
        yard.has_settled()
    }));
}

#[test]
fn someone_in_the_path_of_a_vehicle_steps_out_of_it() {
    let mut yard = Yard::open();
    yard.stand(dvec2(0.0, 1.0));
    yard.hazards.push(Hazard { at: dvec2(-200.0, 0.0), velocity: dvec2(60.0, 0.0), radius: 11.0 });
    assert!(!yard.comes_to(6.0, |yard| yard.gap_to_hazard() < 0.0));
}

#[test]
fn a_parked_vehicle_is_walked_round() {
    let mut yard = Yard::open();
    yard.send(dvec2(-16.0, 0.0), dvec2(50.0, 0.0));
    yard.hazards.push(Hazard { at: DVec2::ZERO, velocity: DVec2::ZERO, radius: 11.0 });
    assert!(yard.comes_to(8.0, |yard| {
        assert!(yard.gap_to_hazard() >= 0.0);
        yard.has_settled()
    }));
}

#[test]
fn two_who_are_wedged_abreast_in_a_narrow_way_get_free() {
    for (lead, side) in (-12..=12).flat_map(|n| [-1.0, 1.0].map(|side| (f64::from(n) / 4.0, side)))
    {
        let across = (64.0 - lead * lead).sqrt() / 2.0;
        let half = across + WORKER.radius + 0.002;
        let mut yard = Yard::new(&[[-100.0, -half, 100.0, half]]);
        yard.send(dvec2(0.0, side * across), dvec2(80.0, 0.0));
        yard.send(dvec2(lead, -side * across), dvec2(80.0, 0.0));
        let are_free = |yard: &Yard| yard.people.iter().all(|it| it.at.x > 20.0);
        assert!(yard.comes_to(8.0, are_free), "with a lead of {lead} on side {side}");
    }
}
