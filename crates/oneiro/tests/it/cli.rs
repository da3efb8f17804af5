//! The binary, as a script sees it.

use std::fs;
use std::io::{Seek, Write};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

/// A folder with `main.dream` in it.
pub(crate) struct Folder(pub(crate) TempDir);

pub(crate) struct Ran {
    pub(crate) status: i32,
    out: String,
    pub(crate) err: String,
}

impl Folder {
    pub(crate) fn new(main: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("main.dream", main);
        folder
    }

    pub(crate) fn write(&self, name: &str, statements: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("dream 2;\n{statements}")).unwrap();
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oneiro"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command
    }

    pub(crate) fn oneiro(&self, arguments: &str, input: &str) -> Ran {
        let mut script = tempfile::tempfile().unwrap();
        script.write_all(input.as_bytes()).and_then(|()| script.rewind()).unwrap();
        let output = self.command(arguments).stdin(script).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn check_reports_as_json_with_columns_in_characters() {
    let ran = Folder::new(&(with_object(CUBE) + "object b(label=\"é🏠\") {} let a(valeu=1);"))
        .oneiro("check main.dream --json", "");
    let report = &json_lines(&ran.out)[0];
    assert_eq!((ran.status, &report["ok"]), (1, &json!(false)));
    let expected = json!({
        "severity": "error", "code": "unknown-field", "file": "main.dream", "line": 7, "column": 31,
        "message": "`let` has no field `valeu`", "help": "did you mean `value`?",
    });
    assert_eq!(report["diagnostics"][1], expected);
}

#[test]
fn the_exit_status_tells_a_verdict_from_a_misuse() {
    let folder = Folder::new(&with_object(CUBE));
    let statuses = [
        "check main.dream",
        "run main.dream",
        "check gone.dream",
        "check",
        "check main.dream --modules gone",
    ];
    assert_eq!(statuses.map(|arguments| folder.oneiro(arguments, "").status), [0, 1, 2, 2, 2]);
    assert!(folder.oneiro("check gone.dream", "").err.contains("cannot read gone.dream"));
}

#[test]
fn modules_are_found_beside_the_file_and_in_named_folders() {
    let folder = Folder::new("asset a(module=near, object=o); asset b(module=far, object=o);");
    folder.write("near.dream", &with_object(CUBE));
    folder.write("kit/far.dream", &with_object(CUBE));
    assert!(folder.oneiro("check main.dream", "").err.contains("there is no `far.dream`"));
    assert_eq!(
        folder.oneiro("check main.dream --modules kit", "").out,
        "ok: 2 objects and no world\n"
    );
}

#[cfg(unix)]
#[test]
fn a_module_cannot_link_out_of_its_folders() {
    let (folder, elsewhere) =
        (Folder::new("include a(module=kit);"), Folder::new(&with_object(CUBE)));
    std::os::unix::fs::symlink(
        elsewhere.0.path().join("main.dream"),
        folder.0.path().join("kit.dream"),
    )
    .unwrap();
    assert!(folder.oneiro("check main.dream", "").err.contains("links to a file outside"));
}

#[test]
fn build_gives_the_same_bytes_whatever_the_path_and_layout() {
    let folder = Folder::new(&with_world(""));
    folder.write("deep/other.dream", &with_world("").replace(", ", " , // a remark\n"));
    assert_eq!(folder.oneiro("build deep/other.dream -o scene.json", "").status, 0);
    let built = fs::read_to_string(folder.0.path().join("scene.json")).unwrap();
    assert_eq!(folder.oneiro("build main.dream", "").out, built);
    assert_eq!(json_lines(&built)[0]["stage"]["paving"]["streets"]["high"]["width"], 80.0);
}

#[test]
fn no_output_is_written_over_a_source() {
    let folder = Folder::new(&with_world(""));
    for (arguments, input) in [
        ("build main.dream -o main.dream", ""),
        ("run main.dream --record main.dream", ""),
        ("run main.dream", "save main.dream"),
    ] {
        assert_ne!(folder.oneiro(arguments, input).status, 0);
        assert_eq!(folder.oneiro("check main.dream", "").status, 0);
    }
}

#[test]
fn run_answers_each_command_and_goes_on_after_a_refusal() {
    let folder = Folder::new(&with_world(""));
    let ran = folder.oneiro(
        "run main.dream --json",
        "\u{feff}# a remark\r\n\r\nstpe 1\r\ninput throttle=2\r\nstep\t5\r\nlist vehicle",
    );
    let expected = [
        json!({ "ok": false, "code": "unknown", "message": "there is no command `stpe`; did you mean `step`?" }),
        json!({ "ok": false, "code": "bounds", "message": "`throttle` must be -1 to 1, not 2" }),
        json!({ "ok": true, "tick": 5 }),
        json!({ "ok": true, "ids": ["player.car"] }),
    ];
    assert_eq!((ran.status, json_lines(&ran.out)), (1, expected.into()));
    assert_eq!(folder.oneiro("run main.dream", "try act board\nstep 1").status, 0);
}

#[test]
fn a_run_is_saved_recorded_and_replayed_through_files() {
    let folder = Folder::new(&with_world(""));
    let ran = folder.oneiro(
        "run main.dream --json --seed 4 --record tape",
        "input throttle=1\nstep 90\nsave game\nhash",
    );
    let hash = json_lines(&ran.out)[3]["hash"].take();
    assert_eq!(
        json_lines(&folder.oneiro("run main.dream --json", "load game\nhash").out)[1]["hash"],
        hash
    );
    assert_eq!(
        folder.oneiro("replay tape", "").out,
        format!("verified: 2 checks, to tick 90, hash {}\n", hash.as_str().unwrap())
    );

    let mistaken = folder.oneiro("replay game", "");
    assert!(mistaken.status == 1 && mistaken.out.contains("it is an `oneiro-save` file"));
}

#[test]
fn schema_describes_commands_and_components() {
    let schema: Value = serde_json::from_str(&Folder::new("").oneiro("schema", "").out).unwrap();
    assert_eq!(schema["commands"].as_object().unwrap().len(), 93);
    assert_eq!(schema["commands"]["material"]["fields"]["night"], "color?");
    assert_eq!(
        schema["commands"]["body"]["details"]["radius"]["bounds"],
        json!([{ "min": 4.0, "max": 30.0 }])
    );
    assert_eq!(schema["components"]["transform"]["fields"]["position"], "v3");
}

#[test]
fn play_listens_on_loopback_only() {
    let ran = Folder::new("").oneiro("play --no-open --listen 0.0.0.0:0", "");
    assert!(ran.status == 2 && ran.err.contains("not a loopback address"));
}

#[test]
fn a_save_cannot_replace_the_recording_in_progress() {
    let folder = Folder::new(&with_world(""));
    let ran = folder.oneiro("run main.dream --json --record run.rec", "step 60\nsave ./run.rec\n");
    assert_eq!(json_lines(&ran.out)[1]["code"], "io");
    assert_eq!(folder.oneiro("replay run.rec", "").status, 0);
}

#[test]
fn a_run_exports_its_transactions_to_a_file_of_their_own() {
    let folder = Folder::new(&with_world(&crate::commerce::source(&[])));
    let script = "act exit\nteleport player 1100 690\nact buy bakery bun\nact eat bun";
    assert_eq!(folder.oneiro("run main.dream --transactions books", script).status, 0);
    let entries = json_lines(&fs::read_to_string(folder.0.path().join("books")).unwrap());
    assert!(entries.iter().map(|it| &it["cause"]).eq(["buy", "eat"]));
    assert_eq!(folder.oneiro("run main.dream --transactions books --record ./books", "").status, 2);
}
