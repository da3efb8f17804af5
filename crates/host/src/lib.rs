//! Runs a world for someone: the one door that every change comes through, the journal of what
//! came through it, saves, replay, reload and the console. It opens no file itself.
//!
//! ```
//! use oneiro_compiler::{Bundle, Source};
//! use oneiro_host::{Order, Principal, Session};
//! use oneiro_scene::{Command, Control};
//!
//! let text = "dream 2; world(size=[900,400], spawn=[200,200], heading_deg=0);
//!     street high(width=80, sidewalk=20, points=[[100,200], [800,200]]);";
//! let mut session = Session::open(Bundle::of(Source::new("street.dream", text)), 0)?;
//! let throttle = Command::Input(vec![(Control::Throttle, 1.0)]);
//! session.submit(Principal::Owner, Order::Command(throttle))?;
//! session.step(60);
//! assert!(session.world().frame().speed > 180.0);
//! # Ok::<(), oneiro_scene::Refusal>(())
//! ```

pub mod console;
mod gate;
mod lines;
mod recording;
mod replay;
mod save;
mod session;
mod stored;

pub use gate::{Order, Principal};
pub use replay::{Replay, ReplayError, replay};
pub use save::Save;
pub use session::{Applied, Session};
