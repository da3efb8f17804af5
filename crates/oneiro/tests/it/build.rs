//! The JSON of a scene, and its schema.

use oneiro::scene::scene_schema;
use serde_json::json;

use crate::support::*;

#[test]
fn generated_scene_schema_is_current() {
    expect_test::expect_file!["../../../../docs/scene.schema.json"]
        .assert_eq(&format!("{:#}\n", scene_schema()));
}

#[test]
fn scenes_fit_the_schema_and_a_damaged_one_does_not() {
    let validator = jsonschema::validator_for(&scene_schema()).unwrap();
    let mut town = json!(scene_of(&oneiro::town()));
    for scene in [&town, &json!(scene(&with_object(CUBE)))] {
        assert_eq!(validator.iter_errors(scene).next().map(|error| error.to_string()), None);
    }
    town["stage"]["car"]["position"] = json!([1, 2]);
    assert!(!validator.is_valid(&town));
}
