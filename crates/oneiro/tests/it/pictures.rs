//! `shot` and `map`, by their pixels and their elements.

use std::fs;
use std::io::Cursor;

use oneiro::export::{Camera, Fault, Map, Picture, Shot, Size, Target, Viewpoint};
use oneiro::math::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use oneiro::scene::Site;
use oneiro::scene::dream::SiteKind;
use oneiro::space::daylight::Hour;
use oneiro::{Scene, World};
use roxmltree::{Document, Node};

use crate::cli::Folder;
use crate::support::*;

/// A tower 100 high at [`SPOT`], whose roof glows at night, and a lamp 100 to its left.
const TOWER: &str = "material roof(style=toon, colors=[#303030, #303030], night=#ffe080);
    object tower(label=\"Tower\") {
        body(interaction=solid, radius=20, height=100);
        part shaft(shape=box, material=m, at=[0,49,0], size=[40,98,40]);
        part top(shape=box, material=roof, at=[0,99,0], size=[40,2,40]);
    }
    object light(label=\"Light\") {
        body(interaction=solid, radius=4, height=30);
        part post(shape=box, material=m, at=[0,15,0], size=[2,30,2]);
        lamp(at=[0,30,0], radius=40, color=#ffffff);
    }
    place keep(object=tower, at=[2000,2000], heading_deg=20);
    place lantern(object=light, at=[1900,2000]);";
const SPOT: DVec3 = dvec3(2000.0, 0.0, 2000.0);

fn take(scene: Scene, camera: Camera, hour: f64) -> Picture {
    let world = World::new(scene, 0).unwrap();
    let shot = Shot { camera, size: Size::new(300, 300).unwrap(), hour: Hour(hour) };
    shot.take(world.scene(), &oneiro::instances(&world)).unwrap()
}

/// Straight down on [`SPOT`], at a unit to the pixel.
fn overhead(statements: &str, hour: f64) -> Picture {
    let (viewpoint, target) = (Viewpoint::Overhead, Target::Point(SPOT));
    take(scene(&with_world(statements)), Camera { viewpoint, target, ..Camera::default() }, hour)
}

fn pixel(picture: &Picture, from_middle: DVec2) -> [u8; 3] {
    let at = (from_middle + 150.0).as_uvec2();
    picture.pixels()[(at.y * picture.width() + at.x) as usize]
}

fn brightness(picture: &Picture, from_middle: DVec2) -> f64 {
    pixel(picture, from_middle).map(f64::from).iter().sum::<f64>() / 3.0
}

#[test]
fn a_shadow_falls_away_from_the_sun_as_far_as_the_sun_is_low() {
    for hour in [10.0, 12.0, 14.0] {
        let (picture, sun) = (overhead(TOWER, hour), Hour(hour).towards_sun());
        let tip = -sun.xz() / sun.y * 100.0;
        let [sunward, under, beyond] = [-0.8, 0.8, 1.45].map(|it| brightness(&picture, tip * it));
        assert!(under < 0.8 * sunward && under < 0.8 * beyond, "{sunward} {under} {beyond}");
    }
}

#[test]
fn night_is_dark_except_for_what_glows_and_under_lamps() {
    let [day, night] = [12.0, 0.0].map(|hour| overhead(TOWER, hour));
    let (grass, roof, pool) = (dvec2(100.0, 100.0), DVec2::ZERO, dvec2(-110.0, 5.0));
    assert!(brightness(&night, grass) < 0.5 * brightness(&day, grass));
    assert!(brightness(&night, roof) > 180.0 && brightness(&day, roof) < 70.0);
    assert!(brightness(&night, pool) > 2.0 * brightness(&night, grass));
    assert_between(brightness(&day, pool) / brightness(&day, grass), 0.85, 1.15);
}

#[test]
fn edges_are_antialiased() {
    let picture = overhead(TOWER, 0.0);
    let around = (-30..30).flat_map(|y| (-30..30).map(move |x| dvec2(x.into(), y.into())));
    let blended = around.filter(|&at| (90.0..175.0).contains(&brightness(&picture, at)));
    assert!(blended.count() > 40);
}

#[test]
fn later_paint_covers_earlier_and_water_covers_its_bed() {
    let square = |id: &str, color: &str, left: u32| {
        let points = format!("[[{left},1900],[2140,1900],[2140,1950],[{left},1950]]");
        format!("surface {id}(color={color}, points={points});")
    };
    let pond = "water pond(points=[[1850,2000],[2150,2000],[2150,2200],[1850,2200]], level=0,
        depth=10, bank=20, color=#0030c0, flow=[0,0], drag=1, waves=[40,1,0]);";
    let world = square("under", "#ff0000", 1860) + &square("over", "#0000ff", 2000) + pond;
    let picture = overhead(&world, 12.0);
    let strongest = |x, y| (0..3).max_by_key(|&channel| pixel(&picture, dvec2(x, y))[channel]);
    let seen = [(-70.0, -75.0), (70.0, -75.0), (0.0, -25.0), (0.0, 100.0)];
    assert_eq!(seen.map(|(x, y)| strongest(x, y).unwrap()), [0, 2, 1, 2]);
}

#[test]
fn a_placement_is_framed_under_the_sky() {
    let camera = Camera { target: Target::Named("keep".into()), ..Camera::default() };
    let picture = take(scene(&with_world(TOWER)), camera, 12.0);
    let ([red, green, _], [sky_red, _, sky_blue]) =
        (pixel(&picture, DVec2::ZERO), pixel(&picture, dvec2(-140.0, -149.0)));
    assert!(red > green && sky_blue > sky_red);
}

fn written(folder: &Folder, command: &str, status: i32) -> Vec<u8> {
    let ran = folder.oneiro(&format!("{command} main.dream -o out"), "");
    assert_eq!(ran.status, status, "{}", ran.err);
    fs::read(folder.0.path().join("out")).unwrap()
}

#[test]
fn the_same_source_gives_the_same_bytes() {
    let folder = Folder::new(&with_world(&format!("{TOWER} {RIVER} {BRIDGE}")));
    for command in ["shot --size 160x90", "shot --size 160x90 --object tower", "map"] {
        assert!(written(&folder, command, 0) == written(&folder, command, 0));
    }
}

#[test]
fn the_hour_follows_the_tick() {
    let folder = Folder::new(&with_world("daylight(cycle_s=120, start_hour=12);"));
    let shot = |time: &str| written(&folder, &format!("shot --size 64x36 {time}"), 0);
    assert!(shot("--tick 1500") == shot("--hour 17"));
    assert!(shot("--tick 1500") != shot("--tick 0"));
}

#[test]
fn a_traveller_is_drawn_where_the_tick_has_taken_it() {
    let folder = Folder::new(&with_world(
        "route lane(kind=ambient, mode=shuttle, speed=40) {
            point(at=[1900,2000]); point(at=[2100,2000]);
        }
        object ghost(label=\"Ghost\") {
            body(interaction=decor, radius=10, height=20);
            part cube(shape=box, material=m, at=[0,10,0], size=[20,20,20]);
        }
        place rover(object=ghost, route=lane, role=npc);",
    ));
    let command = "shot --size 64x64 --overhead --target 2000,0,2000 --tick";
    let shot = |tick: u32| written(&folder, &format!("{command} {tick}"), 0);
    assert!(shot(0) != shot(120));
}

