//! All that is paved or painted, in the order in which the ground's own paint is laid.

use glam::{DVec2, dvec2};
use oneiro_scene::dream::{EffectKind, PathSurface, RoadStyle, RouteKind};
use oneiro_scene::{Paving, Route, Stage, Street};
use oneiro_space::bridge::footprint;
use oneiro_space::route::{corridor, is_loop};
use oneiro_space::streets::{CIRCUIT_KERB, band, circuit, zebras};

use super::labels::Kind;
use super::pen;
use super::sheet::{Sheet, Stroke};

const CASING: &str = "#9a958a";
const SIDEWALK: &str = "#e2dccd";
const CYCLE_TRACK: &str = "#e0a08e";
const CARRIAGEWAY: &str = "#ffffff";
const CIRCUIT: &str = "#fbe3a1";
const ZEBRA: &str = "#565b64";
/// A name may cover a crossing that is no more pixels wide than this.
const FAINT_CROSSING: f64 = 5.0;

pub(super) fn draw(sheet: &mut Sheet, stage: &Stage) {
    let paving = &stage.paving;
    for surface in paving.surfaces.values() {
        match surface.color {
            Some(color) => sheet.area("surface", &surface.points, color, "none"),
            None => sheet.line("unpainted surface", &surface.points, true, &[dashed(CASING, 0.8)]),
        }
    }
    for (id, bridge) in &stage.land.bridges {
        let deck = footprint(bridge);
        sheet.area("bridge", &deck.corners(), "#bfae92", "#5c4c36");
        let reach = deck.area().size().min_element() / 2.0 * sheet.scale;
        sheet.labels.beside(Kind::Landmark, id, sheet.at(deck.center), reach);
    }
    for site in paving.sites.values() {
        sheet.line("path to a door", &site.path, false, &cased(SIDEWALK, site.width * sheet.scale));
    }
    paving.routes.values().for_each(|route| bed(sheet, route));
    roads(sheet, paving);
    crossings(sheet, paving);

    for effect in paving.effects.values() {
        match effect.kind {
            EffectKind::Ice => sheet.area("ice", &effect.points, "#c9f0fa", "#58b4d0"),
            EffectKind::Boost => sheet.area("boost", &effect.points, "#f7a93e", "#c26a08"),
        }
    }
    for marking in paving.markings.values() {
        let (trace, width) = (sheet.trace(&marking.points, marking.closed), marking.width);
        sheet.add(pen::stroked(&trace, marking.color, (width * sheet.scale).max(0.5)));
    }
}

/// The lines along which routes of some kinds run.
pub(super) fn routes(sheet: &mut Sheet, paving: &Paving, is_wanted: fn(RouteKind) -> bool) {
    for (id, route) in paving.routes.iter().filter(|(_, route)| is_wanted(route.terms.kind)) {
        let (name, strokes) = route_style(route.terms.kind);
        sheet.line(name, &route.points, is_loop(route), &strokes);
        sheet.labels.along(Kind::Route, id, &sheet.all_at(&route.points), is_loop(route));
    }
}

fn dashed(color: &'static str, width: f64) -> Stroke {
    Stroke { color, width, dashes: "5 4" }
}

fn cased(color: &'static str, width: f64) -> [Stroke; 2] {
    [Stroke::solid(CASING, width + 1.0), Stroke::solid(color, width)]
}

/// The ground that a path, railway or runway takes.
fn bed(sheet: &mut Sheet, route: &Route) {
    let Some(corridor) = corridor(route) else { return };
    let (name, color) = match (route.terms.kind, route.terms.surface) {
        (RouteKind::Rail, _) => ("ballast", "#cfcabf"),
        (RouteKind::Air, _) => ("runway", "#aeb2b8"),
        (_, Some(PathSurface::Cycle)) => ("cycle track", CYCLE_TRACK),
        (_, Some(PathSurface::Paved)) => ("paved path", SIDEWALK),
        (_, Some(PathSurface::Trail) | None) => ("trail", "#dcc79c"),
    };
    let strokes = cased(color, 2.0 * corridor.reach * sheet.scale);
    sheet.line(name, &corridor.line, corridor.closed, &strokes);
}

