//! The `oneiro` command.

mod check;
mod files;
mod map;
mod numbers;
mod output;
mod play;
mod replay;
mod run;
mod shot;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use oneiro::Project;

/// Write a 3D world as text; check it, simulate it deterministically, and play it.
#[derive(Parser)]
#[command(name = "oneiro", version)]
#[command(
    after_help = "Exit status: 0 success; 1 the input was judged and failed; 2 wrong usage, or a file that cannot be opened."
)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// Play a world in the browser, reloading it whenever it is saved
    Play(play::Options),
    /// Compile a file and report every error
    Check {
        #[command(flatten)]
        source: SourceOptions,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        /// Also show how much of each budget is used, and what each `furnish` placed
        #[arg(long)]
        report: bool,
    },
    /// Write the compiled objects and scene as JSON
    Build {
        #[command(flatten)]
        source: SourceOptions,
        /// Write here instead of to standard output
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
    /// Draw a world or its objects as a PNG, without a GPU or browser
    Shot(shot::Options),
    /// Draw a labelled plan of a world as an SVG, with its errors marked
    Map(map::Options),
    /// Run a world without a window, on console commands from standard input
    Run(run::Options),
    /// Run a recording again and verify it
    Replay { recording: PathBuf },
    /// Print every command and component as JSON
    Schema {
        /// Print instead the JSON Schema of what `build` writes
        #[arg(long)]
        build: bool,
    },
}

#[derive(Args)]
struct SourceOptions {
    /// A Dream file
    file: PathBuf,
    #[command(flatten)]
    modules: ModuleOptions,
}

#[derive(Args)]
struct ModuleOptions {
    /// Look for modules here too, after the file's own folder
    #[arg(long = "modules", value_name = "DIR", requires = "file")]
    folders: Vec<PathBuf>,
}

impl SourceOptions {
    fn project(self) -> io::Result<Project> {
        Project::new(self.file, self.modules.folders)
    }
}

/// What was made of input that could be read.
enum Verdict {
    Passed,
    Failed,
}

impl Verdict {
    fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}

fn main() -> ExitCode {
    match execute(Cli::parse().verb) {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            // A reader that has gone, as `head` does, needs no telling.
            if error.kind() != io::ErrorKind::BrokenPipe {
                output::error(error);
            }
            ExitCode::from(2)
        }
    }
}

fn execute(verb: Verb) -> io::Result<Verdict> {
    match verb {
        Verb::Play(options) => play::play(options),
        Verb::Check { source, json, report } => check::check(&source.project()?, json, report),
        Verb::Build { source, output } => check::build(&source.project()?, output.as_deref()),
        Verb::Shot(options) => shot::shot(options),
        Verb::Map(options) => map::map(options),
        Verb::Run(options) => run::run(options),
        Verb::Replay { recording } => replay::replay(&recording),
        Verb::Schema { build } => {
            let schema = if build { oneiro::scene::scene_schema() } else { oneiro::schema() };
            output::line(format_args!("{schema:#}")).map(|()| Verdict::Passed)
        }
    }
}
