//! The city's objects, and the library modules that hold them.

use glam::DVec3;

use super::dice::Dice;
use super::figure::{Figure, MATERIALS};
use super::figures;
use super::module::Module;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Building,
    Tree,
    Plant,
    Furniture,
    Vehicle,
    Person,
    Bird,
}

/// Draws an object, and returns its size in its own units.
type Draw = fn(&mut Figure, &mut Dice) -> DVec3;

const LIBRARIES: [(&str, usize, Kind, Draw); 13] = [
    ("villa", 9, Kind::Building, figures::building),
    ("terrace", 8, Kind::Building, figures::building),
    ("tenement", 8, Kind::Building, figures::building),
    ("mansion", 8, Kind::Building, figures::building),
    ("park_tree", 6, Kind::Tree, figures::tree),
    ("wild_tree", 6, Kind::Tree, figures::tree),
    ("plant", 12, Kind::Plant, figures::plant),
    ("lantern", 12, Kind::Furniture, figures::lantern),
    ("kiosk", 12, Kind::Furniture, figures::kiosk),
    ("saloon", 6, Kind::Vehicle, figures::vehicle),
    ("taxi", 5, Kind::Vehicle, figures::vehicle),
    ("person", 10, Kind::Person, figures::person),
    ("bird", 6, Kind::Bird, figures::bird),
];

pub(super) struct Object {
    pub(super) id: String,
    pub(super) library: &'static str,
    pub(super) size: DVec3,
    kind: Kind,
}

pub(super) struct Catalogue(Vec<Object>);

impl Catalogue {
    pub(super) fn new(dice: &mut Dice) -> (Self, Vec<Module>) {
        let (mut objects, mut modules) = (Vec::new(), Vec::new());
        for (library, count, kind, draw) in LIBRARIES {
            let mut module = Module::new(library);
            for (id, style) in MATERIALS {
                let (first, second) = (dice.color(), dice.color());
                module.add(format!("material {id}(style={style}, colors=[{first}, {second}]);"));
            }
            if kind == Kind::Building {
                module.add(figures::WINDOW);
            }
            for id in (0..count).map(|n| format!("{library}_{n}")) {
                module.add(format!("object {id}(label=\"{id}\"){{"));
                let size = draw(&mut Figure::new(&mut module), dice);
                module.add("}");
                objects.push(Object { id, library, size, kind });
            }
            modules.push(module);
        }
        (Self(objects), modules)
    }

    pub(super) fn of(&self, kind: Kind) -> Vec<&Object> {
        self.0.iter().filter(|object| object.kind == kind).collect()
    }
}
