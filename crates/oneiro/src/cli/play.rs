use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use clap::Args;
use oneiro::{Compiled, PlayServer, Project};

use crate::{ModuleOptions, Verdict, output};

#[derive(Args)]
pub(crate) struct Options {
    /// A Dream file. Without one, the bundled town
    file: Option<PathBuf>,
    #[command(flatten)]
    modules: ModuleOptions,
    /// A loopback address and port; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0")]
    listen: SocketAddr,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn play(options: Options) -> io::Result<Verdict> {
    let project =
        options.file.map(|file| Project::new(file, options.modules.folders)).transpose()?;
    let (title, compiled) = match &project {
        Some(project) => (project.title(), project.compile()?),
        None => ("town".to_owned(), oneiro::town().compile()),
    };
    // Errors do not stop it: they show in the browser until a save fixes them.
    output::diagnostics(&compiled);

    let server = PlayServer::bind(options.listen, &title, compiled)?;
    let _watcher = project.map(|project| server.watch(project, report_change)).transpose()?;
    output::line(server.url())?;
    if !options.no_open && open::that_detached(server.url()).is_err() {
        output::remark("No browser could be started. Open the address above in one.");
    }
    server.run().map(|()| Verdict::Passed)
}

fn report_change(compiled: &io::Result<Compiled>) {
    match compiled {
        Ok(compiled) if compiled.scene.is_some() => output::remark("reloaded"),
        Ok(compiled) => output::diagnostics(compiled),
        Err(error) => output::error(error),
    }
}
