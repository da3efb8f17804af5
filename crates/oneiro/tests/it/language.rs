//! What Dream text means: numbers, names, repeats, components and modules.

use oneiro::math::DVec3;
use oneiro::scene::dream::Role;
use oneiro::{Bundle, Source};

use crate::support::*;

/// The value of an expression, read back as the X of a part.
fn value(constants: &str, expression: &str) -> f64 {
    let part = format!("part p(shape=box, material=m, at=[{expression},0,0], size=[1,1,1]);");
    scene(&(with_object(&part) + constants)).objects["o"].parts[0].position.x
}

fn positions(source: &str) -> Vec<DVec3> {
    scene(source).objects["o"].parts.iter().map(|part| part.position).collect()
}

#[test]
fn arithmetic_binds_as_in_school() {
    let cases = [
        ("2+3*4", 14.0),
        ("(2+3)*4", 20.0),
        ("10-4-3", 3.0),
        ("24/4/2", 3.0),
        ("--+3", 3.0),
        ("-2*-3", 6.0),
    ];
    for (expression, expected) in cases {
        assert_eq!(value("", expression), expected, "{expression}");
    }
}

#[test]
fn numbers_take_every_written_form() {
    assert_eq!(
        ["1.", ".5", "007", "2.5e-1", "1E1"].map(|form| value("", form)),
        [1.0, 0.5, 7.0, 0.25, 10.0]
    );
}

#[test]
fn sin_and_cos_take_degrees() {
    assert_between(value("", "sin(30) + cos(60)"), 1.0 - 1e-12, 1.0 + 1e-12);
}

#[test]
fn constants_may_refer_forward() {
    assert_eq!(value("let a(value=b*2); let b(value=4);", "a"), 8.0);
}

#[test]
fn a_local_constant_sees_the_one_that_it_shadows_and_ends_with_its_block() {
    let source = with_object(
        "group g() { let x(value=x+1); part a(shape=box, material=m, at=[x,0,0], size=[1,1,1]); }
        part b(shape=box, material=m, at=[x,0,0], size=[1,1,1]);",
    ) + "let x(value=5);";
    assert_eq!(positions(&source).iter().map(|at| at.x).collect::<Vec<_>>(), [6.0, 5.0]);
}

#[test]
fn repeats_nest_and_count_from_zero() {
    let source = with_object(
        "repeat r(index=i, count=2) { repeat s(index=j, count=2) {
            part p(shape=box, material=m, at=[i,j,0], size=[1,1,1]); } }
        repeat never(index=i, count=0) { part p(shape=box, material=m, at=[1/0,0,0], size=[1,1,1]); }",
    );
    assert_eq!(
        positions(&source),
        [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0]].map(DVec3::from)
    );
}

#[test]
fn a_component_gets_its_arguments_and_none_of_the_callers_locals() {
    let source = with_object("let y(value=9); use u(component=outer, args=[3], materials=[red]);")
        + "let y(value=1); material red(style=glow, colors=[#ff0000,#ff0000]);
        component outer(params=[x], materials=[paint]) { use v(component=inner, args=[x*2], materials=[paint]); }
        component inner(params=[x], materials=[m]) { part p(shape=box, material=m, at=[x,y,0], size=[1,1,1]); }";
    let part = &scene(&source).objects["o"].parts[0];
    assert_eq!(part.position, DVec3::new(6.0, 1.0, 0.0));
    assert_eq!(part.material.colors[0].to_string(), "#ff0000");
}

#[test]
fn a_part_is_named_by_a_hash_of_its_path() {
    let source = with_object(
        "part block(shape=box, material=m, at=[0,0,0], size=[1,1,1]);
        repeat legs(index=i, count=1) { use leg(component=c); }",
    ) + "component c() { part p(shape=box, material=m, at=[0,0,0], size=[1,1,1]); }";
    let ids: Vec<_> =
        scene(&source).objects["o"].parts.iter().map(|part| part.id.clone()).collect();
    assert_eq!(ids, ["d_14e5faab9ce0e362", "d_f23e0dd0dfd1018f"]);
}

#[test]
fn an_asset_brings_one_object_and_an_include_brings_the_world() {
    let kit = with_object(CUBE) + "place stray(object=o, at=[100,100]);";
    let yard = "asset box(module=kit, object=o); place shed(object=box, at=[900,900]);";
    let scene =
        scene_of(&bundle(&with_world("include y(module=yard);"), &[("kit", &kit), ("yard", yard)]));
    let placements = scene.stage.unwrap().placements;
    assert_eq!(placements.keys().collect::<Vec<_>>(), ["shed"]);
    assert_eq!(scene.objects[&placements["shed"].object].label, "O");
}

#[test]
fn the_world_may_be_in_an_included_module() {
    let scene = scene_of(&bundle("include w(module=land);", &[("land", &with_world(""))]));
    assert_eq!(scene.stage.unwrap().size.x, 4000.0);
}

#[test]
fn a_module_may_be_included_twice_only_if_it_adds_nothing_to_the_world() {
    let twice = with_world("include a(module=kit); include b(module=kit);");
    assert!(errors_of(&bundle(&twice, &[("kit", &with_object(CUBE))])).is_empty());
    let placing = with_object(CUBE) + "place p(object=o, at=[900,900]);";
    assert!(errors_of(&bundle(&twice, &[("kit", &placing)]))[0].contains("already included"));
}

#[test]
fn an_asset_with_a_control_is_a_drivable_copy() {
    let kit = with_object(&format!("{CUBE} rideable(at=[0,5,0]);"));
    let main = with_world(
        "asset bus(module=kit, object=o); asset mine(module=kit, object=o, control=car);
        place a(object=bus, at=[900,900]); place b(object=mine, at=[1200,900]);",
    );
    let placements = scene_of(&bundle(&main, &[("kit", &kit)])).stage.unwrap().placements;
    assert_eq!((placements["a"].role, placements["b"].role), (Role::Prop, Role::Controllable));
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let clean = format!("dream 2;\n// Ünïcödé\n{}", with_world("").replace("Block", "城 🏠 مدينة"));
    let utf16 = |encode: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(encode).collect()
    };
    let variants: [Vec<u8>; 6] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        clean.replace(", ", ",\t\u{a0}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let expected = scene_of(&Bundle::of(Source::new("a", &clean)));
    for bytes in variants {
        assert_eq!(scene_of(&Bundle::of(Source::decode("b", &bytes))), expected);
    }
}

#[test]
fn bytes_in_another_encoding_are_refused_and_not_guessed_at() {
    let latin1 = Source::decode("a", b"dream 2; unresolved u(label=\"caf\xe9\");");
    assert_eq!(errors_of(&Bundle::of(latin1)), ["this file is not UTF-8 text"]);
}
