//! Reloads the world when its files are saved.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{io, thread};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use oneiro_compiler::Compiled;

use crate::game::Game;
use crate::project::{EXTENSION, Project};

/// An editor saves in several steps. This much quiet means that it has finished.
const QUIET: Duration = Duration::from_millis(40);

pub(crate) fn watch(
    project: Project,
    game: Arc<Game>,
    report: fn(&io::Result<Compiled>),
) -> notify::Result<RecommendedWatcher> {
    let entry = project.entry.canonicalize()?;
    let entry_folder = entry.parent().map(ToOwned::to_owned);
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let is_source =
            |path: &PathBuf| *path == entry || path.extension().is_some_and(|it| it == EXTENSION);
        if event.is_ok_and(|event| {
            event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(is_source))
        }) {
            _ = sender.send(());
        }
    })?;
    // Folders rather than files, since many editors save by replacing the file.
    for folder in project.real_folders().chain(entry_folder) {
        watcher.watch(&folder, RecursiveMode::NonRecursive)?;
    }

    thread::spawn(move || {
        while changes.recv().is_ok() {
            while changes.recv_timeout(QUIET).is_ok() {}
            let compiled = project.compile();
            if !compiled.as_ref().is_ok_and(|compiled| game.is_showing(compiled)) {
                report(&compiled);
                game.update(compiled);
            }
        }
    });
    Ok(watcher)
}
