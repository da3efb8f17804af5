//! Names on the plan. Each takes the first of its spots that is free, or is left out.

use glam::{DVec2, dvec2};
use oneiro_space::Grid;
use oneiro_space::plane::{Area, Rectangle, gap, length, point_along, segments};
use svg::node::element::Group;

use super::pen::{self, INK, PAPER};

const MOST_CHARACTERS: usize = 32;

/// What is named. The earlier kinds get their pick of the room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Spawn,
    Street,
    Site,
    Water,
    Landmark,
    Route,
    Detail,
}

impl Kind {
    /// The size, colour, weight and slant of its letters.
    fn lettering(self) -> (f64, &'static str, &'static str, &'static str) {
        match self {
            Self::Spawn => (12.0, "#b3261e", "bold", "normal"),
            Self::Street => (11.5, "#3c4048", "normal", "normal"),
            Self::Site => (11.5, INK, "bold", "normal"),
            Self::Water => (13.0, "#1f5f86", "normal", "italic"),
            Self::Landmark => (11.0, "#5d4a26", "normal", "italic"),
            Self::Route => (10.5, "#5b3a8c", "normal", "italic"),
            Self::Detail => (9.5, "#555b63", "normal", "normal"),
        }
    }
}

pub(super) struct Labels {
    sheet: Area,
    wishes: Vec<Label>,
    taken: Grid<Rectangle>,
}

struct Label {
    kind: Kind,
    words: String,
    /// The best first.
    spots: Vec<Rectangle>,
}

impl Labels {
    pub(super) fn new(size: DVec2) -> Self {
        let sheet = Area::up_to(size);
        Self { sheet, wishes: Vec::new(), taken: Grid::new(64.0, []) }
    }

    pub(super) fn keep_clear(&mut self, center: DVec2, radius: f64) {
        let square = Rectangle { center, along: DVec2::X, half: DVec2::splat(radius) };
        self.taken.insert(square.area(), square);
    }

    /// Names what reaches some way round a point. With no reach, the name may go on the point.
    pub(super) fn beside(&mut self, kind: Kind, words: &str, point: DVec2, reach: f64) {
        if !self.sheet.contains(point) {
            return;
        }
        let (words, half) = measured(kind, words);
        let sides = [(1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0)];
        let corners = [(0.9, -0.9), (0.9, 0.9), (-0.9, -0.9), (-0.9, 0.9)];
        let ways = (reach == 0.0).then_some((0.0, 0.0)).into_iter().chain(sides).chain(corners);
        let spot = |(x, y)| {
            let center = point + dvec2(x, y) * (half + reach + 1.5);
            Rectangle { center, along: DVec2::X, half }
        };
        self.wishes.push(Label { kind, words, spots: ways.map(spot).collect() });
    }

    /// Names a line, on a straight part that is near the middle of what shows of it.
    pub(super) fn along(&mut self, kind: Kind, words: &str, line: &[DVec2], closed: bool) {
        const MOST_SPOTS: f64 = 4000.0;
        let (words, half) = measured(kind, words);
        let stretches = segments(line, closed);
        let total = length(stretches.clone());
        let step = (total / MOST_SPOTS).max(12.0);
        let spot = |distance: f64| {
            let [from, middle, to] = [-half.x, 0.0, half.x]
                .map(|offset| point_along(stretches.clone(), distance + offset).map(|it| it.0));
            let (center, chord) = (from?.midpoint(to?), to? - from?);
            let upright =
                if chord.x < -1e-6 || (chord.x < 1e-6 && chord.y > 0.0) { -1.0 } else { 1.0 };
            let is_straight = center.distance(middle?) < 3.0 && chord.length() > 1.9 * half.x;
            (is_straight && self.sheet.contains(center)).then(|| Rectangle {
                center,
                along: chord.normalize() * upright,
                half,
            })
        };
        let distances = (0..=(total / step) as u32).map(|index| f64::from(index) * step);
        let mut spots: Vec<_> = distances.filter_map(spot).enumerate().collect();
        let middle = spots.len() / 2;
        spots.sort_by_key(|&(index, _)| index.abs_diff(middle));
        self.wishes.push(Label { kind, words, spots: spots.into_iter().map(|it| it.1).collect() });
    }

    pub(super) fn placed(self) -> Group {
        let Self { sheet, mut wishes, mut taken } = self;
        wishes.sort_by_key(|label| label.kind);
        let placed = wishes.iter().filter_map(|label| {
            let spot = *label.spots.iter().find(|spot| {
                let is_clear = |other: &Rectangle| gap(&spot.corners(), &other.corners()) > 0.0;
                spot.corners().iter().all(|&corner| sheet.contains(corner))
                    && taken.near(spot.area()).all(is_clear)
            })?;
            taken.insert(spot.area(), spot);
            Some(label.written(spot))
        });
        let halo = Group::new().set("stroke", PAPER).set("stroke-width", 3.5);
        let halo = halo.set("paint-order", "stroke");
        placed.fold(halo.set("id", "labels"), Group::add)
    }
}

impl Label {
    fn written(&self, spot: Rectangle) -> Group {
        let (size, color, weight, slant) = self.kind.lettering();
        let text = pen::centered(&self.words, DVec2::ZERO, size, color);
        pen::turned(spot.center, spot.along.to_angle())
            .add(text.set("font-weight", weight).set("font-style", slant))
    }
}

/// The words, shortened if they must be, and half the room that they take.
fn measured(kind: Kind, words: &str) -> (String, DVec2) {
    let words = match words.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words.to_owned(),
    };
    let (size, ..) = kind.lettering();
    let half = dvec2(pen::text_width(&words, size) + 3.0, size + 2.0) / 2.0;
    (words, half)
}
