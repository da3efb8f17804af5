//! Write a 3D world as text; check it, simulate it deterministically, and play it.
//!
//! ```
//! use oneiro::{Command, Control, Session};
//!
//! let session = Session::open(oneiro::town(), 0)?;
//! let mut fork = session.world().clone();
//! let plan = fork.judge(&Command::Input(vec![(Control::Throttle, 1.0)]))?;
//! fork.apply(plan);
//! fork.step();
//! assert!(fork.frame().speed > 0.0);
//! assert_eq!(session.world().tick(), 0);
//! # Ok::<(), oneiro::Refusal>(())
//! ```

mod pictures;

pub use oneiro_compiler::{
    Budget, Bundle, Code, Compiled, Coverage, Diagnostic, Modules, Source, Sources, Usage, compile,
};
pub use oneiro_export as export;
pub use oneiro_host::{
    Applied, Order, Principal, Replay, ReplayError, Save, Session, console, replay,
};
pub use oneiro_kernel::{Entity, Id, Store, math};
pub use oneiro_scene::{
    self as scene, Action, Command, Commerce, Control, Frame, Play, Refusal, Scene, schema,
};
pub use oneiro_server::{Autosave, PlayServer, Project, library};
pub use oneiro_sim::{PLAYER, PLAYER_CAR, World};
pub use oneiro_space as space;
pub use pictures::{faults, instances};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "../../worlds/town"]
struct Town;

/// The world that `oneiro play` shows when it is given no file, with the library that it imports.
pub fn town() -> Bundle {
    let module = |name: &str| {
        Some((name.strip_suffix(".dream")?.into(), Source::decode(name, &Town::get(name)?.data)))
    };
    let mut bundle = Bundle::of(Source::new("", ""));
    bundle.modules.extend(library());
    bundle.modules.extend(Town::iter().filter_map(|name| module(&name)));
    bundle.entry = bundle.modules.shift_remove("main").expect("the town has an entry file");
    bundle
}
