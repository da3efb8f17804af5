//! The market squares of the city at the limits, with their people and furniture.

use glam::{DVec2, dvec2};

use super::module::{Module, list, path, rectangle};
use super::plan::{Lot, Plan, SIDEWALK};

/// As (column, row).
const SITES: [(usize, usize); 8] = [(1, 1), (1, 3), (2, 4), (4, 4), (4, 2), (5, 1), (6, 2), (7, 3)];
/// Along the street, and back from it.
const SIZE: DVec2 = dvec2(160.0, 100.0);
const DINERS: usize = 3;

const BEHAVIORS: &str = "behavior beat(start=walking){
state walking(action=patrol){on met(event=near_player, radius=90, to=waiting);}
state waiting(action=idle, face=player){on left(event=far_player, radius=120, to=walking);}}
behavior post(start=resting){
state resting(action=idle){on met(event=near_player, radius=120, to=waving);}
state waving(action=perform, face=player){on done(event=after, seconds=3, to=resting);}}";

/// The library's would take one file more than a project may have.
const BENCH: &str = "material slats(style=wood, colors=[#a07850, #806040]);
object bench(label=\"Bench\"){measure(kind=bench, axis=x, meters=2);
body(interaction=solid, radius=8, height=5);
seat left(at=[-5, 5, 0], approach=[-5, 14], heading_deg=90);
seat right(at=[5, 5, 0], approach=[5, 14], heading_deg=90);
impact(mode=break(speed=110, scatter=50, lift=80, spin=5, lifetime=6));
part plank(shape=box, material=slats, at=[0, 2.5, 0], size=[20, 5, 5]);}";

pub(super) struct Square<'a> {
    pub(super) number: usize,
    lot: Lot<'a>,
}

pub(super) fn all(plan: &Plan) -> Vec<Square<'_>> {
    let square = |(number, (column, row))| Square { number, lot: plan.lot_on_lane(column, row) };
    SITES.into_iter().enumerate().map(square).collect()
}

/// In an order that goes from porter to porter.
pub(super) fn breakables(plan: &Plan) -> Vec<String> {
    let tended = all(plan).into_iter().filter(Square::has_porter);
    let (benches, trees): (Vec<_>, Vec<_>) = tended.map(|it| it.breakables().into()).unzip();
    [benches, trees].concat()
}

pub(super) fn build(module: &mut Module, squares: &[Square]) {
    module.borrow(["people", "baker"]);
    module.borrow(["trees", "cherry"]);
    module.add(BEHAVIORS);
    module.add(BENCH);
    squares.iter().for_each(|square| square.build(module));
}

impl Square<'_> {
    /// A porter carries deliveries and makes repairs.
    pub(super) fn has_porter(&self) -> bool {
        self.number.is_multiple_of(2)
    }

    pub(super) fn has_diner(&self) -> bool {
        !self.has_porter() && self.number / 2 < DINERS
    }

    /// What stands on the verge further along the street, for its porter to mend.
    fn breakables(&self) -> [String; 2] {
        ["verge_bench", "verge_tree"].map(|thing| format!("{thing}_{}", self.number))
    }

    /// Where its vendor spends the night.
    pub(super) fn resting_place(&self) -> DVec2 {
        self.point(-300.0, 0.0)
    }

    pub(super) fn distance(&self, point: DVec2) -> f64 {
        self.lot.kerb.distance(point)
    }

    /// The nearest first.
    pub(super) fn neighbours(&self, squares: &[Square]) -> Vec<usize> {
        let mut others: Vec<_> = squares.iter().filter(|it| it.number != self.number).collect();
        others.sort_by_key(|it| it.distance(self.lot.kerb) as u32);
        others.iter().map(|it| it.number).collect()
    }

    /// From the middle of the sidewalk in front of it.
    fn point(&self, along: f64, back: f64) -> DVec2 {
        (self.lot.kerb + self.lot.inward.perp() * along + self.lot.inward * back).round()
    }

    fn build(&self, module: &mut Module) {
        let n = self.number;
        let corners = rectangle(SIZE).map(|it| self.point(it.x, it.y + SIZE.y / 2.0));
        module.add(format!("surface square_{n}(finish=terrain, points={});", list(corners)));
        module.add(format!("place bench_{n}(object=bench, at={});", self.point(-45.0, 60.0)));

        let mut post = |job: &str, at: DVec2| {
            module.add(format!("place {job}_{n}(object=baker, at={at}, role=npc, behavior=post);"));
        };
        post("vendor", self.point(0.0, 60.0));
        if self.has_porter() {
            post("porter", self.point(40.0, 60.0));
            let verge = [("bench", 250.0), ("cherry", -400.0)];
            for (id, (object, along)) in self.breakables().into_iter().zip(verge) {
                let at = self.point(along, SIDEWALK + 6.0);
                module.add(format!("place {id}(object={object}, at={at});"));
            }
        }
        if self.has_diner() {
            let way = path([-70.0, 70.0].map(|along| self.point(along, 0.0)));
            module.add(format!("route beat_{n}(kind=walk, mode=shuttle, speed=12){way}"));
            module.add(format!(
                "place diner_{n}(object=baker, route=beat_{n}, role=npc, behavior=beat);"
            ));
        }
    }
}
