//! `check --report`.

use expect_test::expect;
use serde_json::{Value, json};

use crate::cli::Folder;
use crate::support::*;

const FURNISHED: &str = "place rock(object=block, at=[600,575]);
    furnish row(objects=[block], streets=[high], spacing=800, setback=1, seed=1);";

fn check(statements: &str, options: &str) -> String {
    let folder = Folder::new(&with_world(statements));
    let output = folder.command(&format!("check main.dream {options}")).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn as_text_it_has_the_fullest_budgets_first_and_what_was_in_the_way() {
    expect![[r#"
        Budgets
            3%       1 of 32      modules
            3%       1 of 32      `furnish` statements
            3%       1 of 32      `street` statements
            3%    3600 of 120000  units of street
            0%     472 of 524288  characters
            0%     472 of 65536   characters in the longest file
            0%       2 of 2048    statements run in the busiest file
            0%       1 of 128     objects
            0%       8 of 4096    placements
            0%       7 of 1024    furnished placements

        Furnishing
          row    7 of 8 spots; in the way: another object (1)

        ok: a world of 4000 by 4000, with 1 street and 8 placements
    "#]]
    .assert_eq(&check(FURNISHED, "--report"));
}

#[test]
fn as_json_it_has_unused_budgets_too_and_comes_even_with_errors() {
    let faulty = format!("{FURNISHED} place stray(object=block, at=[900,500]);");
    let report: Value = serde_json::from_str(&check(&faulty, "--report --json")).unwrap();
    let budgets = report["budgets"].as_array().unwrap();
    assert!(budgets.contains(&json!({ "what": "placements", "used": 9, "limit": 4096 })));
    assert!(budgets.contains(&json!({ "what": "birds", "used": 0, "limit": 256 })));
    let row = json!({ "rule": "row", "placed": 7, "skipped": { "another object": 1 } });
    assert_eq!(report["furnishing"], json!([row]));
    assert_eq!(report["diagnostics"][0]["at"], json!([900.0, 500.0]));
    assert!(!check(&faulty, "--json").contains("budgets"));
}