#[test]
fn every_kind_of_picture_is_a_png_of_the_size_asked_for() {
    let objects = format!("{MATERIAL} {}", TOWER.split("place").next().unwrap());
    for source in [with_world(""), with_object(CUBE), objects] {
        let folder = Folder::new(&source);
        for (width, height) in [(1, 1), (3, 200), (201, 99)] {
            let bytes = written(&folder, &format!("shot --size {width}x{height}"), 0);
            let png = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
            assert_eq!(png.info().size(), (width, height));
        }
    }
}

#[test]
fn bad_options_are_explained_and_write_nothing() {
    let (world, object) = (Folder::new(&with_world(TOWER)), Folder::new(&with_object(CUBE)));
    for (folder, options, status, phrase) in [
        (&world, "shot --eye 5,5,5 --target 5,5,5", 2, "the eye is at the target"),
        (&world, "shot --eye NaN,5,5", 2, "are numbers from"),
        (&world, "shot --target 1,inf,1", 2, "are numbers from"),
        (&world, "shot --eye 5,-5,5", 2, "under the ground"),
        (&world, "shot --eye 5,5", 2, "expected 3 numbers"),
        (&world, "shot --size 0x10", 2, "from 1 to 4096"),
        (&world, "shot --size 4097x10", 2, "from 1 to 4096"),
        (&world, "shot --fov NaN", 2, "field of view"),
        (&world, "shot --hour 25", 2, "from 0 to 24"),
        (&world, "shot --at kep", 2, "did you mean `keep`?"),
        (&world, "shot --object towr", 2, "did you mean `tower`?"),
        (&world, "shot --object tower --hour 3", 2, "cannot be used with"),
        (&world, "map --area 0,0,NaN,100", 2, "along each side"),
        (&world, "map --area 5000,0,6000,100", 2, "outside the world"),
        (&object, "shot --overhead", 2, "no `world`"),
        (&object, "map", 1, "no `world`"),
    ] {
        let ran = folder.oneiro(&format!("{options} main.dream -o out"), "");
        assert!(ran.status == status && ran.err.contains(phrase), "{options}: {}", ran.err);
        assert!(!folder.0.path().join("out").exists());
    }
}

