//! Each budget admits its limit and refuses one more.

use oneiro::space::errands::WORKER;
use oneiro::space::{Space, Streetscape, Walkways};
use oneiro::{Bundle, Source};

use crate::support::*;

#[track_caller]
fn limit(most: usize, phrase: &str, project: impl Fn(usize) -> Bundle) {
    assert_eq!(errors_of(&project(most)), [""; 0]);
    let errors = errors_of(&project(most + 1));
    assert!(errors.len() == 1 && errors[0].contains(phrase), "wanted `{phrase}`, got {errors:#?}");
}

fn beside_object(statements: &str) -> Bundle {
    bundle(&(with_object(CUBE) + statements), &[])
}

#[test]
fn characters_are_counted_as_utf16() {
    limit(65_536, "65536 characters", |count| {
        let text = format!("dream 2; {} //🏠", with_object(CUBE));
        let padding = "é".repeat(count - text.encode_utf16().count());
        Bundle::of(Source::new("a", text + &padding))
    });
}

#[test]
fn tokens() {
    // The object takes 75, and each constant 8 and one for each sign.
    limit(12_000, "tokens", |count| {
        let constants = numbered(1488, "let c$(value=1);");
        beside_object(&format!(
            "{constants} let last(value={}1);",
            "-".repeat(count - 8 * 1489 - 75)
        ))
    });
}

#[test]
fn expressions() {
    limit(32, "nests at most 32", |n| {
        beside_object(&format!("let a(value={}1{});", "(".repeat(n), ")".repeat(n)))
    });
    limit(64, "chains at most 64", |n| {
        beside_object(&format!("let a(value={}1);", "1+".repeat(n)))
    });
    limit(64, "at most 64 constants", |n| {
        beside_object(
            &(numbered(n - 1, "let c$(value=c%);") + &format!("let c{}(value=1);", n - 1)),
        )
    });
    limit(1_000_000, "further from zero", |n| beside_object(&format!("let a(value={n}/2);")));
}

#[test]
fn nesting_as_written_and_as_expanded() {
    limit(13, "nest at most 15", |n| {
        bundle(&with_object(&("group g() {".repeat(n) + CUBE + &"}".repeat(n))), &[])
    });
    limit(16, "nest at most 16", |n| {
        let chain = numbered(n - 1, "component c$() { use u(component=c%); }");
        bundle(
            &format!(
                "{} {chain} component c{}() {{ {CUBE} }}",
                with_object("use u(component=c0);"),
                n - 1
            ),
            &[],
        )
    });
}

#[test]
fn steps() {
    // The body, the cube, and 1 + 31 × (1 + 32 × 2) for the repeats.
    let repeats = "repeat a(index=i, count=31) { repeat b(index=j, count=32) { let x(value=1); let y(value=1); } }";
    limit(2048, "more than 2048 statements", |n| {
        bundle(
            &with_object(&format!("{CUBE} {repeats} {}", numbered(n - 2018, "let c$(value=1);"))),
            &[],
        )
    });
}

#[test]
fn parts_joints_and_contacts() {
    let inside = |text: String| bundle(&with_object(&text), &[]);
    limit(32, "32 parts", |n| {
        inside(numbered(n, "part p$(shape=box, material=m, at=[0,0,0], size=[1,1,1]);"))
    });
    limit(12, "12 joints", |n| inside(numbered(n, "joint j$() {}") + CUBE));
    limit(4, "joints nest", |n| inside("joint j() {".repeat(n) + CUBE + &"}".repeat(n)));
    limit(8, "8 `contact`", |n| {
        inside(numbered(n, "contact c$(at=[0,0,0], radius=2, height=2);") + CUBE)
    });
}

#[test]
fn objects_in_a_file() {
    limit(16, "16 objects", |n| {
        bundle(&numbered(n, "asset a$(module=kit, object=o);"), &[("kit", &with_object(CUBE))])
    });
}

#[test]
fn modules_in_a_chain_and_in_all() {
    let project = |main: &str, texts: Vec<String>| {
        let names: Vec<_> = (1..=texts.len()).map(|i| format!("m{i}")).collect();
        bundle(
            main,
            &names.iter().zip(&texts).map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>(),
        )
    };
    limit(8, "nest at most 8", |n| {
        let links = (2..n).map(|next| format!("include i(module=m{next});"));
        project("include i(module=m1);", links.chain([with_object(CUBE)]).collect())
    });
    limit(32, "at most 32 modules", |n| {
        let assets = (17..n).map(|i| format!("asset a{i}(module=m{i}, object=o);"));
        let main = numbered(16, "include i$(module=m%);") + &assets.collect::<String>();
        project(&main, vec![with_object(CUBE); n - 1])
    });
}

#[test]
fn includes_that_fan_out_are_walked_once() {
    let fan = |next: usize| numbered(16, &format!("include i$(module=m{next});"));
    let texts: Vec<_> = (1..7)
        .map(|i| (format!("m{i}"), fan(i + 1)))
        .chain([("m7".into(), with_object(CUBE))])
        .collect();
    let modules: Vec<_> = texts.iter().map(|(name, text)| (&**name, &**text)).collect();
    assert_eq!(scene_of(&bundle(&fan(1), &modules)).objects.len(), 1);
}

/// The contract's caps on nodes, links and waypoints size one engine's graph, and bound no world.
#[test]
fn a_trip_may_have_any_number_of_corners() {
    let scene = scene(&slalom());
    let stage = scene.stage.as_ref().unwrap();
    let (streets, space) =
        (Streetscape::new(stage, &scene.objects), Space::new(stage, &scene.objects, |_, _| true));
    let ground = streets.dry_ground(&[stage.paving.surfaces["alley"].points.clone()]);
    let [from, to] = ["diner", "grocer"].map(|id| stage.placements[id].at());
    let way = Walkways::for_body(ground, &space, WORKER).path(from, 1.0, to, 1.0).unwrap();
    assert!(way.len() > 128, "{} corners", way.len());
}

/// A hungry diner at one end of an alley, a grocer at the other, and 96 staggered walls between.
fn slalom() -> String {
    let wall = |i: i32| {
        format!("contact c{i}(at=[{},0,{}], size=[2,24], height=9);", 16 * i - 56, i % 2 * 16 - 8)
    };
    let walls: String = (0..8).map(wall).collect();
    let rows = numbered(12, "place row$(object=walls, at=[1100+128*$,1000]);");
    with_world(&format!(
        "{PERSON} object walls(label=\"Walls\") {{ {BODY} {CUBE} {walls} }} {rows}
        surface alley(finish=terrain, points=[[980,980],[2640,980],[2640,1020],[980,1020]]);
        behavior waits(start=rest) {{ state rest(action=idle) {{}} }}
        place diner(object=person, at=[1000,1000], role=npc, behavior=waits);
        place grocer(object=person, at=[2620,1000], role=npc, behavior=waits);
        economy() {{
          good bun(label=\"Bun\", food=30);
          account you(actor=player, credits=0, capacity=1, satiety=50, drain_s=0);
          account dines(actor=diner, credits=5, capacity=1, satiety=10, drain_s=0, meal=lunch);
          market stall(label=\"Stall\", actor=grocer, credits=0, radius=20) {{
            lot buns(good=bun, quantity=1, limit=1, price=1);
          }}
          meal lunch(good=bun, markets=[stall], on=alley, eat_s=1);
        }}"
    ))
}
