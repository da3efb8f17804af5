//! Every rule, tripped alone by a small change to the village.
//!
//! A line of a `.cases` file is `accept`, `refuse` (with exactly one error) or `refuse N`, and then
//! some [edits](Draft::edited). The indented lines under it are its errors: the code, the statement
//! and the text that is pointed at, and the message. `UPDATE_EXPECT=1` rewrites those, to be read
//! as prose. Where advice spells out what to write, following it must fix the error
//! and, unless it is hedged, cause no other.

mod draft;

use std::fmt::Write;
use std::fs;
use std::path::Path;

pub(crate) use draft::Draft;
use oneiro::Diagnostic;

use crate::support::*;

macro_rules! subjects {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            run_cases(stringify!($name));
        }
    )*};
}

subjects!(
    objects,
    placements,
    land,
    streets,
    routes,
    sports,
    economy,
    scenario,
    budgets,
    independence
);

fn run_cases(subject: &str) {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/it/rules/{subject}.cases"));
    let (mut page, mut failures) = (String::new(), String::new());
    for line in fs::read_to_string(&path).unwrap().lines().filter(|it| !it.starts_with(' ')) {
        writeln!(page, "{line}").unwrap();
        if !line.is_empty() && !line.starts_with('#') {
            run_case(line, &mut page)
                .unwrap_or_else(|why| failures += &format!("{line}\n  {why}\n"));
        }
    }
    expect_test::expect_file![path].assert_eq(&page);
    assert!(failures.is_empty(), "\n{failures}");
}

fn run_case(line: &str, page: &mut String) -> Result<(), String> {
    let (verb, rest) = line.split_once(' ').unwrap();
    let counted = rest.split_once(' ').and_then(|(count, rest)| Some((count.parse().ok()?, rest)));
    let (wanted, edits) = match verb {
        "accept" => (0, rest),
        "refuse" => counted.unwrap_or((1, rest)),
        _ => return Err("a case begins with `accept` or `refuse`".into()),
    };
    let draft = Draft(VILLAGE.into()).edited(edits);
    let errors = errors_in(&draft);
    errors.iter().for_each(|error| describe(&draft, error, page));
    if errors.len() != wanted {
        return Err(format!("gives {} errors", errors.len()));
    }
    let Some(error) = errors.first() else { return Ok(()) };
    let Some(advised) = draft.advised(error) else { return Ok(()) };
    let is_hedged = error.help.as_ref().is_some_and(|help| help.contains("would fix this"));
    let mut left = errors_in(&advised);
    left.retain(|other| !is_hedged || other.code == error.code);
    if left.len() < wanted { Ok(()) } else { Err(format!("advice leaves: {}", left[0].message)) }
}

fn errors_in(draft: &Draft) -> Vec<Diagnostic> {
    draft.compile().diagnostics.into_iter().filter(Diagnostic::is_error).collect()
}

fn describe(draft: &Draft, error: &Diagnostic, page: &mut String) {
    let Diagnostic { code, span, message, help, notes, .. } = error;
    let (path, text) = (draft.blamed(error).0, &draft.0[span.bytes()]);
    writeln!(page, "  [{code}] {path} ‹{text:.24}› {message}").unwrap();
    help.iter().for_each(|help| writeln!(page, "    help: {help}").unwrap());
    for (span, note) in notes {
        writeln!(page, "    note: ‹{:.24}› {note}", &draft.0[span.bytes()]).unwrap();
    }
}

#[test]
fn the_village_is_valid_and_uses_every_command() {
    let compiled = Draft(VILLAGE.into()).compile();
    assert!(compiled.scene.is_some(), "{}", rendered(&compiled));
    let is_used = |name: &str| {
        let mut words = VILLAGE.split(|it: char| !it.is_alphanumeric() && it != '_');
        words.any(|word| word == name)
    };
    let unused =
        oneiro::scene::dream::commands().iter().map(|it| it.name).filter(|name| !is_used(name));
    assert_eq!(unused.collect::<Vec<_>>(), ["asset", "include"]);
}

#[test]
fn rules_that_span_modules() {
    let (plain, placed) = (with_object(CUBE), "place p(object=o, at=[9,9]);");
    let with_contact =
        format!("{CUBE} rideable(at=[0,9,0]); contact c(at=[0,0,0], radius=4, height=9);");
    let (include, drive) =
        ("include i(module=kit);", "asset a(module=kit, object=o, control=car);");
    let cases = [
        (
            include.into(),
            format!("{plain} rule r(kind=car, mode=bounce(restitution=0.5, lift=0.5));"),
            "a `rule` must be in the entry file",
        ),
        (
            format!("{plain} {placed} {include}"),
            format!("{plain} {placed}"),
            "`p` is already taken",
        ),
        (drive.into(), plain.clone(), "no `rideable` seat"),
        (drive.into(), with_object(&with_contact), "has a `contact`"),
        (with_world(include), "world(size=[9,9], spawn=[1,1], heading_deg=0);".into(), "`world`"),
    ];
    for (main, kit, phrase) in cases {
        let errors = errors_of(&bundle(&main, &[("kit", &kit)]));
        assert!(errors.len() == 1 && errors[0].contains(phrase), "wanted `{phrase}`: {errors:#?}");
    }
}
