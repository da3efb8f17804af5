//! The spots along streets that a rule tries.

use oneiro_kernel::Id;
use oneiro_scene::dream::{Furnish, StreetSide};
use oneiro_scene::{Paving, Street};
use oneiro_space::plane::{length, nearest_on, segments};

/// A rule's own random numbers. The language fixes the sequence, and the order of the draws.
pub(super) struct Dice(pub(super) u32);

impl Dice {
    /// From 0 up to 1.
    pub(super) fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(self.0) / 4_294_967_296.0
    }
}

pub(super) struct Slot<'a> {
    /// Which of the rule's streets or sites it is for, and which of that one's slots it is.
    pub(super) number: (usize, u32),
    pub(super) target: &'a Id,
    pub(super) street: &'a Street,
    /// Along the street.
    pub(super) distance: f64,
    /// -1 for left and 1 for right.
    pub(super) sides: &'static [f64],
}

/// A street or site that has failed has none.
pub(super) fn slots<'a>(rule: &'a Furnish, paving: &'a Paving, dice: &mut Dice) -> Vec<Slot<'a>> {
    let streets = rule
        .streets
        .iter()
        .flatten()
        .enumerate()
        .filter_map(|(index, id)| along_street(rule, index, id, paving));
    let sites = rule
        .sites
        .iter()
        .flatten()
        .enumerate()
        .filter_map(|(index, id)| beside_site(rule, index, id, paving));
    let mut slots: Vec<_> = streets.flatten().chain(sites.flatten()).collect();
    if rule.streets.is_some() || rule.jitter > 0.0 {
        slots
            .iter_mut()
            .for_each(|slot| slot.distance += (dice.roll() - 0.5) * rule.spacing * rule.jitter);
    }
    slots
}

fn along_street<'a>(
    rule: &Furnish,
    index: usize,
    target: &'a Id,
    paving: &'a Paving,
) -> Option<impl Iterator<Item = Slot<'a>>> {
    let (street, spacing) = (paving.streets.get(target)?, rule.spacing);
    let end = length(segments(&street.points, false)) - spacing / 4.0;
    let sides: &[f64] = match rule.side {
        StreetSide::Left => &[-1.0],
        StreetSide::Right => &[1.0],
        StreetSide::Both => &[-1.0, 1.0],
    };
    let slot = move |i: u32| Slot {
        number: (index, i),
        target,
        street,
        distance: spacing * (f64::from(i) + 0.5),
        sides,
    };
    Some((0..).map(slot).take_while(move |slot| slot.distance < end))
}

/// Outwards from the end of its path, by turns in each direction.
fn beside_site<'a>(
    rule: &Furnish,
    index: usize,
    target: &'a Id,
    paving: &'a Paving,
) -> Option<impl Iterator<Item = Slot<'a>>> {
    const GATEWAY: f64 = 36.0;
    let site = paving.sites.get(target)?;
    let (street, &gate, spacing) =
        (paving.streets.get(&site.street)?, site.path.last()?, rule.spacing);
    let mut stretches = segments(&street.points, false);
    let (foot, number) = nearest_on(stretches.clone(), gate);
    let (before, stretch) = (length(stretches.clone().take(number)), stretches.nth(number)?);
    let sides: &[f64] = if stretch.side(gate) < 0.0 { &[-1.0] } else { &[1.0] };
    Some((0..rule.count?).map(move |i| {
        let away = (GATEWAY + f64::from(i / 2) * spacing) * if i % 2 == 0 { 1.0 } else { -1.0 };
        Slot {
            number: (index, i),
            target,
            street,
            distance: before + stretch.from.distance(foot) + away,
            sides,
        }
    }))
}
