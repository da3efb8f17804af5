use std::collections::BTreeSet;
use std::io::{self, Write};

use oneiro_compiler::{Bundle, Compiled};
use oneiro_kernel::Id;
use oneiro_scene::{Refusal, Scene};
use oneiro_sim::World;

use crate::lines::Lines;
use crate::recording::Recorder;
use crate::{Order, Principal, Save};

/// A running world and the text that it came from.
pub struct Session {
    world: World,
    sources: Bundle,
    recorder: Option<Recorder>,
    transactions: Option<Lines>,
}

/// What came of an order that was carried out.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Applied {
    /// The entities, accounts and markets that a reload removed.
    pub lost: Vec<Id>,
}

impl Session {
    pub fn open(sources: Bundle, seed: u64) -> Result<Self, Refusal> {
        Self::start(sources.compile(), seed)
    }

    /// Refuses a project that has errors, or no `world`.
    pub fn start(compiled: Compiled, seed: u64) -> Result<Self, Refusal> {
        let (scene, sources) = accepted(compiled)?;
        let world = World::new(scene, seed)
            .ok_or_else(|| Refusal::new("no-world", "the source has no `world` to run"))?;
        Ok(Self { world, sources, recorder: None, transactions: None })
    }

    /// Writes a recording of this session, which has not yet been stepped or changed.
    pub fn recorded_to(self, sink: impl Write + Send + 'static) -> Self {
        Self {
            recorder: Some(Recorder::start(Lines::new(sink), &self.sources, &self.world)),
            ..self
        }
    }

    /// Writes each entry that the ledger makes from now on, as JSON Lines.
    pub fn exporting_transactions_to(self, sink: impl Write + Send + 'static) -> Self {
        Self { transactions: Some(Lines::new(sink)), ..self }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The one door. An order is applied whole between ticks or refused, and journalled either way.
    pub fn submit(&mut self, principal: Principal, order: Order) -> Result<Applied, Refusal> {
        let tick = self.world.tick();
        let verdict = principal.authorise(&order).and_then(|()| self.carry_out(&order));
        if let Some(recorder) = &mut self.recorder {
            recorder.order(tick, principal, order, verdict.as_ref().err());
        }
        if verdict.is_ok() {
            self.export_transactions();
            self.transactions.iter_mut().for_each(Lines::flush);
        }
        verdict
    }

    pub fn step(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.world.step();
            self.export_transactions();
            if let Some(recorder) = &mut self.recorder {
                recorder.ticked(&self.world);
            }
        }
        self.recorder.iter_mut().for_each(Recorder::flush);
        self.transactions.iter_mut().for_each(Lines::flush);
    }

    fn export_transactions(&mut self) {
        if let Some(lines) = &mut self.transactions {
            self.world.transactions().iter().for_each(|transaction| lines.write(transaction));
        }
    }

    /// A copy that records nothing.
    pub fn fork(&self) -> Self {
        Self {
            world: self.world.clone(),
            sources: self.sources.clone(),
            recorder: None,
            transactions: None,
        }
    }

    pub fn save(&self) -> Save {
        Save::new(self.sources.clone(), self.world.store().state())
    }

    /// Closes any recording and export, and gives the first error in writing them.
    pub fn finish(self) -> io::Result<()> {
        let recorded = self.recorder.map_or(Ok(()), |recorder| recorder.finish(&self.world));
        recorded.and(self.transactions.map_or(Ok(()), Lines::finish))
    }

    pub(crate) fn set_world(&mut self, world: World) {
        self.world = world;
    }

    fn carry_out(&mut self, order: &Order) -> Result<Applied, Refusal> {
        let unfit =
            |error| Refusal::new("bad-state", format!("the state does not fit the world: {error}"));
        match order {
            Order::Command(command) => {
                let plan = self.world.judge(command)?;
                self.world.apply(plan);
                Ok(Applied::default())
            }
            Order::Restart => {
                self.world = self.world.restarted();
                Ok(Applied::default())
            }
            Order::Load(save) => {
                let fresh = Self::open(save.sources.clone(), save.state.seed)?;
                (self.world, self.sources) =
                    (fresh.world.restored(&save.state).map_err(unfit)?, fresh.sources);
                Ok(Applied::default())
            }
            Order::Reload(sources) => {
                let fresh = Self::open(sources.clone(), self.world.store().seed())?;
                let world = self.world.continued_in(&fresh.world).map_err(unfit)?;
                let mut lost = names(&self.world);
                let kept: BTreeSet<_> = names(&world).into_iter().collect();
                lost.retain(|id| !kept.contains(id));
                (self.world, self.sources) = (world, fresh.sources);
                Ok(Applied { lost })
            }
        }
    }
}

/// The id of each entity, account and market.
fn names(world: &World) -> Vec<Id> {
    let (store, ledger) = (world.store(), world.ledger());
    let entities = store.entities().map(|entity| store.id(entity).clone());
    entities.chain(ledger.accounts.into_keys()).chain(ledger.markets.into_keys()).collect()
}

/// A project's scene and text, or a refusal that names its first error.
pub(crate) fn accepted(compiled: Compiled) -> Result<(Scene, Bundle), Refusal> {
    let Compiled { scene, diagnostics, sources, bundle, .. } = compiled;
    scene.map(|scene| (scene, bundle)).ok_or_else(|| {
        let first = diagnostics.first().map(|error| error.report(&sources).place.to_string());
        Refusal::new(
            "compile",
            format!("the source does not compile: {}", first.unwrap_or_default()),
        )
    })
}
