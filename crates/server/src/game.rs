//! The one world that a `play` server holds, and what its sockets watch.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{io, thread};

use axum::body::Bytes;
use oneiro_compiler::{Bundle, Compiled};
use oneiro_host::{Order, Principal, Session};
use oneiro_kernel::{TICK_SECONDS, TICKS_PER_SECOND};
use oneiro_net::{Chart, Status, encode_scenery};
use oneiro_scene::{Command, Frame, Refusal, Scene};
use tokio::sync::watch::Sender;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep_until};

use crate::Autosave;

/// More would not fit on the screen.
const MOST_REPORTS: usize = 20;
/// After a stall, the world catches up by no more than this.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

const TICKS_PER_SAVE: u64 = 5 * TICKS_PER_SECOND;

pub(crate) struct Game {
    title: String,
    /// None until a world compiles, and while the source has only objects.
    session: Mutex<Option<Session>>,
    is_paused: AtomicBool,
    autosave: Option<Autosave>,
    pub(crate) scenery: Sender<Option<Scenery>>,
    pub(crate) problems: Sender<Vec<String>>,
    /// The latest, and the revision of the scenery that it belongs to.
    pub(crate) frames: Sender<Option<(u32, Frame)>>,
    pub(crate) status: Sender<Option<Status>>,
    pub(crate) chart: Sender<Chart>,
}

pub(crate) struct Scenery {
    pub(crate) revision: u32,
    pub(crate) bytes: Bytes,
    pub(crate) scene: Arc<Scene>,
    sources: Bundle,
}

impl Game {
    pub(crate) fn new(title: &str, autosave: Option<Autosave>) -> Self {
        Self {
            title: title.to_owned(),
            session: Mutex::default(),
            is_paused: AtomicBool::new(false),
            autosave,
            status: Sender::default(),
            chart: Sender::default(),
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
            fresh.as_ref().map(|fresh| fresh.world()),
        );

        let mut session = self.session();
        match (&mut *session, fresh) {
            (Some(running), Some(_)) => {
                running
                    .submit(Principal::Owner, Order::Reload(sources.clone()))
                    .map_err(|refusal| vec![refusal.message])?;
            }
            (_, fresh) => {
                self.keep(session.as_ref()).into_iter().for_each(|write| write());
                *session = fresh.map(|fresh| {
                    self.autosave.iter().fold(fresh, |fresh, it| it.resume(fresh, &sources))
                });
            }
        }
        if let Some(world) = session.as_ref().map(|it| it.world().clone()) {
            thread::spawn(move || world.survey_grounds());
        }
        let scenery = Scenery { revision, bytes: bytes.into(), scene: scene.into(), sources };
        self.scenery.send_replace(Some(scenery));
        self.publish(session.as_ref());
        Ok(())
    }

    pub(crate) fn submit(&self, order: Order) -> Result<(), Refusal> {
        let mut session = self.session();
        let running = session
            .as_mut()
            .ok_or_else(|| Refusal::new("no-world", "there is no world to play in"))?;
        if self.is_paused.load(Relaxed) && matches!(order, Order::Command(Command::Act(_))) {
            return Err(Refusal::new("paused", "the world is paused"));
        }
        running.submit(Principal::Player, order)?;
        if self.is_paused.load(Relaxed) {
            self.publish(session.as_ref());
        }
        Ok(())
    }

    /// Either way, every held control is let go.
    pub(crate) fn set_paused(&self, is_paused: bool) {
        self.is_paused.store(is_paused, Relaxed);
        let mut session = self.session();
        if let Some(running) = &mut *session {
            _ = running.submit(Principal::Player, Order::Command(Command::letting_go()));
        }
        self.publish(session.as_ref());
    }

    pub(crate) fn save(&self) {
        self.keep(self.session().as_ref()).map(spawn_blocking);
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
            let is_running = !self.frames.is_closed() && !self.is_paused.load(Relaxed);
            if let Some(session) = self.session().as_mut().filter(|_| is_running) {
                session.step(1);
                self.publish(Some(session));
                self.keep(
                    Some(&*session).filter(|it| it.world().tick().is_multiple_of(TICKS_PER_SAVE)),
                )
                .map(spawn_blocking);
            }
        }
    }

    /// The work of saving a session, which is too slow to do between two ticks.
    fn keep(&self, session: Option<&Session>) -> Option<impl FnOnce() + use<>> {
        Some(self.autosave.as_ref()?.writer(session?.fork()))
    }

    fn publish(&self, session: Option<&Session>) {
        let frame = session.map(|session| session.world().frame());
        let is_paused = self.is_paused.load(Relaxed);
        let status = session.zip(frame.as_ref()).map(|(session, frame)| {
            self.chart.send_modify(|chart| chart.follow(session.world()));
            Status::new(session.world(), &frame.status, is_paused)
        });
        self.status.send_if_modified(|told| std::mem::replace(told, status) != *told);
        self.frames.send_replace(frame.map(|frame| (self.revision(), frame)));
    }

    fn revision(&self) -> u32 {
        self.scenery.borrow().as_ref().map_or(0, |scenery| scenery.revision)
    }

    fn session(&self) -> MutexGuard<'_, Option<Session>> {
        self.session.lock().expect("the simulation does not panic")
    }
}
