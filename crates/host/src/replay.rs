use std::io::{self, BufRead, Read};

use oneiro_kernel::Digest;
use oneiro_sim::{SIMULATION_VERSION, World};

use crate::recording::{Entry, Event, FORMAT, Opening, TICKS_PER_CHECK, keyframe};
use crate::{Order, Session};

/// Far more than the largest project and its state take.
const LONGEST_LINE: u64 = 64 << 20;

/// A recording played to its end.
pub struct Replay {
    pub world: World,
    /// How many hashes matched.
    pub checks: u64,
    /// False if the program that made it was stopped before it could finish the file.
    pub is_finished: bool,
    /// The simulation version that made it, if not this one. The world then went from keyframe to
    /// keyframe, and nothing was verified.
    pub other_simulation: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("line {line} cannot be replayed: {reason}")]
    Damaged { line: u64, reason: String },
    #[error("the replay differs at tick {tick}, in {what}")]
    Differs { tick: u64, what: String },
}

/// Runs a recording again, and stops at the first difference.
pub fn replay(recording: impl BufRead) -> Result<Replay, ReplayError> {
    let mut lines = Lines { recording, number: 0, is_cut_short: false };
    let first = lines.next()?.unwrap_or_default();
    let Opening { header, seed, sources } =
        FORMAT.read(&first).map_err(|why| lines.damaged(why))?;
    let mut session = Session::open(sources, seed).map_err(|refusal| lines.damaged(refusal))?;
    let other_simulation = (header.simulation != SIMULATION_VERSION).then_some(header.simulation);
    let (mut checks, mut is_finished) = (0, false);

    while let Some(line) = lines.next()? {
        let Entry { tick, event } = match serde_json::from_str(&line) {
            Ok(entry) => entry,
            Err(error) if error.is_eof() && lines.is_cut_short => break,
            Err(error) => return Err(lines.damaged(error)),
        };
        is_finished = matches!(event, Event::End(_));
        if other_simulation.is_some() {
            follow(&mut session, event).map_err(|why| lines.damaged(why))?;
            continue;
        }
        let now = session.world().tick();
        let ticks = tick.checked_sub(now).filter(|&ticks| ticks <= TICKS_PER_CHECK);
        session.step(
            ticks.ok_or_else(|| lines.damaged(format!("tick {tick} cannot follow tick {now}")))?,
        );
        checks += u64::from(matches!(event, Event::Check(_) | Event::End(_)));
        verify(&mut session, event).map_err(|what| ReplayError::Differs { tick, what })?;
    }
    Ok(Replay { world: session.world().clone(), checks, is_finished, other_simulation })
}

/// Does what the event says, and says what is not as it was.
fn verify(session: &mut Session, event: Event) -> Result<(), String> {
    match event {
        Event::Order { principal, order, refused } => {
            let refusal = session.submit(principal, order).err().map(|refusal| refusal.code);
            let verdict = |code: Option<&str>| {
                code.map_or("accepted".into(), |code| format!("refused as `{code}`"))
            };
            let (then, now) = (verdict(refused.as_deref()), verdict(refusal));
            if then == now {
                Ok(())
            } else {
                Err(format!("a command that was {then} and is now {now}"))
            }
        }
        Event::Check(recorded) | Event::End(recorded) => {
            compare(&recorded, &session.world().store().digest())
        }
        Event::Keyframe(recorded) if recorded == keyframe(session.world()) => Ok(()),
        Event::Keyframe(_) => Err("its keyframe".into()),
    }
}

fn compare(recorded: &Digest, replayed: &Digest) -> Result<(), String> {
    let parts: Vec<_> =
        recorded.differences(replayed).iter().map(|part| format!("`{part}`")).collect();
    if parts.is_empty() { Ok(()) } else { Err(parts.join(" and ")) }
}

/// Follows a recording without simulating it: only its changes of text, and its keyframes.
fn follow(session: &mut Session, event: Event) -> Result<(), Box<dyn std::error::Error>> {
    match event {
        Event::Order {
            principal,
            order: order @ (Order::Reload(_) | Order::Load(_)),
            refused: None,
        } => {
            session.submit(principal, order)?;
        }
        Event::Keyframe(state) => session.set_world(session.world().restored(&state)?),
        _ => {}
    }
    Ok(())
}

struct Lines<R> {
    recording: R,
    number: u64,
    /// The last line read had no end.
    is_cut_short: bool,
}

impl<R: BufRead> Lines<R> {
    /// The next line that is not blank.
    fn next(&mut self) -> Result<Option<String>, ReplayError> {
        loop {
            let mut bytes = Vec::new();
            self.number += 1;
            match self.recording.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
                0 => return Ok(None),
                LONGEST_LINE => {
                    return Err(
                        self.damaged(format!("it is longer than {} MiB", LONGEST_LINE >> 20))
                    );
                }
                _ if bytes.trim_ascii().is_empty() => {}
                _ => {
                    self.is_cut_short = !bytes.ends_with(b"\n");
                    return Ok(Some(String::from_utf8_lossy(&bytes).into_owned()));
                }
            }
        }
    }

    fn damaged(&self, reason: impl ToString) -> ReplayError {
        ReplayError::Damaged { line: self.number, reason: reason.to_string() }
    }
}
