//! The points that matter: sites, stops, pitches, checkpoints and the spawn.

use glam::DVec2;
use oneiro_scene::Stage;
use oneiro_scene::dream::{SiteKind, SportKind};
use oneiro_space::plane::middle;
use svg::node::element::{Group, Title};

use super::labels::Kind;
use super::pen::{self, INK};
use super::sheet::{Sheet, Stroke};

const GATE: &str = "#15803d";

pub(super) fn draw(sheet: &mut Sheet, stage: &Stage) {
    sports(sheet, stage);
    checkpoints(sheet, stage);
    for route in stage.paving.routes.values() {
        for (id, stop) in &route.stops {
            let (at, square) = (route.points[stop.point], "M-3,-3h6v6h-6z");
            let symbol = Group::new().add(pen::outlined(square, "#fff", INK, 1.5));
            sheet.symbol("stop of a route", at, 3.5, symbol);
            sheet.labels.beside(Kind::Detail, id, sheet.at(at), 3.5);
        }
    }
    sites(sheet, stage);

    let arrow = pen::outlined("M10,0 -7,7 -3,0 -7,-7z", "#d92d20", "#fff", 1.5);
    sheet.symbol(
        "spawn",
        stage.car.at(),
        9.0,
        pen::turned(DVec2::ZERO, stage.car.heading).add(arrow),
    );
    sheet.labels.beside(Kind::Spawn, "spawn", sheet.at(stage.car.at()), 9.0);
}

/// Each is marked at its door. One with no label and many of its kind is named only close up.
fn sites(sheet: &mut Sheet, stage: &Stage) {
    const MANY: usize = 8;
    const ROOMY_SCALE: f64 = 0.25;
    let mut sites: Vec<_> = stage.paving.sites.iter().collect();
    sites.retain(|(_, site)| sheet.view.contains(site.path[0]));
    sites.sort_by_key(|(_, site)| site.kind as u8);
    for &(id, site) in &sites {
        let (door, label) = (site.path[0], site.label.as_deref().unwrap_or(id));
        let (name, color) = site_style(site.kind);
        let is_minor = matches!(site.kind, SiteKind::Home | SiteKind::Stop);
        let radius = if is_minor { 3.0 } else { 4.0 };
        let symbol = Group::new().add(pen::dot(radius, color, "#fff", 1.2));
        let tooltip = Title::new(pen::printable(&format!("{id}: {label}")));
        sheet.explain(name, symbol.clone());
        sheet.symbol(name, door, radius, symbol.add(tooltip));

        let is_common = sites.iter().filter(|(_, other)| other.kind == site.kind).count() > MANY;
        if site.label.is_some() || !(is_minor || is_common) {
            sheet.labels.beside(Kind::Site, label, sheet.at(door), radius);
        } else if !is_common || sheet.scale >= ROOMY_SCALE {
            sheet.labels.beside(Kind::Detail, label, sheet.at(door), radius);
        }
    }
}

fn site_style(kind: SiteKind) -> (&'static str, &'static str) {
    match kind {
        SiteKind::Home => ("site: home", "#8a6d4f"),
        SiteKind::Market => ("site: market", "#e8820c"),
        SiteKind::School => ("site: school", "#c9a400"),
        SiteKind::Hospital => ("site: hospital", "#d6336c"),
        SiteKind::Work => ("site: work", "#546e8a"),
        SiteKind::Civic => ("site: civic", "#7c3aed"),
        SiteKind::Park => ("site: park", "#2f9e44"),
        SiteKind::Station => ("site: station", "#1f2937"),
        SiteKind::Airport => ("site: airport", "#0891b2"),
        SiteKind::Stop => ("site: stop", "#2563eb"),
    }
}

fn sports(sheet: &mut Sheet, stage: &Stage) {
    for (id, sport) in &stage.sports {
        let Some(pitch) = stage.paving.surfaces.get(&sport.surface) else { continue };
        let (name, color) = match sport.kind {
            SportKind::Football => ("football ground", "#0f766e"),
            SportKind::Basketball => ("basketball ground", "#c2410c"),
        };
        sheet.line(name, &pitch.points, true, &[Stroke::solid(color, 1.8)]);
        sheet.labels.beside(Kind::Landmark, id, sheet.at(middle(&pitch.points)), 0.0);
    }
}

/// A gate with an arrow through it, numbered in the order in which they are passed.
fn checkpoints(sheet: &mut Sheet, stage: &Stage) {
    for (number, (id, gate)) in (1..).zip(&stage.paving.checkpoints) {
        let across = gate.dir.normalize_or(DVec2::X).perp() * gate.width / 2.0;
        let ends = [gate.at - across, gate.at + across];
        sheet.line("checkpoint", &ends, false, &[Stroke::solid(GATE, 2.2)]);
        let arrow = pen::filled("M7,0 0,4.5 0,-4.5z", GATE);
        let symbol = pen::turned(DVec2::ZERO, gate.dir.to_angle()).add(arrow);
        sheet.symbol("checkpoint", gate.at, 6.0, symbol);
        sheet.labels.beside(Kind::Landmark, &format!("{number}. {id}"), sheet.at(gate.at), 8.0);
    }
}
