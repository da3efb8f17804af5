//! What anything is doing, why, and what it waits for.

use oneiro_kernel::Entity;
use oneiro_scene::components::{
    Damage, Pedestrian, Program, Riding, Roamer, Sapling, Seated, Trip,
};
use oneiro_scene::dream::{NpcEvent, On};
use oneiro_scene::{Explanation, Refusal};

use crate::systems::{economy, sports};
use crate::{World, programs};

impl World {
    /// Of an entity, an account's holder, a market or a sports ground.
    pub fn why(&self, id: &str) -> Result<Explanation, Refusal> {
        let (store, fixed) = (&self.store, &*self.fixed);
        let entity =
            self.entity(id).or_else(|unknown| fixed.books.holders.get(id).copied().ok_or(unknown));
        entity.map(|entity| self.explain(entity)).or_else(|unknown| {
            economy::explain_market(store, fixed, id)
                .or_else(|| sports::explain_match(store, fixed, id))
                .ok_or(unknown)
        })
    }

    fn explain(&self, entity: Entity) -> Explanation {
        let (store, fixed) = (&self.store, &*self.fixed);
        let special = sports::explain(store, fixed, entity)
            .or_else(|| economy::explain(store, fixed, entity));
        match special.unwrap_or_default() {
            special if special.doing.is_empty() => {
                Explanation { choices: special.choices, ..self.routine(entity) }
            }
            special => special,
        }
    }

    /// Of something with no task and no match to play.
    fn routine(&self, entity: Entity) -> Explanation {
        let (store, fixed) = (&self.store, &*self.fixed);
        let route =
            fixed.traveller(entity).and(fixed.placement(entity)).and_then(|it| it.route.as_ref());
        let (doing, waiting) = if let Some(program) = store.get::<Program>(entity) {
            let exits =
                programs::state(store, fixed, entity).into_iter().flat_map(|it| it.items.values());
            let exits: Vec<_> = exits.map(exit).collect();
            (
                format!("in the state `{}`", program.state),
                Some(exits.join(", or ")).filter(|it| !it.is_empty()),
            )
        } else if let Some(person) = store.get::<Pedestrian>(entity) {
            let doing = match (store.get::<Roamer>(entity), store.get::<Trip>(entity)) {
                (Some(roamer), _) if roamer.alarm > 0.0 => "fleeing from the player",
                (Some(_), _) => "wandering",
                (None, Some(_)) => "walking to where `goto` named",
                (None, None) => "strolling",
            };
            let pause = (person.wait > 0.0).then_some("the end of a pause");
            (
                doing.to_owned(),
                person.is_blocked().then_some("the way is blocked").or(pause).map(Into::into),
            )
        } else if let Some(route) = route {
            let is_halted = self.velocity(entity).length() == 0.0;
            (format!("following `{}`", route.id), is_halted.then(|| "its time to leave".into()))
        } else {
            (self.plain_state(entity), None)
        };
        Explanation { doing, waiting, ..Explanation::default() }
    }

    fn plain_state(&self, entity: Entity) -> String {
        let store = &self.store;
        let states = [
            store.get::<Riding>(entity).map(|it| format!("aboard `{}`", it.vehicle)),
            store.get::<Seated>(entity).map(|it| format!("sitting on `{}`", it.furniture)),
            store.get::<Damage>(entity).map(|_| "lying broken".into()),
            store.get::<Sapling>(entity).map(|it| format!("growing, at {:.0}%", it.size * 100.0)),
            (self.velocity(entity).length() > 0.0).then(|| "moving".into()),
        ];
        states.into_iter().flatten().next().unwrap_or("standing still".into())
    }
}

fn exit(on: &On) -> String {
    let amount = on.seconds.or(on.radius).unwrap_or_default();
    let event = match on.event {
        NpcEvent::After => format!("{amount} seconds"),
        NpcEvent::NearPlayer => format!("the player within {amount}"),
        NpcEvent::FarPlayer => format!("the player beyond {amount}"),
        NpcEvent::Interact => format!("a talk within {amount}"),
    };
    format!("{event} for `{}`", on.to)
}
