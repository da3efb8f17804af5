//! Valid worlds, damaged at random. Each gives a scene or errors, and a scene can be played.

use std::ops::Range;

use oneiro::space::mesh::{StageMeshes, object_mesh};
use oneiro::{Bundle, Session, Source};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::*;

/// Separated by `|`.
const SPLINTERS: &str = "|0|-|1e6|.0001|(|)|{|}|[|]|,|;|=|\"|#|é|🏠|\n|\r|\0|//|main|sin|[]|\
    let x(value=x);|repeat r(index=i,count=32){|use u(component=u);";
/// The ends of the language's ranges, and values next to nothing.
const EXTREMES: &str = "0 1e-9 0.001 0.05 0.1 0.5 1 2 4 8 12 24 32 40 64 80 120 128 160 180 240 320 \
    360 800 1200 1600 2048 3000 3600 16384 65535 1e6";

#[derive(Clone, Debug)]
enum Damage {
    /// Puts something in the place of a token.
    Splinter(&'static str),
    Number(&'static str),
    /// Puts another point, or another field's word, in the place of one.
    Point(Index),
    Word(Index),
    DropLine,
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        1 => select(SPLINTERS.split('|').collect::<Vec<_>>()).prop_map(Damage::Splinter),
        6 => select(EXTREMES.split_whitespace().collect::<Vec<_>>()).prop_map(Damage::Number),
        2 => any::<Index>().prop_map(Damage::Point),
        2 => any::<Index>().prop_map(Damage::Word),
        1 => Just(Damage::DropLine),
    ]
}

/// Runs of word characters, and single other characters.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let is_wordy = |it: char| it.is_ascii_alphanumeric() || "_.#".contains(it);
    let mut tokens: Vec<Range<usize>> = Vec::new();
    for (start, character) in text.char_indices() {
        match tokens.last_mut() {
            Some(last) if is_wordy(character) && text[..start].ends_with(is_wordy) => last.end += 1,
            _ => tokens.push(start..start + character.len_utf8()),
        }
    }
    tokens
}

impl Damage {
    fn targets(&self, text: &str) -> Vec<Range<usize>> {
        let tokens = tokens(text);
        let is_number = |token: &Range<usize>| text[token.clone()].parse::<f64>().is_ok();
        let is = |token: &Range<usize>, wanted: &str| text[token.clone()] == *wanted;
        let found = tokens.windows(5).filter_map(|it| match self {
            Self::Splinter(_) => Some(it[0].clone()),
            Self::Number(_) => is_number(&it[0]).then(|| it[0].clone()),
            Self::Point(_) => (is(&it[0], "[") && is_number(&it[1]) && is(&it[4], "]"))
                .then(|| it[0].start..it[4].end),
            Self::Word(_) => (is(&it[0], "=")
                && text[it[1].clone()].starts_with(char::is_lowercase))
            .then(|| it[1].clone()),
            Self::DropLine => is(&it[0], "\n")
                .then(|| it[0].end..it[0].end + text[it[0].end..].find('\n').unwrap_or(0)),
        });
        found.collect()
    }

    fn apply(&self, text: &mut String, place: Index) {
        let targets = self.targets(text);
        if targets.is_empty() {
            return;
        }
        let index = place.index(targets.len());
        // A neighbour is likelier to be of the same polygon, or the same kind of id.
        let neighbour =
            |other: &Index| &text[targets[(index + 1 + other.index(6)) % targets.len()].clone()];
        let replacement = match self {
            Self::Splinter(text) | Self::Number(text) => text,
            Self::Point(other) | Self::Word(other) => neighbour(other),
            Self::DropLine => "",
        }
        .to_owned();
        text.replace_range(targets[index].clone(), &replacement);
    }
}

fn damages() -> impl Strategy<Value = Vec<(Index, Index, Damage)>> {
    prop::collection::vec((any::<Index>(), any::<Index>(), damage()), 1..4)
}

fn survives(
    mut project: Bundle,
    damages: Vec<(Index, Index, Damage)>,
) -> Result<(), TestCaseError> {
    for (file, place, damage) in damages {
        let mut files: Vec<_> = project.modules.values_mut().chain([&mut project.entry]).collect();
        damage.apply(&mut file.get_mut(&mut files).text, place);
    }
    let compiled = project.compile();
    let shown = rendered(&compiled);
    prop_assert_eq!(compiled.scene.is_none(), shown.starts_with("error"));
    prop_assert!(!shown.contains("NaN"), "{shown}");

    let Some(scene) = &compiled.scene else { return Ok(()) };
    let Some(stage) = &scene.stage else { return Ok(()) };
    let land = StageMeshes::new(stage, &scene.objects);
    let objects: Vec<_> = scene.objects.values().map(object_mesh).collect();
    for mesh in objects.iter().chain([&land.ground, &land.paint, &land.structures, &land.water]) {
        prop_assert!(mesh.positions.as_flattened().iter().all(|it| it.is_finite()));
    }
    let mut session =
        Session::start(compiled, 0).map_err(|why| TestCaseError::fail(why.message))?;
    session.step(2);
    prop_assert!(session.world().frame().speed.is_finite());
    Ok(())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_village(damages in damages()) {
        survives(Bundle::of(Source::new("village", VILLAGE)), damages)?;
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_town(damages in damages()) {
        survives(oneiro::town(), damages)?;
    }
}
