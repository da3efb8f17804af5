//! Worlds as large as the budgets allow. They finish, and give the right verdict.

use oneiro::{Bundle, Code};

use crate::rules::Draft;
use crate::support::*;

/// The village's objects and programs, in the largest world.
fn largest_world(statements: &str) -> String {
    let objects = &VILLAGE[VILLAGE.find("let side").unwrap()..VILLAGE.find("// The land").unwrap()];
    format!(
        "world(size=[16384,16384], spawn=[500,500], heading_deg=0, damage_pool=true); {objects}
        rule felling(kind=tree, mode=topple(speed=60, duration=1, lifetime=4));
        behavior waits(start=rest) {{ state rest(action=idle) {{}} }} {statements}"
    )
}

/// 32 streets of 3750, 250 apart, with crossings and rows of trees.
fn city() -> String {
    let crossings = |row: usize| {
        let crossing =
            "crossing c@_$(street=h@, at=[500+250*$,500+250*@], width=20, junction=true);";
        numbered(16, &crossing.replace('@', &row.to_string()))
    };
    let streets = "street h$(width=60, sidewalk=20, points=[[500,500+250*$],[4250,500+250*$]]);
        street v$(width=60, sidewalk=20, points=[[500+250*$,500],[500+250*$,4250]]);
        furnish f$(objects=[tree], streets=[h$], spacing=80, setback=4, seed=$);";
    numbered(16, streets) + &(0..4).map(crossings).collect::<String>()
}

fn codes_of(project: &Bundle) -> Vec<Code> {
    let diagnostics = project.compile().diagnostics;
    diagnostics.into_iter().filter(|it| it.is_error()).map(|it| it.code).collect()
}

/// With 30 modules that each have some statements 64 times, `@` being the module's number.
fn with_modules(main: &str, statements: &str) -> Bundle {
    let include = |module: usize| format!("include i{module}(module=m{module});");
    let text = |module: usize| {
        let onward = if module < 15 { include(module + 15) } else { String::new() };
        (with_object(CUBE) + &onward + &numbered(64, statements)).replace('@', &module.to_string())
    };
    let texts: Vec<_> = (0..30).map(|module| (format!("m{module}"), text(module))).collect();
    let modules: Vec<_> = texts.iter().map(|(name, text)| (&**name, &**text)).collect();
    bundle(&(largest_world(main) + &(0..15).map(include).collect::<String>()), &modules)
}

#[test]
fn the_longest_streets_with_the_most_travellers() {
    let streets = |count| {
        numbered(
            count,
            "street d$(width=180, sidewalk=40, points=[[500,500],[12000-900*$,9000+800*$]]);",
        )
    };
    let routes = numbered(12, "route r$(kind=street, mode=shuttle, speed=60) { point(at=[500,500]); point(at=[9700,7300]); }
        place a$(object=bus, route=r$); place b$(object=bus, route=r$, scale=2);");
    scene(&largest_world(&(streets(8) + &routes)));
    refused(&largest_world(&streets(9)), "units of street; the limit is 120000");
}

#[test]
fn the_longest_paths_past_the_most_props() {
    let paths = numbered(
        12,
        "route r$(kind=path, mode=shuttle, speed=60, width=120) {
        point(at=[5000+300*$,200]); point(at=[12000+300*$,9900]); }",
    );
    scene_of(&with_modules(&(city() + &paths), "place p@_$(object=o, at=[200+50*$,6000+300*@]);"));
}

#[test]
fn each_of_1920_placements_on_a_roadway_is_told() {
    let project = with_modules(&city(), "place p@_$(object=o, at=[600+50*$,500+@]);");
    assert_eq!(codes_of(&project), [Code::Blocked; 1920]);
}

#[test]
fn a_heap_of_faults_with_no_room_to_move_them_to() {
    // Side by side, these pave everything for further than advice looks.
    let streets =
        numbered(32, "street s$(width=180, sidewalk=0, points=[[200,200+40*$],[3000,200+40*$]]);");
    let project = with_modules(&streets, "place p@_$(object=o, at=[1500,800]);");
    assert_eq!(codes_of(&project), [Code::Blocked; 1920]);
}

