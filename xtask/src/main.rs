//! Development tasks. They use the engine from outside, as a user would, and link none of it.

mod bench;
mod city;
mod suite;
mod workspace;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use crate::city::{City, USUAL_SEED};

const USAGE: &str = "usage: cargo xtask TASK

  test [--long]          run every check and test; --long tries many more random cases
  generate               rewrite the generated files
  bench [AREA] [--json]  measure release builds; AREA is `compile`, `city`, `crowd`, `shot` or `view`
  bench compile FILE     the same, on a world of your own
  city DIR [--seed N]    write out the city that the benchmarks use
  city DIR --limits      the same, for the city at the limits";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match execute(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn execute(arguments: &[&str]) -> Result<()> {
    let is_value = |argument: &str| !argument.starts_with('-');
    match *arguments {
        ["test"] => suite::test(),
        ["test", "--long"] => suite::test().and_then(|()| suite::test_at_length()),
        ["generate"] => suite::generate(),
        ["bench"] => bench::run(None, bench::table),
        ["bench", "--json"] => bench::run(None, bench::json),
        ["bench", area] => bench::run(Some(area), bench::table),
        ["bench", area, "--json"] | ["bench", "--json", area] => {
            bench::run(Some(area), bench::json)
        }
        ["bench", "compile", entry] => bench::compile_world(Path::new(entry)),
        ["city", folder] if is_value(folder) => write_city(folder, &City::generate(USUAL_SEED)),
        ["city", folder, "--limits"] => write_city(folder, &City::at_the_limits(USUAL_SEED)),
        ["city", folder, "--seed", seed] => {
            let seed = seed.parse().context("the seed must be a whole number")?;
            write_city(folder, &City::generate(seed))
        }
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!(USAGE),
    }
}

fn write_city(folder: &str, city: &City) -> Result<()> {
    println!("{}", city.write(Path::new(folder))?.display());
    Ok(())
}
