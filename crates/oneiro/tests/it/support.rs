use std::collections::BTreeMap;
use std::io;

use oneiro::console::{Files, run_line};
use oneiro::math::DVec3;
use oneiro::scene::{Frame, Object, Pose, Stage};
use oneiro::{Bundle, Compiled, Scene, Session, Source};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use serde_json::Value;

pub(crate) const VILLAGE: &str = include_str!("../worlds/village.dream");
/// An object `person` with all its bones, made of the material `m`.
pub(crate) const PERSON: &str = include_str!("../worlds/person.part");
pub(crate) const MATERIAL: &str = "material m(style=toon, colors=[#806040, #402010]);";
pub(crate) const BODY: &str = "body(interaction=solid, radius=10, height=20);";
pub(crate) const CUBE: &str = "part cube(shape=box, material=m, at=[0,10,0], size=[20,20,20]);";

/// A property test with a fixed seed. A long run has twenty times the cases.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let cases = if is_long_run() { 20 * cases } else { cases };
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Whether more cases were asked for, as `cargo xtask test --long` does.
pub(crate) fn is_long_run() -> bool {
    std::env::var_os("ONEIRO_LONG_TESTS").is_some()
}

pub(crate) fn bundle(main: &str, modules: &[(&str, &str)]) -> Bundle {
    let source =
        |name: &str, text: &str| Source::new(format!("{name}.dream"), format!("dream 2;\n{text}"));
    let modules = modules.iter().map(|&(name, text)| (name.into(), source(name, text)));
    Bundle { entry: source("main", main), modules: modules.collect() }
}

/// Copies of a text, with `$` as each one's number and `%` as the next.
pub(crate) fn numbered(count: usize, text: &str) -> String {
    (0..count)
        .map(|i| text.replace('$', &i.to_string()).replace('%', &(i + 1).to_string()))
        .collect()
}

/// A text in which each first of a pair has become its second.
#[track_caller]
pub(crate) fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "the source has no `{old}`");
        text.replace(old, new)
    })
}

pub(crate) fn rendered(compiled: &Compiled) -> String {
    compiled.diagnostics.iter().map(|it| it.render(&compiled.sources) + "\n").collect()
}

#[track_caller]
pub(crate) fn scene_of(bundle: &Bundle) -> Scene {
    let compiled = bundle.compile();
    assert!(compiled.scene.is_some(), "{}", rendered(&compiled));
    compiled.scene.unwrap()
}

#[track_caller]
pub(crate) fn scene(main: &str) -> Scene {
    scene_of(&bundle(main, &[]))
}

/// The messages of a project's errors.
pub(crate) fn errors_of(bundle: &Bundle) -> Vec<String> {
    bundle
        .compile()
        .diagnostics
        .into_iter()
        .filter(|it| it.is_error())
        .map(|it| it.message)
        .collect()
}

/// Asserts that a source has exactly one error, and that it says something.
#[track_caller]
pub(crate) fn refused(main: &str, phrase: &str) {
    let errors = errors_of(&bundle(main, &[]));
    assert!(errors.len() == 1 && errors[0].contains(phrase), "wanted `{phrase}`, got {errors:#?}");
}

/// A file with a material `m` and an object `o` that has a body and these statements.
pub(crate) fn with_object(statements: &str) -> String {
    format!("{MATERIAL}\nobject o(label=\"O\") {{\n{BODY}\n{statements}\n}}\n")
}

#[track_caller]
pub(crate) fn object(statements: &str) -> Object {
    scene(&with_object(statements)).objects["o"].clone()
}

