use oneiro_kernel::math::{Vec3Swizzles, dvec2};
use oneiro_kernel::{Entity, Store};
use oneiro_scene::components::{Controls, Riding, Walker};
use oneiro_space::Space;
use oneiro_space::mover::{PERSON, Step, walk};

use crate::bodies;
use crate::world::Fixed;

pub(super) fn move_walkers(store: &mut Store, fixed: &Fixed) {
    store.for_each::<Walker>(|store, walker| _ = move_one(store, &fixed.space, walker));
}

fn move_one(store: &mut Store, space: &Space, walker: Entity) -> Option<()> {
    let legs =
        store.get::<Walker>(walker).filter(|_| store.get::<Riding>(walker).is_none())?.clone();
    let &Controls { move_x, move_y, run, .. } = store.get(walker)?;
    let body = bodies::body(store, walker)?;
    let around = bodies::surroundings(store, space, walker, body.position.xz());
    let (body, legs) =
        walk(body, legs, Step { way: dvec2(move_x, move_y), hurry: run > 0.0 }, &PERSON, &around);
    bodies::set_body(store, walker, body);
    store.insert(walker, legs);
    Some(())
}
