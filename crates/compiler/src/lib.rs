//! Dream source to a [`Scene`], or to every independent error in it.
//!
//! Each file is parsed, then *checked* against the declarations without running anything, then
//! *evaluated* within its budgets. The files are then *linked* into one world, which is
//! *furnished* and must then be *accepted* as playable. Whatever fails keeps its id, and what
//! depends on it fails without another word.
//!
//! ```
//! use oneiro_compiler::{Bundle, Source};
//!
//! let text = r#"dream 2;
//!     material oak(style=wood, colors=[#a07850, #60482e]);
//!     object crate(label="Crate") {
//!         body(interaction=solid, radius=6, height=10);
//!         part box(shape=box, material=oak, at=[0, 5, 0], size=[10, 10, 10]);
//!     }"#;
//! let compiled = Bundle::of(Source::new("crate.dream", text)).compile();
//! assert_eq!(compiled.scene.unwrap().objects["crate"].bounds.max.y, 10.0);
//! ```

mod accept;
mod check;
mod eval;
mod feature;
mod figures;
mod findings;
mod furnish;
mod graph;
mod limits;
mod load;
mod object;
mod stock;
mod unit;
mod usage;
mod world;

use indexmap::IndexMap;
use oneiro_kernel::Id;
use oneiro_scene::Scene;
pub use oneiro_syntax::{Code, Diagnostic, Source, Sources};
use serde::{Deserialize, Serialize};

use crate::findings::Findings;
pub use crate::usage::{Budget, Coverage, Usage};

/// Where modules come from. It is only ever asked for valid ids, so never for a path.
pub trait Modules {
    /// The module's source, or a sentence that says why there is none.
    fn load(&mut self, id: &str) -> Result<Source, String>;
}

/// A whole project's text: all that is needed to compile it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bundle {
    pub entry: Source,
    pub modules: IndexMap<Id, Source>,
}

impl Bundle {
    /// A project of one file.
    pub fn of(entry: Source) -> Self {
        Self { entry, modules: IndexMap::new() }
    }

    pub fn compile(&self) -> Compiled {
        compile(self.entry.clone(), &mut &*self)
    }
}

impl Modules for &Bundle {
    fn load(&mut self, id: &str) -> Result<Source, String> {
        self.modules
            .get(id)
            .cloned()
            .ok_or_else(|| "it is not among the bundled sources".to_owned())
    }
}

/// What came of compiling a project.
pub struct Compiled {
    /// Present unless there is an error.
    pub scene: Option<Scene>,
    /// If there is one, as much of the scene as could be made. It is fit only to be drawn.
    pub draft: Option<Scene>,
    pub usage: Usage,
    /// The errors or, if there are none, the warnings, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that the diagnostics point into.
    pub sources: Sources,
    /// The files that were read.
    pub bundle: Bundle,
}

pub fn compile(entry: Source, modules: &mut dyn Modules) -> Compiled {
    let mut findings = Findings::default();
    let project = load::load(entry, modules, &mut findings);
    let (units, objects) = unit::compile_all(&project, &mut findings);
    let (scene, usage) = world::link(&project, &units, objects, &mut findings);
    let (scene, draft) =
        if findings.verdict().is_ok() { (Some(scene), None) } else { (None, Some(scene)) };
    Compiled {
        scene,
        draft,
        usage,
        diagnostics: findings.finish(),
        bundle: project.bundle(),
        sources: project.sources,
    }
}
