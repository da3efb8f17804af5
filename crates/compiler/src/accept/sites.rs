//! Crossings and sites are where they must be, and each building has a way in.

use indexmap::IndexSet;
use oneiro_kernel::math::Vec3Swizzles;
use oneiro_scene::dream::{Category, Role, SiteKind};
use oneiro_scene::{Paving, Site};
use oneiro_space::Walkways;
use oneiro_space::plane::{Area, nearest_on, segments};
use oneiro_space::streets::ON_CENTRELINE;
use oneiro_syntax::{Code, Diagnostic};

use super::site_paths::{ends_on_sidewalk, has_clear_path};
use super::{PAVEMENT, Placed, Proof, Trial, ensure, refute};
use crate::check::Node;
use crate::figures::{number, point};

/// A world without any has no pedestrian rules to keep.
pub(super) fn has_footways(paving: &Paving) -> bool {
    !paving.sites.is_empty()
        || !paving.crossings.is_empty()
        || paving.surfaces.values().any(|it| it.walkable)
}

fn has_sidewalk(trial: &Trial, node: &Node, street: &str, needed: f64) -> Proof {
    refute(trial.stage.paving.streets.get(street).filter(|it| it.sidewalk < needed), |it| {
        let message = format!(
            "`{}` needs a sidewalk of {needed}, and that of `{street}` is {}",
            node.id(),
            it.sidewalk
        );
        Diagnostic::error(Code::OffPavement, node.span_of("street"), message)
            .note(trial.node(&["street"], street).span_of("sidewalk"), "widen it here")
    })
}

pub(super) fn check_crossings(trial: &Trial) {
    const NARROWEST_SIDEWALK: f64 = 12.0;
    let paving = &trial.stage.paving;
    trial.each(&["crossing"], &paving.crossings, |node, crossing| {
        let Some(street) = paving.streets.get(&crossing.street) else { return Ok(()) };
        let (at, foot) = (crossing.at, nearest_on(segments(&street.points, false), crossing.at).0);
        ensure(foot.distance(at) <= ON_CENTRELINE, || {
            let message = format!(
                "`{}` at {} is {} from the centreline of `{}`; it must be within {ON_CENTRELINE}",
                node.id(),
                point(at),
                number(foot.distance(at)),
                crossing.street
            );
            Diagnostic::error(Code::Distance, node.span_of("at"), message)
                .at(at)
                .help(format!("`at={}` would do", point(foot)))
        })?;
        has_sidewalk(trial, node, &crossing.street, NARROWEST_SIDEWALK)
    });
}

pub(super) fn check_sites(trial: &Trial) {
    trial.each(&["site"], &trial.stage.paving.sites, |node, site| {
        let Some(building) = trial.placement(&site.placement) else { return Ok(()) };
        has_door(node, site, building)?;
        has_sidewalk(trial, node, &site.street, site.width)?;
        ends_on_sidewalk(trial, node, site)?;
        has_clear_path(trial, node, site)
    });
}

pub(super) fn check_stops_serve(trial: &Trial) {
    let paving = &trial.stage.paving;
    if trial.is_sound(PAVEMENT) && paving.sites.values().any(|site| !site.serves.is_empty()) {
        let network = Walkways::over(trial.pavement());
        trial.each(&["site"], &paving.sites, |node, stop| serves(node, stop, paving, &network));
    }
}

pub(super) fn check_buildings(trial: &Trial) {
    let paving = &trial.stage.paving;
    // A site that has failed still says which building it is for, unless that is where it failed.
    let sites = trial.statements.nodes().filter(|node| node.spec.name == "site");
    let named = sites.map(|site| {
        Some(site.statement.field("object")?.word()?.text)
            .filter(|id| trial.statements.find("place", id).is_some())
    });
    let Some(with_sites) = named.collect::<Option<IndexSet<_>>>() else { return };
    let needs_site = |it: &Placed| {
        it.model.kind() == Some(Category::Building) && it.route.is_none() && has_footways(paving)
    };
    for building in trial.placements().filter(needs_site) {
        let id = building.id;
        trial.judge(ensure(with_sites.contains(id), || {
            let message = format!(
                "`{id}` is a building with no way in; \
                 in a world with sites, crossings or walkable surfaces, each needs a `site`"
            );
            let help = match building.furnished_by {
                Some(_) => "what `furnish` makes cannot have one, so `place` each building".into(),
                None => format!(
                    "add `site {id}_door(object={id}, kind=home, entry=[…], street=…, \
                     width=12, points=[…]);`"
                ),
            };
            Diagnostic::error(Code::Site, building.node.head(), message)
                .at(building.at())
                .help(help)
        }));
    }
}

fn has_door(node: &Node, site: &Site, building: Placed) -> Proof {
    ensure(building.role == Role::Prop, || {
        Diagnostic::error(
            Code::Site,
            node.span_of("object"),
            format!("a site must be a prop, and `{}` has `role={}`", building.id, building.role),
        )
    })?;
    let walls = Area { min: building.model.bounds.min.xz(), max: building.model.bounds.max.xz() };
    let [entry, next] = [0, 1].map(|index| building.local(site.path[index]));
    let (gap, allowed) = (walls.excess(entry).abs(), (0.2 * walls.size().min_element()).max(2.0));
    ensure(gap <= allowed + 1e-6, || {
        // A path that stops short of the room would not lead into it.
        let sill = building.model.interior.as_ref().and_then(|room| room.nearest_sill(next));
        let spot = sill
            .filter(|&at| walls.excess(at).abs() < allowed)
            .unwrap_or(nearest_on(segments(&walls.corners(), true), next).0);
        let message = format!(
            "this entry is {} from the outer walls of `{}`, \
             which run from {} to {} in its own units; it must be within {}",
            number(gap),
            building.id,
            point(walls.min),
            point(walls.max),
            number(allowed)
        );
        let help = format!("`entry={}` would do", point(spot));
        Diagnostic::error(Code::Site, node.span_of("entry"), message).at(site.path[0]).help(help)
    })
}

fn serves(node: &Node, stop: &Site, paving: &Paving, network: &Walkways) -> Proof {
    let gate = |site: &Site| site.path[site.path.len() - 1];
    let mut served = stop
        .serves
        .iter()
        .zip(node.item_spans("serves"))
        .filter_map(|(id, span)| Some((id, paving.sites.get(id)?, span)));
    served.try_for_each(|(id, site, span)| {
        ensure(site.kind != SiteKind::Stop, || {
            Diagnostic::error(
                Code::Site,
                span,
                format!("`{id}` is a stop itself, so no stop can serve it"),
            )
        })?;
        refute(network.arrival(gate(stop), 1.0, gate(site), 1.0).err(), |why| {
            let end = why.nearest().unwrap_or(gate(stop));
            let message = format!(
                "no pavement leads from `{}` to `{id}` at {}; it gets no nearer than {}",
                node.id(),
                point(gate(site)),
                point(end)
            );
            Diagnostic::error(Code::NoPath, span, message)
                .at(end)
                .help("add a `crossing` on each street that lies between them")
        })
    })
}