fn route_style(kind: RouteKind) -> (&'static str, Vec<Stroke>) {
    let dotted = |color| Stroke { color, width: 1.5, dashes: "1.5 3" };
    let ties = |color| Stroke { color, width: 5.0, dashes: "1 6" };
    match kind {
        RouteKind::Rail => ("railway", vec![Stroke::solid("#3d4148", 3.2), dashed("#ffffff", 1.6)]),
        RouteKind::Tram => ("tram route", vec![Stroke::solid("#a03c96", 1.3), ties("#a03c96")]),
        RouteKind::Street => ("street route", vec![Stroke::solid("#2f74d0", 1.3)]),
        RouteKind::Path => ("path route", vec![dashed("#9a6428", 1.2)]),
        RouteKind::Walk => ("walking route", vec![dotted("#d2542a")]),
        RouteKind::Water => ("boat route", vec![dashed("#175e94", 1.3)]),
        RouteKind::Air => ("flight", vec![Stroke { dashes: "12 4 2 4", ..dashed("#6a55c8", 1.3) }]),
        RouteKind::Ambient => ("ambient route", vec![dotted("#2c8a6c")]),
    }
}

/// The streets go between the circuit's kerbs and its asphalt, which opens the kerbs where they join.
fn roads(sheet: &mut Sheet, paving: &Paving) {
    let Some(road) = &paving.road else { return streets(sheet, paving) };
    let (line, inside) = (circuit(road), (road.width - 2.0 * CIRCUIT_KERB) * sheet.scale);
    let color = if road.style == RoadStyle::Racing { "#cf5a4a" } else { CASING };
    let kerbs = Stroke::solid(color, inside + (4.0 * CIRCUIT_KERB * sheet.scale).max(2.0));
    let asphalt = Stroke::solid(CIRCUIT, inside);
    sheet.line("circuit", &line, true, &[kerbs, asphalt]);
    streets(sheet, paving);
    sheet.line("circuit", &line, true, &[asphalt]);
    sheet.labels.along(Kind::Street, &road.id, &sheet.all_at(&line), true);
}

/// Each band of every street, from the outside in, so that junctions form by overlap.
fn streets(sheet: &mut Sheet, paving: &Paving) {
    let casing = 0.8 / sheet.scale;
    let mut lay = |name: Option<&str>,
                   color: &'static str,
                   reach: &dyn Fn(&Street) -> Option<f64>| {
        let bands = paving.streets.values().filter_map(|street| Some(band(street, reach(street)?)));
        let pieces = bands.flatten().filter(|piece| sheet.shows(piece));
        let trace: String = pieces.map(|piece| sheet.trace(&piece, true)).collect();
        if !trace.is_empty() {
            sheet.add(pen::filled(&trace, color));
            name.into_iter().for_each(|name| sheet.explain_area(name, color, CASING));
        }
    };
    lay(None, CASING, &|it| Some(it.reserved_reach() + casing));
    lay(Some("sidewalk"), SIDEWALK, &|it| (it.sidewalk > 0.0).then(|| it.reserved_reach()));
    lay(Some("cycle track"), CYCLE_TRACK, &|it| it.cycle_width.map(|_| it.riding_reach()));
    lay(Some("street"), CARRIAGEWAY, &|it| Some(it.carriageway_reach()));

    for (id, street) in &paving.streets {
        sheet.labels.along(Kind::Street, id, &sheet.all_at(&street.points), false);
    }
}

fn crossings(sheet: &mut Sheet, paving: &Paving) {
    let stripe = pen::number((5.0 * sheet.scale).max(1.2));
    for zebra in paving.crossings.values().flat_map(|crossing| zebras(paving, crossing)) {
        let across: [DVec2; 2] =
            [-zebra.kerb, zebra.kerb].map(|y| zebra.footprint.point(dvec2(0.0, y)));
        if sheet.shows(&across) {
            let width = 2.0 * zebra.footprint.half.x * sheet.scale;
            let bars = pen::stroked(&sheet.trace(&across, false), ZEBRA, width);
            sheet.add(bars.set("stroke-dasharray", stripe));
            if width > FAINT_CROSSING {
                sheet.labels.keep_clear(sheet.at(zebra.footprint.center), width / 2.0);
            }
            sheet.explain_line("crossing", &[Stroke { color: ZEBRA, width: 8.0, dashes: "2.6" }]);
        }
    }
}