/// A flat world 4000 square, with a street along y = 500 that the car starts on at x = 500, and an
/// object `block`: a solid cube of side 20.
pub(crate) fn with_world(statements: &str) -> String {
    format!(
        "world(size=[4000,4000], spawn=[500,500], heading_deg=0);
        street high(width=80, sidewalk=20, points=[[200,500],[3800,500]]);
        {MATERIAL} object block(label=\"Block\") {{ {BODY} {CUBE} }}
        {statements}"
    )
}

#[track_caller]
pub(crate) fn stage(statements: &str) -> Stage {
    scene(&with_world(statements)).stage.unwrap()
}

#[track_caller]
pub(crate) fn assert_near(actual: impl Into<DVec3>, expected: impl Into<DVec3>, tolerance: f64) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(
        actual.abs_diff_eq(expected, tolerance),
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub(crate) fn assert_between(value: f64, min: f64, max: f64) {
    assert!((min..=max).contains(&value), "{value} is not between {min} and {max}");
}

/// A console whose files are in memory.
pub(crate) struct Console {
    pub(crate) session: Session,
    pub(crate) disk: Disk,
}

pub(crate) struct Disk {
    pub(crate) sources: Bundle,
    pub(crate) files: BTreeMap<String, String>,
}

impl Files for Disk {
    fn read(&mut self, path: &str) -> io::Result<String> {
        self.files.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&mut self, path: &str, text: &str) -> io::Result<()> {
        self.files.insert(path.to_owned(), text.to_owned());
        Ok(())
    }

    fn compile(&mut self) -> io::Result<Compiled> {
        Ok(self.sources.compile())
    }
}

impl Console {
    #[track_caller]
    pub(crate) fn of(sources: Bundle) -> Self {
        scene_of(&sources);
        Self {
            session: Session::open(sources.clone(), 0).unwrap(),
            disk: Disk { sources, files: BTreeMap::new() },
        }
    }

    /// In the world of [`with_world`].
    #[track_caller]
    pub(crate) fn new(statements: &str) -> Self {
        Self::of(bundle(&with_world(statements), &[]))
    }

    pub(crate) fn ask(&mut self, line: &str) -> Value {
        run_line(&mut self.session, &mut self.disk, line).unwrap().to_json()
    }

    /// Runs commands separated by `;`, none of which may be refused.
    #[track_caller]
    pub(crate) fn run(&mut self, script: &str) -> &mut Self {
        for line in script.split(';') {
            let reply = self.ask(line);
            assert_eq!(reply["ok"], true, "`{line}` answered {reply}");
        }
        self
    }

    /// Changes some of the entry file's text, and reloads.
    #[track_caller]
    pub(crate) fn edit(&mut self, old: &str, new: &str) -> &mut Self {
        self.edit_all(&[(old, new)])
    }

    #[track_caller]
    pub(crate) fn edit_all(&mut self, edits: &[(&str, &str)]) -> &mut Self {
        self.disk.sources.entry =
            Source::new("main.dream", edited(&self.disk.sources.entry.text, edits));
        self.run("reload")
    }

    /// The code of a refusal, which must have changed nothing.
    #[track_caller]
    pub(crate) fn refusal(&mut self, line: &str) -> String {
        let (before, reply) = (self.hash(), self.ask(line));
        assert_eq!(self.hash(), before);
        reply["code"].as_str().unwrap_or_else(|| panic!("`{line}` answered {reply}")).to_owned()
    }

    pub(crate) fn hash(&mut self) -> Value {
        self.ask("hash")["hash"].take()
    }

    #[track_caller]
    pub(crate) fn position_of(&mut self, id: &str) -> DVec3 {
        serde_json::from_value(self.ask(&format!("get {id}"))["position"].take()).unwrap()
    }

    pub(crate) fn position(&mut self) -> DVec3 {
        self.position_of("player")
    }

    pub(crate) fn velocity(&mut self) -> DVec3 {
        serde_json::from_value(self.ask("get player")["velocity"].take()).unwrap()
    }

    pub(crate) fn frame(&self) -> Frame {
        self.session.world().frame()
    }

    /// An entity's own pose, and then those of its debris.
    pub(crate) fn poses(&self, id: &str) -> Vec<Pose> {
        let entity = self.session.world().entity(id).unwrap();
        self.frame().poses.into_iter().filter(|pose| pose.entity == entity).collect()
    }

    pub(crate) fn get(&mut self, id: &str, field: &str) -> Value {
        self.ask(&format!("get {id}")).pointer(&format!("/{field}")).cloned().unwrap_or_default()
    }

    /// The player's position after each of some ticks.
    pub(crate) fn path(&mut self, ticks: usize) -> Vec<DVec3> {
        (0..ticks).map(|_| self.run("step 1").position()).collect()
    }
}

/// A river along x = 2000 from y = 1000 to 3000, 200 wide and 20 deep, flowing down the map.
pub(crate) const RIVER: &str =
    "watercourse river(level=0, depth=20, bank=30, color=#2080a0, flow=[0,20]) {
    point(at=[2000,1000,200]); point(at=[2000,3000,200]); }";
/// Over [`RIVER`] along y = 2000, 30 high in the middle.
pub(crate) const BRIDGE: &str =
    "bridge span(from=[1750,2000], to=[2250,2000], width=120, arch=30, style=stone, rails=true);";
/// A room 56 square with its floor at 2, a door to the north and a wall to the south.
pub(crate) const HUT: &str = "object hut(label=\"Hut\") { body(interaction=solid, radius=10, height=20); foundation(size=[60,60], color=#808080);
    interior(at=[0,2,0], size=[56,24,56]) { portal door(side=front, offset=0, width=16, height=22); }
    contact floor(at=[0,0,0], size=[60,60], height=2); contact ceiling(at=[0,26,0], size=[60,60], height=2);
    contact back(at=[0,0,29], size=[60,2], height=26);
    part roof(shape=box, material=m, at=[0,27,0], size=[60,2,60], cutaway=roof); }";
/// Still water, 10 deep, from y = 1000 to 2000.
pub(crate) const LAKE: &str =
    "water lake(points=[[200,1000],[3800,1000],[3800,2000],[200,2000]], level=0, depth=10, bank=20,
    color=#2080a0, flow=[0,0], drag=2, waves=[50,1,1]);";
