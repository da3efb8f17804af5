//! Keeps `docs/errors.md` complete and true. `UPDATE_EXPECT=1` rewrites the output that it shows.

use std::fs;

use oneiro::{Bundle, Code, Source};
use strum::IntoEnumIterator;

use crate::cli::Folder;
use crate::support::*;

const PAGE: &str = include_str!("../../../../docs/errors.md");

/// The text before, inside and after the first fenced block of a language.
fn fenced<'a>(text: &'a str, language: &str) -> [&'a str; 3] {
    let (before, rest) = text.split_once(&format!("```{language}\n")).expect("a fenced block");
    let (inside, after) = rest.split_once("```\n").expect("a closing fence");
    [before, inside, after]
}

/// Each diagnostic that `check` prints for the side of a diff that lacks the lines of one sign.
fn check(diff: &str, without: char) -> Vec<String> {
    let lines = diff.split_inclusive('\n').filter(|line| !line.starts_with(without));
    let example: String = lines.map(|line| &line[1..]).collect();
    let preamble = if example.starts_with("dream ") { "" } else { fenced(PAGE, "dream")[1] };
    let text = preamble.to_owned() + &example;
    let bytes = text.split("\\xe9").map(str::as_bytes).collect::<Vec<_>>().join(&0xe9);

    let folder = Folder::new("");
    fs::write(folder.0.path().join("main.dream"), bytes).unwrap();
    let printed =
        String::from_utf8(folder.command("check main.dream").output().unwrap().stderr).unwrap();
    // What does not act in play yet is beside the point of any example.
    let is_wanted =
        |it: &&str| !it.starts_with("failed: ") && !it.contains("does not act in play yet");
    printed.split_terminator("\n\n").filter(is_wanted).map(|it| format!("{it}\n")).collect()
}

#[test]
fn generated_error_index_is_current() {
    const HEADING: &str = "\n### ";
    let mut sections = PAGE.split(HEADING);
    let (mut page, mut headings, mut faults) =
        (sections.next().unwrap().to_owned(), vec![], vec![]);
    for section in sections {
        let (heading, diff) = (section.split('`').nth(1).unwrap(), fenced(section, "diff")[1]);
        let (failing, fixed) = (check(diff, '+'), check(diff, '-').concat());
        let codes: Vec<_> = failing.iter().filter_map(|it| it.split(['[', ']']).nth(1)).collect();
        if codes != [heading] || !fixed.is_empty() {
            faults.push(format!("`{heading}` gives {codes:?}, and then\n{fixed}"));
        }
        let [before, _, after] = fenced(section, "text");
        page += &format!("{HEADING}{before}```text\n{}```\n{after}", failing.concat());
        headings.push(heading);
    }
    expect_test::expect_file!["../../../../docs/errors.md"].assert_eq(&page);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(headings, Code::iter().map(<&str>::from).collect::<Vec<_>>());
}

#[test]
fn pasted_text_is_told_what_is_wrong_with_it() {
    let source = format!("dream 2;\n{}", with_object(CUBE));
    let cases = [
        (format!("```dream\n{source}```\n"), "Markdown fence"),
        (format!("Here is your dream file:\n\n```\n{source}```\nEnjoy!"), "Markdown fence"),
        (format!("~~~\n{source}~~~"), "Markdown fence"),
        (format!("{source}```"), "Markdown fence"),
        (source.replace("\"O\"", "“An oak; old (very)”"), "curly quotes"),
        (source.replace("\"O\"", "‘O’"), "curly quotes"),
        (source.replace("\"O\"", "\"O”"), "curly quotes"),
        (source.replace("\"O\"", "“O\""), "curly quotes"),
    ];
    for (text, cause) in cases {
        let compiled = Bundle::of(Source::new("a", text)).compile();
        let shown = rendered(&compiled);
        assert!(compiled.diagnostics.len() == 1 && shown.contains(cause), "{shown}");
    }
}
