//! Commands are judged against `&World`, and only a [`Plan`] that passed can change it. So a dry
//! run is the same code as the real one, and a refusal changes nothing.

use oneiro_kernel::math::{DVec2, DVec3};
use oneiro_kernel::{Component, Entity};
use oneiro_scene::components::{Controls, Riding, Walker};
use oneiro_scene::{Action, Command, Control, Refusal};
use oneiro_space::mover::{Body, PERSON};

use crate::{World, boarding, bodies};

/// A command that the world has accepted, with everything about it decided.
pub struct Plan(Change);

enum Change {
    Hold { controls: Controls, jumps: bool },
    Board(Entity),
    Exit { vehicle: Entity, parked: Body, spot: DVec3 },
    Put(Entity, Body),
}

impl World {
    pub fn judge(&self, command: &Command) -> Result<Plan, Refusal> {
        Ok(Plan(match command {
            Command::Input(changes) => self.judge_input(changes)?,
            Command::Act(Action::Exit) => self.judge_exit()?,
            Command::Act(Action::Board(vehicle)) => self.judge_board(vehicle.as_deref())?,
            Command::Teleport { id, to } => self.judge_teleport(id, *to)?,
        }))
    }

    /// Carries out a plan that this world made, with no tick since.
    pub fn apply(&mut self, Plan(change): Plan) {
        let (store, player) = (&mut self.store, self.fixed.player);
        match change {
            Change::Hold { controls, jumps } => {
                store.insert(player, controls);
                // Remembered here, so that a press and release between two ticks is not lost.
                if let Some(legs) = store.get_mut::<Walker>(player).filter(|_| jumps) {
                    legs.jump_wish = PERSON.jump_patience;
                }
            }
            Change::Board(vehicle) => {
                store.insert(player, Riding { vehicle: store.id(vehicle).clone() });
                store.insert(player, Walker::default());
            }
            Change::Exit { vehicle, parked, spot } => {
                store.remove::<Riding>(player);
                bodies::set_body(store, vehicle, Body { velocity: DVec3::ZERO, ..parked });
                bodies::set_body(store, player, bodies::standing(spot, parked.heading));
            }
            Change::Put(entity, body) => bodies::set_body(store, entity, body),
        }
        boarding::carry(store, player);
    }

    /// Every action that would be accepted now.
    pub fn actions(&self) -> Vec<Action> {
        let vehicles = boarding::in_reach(self, self.fixed.player).into_iter();
        let boards = vehicles.map(|vehicle| Action::Board(Some(self.store.id(vehicle).clone())));
        self.judge_exit().ok().map(|_| Action::Exit).into_iter().chain(boards).collect()
    }

    /// The entity with an id.
    pub fn entity(&self, id: &str) -> Result<Entity, Refusal> {
        self.store
            .find(id)
            .ok_or_else(|| Refusal::new("unknown-id", format!("nothing has the id `{id}`")))
    }

    fn judge_input(&self, changes: &[(Control, f64)]) -> Result<Change, Refusal> {
        let (store, player) = (&self.store, self.fixed.player);
        let before = store.get::<Controls>(player).cloned().unwrap_or_default();
        let (mut controls, fields) = (before.clone(), Controls::spec().fields);
        for &(control, value) in changes {
            let field = fields.iter().find(|field| field.name == control.name());
            if let Some(fault) = field.and_then(|field| field.fault(0, value)) {
                return Err(Refusal::new("bounds", fault));
            }
            *control.of(&mut controls) = value;
        }
        let jumps = controls.jump > before.jump && store.get::<Riding>(player).is_none();
        Ok(Change::Hold { controls, jumps })
    }

    fn judge_exit(&self) -> Result<Change, Refusal> {
        let vehicle = boarding::vehicle_of(&self.store, self.fixed.player);
        let (vehicle, parked) = vehicle
            .and_then(|vehicle| Some((vehicle, bodies::body(&self.store, vehicle)?)))
            .ok_or_else(|| Refusal::new("on-foot", "you are not in a vehicle"))?;
        Ok(Change::Exit { vehicle, parked, spot: boarding::exit_spot(self, vehicle, parked)? })
    }

    fn judge_board(&self, id: Option<&str>) -> Result<Change, Refusal> {
        if self.store.get::<Riding>(self.fixed.player).is_some() {
            return Err(Refusal::new("riding", "you are already in a vehicle"));
        }
        let wanted = id.map(|id| self.entity(id)).transpose()?;
        let mut vehicles = boarding::in_reach(self, self.fixed.player).into_iter();
        vehicles
            .find(|&vehicle| wanted.is_none_or(|wanted| wanted == vehicle))
            .map(Change::Board)
            .ok_or_else(|| {
                let message = id.map_or("no vehicle is in reach".into(), |id| {
                    format!("`{id}` is not a vehicle in reach")
                });
                Refusal::new("range", message)
            })
    }

    fn judge_teleport(&self, id: &str, to: DVec2) -> Result<Change, Refusal> {
        let (store, space) = (&self.store, &self.fixed.space);
        let entity = self.entity(id)?;
        let entity = boarding::vehicle_of(store, entity).unwrap_or(entity);
        let body = bodies::body(store, entity)
            .ok_or_else(|| Refusal::new("fixed", format!("`{id}` cannot move")))?;
        if !(to.cmpge(DVec2::ZERO) & to.cmple(space.size)).all() {
            return Err(Refusal::new(
                "bounds",
                format!("{to} is outside the world, which ends at {}", space.size),
            ));
        }
        let position = bodies::surroundings(store, space, entity, to)
            .resting_place(to, bodies::hull(store, entity));
        Ok(Change::Put(entity, bodies::standing(position, body.heading)))
    }
}