fn part<'a>(svg: &'a Document, id: &str) -> Node<'a, 'a> {
    svg.descendants().find(|node| node.attribute("id") == Some(id)).unwrap()
}

fn texts<'a>(node: Node<'a, 'a>) -> Vec<&'a str> {
    let elements = node.descendants().filter(|node| node.has_tag_name("text"));
    elements.filter_map(|node| Some(node.text()?.trim())).collect()
}

fn map_of(statements: &str, options: &str, status: i32) -> String {
    let folder = Folder::new(&with_world(statements));
    String::from_utf8(written(&folder, &format!("map{options}"), status)).unwrap()
}

#[test]
fn a_map_names_what_it_shows() {
    let world = format!("{RIVER} {BRIDGE}");
    let [whole, cropped] = ["", " --area 1700,1800,2300,2600"].map(|it| map_of(&world, it, 0));
    let [whole, cropped] = [&whole, &cropped].map(|svg| Document::parse(svg).unwrap());
    assert_eq!(texts(part(&whole, "labels")), ["spawn", "high", "river", "span"]);
    assert_eq!(texts(part(&cropped, "labels")), ["river", "span"]);
    assert!(texts(part(&whole, "legend")).contains(&"street"));
    assert!(!texts(part(&cropped, "legend")).contains(&"street"));
    assert_eq!(texts(part(&cropped, "rulers"))[0], "1700");
}

/// A world with sites that all have their doors at one point.
fn with_sites(labels: &[&str]) -> Scene {
    let mut scene = scene(&with_world(TOWER));
    let site = |label: &str| Site {
        placement: "keep".into(),
        kind: SiteKind::Civic,
        label: Some(label.to_owned()),
        street: "high".into(),
        path: vec![dvec2(2000.0, 1980.0), dvec2(2000.0, 550.0)],
        width: 12.0,
        serves: Vec::new(),
    };
    let sites = (0..).zip(labels).map(|(index, label)| (format!("s{index}").into(), site(label)));
    scene.stage.as_mut().unwrap().paving.sites.extend(sites);
    scene
}

#[test]
fn labels_that_have_no_room_are_left_out() {
    let svg = Map { scene: Some(&with_sites(&["Hall"; 30])), ..Map::default() }.svg();
    let svg = Document::parse(&svg).unwrap();
    let halls = texts(part(&svg, "labels")).into_iter().filter(|&text| text == "Hall");
    assert_between(halls.count() as f64, 1.0, 8.0);
}

#[test]
fn hostile_text_stays_text() {
    let hostile = "</text><script>&\"'東京\u{0}\u{1b}\u{ffff}";
    let mut scene = with_sites(&[hostile]);
    scene.objects["tower"].label = hostile.to_owned();
    let faults = [Fault { message: hostile.to_owned(), is_error: true, at: Some(SPOT.xz()) }];
    let svg = Map { title: hostile, scene: Some(&scene), crop: None, faults: &faults }.svg();
    let svg = Document::parse(&svg).unwrap();
    assert!(!svg.descendants().any(|node| node.has_tag_name("script")));
    assert!(
        texts(part(&svg, "labels")).contains(&"</text><script>&\"'東京\u{fffd}\u{fffd}\u{fffd}")
    );
}

#[test]
fn a_failing_world_is_mapped_with_its_errors_marked() {
    let svg = map_of("place jam(object=block, at=[500,500]);", "", 1);
    let svg = Document::parse(&svg).unwrap();
    assert_eq!(texts(part(&svg, "markers"))[0], "1");
    assert!(texts(part(&svg, "faults"))[1].contains("main.dream:"));
    assert!(texts(part(&svg, "labels")).contains(&"high"));

    let unparsed = written(&Folder::new("world(size="), "map", 1);
    let svg = Document::parse(str::from_utf8(&unparsed).unwrap()).unwrap();
    assert_eq!(texts(part(&svg, "faults"))[0], "1");
}

#[test]
fn something_indoors_is_shown_with_its_room_cut_away() {
    let scene = scene(&with_world(&format!(
        "{HUT} material red(style=glow, colors=[#ff0000, #ff0000]);
        object ball(label=\"B\") {{ {BODY} part p(shape=sphere, material=red, at=[0,4,0], size=[8,8,8]); }}
        place home(object=hut, at=[2000,2000]); place toy(object=ball, at=[2010,2010], scale=0.5);"
    )));
    let camera = Camera {
        viewpoint: Viewpoint::Overhead,
        target: Target::Named("toy".into()),
        ..Camera::default()
    };
    let [red, green, _] = pixel(&take(scene, camera, 12.0), DVec2::ZERO);
    assert!(red > 180 && green < 100, "{red} {green}");
}
