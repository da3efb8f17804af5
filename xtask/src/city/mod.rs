//! A seeded city to benchmark on, with the size and mix of the original Dream engine's city:
//! 30 modules, 108 objects, 533 places, 211 sites and 30 streets, on 14000 by 11000 units.

mod activity;
mod catalogue;
mod crowded;
mod dice;
mod districts;
mod economy;
mod figure;
mod figures;
mod land;
mod life;
mod module;
mod pitch;
mod plan;
mod squares;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use activity::Activity;
use anyhow::{Context, Result};
use catalogue::{Catalogue, Kind};
use dice::Dice;
use glam::DVec2;
pub(crate) use land::is_over_river;
use module::Module;
pub(crate) use pitch::Pitch;
use plan::Plan;

pub(crate) const USUAL_SEED: u64 = 1;

pub(crate) struct City {
    plan: Plan,
    modules: Vec<Module>,
    /// The placements that are there to be broken, and mended by the economy.
    pub(crate) breakables: Vec<String>,
}

impl City {
    pub(crate) fn generate(seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let plan = Plan::new(dice);
        let (catalogue, libraries) = Catalogue::new(dice);
        let mut layouts = districts::modules(&plan, &catalogue, dice);
        layouts.extend(life::modules(&plan, &catalogue, dice));
        let car = catalogue.of(Kind::Vehicle)[0];
        let main = land::main_module(&plan, [car.library, &car.id], &layouts, dice);
        let modules = [main].into_iter().chain(layouts).chain(libraries).collect();
        Self { plan, modules, breakables: Vec::new() }
    }

    pub(crate) fn at_the_limits(seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let plan = Plan::new(dice);
        let [outer, inner] = crowded::modules(&plan, dice);
        let mut main = land::main_module(&plan, crowded::CAR, &outer, dice);
        main.add(crowded::DAYLIGHT);
        let modules = [main].into_iter().chain(outer).chain(inner).collect();
        Self { breakables: squares::breakables(&plan), plan, modules }
    }

    /// Returns the path of the entry file.
    pub(crate) fn write(&self, folder: &Path) -> Result<PathBuf> {
        let failure = || format!("cannot write in {}", folder.display());
        let path = |module: &Module| folder.join(&module.name).with_extension("dream");
        fs::create_dir_all(folder).with_context(failure)?;
        for module in &self.modules {
            fs::write(path(module), &module.text).with_context(failure)?;
        }
        Ok(path(&self.modules[0]))
    }

    /// The junctions of a round trip from the spawn, over every bridge.
    pub(crate) fn tour(&self) -> Vec<DVec2> {
        self.plan.tour()
    }

    /// Only the city at the limits has one built there.
    pub(crate) fn pitch(&self) -> Pitch {
        Pitch::new(&self.plan)
    }

    pub(crate) fn has_economy(&self) -> bool {
        !self.breakables.is_empty()
    }

    pub(crate) fn modules(&self) -> usize {
        self.modules.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.modules.iter().map(|module| module.text.len()).sum()
    }

    pub(crate) fn streets(&self) -> usize {
        self.plan.streets.len()
    }

    /// The places that follow no route.
    pub(crate) fn standing_places(&self) -> usize {
        districts::BUILDINGS + districts::SCENERY
    }
}

#[cfg(test)]
mod tests {
    use super::City;

    #[test]
    fn the_seed_alone_decides_the_city() {
        assert!(City::generate(7).modules == City::generate(7).modules);
        assert!(City::generate(7).modules != City::generate(8).modules);
    }
}
