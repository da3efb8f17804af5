use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use clap::Args;
use oneiro::{Autosave, Compiled, PlayServer, Project};
use xxhash_rust::xxh3::xxh3_64;

use crate::{ModuleOptions, Verdict, files, output};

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
    /// Keep progress in this file instead of in the user's data folder
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    /// Start afresh, and keep no progress
    #[arg(long, conflicts_with = "save")]
    no_save: bool,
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

    let save =
        options.save.or_else(|| usual_save(&title, project.as_ref())).filter(|_| !options.no_save);
    save.as_deref().map_or(Ok(()), files::check_not_source)?;
    let autosave = save.map(|path| Autosave::new(path, |text| output::remark(text)));
    let server = PlayServer::bind(options.listen, &title, compiled, autosave)?;
    let _watcher = project.map(|project| server.watch(project, report_change)).transpose()?;
    output::line(server.url())?;
    if !options.no_open && open::that_detached(server.url()).is_err() {
        output::remark("No browser could be started. Open the address above in one.");
    }
    server.run().map(|()| Verdict::Passed)
}

/// Each entry file has its own, wherever it is played from.
fn usual_save(title: &str, project: Option<&Project>) -> Option<PathBuf> {
    let entry = project.map(Project::real_entry).unwrap_or_default();
    let name = format!("{title}-{:016x}.json", xxh3_64(entry.as_os_str().as_encoded_bytes()));
    Some(dirs::data_local_dir()?.join("oneiro/saves").join(name))
}

fn report_change(compiled: &io::Result<Compiled>) {
    match compiled {
        Ok(compiled) if compiled.scene.is_some() => output::remark("reloaded"),
        Ok(compiled) => output::diagnostics(compiled),
        Err(error) => output::error(error),
    }
}
