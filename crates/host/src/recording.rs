//! The journal, written as JSON Lines while the world runs, so that a crash loses none of it.

use std::io;

use oneiro_compiler::Bundle;
use oneiro_kernel::{Digest, Id, State, TICKS_PER_SECOND};
use oneiro_scene::Refusal;
use oneiro_sim::World;
use serde::{Deserialize, Serialize};

use crate::lines::Lines;
use crate::stored::{Format, Header};
use crate::{Order, Principal};

pub(crate) const FORMAT: Format = Format { name: "oneiro-recording", version: 1 };
pub(crate) const TICKS_PER_CHECK: u64 = TICKS_PER_SECOND;
const TICKS_PER_KEYFRAME: u64 = 60 * TICKS_PER_SECOND;

/// The first line.
#[derive(Serialize, Deserialize)]
pub(crate) struct Opening {
    #[serde(flatten)]
    pub(crate) header: Header,
    pub(crate) seed: u64,
    pub(crate) sources: Bundle,
}

/// Every other line.
#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) tick: u64,
    #[serde(flatten)]
    pub(crate) event: Event,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Order {
        principal: Principal,
        order: Order,
        /// The refusal's code.
        #[serde(skip_serializing_if = "Option::is_none")]
        refused: Option<Id>,
    },
    Check(Digest),
    /// The entities that are no longer as authored.
    Keyframe(State),
    /// The last check.
    End(Digest),
}

pub(crate) fn keyframe(world: &World) -> State {
    world.store().state().changes_from(&world.authored().state())
}

pub(crate) struct Recorder(Lines);

impl Recorder {
    pub(crate) fn start(mut lines: Lines, sources: &Bundle, world: &World) -> Self {
        let (header, seed) = (FORMAT.header(), world.store().seed());
        lines.write(&Opening { header, seed, sources: sources.clone() });
        lines.flush();
        Self(lines)
    }

    pub(crate) fn order(
        &mut self,
        tick: u64,
        principal: Principal,
        order: Order,
        refusal: Option<&Refusal>,
    ) {
        let refused = refusal.map(|refusal| refusal.code.into());
        self.0.write(&Entry { tick, event: Event::Order { principal, order, refused } });
        self.flush();
    }

    pub(crate) fn ticked(&mut self, world: &World) {
        let tick = world.tick();
        if tick.is_multiple_of(TICKS_PER_CHECK) {
            self.0.write(&Entry { tick, event: Event::Check(world.store().digest()) });
        }
        if tick.is_multiple_of(TICKS_PER_KEYFRAME) {
            self.0.write(&Entry { tick, event: Event::Keyframe(keyframe(world)) });
        }
    }

    pub(crate) fn finish(mut self, world: &World) -> io::Result<()> {
        for event in [Event::Keyframe(keyframe(world)), Event::End(world.store().digest())] {
            self.0.write(&Entry { tick: world.tick(), event });
        }
        self.0.finish()
    }

    pub(crate) fn flush(&mut self) {
        self.0.flush();
    }
}
