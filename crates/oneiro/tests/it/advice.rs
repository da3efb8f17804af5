//! Errors whose cause is a step away from where they show.

use crate::support::*;

/// The message and help of a source's one error.
#[track_caller]
fn only_error(source: &str) -> String {
    let compiled = bundle(source, &[]).compile();
    let [error] = &compiled.diagnostics[..] else { panic!("{}", rendered(&compiled)) };
    assert!(error.is_error());
    format!("{} | {}", error.message, error.help.as_deref().unwrap_or_default())
}

/// A courier and a diner at [1000,600], on a yard beside the sidewalk, and a shop kept from `shop_at`.
fn errands(shop_at: &str, habit: &str, others: &str) -> String {
    with_world(&format!(
        "object person(label=\"P\") {{ measure(kind=person, axis=y, meters=1.8); body(interaction=decor, radius=4, height=18);
            part p(shape=box, material=m, at=[0,9,0], size=[4,18,4]); }}
        behavior wait(start=idle) {{ state idle(action=idle) {{}} }}
        place walker(object=person, at=[1000,600], role=npc, behavior=wait);
        place buyer(object=person, at=[1020,600], role=npc, behavior=wait);
        place seller(object=person, at={shop_at}, role=npc, behavior=wait);
        surface yard(color=#808080, points=[[950,545],[1050,545],[1050,650],[950,650]]);
        economy() {{
            good bun(label=\"Bun\", food=9);
            account pocket(actor=player, credits=0, capacity=1, satiety=9, drain_s=0);
            account purse(actor=walker, credits=0, capacity=1, satiety=9, drain_s=0, {habit});
            market stall(label=\"S\", actor=buyer, credits=0, radius=30) {{ lot buns(good=bun, quantity=0, limit=9); }}
            market shop(label=\"S\", actor=seller, credits=0, radius=30) {{ lot buns(good=bun, quantity=9, limit=9, price=1); }}
            meal lunch(good=bun, markets=[shop], on=yard, eat_s=2);
            delivery round(label=\"R\", from=shop, to=stall, good=bun, quantity=1, pay=1, capacity=1, on=yard);
        }} {others}"
    ))
}

#[test]
fn a_courier_must_come_level_with_the_vendor_and_a_diner_need_not() {
    let hill = "hill bank(at=[2000,660], radius=[120,120], height=60);";
    assert!(
        only_error(&errands("[2000,582]", "deliveries=[round]", hill))
            .contains("differs in height by 10.6")
    );
    scene(&errands("[2000,582]", "meal=lunch", hill));
}

fn shop(entry: &str) -> String {
    let site = format!(
        "site door(object=home, kind=market, entry={entry}, street=high, width=12, points=[[2000,550]]);"
    );
    errands(
        "[2000,660]",
        "meal=lunch",
        &format!("{HUT} place home(object=hut, at=[2000,650]); {site}"),
    )
}

#[test]
fn a_path_that_stops_short_of_a_room_is_told_where_the_doorway_is() {
    assert!(only_error(&shop("[0,-38]")).ends_with("give that site an `entry` of [0,-28]"));
    assert!(only_error(&shop("[0,0]")).ends_with("`entry=[0,-28]` would do"));
    scene(&shop("[0,-28]"));
}

#[test]
fn an_entry_is_advised_on_the_side_that_its_path_leaves_from() {
    let kiosk = "place kiosk(object=block, at=[900,700], heading_deg=90);
        site door(object=kiosk, kind=market, entry=[1,0], street=high, width=12, points=[[900,550]]);";
    assert!(only_error(&with_world(kiosk)).ends_with("`entry=[-10,0]` would do"));
}

#[test]
fn what_is_too_long_for_the_world_is_not_told_to_move() {
    let source = with_world("").replace("[[200,500],[3800,500]]", "[[0,500],[4000,500]]");
    assert!(only_error(&source).contains("it takes up [4120,120] in all"));
}

#[test]
fn a_vehicle_that_only_starts_on_a_route_is_checked_there_and_warned_about() {
    let on_lane = |control: &str| {
        with_world(&format!(
        "object ride(label=\"R\") {{ {BODY} {CUBE} rideable(at=[0,5,0], control={control}); }}
        route lane(kind=path, mode=shuttle, speed=20) {{ point(at=[900,900]); point(at=[1200,900]); }}
        place it(object=ride, route=lane);"
    ))
    };
    assert!(only_error(&on_lane("boat")).contains("aground"));
    assert!(rendered(&bundle(&on_lane("car"), &[]).compile()).contains("add `role=npc`"));
}

#[test]
fn a_site_with_a_misspelt_field_hides_no_other_buildings_lack_of_one() {
    let source = with_world(&format!(
        "object house(label=\"H\") {{ {BODY} {CUBE} measure(kind=building, axis=y, meters=3); }}
        place one(object=house, at=[900,600]); place two(object=house, at=[1200,600]);
        crossing zebra(street=high, at=[700,500], width=20);
        site door(object=one, kind=home, lable=\"One\", entry=[0,-10], street=high, width=12, points=[[900,550]]);"
    ));
    let errors = errors_of(&bundle(&source, &[]));
    assert!(errors.len() == 2 && errors[0].starts_with("`two` is a building"), "{errors:?}");
}
