//! Messages are part of the product: read these as prose. `UPDATE_EXPECT=1` rewrites them.

use expect_test::{Expect, expect};
use oneiro::{Bundle, Source};

use crate::support::*;

#[track_caller]
fn check(main: &str, expected: Expect) {
    expected.assert_eq(&rendered(&bundle(main, &[]).compile()));
}

#[test]
fn slips_get_a_suggestion_and_no_second_error() {
    check(
        &with_object(
            "part a(shape=box, materal=m, at=[0,0,0], size=[1,1,1]);
part b(shape=cilinder, material=m, at=[0,0,0], size=[1,1,1]);
prat c();
let width(value=2); part d(shape=box, material=m, at=[widht,0,0], size=[1,1,1]);",
        ),
        expect![[r#"
            error[unknown-field]: `part` has no field `materal`
             --> main.dream:5:19
              |
            5 | part a(shape=box, materal=m, at=[0,0,0], size=[1,1,1]);
              |                   ^^^^^^^
              |
              = help: did you mean `material`?
            error[type]: `shape` must be `box`, `sphere`, `cylinder`, `cone`, `pyramid`, `icosphere`, `capsule`, `torus` or `prism`, not `cilinder`
             --> main.dream:6:14
              |
            6 | part b(shape=cilinder, material=m, at=[0,0,0], size=[1,1,1]);
              |              ^^^^^^^^
              |
              = help: did you mean `cylinder`?
            error[unknown-command]: there is no command `prat`
             --> main.dream:7:1
              |
            7 | prat c();
              | ^^^^
              |
              = help: did you mean `part`?
            error[unknown-name]: there is no constant named `widht`
             --> main.dream:8:55
              |
            8 | let width(value=2); part d(shape=box, material=m, at=[widht,0,0], size=[1,1,1]);
              |                                                       ^^^^^
              |
              = help: did you mean `width`?
        "#]],
    );
}

#[test]
fn parsing_goes_on_after_each_syntax_error() {
    check(
        "material a(style=toon, colors=[#fff, #ffffff]);
let b(value=1)
let c(value: 2);
let d(value=sqrt(2));
object e(label=“Crate”) { body(interaction=solid, radius=c, height=b*d); part p(shape=box, material=a, at=[0,0,0]); };
/* gone */",
        expect![[r#"
            error[syntax]: a colour has exactly six hexadecimal digits
             --> main.dream:2:32
              |
            2 | material a(style=toon, colors=[#fff, #ffffff]);
              |                                ^^^^ expected `#rrggbb`
            error[syntax]: this statement has no `;`
             --> main.dream:3:15
              |
            3 | let b(value=1)
              |               ^ expected `;`
            error[syntax]: expected `=`, found `:`
             --> main.dream:4:12
              |
            4 | let c(value: 2);
              |            ^ expected `=`
              |
              = help: a field is written `name=value`
            error[unknown-function]: there is no function `sqrt`
             --> main.dream:5:13
              |
            5 | let d(value=sqrt(2));
              |             ^^^^
              |
              = help: the functions are `sin` and `cos`; a constructor's fields are written `name=value`
            error[syntax]: expected a value, found `“Crate”`
             --> main.dream:6:16
              |
            6 | object e(label=“Crate”) { body(interaction=solid, radius=c, height=b*d); part p(shape=box, material=a, at=[0,0,0]); };
              |                ^^^^^^^ expected a value
              |
              = help: replace curly quotes with straight ones: `"`
            error[missing-field]: `part` needs `size`
             --> main.dream:6:74
              |
            6 | object e(label=“Crate”) { body(interaction=solid, radius=c, height=b*d); part p(shape=box, material=a, at=[0,0,0]); };
              |                                                                          ^^^^^^ expected `size=` and a list of 3 numbers
              |
              = help: `size`: The box's full extent.
            error[syntax]: this `;` ends no statement
             --> main.dream:6:118
              |
            6 | object e(label=“Crate”) { body(interaction=solid, radius=c, height=b*d); part p(shape=box, material=a, at=[0,0,0]); };
              |                                                                                                                      ^
              |
              = help: remove it: a `}` needs none
            error[syntax]: expected a statement, found `/*`
             --> main.dream:7:1
              |
            7 | /* gone */
              | ^^ expected a statement
              |
              = help: a comment starts with `//` and runs to the end of the line
        "#]],
    );
}

#[test]
fn an_unclosed_block_is_the_only_error() {
    check(
        "object a(label=\"A\") {\n  group g() {\n}\nworld(size=[9,9], spawn=[1,1], heading_deg=0);",
        expect![[r#"
        error[syntax]: this block is never closed
         --> main.dream:2:21
          |
        2 | object a(label="A") {
          |                     ^ expected a `}` to match
    "#]],
    );
}

#[test]
fn an_error_in_a_component_shows_the_uses_that_led_there() {
    check(
        &(with_object(
            "repeat row(index=i, count=4) {\n  use post(component=fence, args=[i*50]);\n}",
        ) + "component fence(params=[h]) {\n  use p(component=plank, args=[h+1]);\n}
component plank(params=[h]) {\n  part p(shape=box, material=m, at=[0,0,0], size=[1,h,1]);\n}"),
        expect![[r#"
            error[range]: the Y of `size`, once placed in its object, must be 0.1 to 128, not 151
              --> main.dream:13:50
               |
            13 |   part p(shape=box, material=m, at=[0,0,0], size=[1,h,1]);
               |                                                  ^^^^^^^
               |
            note: in this use of `plank`
              --> main.dream:10:3
               |
            10 |   use p(component=plank, args=[h+1]);
               |   ^^^^^
            note: in this use of `fence`
              --> main.dream:6:3
               |
             6 |   use post(component=fence, args=[i*50]);
               |   ^^^^^^^^
            note: when `i` is 3
              --> main.dream:5:1
               |
             5 | repeat row(index=i, count=4) {
               | ^^^^^^^^^^
        "#]],
    );
}

#[test]
fn types_say_what_was_expected() {
    check(
        &with_object(
            "part a(shape=\"box\", material=m, at=[0,0], size=[1,1,true], motion=swing(axis=x));
group g() { body(interaction=solid, radius=8, height=8); }",
        ),
        expect![[r#"
            error[type]: `shape` must be `box`, `sphere`, `cylinder`, `cone`, `pyramid`, `icosphere`, `capsule`, `torus` or `prism`, not text
             --> main.dream:5:14
              |
            5 | part a(shape="box", material=m, at=[0,0], size=[1,1,true], motion=swing(axis=x));
              |              ^^^^^
              |
              = help: write it without quotes
            error[type]: `at` must be a list of 3 numbers, not a list of 2
             --> main.dream:5:36
              |
            5 | part a(shape="box", material=m, at=[0,0], size=[1,1,true], motion=swing(axis=x));
              |                                    ^^^^^
            error[type]: each item of `size` must be a number, not `true`
             --> main.dream:5:53
              |
            5 | part a(shape="box", material=m, at=[0,0], size=[1,1,true], motion=swing(axis=x));
              |                                                     ^^^^
            error[unknown-constructor]: `swing` cannot be used here
             --> main.dream:5:67
              |
            5 | part a(shape="box", material=m, at=[0,0], size=[1,1,true], motion=swing(axis=x));
              |                                                                   ^^^^^ expected `spin`, `roll` or `sway`
            error[context]: `body` cannot stand here
             --> main.dream:6:13
              |
            6 | group g() { body(interaction=solid, radius=8, height=8); }
              |             ^^^^
              |
              = help: it belongs directly in an `object`
        "#]],
    );
}

#[test]
fn a_duplicate_names_both_places() {
    check(
        &(with_object(CUBE) + "let m(value=1);"),
        expect![[r#"
        error[duplicate]: the id `m` is already taken
         --> main.dream:7:5
          |
        7 | let m(value=1);
          |     ^
          |
          = help: a block has one set of ids, whatever they name
        note: it is first used here
         --> main.dream:2:10
          |
        2 | material m(style=toon, colors=[#806040, #402010]);
          |          ^
    "#]],
    );
}

#[test]
fn cycles_show_their_links() {
    check(
        &(with_object(CUBE)
            + "let a(value=b); let b(value=a+1);
component c() { use u(component=d); }
component d() { use u(component=c); }"),
        expect![[r#"
            error[cycle]: constant `a` depends on itself
             --> main.dream:7:29
              |
            7 | let a(value=b); let b(value=a+1);
              |                             ^
              |
            note: by way of `b`
             --> main.dream:7:13
              |
            7 | let a(value=b); let b(value=a+1);
              |             ^
            error[cycle]: component `c` uses itself
             --> main.dream:9:33
              |
            9 | component d() { use u(component=c); }
              |                                 ^
              |
            note: by way of `d`
             --> main.dream:8:17
              |
            8 | component c() { use u(component=d); }
              |                 ^^^^^
        "#]],
    );
}

#[test]
fn module_errors_are_placed_in_their_own_files() {
    let kit = with_object("part p(shape=box, material=m, at=[0,0,0], size=[1,1,200]);")
        + "include back(module=kit);";
    let main =
        "asset a(module=kit, object=o);\nasset b(module=kit, object=oo);\ninclude c(module=gone);";
    expect![[r#"
        error[unknown-name]: module `kit` has no object `oo`
         --> main.dream:3:28
          |
        3 | asset b(module=kit, object=oo);
          |                            ^^
        error[unknown-module]: cannot load module `gone`: it is not among the bundled sources
         --> main.dream:4:18
          |
        4 | include c(module=gone);
          |                  ^^^^
        error[range]: the Z of `size` must be 0.1 to 128, not 200
         --> kit.dream:5:48
          |
        5 | part p(shape=box, material=m, at=[0,0,0], size=[1,1,200]);
          |                                                ^^^^^^^^^
        error[cycle]: module `kit` ends up importing itself
         --> kit.dream:7:21
          |
        7 | include back(module=kit);
          |                     ^^^
          |
        note: `kit` is imported here
         --> main.dream:2:16
          |
        2 | asset a(module=kit, object=o);
          |                ^^^
    "#]]
    .assert_eq(&rendered(&bundle(main, &[("kit", &kit)]).compile()));
}

#[test]
fn what_does_nothing_yet_is_warned_about_once() {
    check(
        &with_world(
            "scenario errand(seed=1, max_steps=9) {
            item egg(label=\"Egg\"); location farm(label=\"Farm\", at=[0,0]); location shop(label=\"Shop\", at=[9,0]);
            link lane(from=farm, to=shop, steps=1); agent cart(at=farm, budget=0, capacity=1);
            stock nest(at=farm, item=egg, mode=source, quantity=1); stock tray(at=shop, item=egg, mode=sink, quantity=0);
            objective supply(agent=cart, kind=deliver, at=shop, item=egg, quantity=1); }",
        ),
        expect![[r#"
            warning[no-effect]: `scenario` is checked, but does not act in play yet
             --> main.dream:5:9
              |
            5 |         scenario errand(seed=1, max_steps=9) {
              |         ^^^^^^^^^^^^^^^
        "#]],
    );
}

#[test]
fn a_wrong_header_is_named() {
    let errors = |text| errors_of(&Bundle::of(Source::new("a", text)));
    assert_eq!(errors(""), ["expected the header `dream 2;`, found the end of the file"]);
    assert_eq!(errors("dream 3; include a(module=b);")[0], "this version of Dream is not known");
    assert_eq!(errors("dream 2; let a(value=1);"), ["this file makes nothing"]);
}

#[test]
fn each_rule_is_reported_alone() {
    let part = |fields: &str| {
        with_object(&format!("part p(material=m, at=[0,0,0], size=[9,9,9], {fields});"))
    };
    let beside_cube = |statements: &str| with_object(&format!("{CUBE} {statements}"));
    let cases = [
        (part("shape=box, taper=0.5"), "only a cylinder can taper"),
        (part("shape=box, faceted=false"), "takes `faceted`"),
        (
            part("shape=cone, faceted=true, deform=deform(seed=1, amount=0.1)"),
            "both faceted and deformed",
        ),
        (part("shape=prism"), "needs an `outline`"),
        (part("shape=prism, outline=[[0,0],[1,1],[1,0],[0,1]]"), "crosses or touches"),
        (part("shape=prism, outline=[[0,0],[1,0],[0,0.5]]"), "must reach 0 and 1"),
        (part("shape=box, rot_deg=[0,0,1/0]"), "divides by zero"),
        (
            beside_cube(
                "group g(scale=0.004) { part p(shape=box, material=m, at=[0,0,0], size=[9,90,90]); }",
            ),
            "not 0.036",
        ),
        (
            beside_cube(
                "beam b(shape=box, material=m, from=[0,0,0], to=[0,0.4,0], width=1, depth=1);",
            ),
            "at least 0.5",
        ),
        (beside_cube("contact c(at=[0,0,0], height=4);"), "exactly one of `radius` and `size`"),
        (beside_cube("measure(kind=car, axis=y, meters=4);"), "measured along `x`"),
        (beside_cube("measure(kind=custom, axis=y, meters=9);"), "0.05 to 4, not 4.5"),
        (beside_cube("mount hat(bone=spine) {}"), "no joint with `bone=spine`"),
        (beside_cube("let a(value=b); let b(value=1);"), "no constant named `b`"),
        (
            beside_cube("use u(component=c, args=[1]);") + "component c() {}",
            "takes 0 in `args`, but is given 1",
        ),
        (beside_cube("repeat r(index=i, count=1.5) {}"), "a whole number"),
        (with_object(""), "has no parts"),
        (
            with_object(CUBE) + "hill h(at=[1,1], radius=[200,200], height=9);",
            "in the file that declares `world`",
        ),
        (
            with_world("street s(width=80, sidewalk=0, points=[[900,500],[900,560]]);"),
            "at least 80",
        ),
        (
            with_world("street s(width=80, sidewalk=0, points=[[900,500],[900,900],[950,500]]);"),
            "0 to 120",
        ),
        (with_world("crossing c(street=high, at=[900,510], width=20);"), "10 from the centreline"),
        (
            with_world("crossing c(street=hihg, at=[900,500], width=20);"),
            "no `street` named `hihg`",
        ),
        (with_world("place p(object=block, at=[4001,9]);"), "outside the world"),
        (with_world("place p(object=block, at=[9,9], offset=3);"), "goes only with `route`"),
        (
            with_world("place p(object=block, at=[9,9], role=controllable);"),
            "cannot be controllable",
        ),
        (with_world("surface s(points=[[0,0],[9,0],[0,9]]);"), "needs a `color`"),
        (
            with_world(
                "bridge b(from=[9,9], to=[9,9], width=80, arch=0, style=stone, rails=true);",
            ),
            "80 to 600",
        ),
        (
            with_world("marking k(color=#ffffff, width=1, closed=false) { point(at=[1,1]); }"),
            "2 to 64, not 1",
        ),
    ];
    for (source, phrase) in cases {
        refused(&source, phrase);
    }
}
