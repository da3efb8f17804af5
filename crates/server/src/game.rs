//! The one world that a `play` server holds, and what its sockets watch.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::body::Bytes;
use oneiro_compiler::{Bundle, Compiled};
use oneiro_host::{Order, Principal, Session};
use oneiro_kernel::TICK_SECONDS;
use oneiro_net::encode_scenery;
use oneiro_scene::{Command, Frame, Refusal};
use tokio::sync::watch::Sender;
use tokio::time::{Instant, sleep_until};

/// More would not fit on the screen.
const MOST_REPORTS: usize = 20;
/// After a stall, the world catches up by no more than this.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

pub(crate) struct Game {
    title: String,
    /// None until a world compiles, and while the source has only objects.
    session: Mutex<Option<Session>>,
    pub(crate) scenery: Sender<Option<Scenery>>,
    pub(crate) problems: Sender<Vec<String>>,
    /// The latest, and the revision of the scenery that it belongs to.
    pub(crate) frames: Sender<Option<(u32, Frame)>>,
}

pub(crate) struct Scenery {
    pub(crate) revision: u32,
    pub(crate) bytes: Bytes,
    sources: Bundle,
}

impl Game {
    pub(crate) fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            session: Mutex::default(),
            scenery: Sender::default(),
            problems: Sender::default(),
            frames: Sender::default(),
        }
    }

    /// Whether a compile would change nothing that is shown.
    pub(crate) fn is_showing(&self, compiled: &Compiled) -> bool {
        let is_same_text = self
            .scenery
            .borrow()
            .as_ref()
            .is_some_and(|scenery| scenery.sources == compiled.bundle);
        is_same_text && compiled.scene.is_some() && self.problems.borrow().is_empty()
    }

    /// Shows a new compile or, if it failed, its errors over the last good one.
    pub(crate) fn update(&self, compiled: io::Result<Compiled>) {
        let problems = compiled
            .map_err(|error| vec![error.to_string()])
            .and_then(|compiled| self.show(compiled));
        self.problems.send_replace(problems.err().unwrap_or_default());
    }

    fn show(&self, compiled: Compiled) -> Result<(), Vec<String>> {
        let Some(scene) = compiled.scene.clone() else {
            return Err(compiled
                .diagnostics
                .iter()
                .take(MOST_REPORTS)
                .map(|error| error.render(&compiled.sources))
                .collect());
        };
        // Meshing is the slow part, so it is done while the old world still runs.
        let (revision, sources) = (self.revision() + 1, compiled.bundle.clone());
        let fresh = Session::start(compiled, 0).ok();
        let bytes = encode_scenery(
            revision,
            &self.title,
            &scene,
            fresh.as_ref().map(|fresh| fresh.world().store()),
        );

        let mut session = self.session();
        match (&mut *session, fresh) {
            (Some(running), Some(_)) => {
                running
                    .submit(Principal::Owner, Order::Reload(sources.clone()))
                    .map_err(|refusal| vec![refusal.message])?;
            }
            (_, fresh) => *session = fresh,
        }
        self.scenery.send_replace(Some(Scenery { revision, bytes: bytes.into(), sources }));
        self.frames
            .send_replace(session.as_ref().map(|session| (revision, session.world().frame())));
        Ok(())
    }

    pub(crate) fn submit(&self, command: Command) -> Result<(), Refusal> {
        let mut session = self.session();
        let session = session
            .as_mut()
            .ok_or_else(|| Refusal::new("no-world", "there is no world to play in"))?;
        session.submit(Principal::Player, Order::Command(command)).map(drop)
    }

    /// Ticks in real time while anyone is watching.
    pub(crate) async fn keep_time(self: Arc<Self>) {
        let mut due = Instant::now();
        loop {
            sleep_until(due).await;
            if Instant::now() > due + LONGEST_CATCH_UP {
                due = Instant::now();
            }
            due += Duration::from_secs_f64(TICK_SECONDS);
            if let Some(session) = self.session().as_mut().filter(|_| !self.frames.is_closed()) {
                session.step(1);
                self.frames.send_replace(Some((self.revision(), session.world().frame())));
            }
        }
    }

    fn revision(&self) -> u32 {
        self.scenery.borrow().as_ref().map_or(0, |scenery| scenery.revision)
    }

    fn session(&self) -> MutexGuard<'_, Option<Session>> {
        self.session.lock().expect("the simulation does not panic")
    }
}
