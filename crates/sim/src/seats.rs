//! Seats: which are free, where a sitter is, and getting up again.

use oneiro_kernel::math::{DVec2, Vec3Swizzles, lifted, wrapped};
use oneiro_kernel::{Entity, Id, Store};
use oneiro_scene::Placement;
use oneiro_scene::components::{Damage, Seated};
use oneiro_scene::dream;
use oneiro_space::mover::{Body, PERSON};

use crate::fixed::Fixed;
use crate::{bodies, claims};

/// One seat of one placement.
#[derive(Clone, Copy)]
pub(crate) struct Seat<'a> {
    pub(crate) furniture: Entity,
    pub(crate) name: &'a Id,
    pub(crate) placement: &'a Placement,
    terms: &'a dream::Seat,
}

impl<'a> Seat<'a> {
    pub(crate) fn all_of(fixed: &'a Fixed, furniture: Entity) -> impl Iterator<Item = Self> {
        fixed.placement(furniture).into_iter().flat_map(move |placement| {
            let seats = fixed.object(furniture).seats.iter();
            seats.map(move |(name, terms)| Self { furniture, name, placement, terms })
        })
    }

    pub(crate) fn named(
        store: &Store,
        fixed: &'a Fixed,
        furniture: &Id,
        name: &Id,
    ) -> Option<Self> {
        Self::all_of(fixed, store.find(furniture)?).find(|seat| seat.name == name)
    }

    pub(crate) fn under(store: &Store, fixed: &'a Fixed, sitter: Entity) -> Option<Self> {
        let Seated { furniture, seat } = store.get(sitter)?;
        Self::named(store, fixed, furniture, seat)
    }

    pub(crate) fn is_whole(self, store: &Store) -> bool {
        store.get::<Damage>(self.furniture).is_none()
    }

    pub(crate) fn is_free(self, store: &Store) -> bool {
        self.is_whole(store) && !claims::is_taken(store, self.furniture, self.name)
    }

    pub(crate) fn at(self) -> DVec2 {
        self.placement.on_map(self.terms.at.xz())
    }

    pub(crate) fn approach(self) -> DVec2 {
        self.placement.on_map(self.terms.approach)
    }

    /// The body of someone who is on it.
    pub(crate) fn sitter(self) -> Body {
        let heading = wrapped(self.placement.heading + self.terms.heading_deg.to_radians());
        bodies::standing(self.placement.in_space(self.terms.at), heading)
    }

    pub(crate) fn claim(self, store: &Store) -> Seated {
        Seated { furniture: store.id(self.furniture).clone(), seat: self.name.clone() }
    }

    /// Where the player would stand on getting up, if there is room.
    pub(crate) fn way_out(self, store: &Store, fixed: &Fixed) -> Option<Body> {
        let level = lifted(self.approach(), self.placement.position.y);
        let around =
            bodies::surroundings(store, fixed, self.furniture, level.xz(), PERSON.hull.radius);
        let spot = level.with_y(around.floor(level, PERSON.hull).height);
        around.has_room(spot, PERSON.hull).then(|| bodies::standing(spot, self.sitter().heading))
    }
}

/// Does nothing if the seat's approach is blocked.
pub(crate) fn stand_up(store: &mut Store, fixed: &Fixed, sitter: Entity) {
    if let Some(body) = Seat::under(store, fixed, sitter).and_then(|it| it.way_out(store, fixed)) {
        store.remove::<Seated>(sitter);
        bodies::set_body(store, sitter, body);
    }
}
