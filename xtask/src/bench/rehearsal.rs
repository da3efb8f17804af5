//! Plays through the console once, and writes down what was done. The engine is deterministic, so
//! that script plays the same game again with nobody watching.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use serde_json::Value;

const TICKS_PER_DECISION: u64 = 15;
const TICKS_PER_REPORT: u64 = 120;
/// Any more often, and the porters would have no time for deliveries.
const TICKS_PER_BREAKAGE: u64 = 150 * 60;

pub(super) struct Rehearsal {
    engine: Child,
    requests: ChildStdin,
    replies: Lines<BufReader<ChildStdout>>,
    script: String,
    tick: u64,
    /// These are broken in turn, to give the economy something to mend.
    breakables: Vec<String>,
}

impl Rehearsal {
    pub(super) fn start(mut console: Command, breakables: Vec<String>) -> Result<Self> {
        console.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut engine = console.spawn().with_context(|| format!("cannot start {console:?}"))?;
        let requests = engine.stdin.take().expect("it is piped");
        let replies = BufReader::new(engine.stdout.take().expect("it is piped")).lines();
        Ok(Self { engine, requests, replies, script: String::new(), tick: 0, breakables })
    }

    pub(super) fn tick(&self) -> u64 {
        self.tick
    }

    /// Leaves no trace in the script.
    pub(super) fn look_at(&mut self, id: &str) -> Result<Value> {
        self.ask(&format!("get {id}"))
    }

    pub(super) fn play(&mut self, request: &str) -> Result<()> {
        self.ask(request)?;
        self.script.extend([request, "\n"]);
        Ok(())
    }

    /// Runs until the next decision. Now and then the script asks after `witness`, as proof of play.
    pub(super) fn advance(&mut self, witness: &str) -> Result<()> {
        self.play(&format!("step {TICKS_PER_DECISION}"))?;
        self.tick += TICKS_PER_DECISION;
        if self.tick.is_multiple_of(TICKS_PER_REPORT) {
            self.play(&format!("get {witness}"))?;
        }
        if self.tick.is_multiple_of(TICKS_PER_BREAKAGE) {
            self.break_something()?;
        }
        Ok(())
    }

    /// One that is still waiting for its porter is passed over.
    fn break_something(&mut self) -> Result<()> {
        for _ in 0..self.breakables.len() {
            let id = self.breakables[0].clone();
            self.breakables.rotate_left(1);
            if self.look_at(&id)?["broken"] == false {
                return self.play(&format!("damage {id}"));
            }
        }
        Ok(())
    }

    pub(super) fn into_script(mut self) -> Result<String> {
        // The end of its input stops the engine.
        drop(self.requests);
        self.engine.wait()?;
        Ok(self.script)
    }

    fn ask(&mut self, request: &str) -> Result<Value> {
        writeln!(self.requests, "{request}").context("the engine has stopped")?;
        let reply = self.replies.next().context("the engine did not answer")??;
        let reply: Value = serde_json::from_str(&reply)?;
        ensure!(reply["ok"] == true, "`{request}` was refused at tick {}: {reply}", self.tick);
        Ok(reply)
    }
}

/// A position or velocity in a reply, without its height.
pub(super) fn on_map(vector: &Value) -> Option<DVec2> {
    Some(DVec2::new(vector[0].as_f64()?, vector[2].as_f64()?))
}
