//! Keeps a player's progress from one `play` to the next.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::{error, fs, io};

use oneiro_compiler::Bundle;
use oneiro_host::{Order, Principal, Save, Session};
use oneiro_scene::Command;

use crate::replace_file;

/// One file that holds the latest save of a world.
pub struct Autosave {
    path: PathBuf,
    /// Tells the person at the terminal.
    remark: fn(&str),
    asked: AtomicU64,
    /// The latest request that has been written, so that a slow earlier one cannot undo it.
    written: Arc<Mutex<u64>>,
}

impl Autosave {
    pub fn new(path: PathBuf, remark: fn(&str)) -> Self {
        Self { path, remark, asked: AtomicU64::new(0), written: Arc::default() }
    }

    /// The saved game, gone on in today's text. A save that cannot be is set aside, and not lost.
    pub(crate) fn resume(&self, fresh: Session, sources: &Bundle) -> Session {
        if !self.path.exists() {
            return fresh;
        }
        let load = || -> Result<Session, Box<dyn error::Error>> {
            let mut session = fresh.fork();
            session.submit(
                Principal::Owner,
                Order::Load(Save::from_json(&fs::read_to_string(&self.path)?)?.into()),
            )?;
            session.submit(Principal::Owner, Order::Reload(sources.clone()))?;
            session.submit(Principal::Owner, Order::Command(Command::letting_go()))?;
            Ok(session)
        };
        let resumed = load().inspect(|_| {
            (self.remark)("Going on from the last save. To start over, use the pause menu.")
        });
        resumed.unwrap_or_else(|why| {
            let mut names =
                (1..).map(|number| self.path.with_extension(format!("unread-{number}.json")));
            let aside = names.find(|name| !name.exists()).unwrap_or_default();
            let fate = match fs::rename(&self.path, &aside) {
                Ok(()) => format!("It is kept as {}", aside.display()),
                Err(error) => {
                    *self.written.lock().unwrap_or_else(PoisonError::into_inner) = u64::MAX;
                    format!("It cannot be moved ({error}), so this game will not be saved")
                }
            };
            (self.remark)(&format!("Starting over: {why}. {fate}."));
            fresh
        })
    }

    pub(crate) fn writer(&self, session: Session) -> impl FnOnce() + use<> {
        let request = self.asked.fetch_add(1, Ordering::Relaxed) + 1;
        let (path, remark, written) = (self.path.clone(), self.remark, self.written.clone());
        move || {
            let json = session.save().to_json();
            let mut written = written.lock().unwrap_or_else(PoisonError::into_inner);
            if request > *written {
                *written = request;
                write(&path, &json).unwrap_or_else(|error| {
                    remark(&format!("cannot save to {}: {error}", path.display()))
                });
            }
        }
    }
}

fn write(path: &Path, json: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    replace_file(path, json.as_bytes())
}
