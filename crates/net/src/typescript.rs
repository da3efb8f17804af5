//! Keeps the viewer's types the same as these.

use oneiro_scene::Stance;
use oneiro_scene::dream::{Bone, Cutaway};
use oneiro_space::mesh::Finish;
use strum::VariantNames;
use ts_rs::{Config, TS};

use crate::Notice;
use crate::affairs::{Occupation, Scoreboard, Wallet};
use crate::chart::{Chart, Series};
use crate::hinge::{Drive, Hinge};
use crate::landmarks::{Checkpoint, Landmarks, Site};
use crate::model::{Emitter, Joint, Lamp, Model, Part, Room};
use crate::pages::{Choice, Pages, Row, Section};
use crate::scenery::{Flap, Instance, MeshLayout, Scenery, Slice, Stage, Water};
use crate::status::{Laps, Prompt, Speech, Status};

#[test]
fn generated_typescript_is_current() {
    let types = [
        Slice::decl,
        MeshLayout::decl,
        Drive::decl,
        Hinge::decl,
        Part::decl,
        Joint::decl,
        Lamp::decl,
        Emitter::decl,
        Room::decl,
        Model::decl,
        Water::decl,
        Flap::decl,
        Instance::decl,
        Site::decl,
        Checkpoint::decl,
        Landmarks::decl,
        Stage::decl,
        Scenery::decl,
        Prompt::decl,
        Speech::decl,
        Laps::decl,
        Choice::decl,
        Row::decl,
        Section::decl,
        Pages::decl,
        Wallet::decl,
        Occupation::decl,
        Scoreboard::decl,
        Status::decl,
        Series::decl,
        Chart::decl,
        Notice::decl,
    ];
    let types =
        types.map(|declaration| format!("export {}\n", declaration(&Config::new()))).join("\n");
    let finishes = serde_json::to_string(Finish::VARIANTS).unwrap();
    let choices = choice("Bone", Bone::VARIANTS) + &choice("Cutaway", Cutaway::VARIANTS);
    let stances = serde_json::to_string(Stance::VARIANTS).unwrap();
    expect_test::expect_file!["../../../web/src/protocol.ts"].assert_eq(&format!(
        "// Generated from crates/net by `cargo xtask generate`. Do not edit.\n\n\
         /** How a surface is shaded, by the code in the alpha byte of a vertex's colour. */\n\
         export const FINISHES = {finishes} as const;\n\n\
         /** What something is doing, by the code in its pose. */\n\
         export const STANCES = {stances} as const;\n\n{choices}{types}"
    ));
}

fn choice(name: &str, variants: &[&str]) -> String {
    format!("export type {name} = \"{}\";\n\n", variants.join("\" | \""))
}
