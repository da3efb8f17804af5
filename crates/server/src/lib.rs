//! The outside world: a project's files, and serving it to a browser on this machine.

mod autosave;
mod disk;
mod game;
mod guard;
mod library;
mod project;
mod routes;
mod socket;
mod watch;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

pub use autosave::Autosave;
pub use disk::{about, replace_file};
pub use library::library;
use oneiro_compiler::Compiled;
pub use project::Project;

use crate::game::Game;
use crate::guard::Guard;

/// Serves one world to one player, on loopback only.
pub struct PlayServer {
    listener: TcpListener,
    guard: Guard,
    game: Arc<Game>,
}

impl PlayServer {
    pub fn bind(
        address: SocketAddr,
        title: &str,
        compiled: Compiled,
        autosave: Option<Autosave>,
    ) -> io::Result<Self> {
        if !address.ip().is_loopback() {
            let message = format!(
                "`play` listens on this machine only, and {} is not a loopback address",
                address.ip()
            );
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let listener =
            TcpListener::bind(address).map_err(about(format!("cannot listen on {address}")))?;
        let game = Arc::new(Game::new(title, autosave));
        game.update(Ok(compiled));
        Ok(Self { guard: Guard::new(listener.local_addr()?)?, listener, game })
    }

    /// Whoever has this can play: it holds the token.
    pub fn url(&self) -> String {
        self.guard.url()
    }

    /// Reloads the world whenever its files change, for as long as the result is kept. Each new
    /// compile is shown to `report` first.
    pub fn watch(
        &self,
        project: Project,
        report: fn(&io::Result<Compiled>),
    ) -> io::Result<impl Sized + use<>> {
        watch::watch(project, self.game.clone(), report)
            .map_err(io::Error::other)
            .map_err(about("cannot watch for changes"))
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            self.listener.set_nonblocking(true)?;
            tokio::spawn(self.game.clone().keep_time());
            routes::serve(tokio::net::TcpListener::from_std(self.listener)?, self.guard, self.game)
                .await
        })
    }
}
