//! Forks a world that has run for a minute, as often as asked, and runs each fork for a tick. This is
//! the subject of `cargo xtask bench city`'s figure for forking.

use std::error::Error;

use oneiro::{Project, Session};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, entry, forks] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: fork FILE COUNT".into());
    };
    let mut session = Session::start(Project::new(entry, [])?.compile()?, 0)?;
    session.step(3600);
    let run_fork = |_| {
        let mut fork = session.world().clone();
        fork.step();
        fork.tick() - session.world().tick()
    };
    println!("{}", (0..forks.parse::<u32>()?).map(run_fork).sum::<u64>());
    Ok(())
}
