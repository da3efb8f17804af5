//! `run`: the console, on standard input.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;

use clap::Args;
use oneiro::Session;
use oneiro::console::{Answer, run_line};
use oneiro_server::about;
use serde_json::Value;

use crate::files::{self, Disk};
use crate::{SourceOptions, Verdict, output};

const LONGEST_LINE: u64 = 64 << 10;

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    source: SourceOptions,
    /// Answer each command with one line of JSON
    #[arg(long)]
    json: bool,
    /// The seed of the world's randomness
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write a recording that `oneiro replay` can verify
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    /// Write every entry of the ledger, as JSON Lines
    #[arg(long, value_name = "OUT")]
    transactions: Option<PathBuf>,
}

pub(crate) fn run(options: Options) -> io::Result<Verdict> {
    let project = options.source.project()?;
    let compiled = project.compile()?;
    output::diagnostics(&compiled);
    if compiled.scene.is_none() {
        return Ok(Verdict::Failed);
    }
    let Ok(mut session) = Session::start(compiled, options.seed).map_err(output::error) else {
        return Ok(Verdict::Failed);
    };
    let mut disk = Disk { project, streams: Vec::new() };
    if let Some(path) = &options.record {
        session = session.recorded_to(disk.stream(path)?);
    }
    if let Some(path) = &options.transactions {
        session = session.exporting_transactions_to(disk.stream(path)?);
    }
    if io::stdin().is_terminal() {
        output::remark("Type `help` to list the commands. The end of input quits.");
    }
    let verdict = converse(&mut session, &mut disk, options.json);
    session.finish().map_err(about("cannot write the recording or the transactions")).and(verdict)
}

fn converse(session: &mut Session, disk: &mut Disk, as_json: bool) -> io::Result<Verdict> {
    let (mut input, mut line, mut passed) = (files::text(io::stdin().lock()), Vec::new(), true);
    for number in 1_u64.. {
        line.clear();
        match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
            0 => break,
            LONGEST_LINE => {
                return Err(io::Error::other(format!(
                    "line {number} is longer than {} KiB",
                    LONGEST_LINE >> 10
                )));
            }
            _ => {}
        }
        let Some(answer) = run_line(session, disk, &String::from_utf8_lossy(&line)) else {
            continue;
        };
        passed &= !answer.is_failure();
        output::line(if as_json {
            answer.to_json().to_string()
        } else {
            for_people(&answer, number)
        })?;
    }
    Ok(Verdict::passed_if(passed))
}

fn for_people(answer: &Answer, line: u64) -> String {
    match &answer.reply {
        Ok(reply) => outline(reply, "").join("\n"),
        Err(refusal) => format!("refused on line {line} ({}): {refusal}", refusal.code),
    }
}

/// One line for each field, with objects indented beneath their names.
fn outline(object: &Value, indent: &str) -> Vec<String> {
    let field = |(name, value): (&String, &Value)| match value {
        Value::Object(_) => {
            [vec![format!("{indent}{name}:")], outline(value, &format!("{indent}  "))].concat()
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            let items = items.iter().flat_map(|item| outline(item, &format!("{indent}  ")));
            [format!("{indent}{name}:")].into_iter().chain(items).collect()
        }
        _ => vec![format!("{indent}{name}: {}", brief(value))],
    };
    object.as_object().into_iter().flatten().flat_map(field).collect()
}

fn brief(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(brief).collect::<Vec<_>>().join(", "))
        }
        _ => value
            .as_f64()
            .map_or(value.to_string(), |number| ((number * 1e3).round() / 1e3 + 0.0).to_string()),
    }
}