#[test]
fn every_account_makes_trips_across_a_city() {
    // Each worker has a yard of their own, so no two plans cover the same ground.
    let yards = numbered(15, "surface y$(finish=terrain, points=[[550+250*$,550],[700+250*$,550],[700+250*$,700],[550+250*$,700]]);
        place n$(object=person, at=[620+250*$,620], role=npc, behavior=waits);");
    let purse = "credits=0, capacity=2, satiety=50, drain_s=0";
    let economy = format!(
        "place vendor(object=person, at=[4290,1400], role=npc, behavior=waits);
        place far(object=person, at=[460,1400], role=npc, behavior=waits);
        economy() {{ good loaf(label=\"Loaf\", food=9); account you(actor=player, {purse}); {} }}",
        numbered(15, &format!("account a$(actor=n$, {purse});"))
    );
    let mut draft = Draft(format!("dream 2; {}", largest_world(&(city() + &yards + &economy))));
    let market = |id: &str, actor: &str| {
        format!(
            "economy: +market {id}(label=\"M\", actor={actor}, credits=0, radius=80) {{
            lot l(good=loaf, quantity=1, limit=9, price=1); }}"
        )
    };
    draft = draft.edited(&format!("{} & {}", market("east", "vendor"), market("west", "far")));
    for i in 0..8 {
        draft = draft.edited(&format!(
            "economy: +meal e{i}(good=loaf, markets=[east,west], on=y{i}, eat_s=4); & a{i}: meal=e{i}"
        ));
    }
    let streets = numbered(3, "h$,");
    for i in 8..14 {
        draft = draft.edited(&format!(
            "+place k{i}(object=person, at=[630+250*{i},620], role=npc, behavior=waits); & {} & \
             economy: +repair r{i}(label=\"R\", market=s{i}, on=y{i}, streets=[{streets}], kind=tree,
                 input=loaf, take=1, seconds=5, pay=1, effort=1);
             delivery d{i}(label=\"D\", from=east, to=s{i}, good=loaf, quantity=1, pay=1, capacity=1, on=y{i});
             delivery b{i}(label=\"D\", from=west, to=s{i}, good=loaf, quantity=1, pay=1, capacity=1, on=y{i}, grounds=[y0]); \
             & a{i}: repair=r{i}, deliveries=[d{i},b{i}]",
            market(&format!("s{i}"), &format!("k{i}"))
        ));
    }
    let compiled = draft.compile();
    assert!(compiled.scene.is_some(), "{}", rendered(&compiled));
}

#[test]
fn furnishing_is_bounded_by_rule_and_in_all() {
    let long = "street s(width=60, sidewalk=0, points=[[500,500],[16000,500]]);";
    let rule = "furnish f(objects=[block], streets=[s], spacing=80, setback=1, seed=1);";
    refused(&largest_world(&format!("{long} {rule}")), "places 386 objects; the limit is 128");
    let all_streets = rule.replace("[s]", &format!("[{}]", numbered(16, "h$,v$,")));
    refused(&largest_world(&(city() + &all_streets)), "would try 3008 objects; the limit is 2048");
    let rules = numbered(
        9,
        "furnish f$(objects=[hare], streets=[s], spacing=130, setback=1+14*$, seed=1, side=left, pose=rest);",
    );
    refused(
        &largest_world(&format!("{long} {rules}")),
        "1071 furnished placements; the limit is 1024",
    );
}

#[test]
fn a_repair_covers_at_most_512_things_beside_streets() {
    let economy = format!(
        "surface yard(finish=terrain, points=[[550,550],[700,550],[700,700]]);
        place keeper(object=person, at=[680,570], role=npc, behavior=waits);
        economy() {{ good kit(label=\"Kit\"); account you(actor=player, credits=0, capacity=1, satiety=0, drain_s=0);
            market store(label=\"S\", actor=keeper, credits=0, radius=20) {{ lot l(good=kit, quantity=0, limit=1); }}
            repair r(label=\"R\", market=store, on=yard, streets=[{}], kind=tree, input=kit, take=1, seconds=1, pay=1, effort=1); }}",
        numbered(16, "h$,")
    );
    refused(&largest_world(&(city() + &economy)), "things to mend; the limit is 512");
}
