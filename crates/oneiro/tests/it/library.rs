//! What comes with Oneiro: the library, the town and the examples, and `docs/library.md`.

use std::fmt::Write;
use std::path::Path;

use oneiro::scene::Object;
use oneiro::scene::dream::{ImpactMode, Interaction};
use oneiro::{Bundle, Compiled, Project, Source};

use crate::cli::Folder;
use crate::support::*;

const PREFACE: &str = r#"<!-- Generated from worlds/ by `cargo xtask generate`. Do not edit. -->
# Library

These modules are built into `oneiro`, so any world can import from them:

```dream
dream 2;

world(size=[1200, 800], spawn=[300, 400], heading_deg=0, player=coupe, damage_pool=true);
street lane(width=70, sidewalk=16, points=[[200, 400], [1000, 400]]);

asset coupe(module=cars, object=coupe);
asset cherry(module=trees, object=cherry);
furnish avenue(objects=[cherry], streets=[lane], spacing=110, setback=4, seed=1);
```

A file of the same name beside your own, or in a `--modules` folder, is used in place of the library's.
To change an object, copy its module from `worlds/library`. A module that you import from counts in full
towards the [limit](language.md#limits) of 128 objects.

Sizes are in units, 10 to the metre, as length (X), height and width (Z).
"#;

const EXAMPLES: &str = "
## Examples

Each is one short file in `worlds/examples`: `oneiro play worlds/examples/race.dream`. The town, in
`worlds/town`, puts it all together.

| File | Shows |
|---|---|
";

#[test]
fn a_world_anywhere_imports_from_the_library() {
    let compiled = compile_in(&Folder::new("asset tree(module=trees, object=oak);"));
    assert_eq!(compiled.scene.unwrap().objects[0].label, "Oak");
    // So a save does not depend on the library of whatever loads it.
    assert!(compiled.bundle.modules.contains_key("trees"));
}

#[test]
fn a_local_module_wins_over_the_librarys() {
    let folder = Folder::new("asset tree(module=trees, object=o);");
    folder.write("trees.dream", &with_object(CUBE));
    assert_eq!(compile_in(&folder).scene.unwrap().objects[0].label, "O");
}

#[test]
fn a_misspelt_module_is_matched_against_the_library() {
    let said = rendered(&compile_in(&Folder::new("asset a(module=peple, object=baker);")));
    assert!(said.contains("did you mean `people`?"), "{said}");
}

#[test]
fn the_town_the_library_and_the_examples_compile() {
    let modules = oneiro::library().map(|(_, source)| Bundle::of(source).compile());
    let examples = examples().into_iter().map(|(_, compiled)| compiled);
    for compiled in modules.chain(examples).chain([oneiro::town().compile()]) {
        assert_eq!(rendered(&compiled), "");
    }
}

#[test]
fn generated_library_page_is_current() {
    let mut page = PREFACE.to_owned();
    for (id, source) in oneiro::library() {
        write!(page, "\n## `{id}`\n\n{}\n\n", summary(&source)).unwrap();
        page += "| Object | Is | Size | Does |\n|---|---|---|---|\n";
        for (id, object) in &scene_of(&Bundle::of(source)).objects {
            let size = (object.bounds.size() * object.scale).round().to_array();
            let size = size.map(|extent| extent.max(1.0).to_string()).join(" × ");
            writeln!(page, "| `{id}` | {} | {size} | {} |", object.label, abilities(object))
                .unwrap();
        }
    }
    page += EXAMPLES;
    for (name, compiled) in examples() {
        let idea = summary(&compiled.bundle.entry);
        writeln!(page, "| [{name}](../worlds/examples/{name}) | {idea} |").unwrap();
    }
    expect_test::expect_file!["../../../../docs/library.md"].assert_eq(&page);
}

#[test]
fn the_library_pages_example_compiles() {
    let example = PREFACE.split("```").find_map(|it| it.strip_prefix("dream\ndream 2;")).unwrap();
    let compiled = compile_in(&Folder::new(example));
    assert!(compiled.scene.is_some(), "{}", rendered(&compiled));
}

fn compile_in(folder: &Folder) -> Compiled {
    Project::new(folder.0.path().join("main.dream"), []).unwrap().compile().unwrap()
}

/// By file name.
fn examples() -> Vec<(String, Compiled)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../worlds/examples");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(Result::unwrap).collect();
    files.sort_by_key(|file| file.file_name());
    let compile = |path| Project::new(path, []).unwrap().compile().unwrap();
    files.iter().map(|it| (it.file_name().into_string().unwrap(), compile(it.path()))).collect()
}

/// The first paragraph of a file's comments.
fn summary(source: &Source) -> String {
    let lines = source.text.lines().skip_while(|line| !line.starts_with("// "));
    lines.map_while(|line| line.strip_prefix("// ")).collect::<Vec<_>>().join(" ")
}

fn abilities(object: &Object) -> String {
    let is_animated = object.parts.iter().any(|part| part.motion.is_some())
        || object.joints.iter().any(|joint| joint.motion.is_some());
    let abilities = [
        (object.control().is_some(), "can be driven"),
        (object.rideable.is_some() && object.control().is_none(), "takes a passenger"),
        (object.is_humanoid(), "walks"),
        (!object.seats.is_empty(), "can be sat on"),
        (object.interior.is_some(), "has a room"),
        (is_animated, "has moving parts"),
        (object.emit.is_some(), "steams"),
        (object.lamp.is_some(), "lights the ground"),
        (object.parts.iter().any(|part| part.material.night.is_some()), "glows at night"),
        (matches!(object.impact, Some(ImpactMode::Break(_))), "breaks"),
        (!object.zones.is_empty(), "breaks in places"),
        (matches!(object.impact, Some(ImpactMode::Topple(_))), "topples"),
        (object.body.interaction == Interaction::Knockable, "is knocked away"),
        (matches!(object.impact, Some(ImpactMode::Bounce(_))), "bounces"),
    ];
    let held = abilities.into_iter().filter_map(|(holds, words)| holds.then_some(words));
    held.collect::<Vec<_>>().join(", ")
}
