//! How each family of objects is drawn. No two objects are alike, so no work can be shared.

use glam::{DVec2, DVec3, dvec3};

use super::dice::Dice;
use super::figure::{Figure, vector};

/// What `measure` enlarges a building by.
pub(super) const BUILDING_SCALE: f64 = 3.5;
/// How far a building's step reaches out from its front, which is towards +z.
pub(super) const DOORSTEP: f64 = 2.0;

pub(super) const WINDOW: &str = "component window(params=[width]){
part frame(shape=box, material=trim, at=[0, 0, 0], size=[width+0.8, 4.6, 0.4]);
part pane(shape=box, material=glass, at=[0, 0, 0.2], size=[width, 3.8, 0.4]);
}";

const ON_ITS_SIDE: &str = ", rot_deg=[90, 0, 0]";

pub(super) fn building(figure: &mut Figure, dice: &mut Dice) -> DVec3 {
    let mut whole = |low, high| dice.between(low, high).round();
    let (width, eaves, depth) = (whole(22.0, 38.0), whole(16.0, 40.0), whole(14.0, 20.0));
    let (rise, front, side) = (whole(5.0, 9.0), depth / 2.0, width / 2.0);
    figure.measure("building", 'y', (eaves + rise) * BUILDING_SCALE / 10.0);
    figure.body("solid", front, eaves);
    figure.once(&format!("foundation(size=[{width}, {depth}], color=#a39c8c);"));
    for (x, z) in [-0.375, -0.125, 0.125, 0.375].into_iter().flat_map(|x| [(x, -0.25), (x, 0.25)]) {
        let (at, radius) = (vector([x * width, 0.0, z * depth]), depth / 4.0 + 1.0);
        figure.statement("contact", &format!("at={at}, radius={radius}, height={eaves}"));
    }

    figure.part("box", "bricks", [0.0, eaves / 2.0, 0.0], [width, eaves, depth]);
    figure.part(
        "pyramid",
        "paint",
        [0.0, eaves + rise / 2.0, 0.0],
        [width + 2.0, rise, depth + 2.0],
    );
    for height in [0.5, 8.0, eaves] {
        figure.part("box", "rock", [0.0, height, 0.0], [width + 0.6, 1.0, depth + 0.6]);
    }
    figure.part("box", "timber", [0.0, 3.2, front], [3.6, 6.4, 0.6]);
    figure.part("box", "rock", [0.0, 0.3, front], [6.0, 0.6, DOORSTEP * 2.0]);
    figure.part("box", "canvas", [0.0, 7.0, front], [7.0, 0.4, DOORSTEP * 2.0]);
    figure.part("box", "bricks", [side / 2.0, eaves + 2.0, 0.0], [2.4, 5.0, 2.4]);
    figure.part("cylinder", "metal", [side - 1.0, eaves / 2.0, front + 0.3], [0.5, eaves, 0.5]);
    for sign in [-1.0, 1.0] {
        figure.part("box", "glass", [sign * side * 0.6, 4.0, front], [side / 2.0, 4.0, 0.5]);
        figure.part("box", "glass", [sign * side, eaves * 0.7, 0.0], [0.5, 4.0, front]);
        figure.part("cylinder", "trim", [sign * 2.8, 3.5, front + 1.5], [0.6, 7.0, 0.6]);
    }
    figure.around(2, |figure| {
        figure.block("repeat", "index=bay, count=4", |figure| {
            let at = format!("[(bay-1.5)*{width}/4, {}, {front}]", eaves - 4.0);
            figure.statement("use", &format!("component=window, args=[{width}/9], at={at}"));
        });
    });
    dvec3(width, eaves + rise, depth)
}

pub(super) fn tree(figure: &mut Figure, dice: &mut Dice) -> DVec3 {
    let height = dice.between(60.0, 100.0).round();
    figure.measure("tree", 'y', height / 10.0);
    figure.body("solid", 4.0, height);
    figure.beam("timber", [0.0; 3], [0.0, height * 0.8, 0.0], 6.0);
    for bough in 0..9 {
        let (tip, level) = (dice.offset(18.0), height * (0.5 + 0.05 * f64::from(bough)));
        let tip = [tip.x, level, tip.y];
        figure.beam("timber", [0.0, level - 16.0, 0.0], tip, 2.0);
        let motion = ", motion=sway(deg=2, hz=0.2)";
        let more = dented(dice) + if bough > 6 { motion } else { "" };
        figure.part_with("icosphere", "leaf", tip, [dice.between(20.0, 30.0), 20.0, 24.0], &more);
    }
    dvec3(60.0, height, 60.0)
}

pub(super) fn plant(figure: &mut Figure, dice: &mut Dice) -> DVec3 {
    let (reach, height) = (dice.between(3.0, 6.0), dice.between(6.0, 12.0));
    figure.measure("custom", 'y', height / 10.0);
    figure.body("decor", 6.0, 8.0);
    for DVec2 { x, y: z } in [(); 6].map(|()| dice.offset(reach)) {
        figure.part_with("icosphere", "leaf", [x, 2.0, z], [6.0, 4.0, 6.0], &dented(dice));
    }
    figure.around(6, |figure| {
        figure.part("capsule", "leaf", [reach, height / 2.0, 0.0], [0.5, height, 0.5]);
        figure.part("icosphere", "paint", [reach, height, 0.0], [2.0, 1.4, 2.0]);
    });
    dvec3(reach * 2.0, height, reach * 2.0)
}

pub(super) fn lantern(figure: &mut Figure, dice: &mut Dice) -> DVec3 {
    let (reach, height) = (dice.between(3.0, 7.0), dice.between(36.0, 60.0).round());
    figure.measure("lamp", 'y', height / 10.0);
    figure.body("solid", 4.0, height);
    figure.once("impact(mode=topple(speed=120, duration=1, lifetime=5));");
    figure.part("cylinder", "rock", [0.0, 2.0, 0.0], [4.0, 4.0, 4.0]);
    figure.part_with("torus", "trim", [0.0, 4.0, 0.0], [4.0, 4.0, 1.0], ON_ITS_SIDE);
    figure.beam("metal", [0.0; 3], [0.0, height, 0.0], 2.0);
    figure.around(2, |figure| {
        figure.beam("metal", [0.0, height - 6.0, 0.0], [reach, height - 1.0, 0.0], 0.8);
        figure.part("cone", "metal", [reach, height - 2.0, 0.0], [4.0, 2.0, 4.0]);
        figure.part("sphere", "light", [reach, height - 4.0, 0.0], [2.6, 2.6, 2.6]);
    });
    dvec3(reach * 2.0, height, 4.0)
}

pub(super) fn kiosk(figure: &mut Figure, dice: &mut Dice) -> DVec3 {
    let (width, height) = (dice.between(14.0, 24.0), dice.between(22.0, 30.0).round());
    figure.measure("custom", 'y', height / 10.0);
    figure.body("solid", 12.0, height);
    figure.part("box", "timber", [0.0, 5.0, 0.0], [width, 10.0, width]);
    figure.part("box", "canvas", [0.0, height, 0.0], [width + 4.0, 1.0, width + 4.0]);
    figure.part("box", "trim", [0.0, height - 3.0, width / 2.0], [width, 4.0, 0.5]);
    figure.beam("metal", [0.0; 3], [0.0, height, 0.0], 1.6);
    for DVec2 { x, y: z } in [(); 4].map(|()| dice.offset(width / 3.0)) {
        figure.part("box", "paint", [x, 11.0, z], [4.0, 2.0, 3.0]);
        figure.part("cylinder", "glass", [x, 13.0, z], [1.5, 2.0, 1.5]);
    }
    dvec3(width, height, width)
}

pub(super) fn vehicle(figure: &mut Figure, dice: &mut Dice) -> DVec3 {
    let (length, width) = (dice.between(36.0, 44.0), dice.between(15.0, 18.0));
    let (nose, flank) = (length / 2.0, width / 2.0);
    figure.measure("car", 'x', length / 10.0);
    figure.body("solid", 11.0, 15.0);
    figure.part("box", "paint", [0.0, 6.5, 0.0], [length, 6.0, width]);
    figure.part("box", "glass", [-2.0, 11.5, 0.0], [nose, 4.5, width - 2.0]);
    figure.part("box", "paint", [-2.0, 14.0, 0.0], [nose, 1.0, width - 1.5]);
    for end in [-1.0, 1.0] {
        figure.part("box", "metal", [end * nose, 4.0, 0.0], [1.5, 1.6, width]);
        let axle =
            format!("at={}, motion=roll(axis=z, radius=4)", vector([end * nose * 0.6, 4.0, 0.0]));
        figure.block("joint", &axle, |figure| {
            for z in [-flank, flank] {
                figure.part_with("cylinder", "rubber", [0.0, 0.0, z], [8.0, 2.6, 8.0], ON_ITS_SIDE);
            }
            figure.part("torus", "metal", [0.0; 3], [5.0, 5.0, width + 3.4]);
        });
        for side in [-1.0, 1.0] {
            figure.part(
                "sphere",
                "light",
                [end * nose, 7.5, side * (flank - 2.5)],
                [1.0, 2.0, 3.0],
            );
        }
        figure.part("box", "trim", [4.0, 10.5, end * (flank + 0.5)], [1.0, 1.4, 2.0]);
    }
    dvec3(length, 15.0, width)
}

pub(super) fn person(figure: &mut Figure, dice: &mut Dice) -> DVec3 {
    let (height, build) = (dice.between(16.0, 19.0), dice.between(3.6, 5.0));
    figure.measure("person", 'y', height / 10.0);
    figure.body("decor", 4.0, 17.0);
    figure.part("capsule", "fabric", [0.0, 11.0, 0.0], [3.0, 7.0, build]);
    figure.part("sphere", "skin", [0.0, 15.6, 0.0], [3.0, 3.4, 3.0]);
    figure.part("sphere", "timber", [-0.3, 16.4, 0.0], [3.2, 2.6, 3.2]);
    figure.part("cylinder", "paint", [0.0, 17.2, 0.0], [build, 0.4, build]);
    figure.part("box", "canvas", [-2.0, 11.5, 0.0], [1.6, 4.0, build - 1.0]);
    for side in [-1.0, 1.0] {
        // A leg, then an arm, which swings against it.
        for (pivot, length, phase) in
            [([0.0, 8.0, side], 7.6, 90.0), ([0.0, 13.6, side * build * 0.6], 6.0, -90.0)]
        {
            let motion = format!("swing(axis=z, deg=24, hz=0.6, phase_deg={})", phase * side);
            figure.block("joint", &format!("at={}, motion={motion}", vector(pivot)), |figure| {
                figure.part("capsule", "fabric", [0.0, -length / 2.0, 0.0], [1.6, length, 1.6]);
                figure.part("sphere", "skin", [0.3, -length, 0.0], [2.0, 0.8, 1.4]);
            });
        }
    }
    dvec3(3.0, height, build)
}

pub(super) fn bird(figure: &mut Figure, dice: &mut Dice) -> DVec3 {
    let span = dice.between(8.0, 14.0);
    figure.measure("custom", 'z', span / 10.0);
    figure.body("decor", 4.0, 4.0);
    figure.part("sphere", "paint", [0.0, 1.5, 0.0], [5.0, 2.0, 2.0]);
    figure.part("sphere", "paint", [2.6, 2.2, 0.0], [1.6, 1.6, 1.6]);
    figure.part_with("cone", "trim", [3.8, 2.2, 0.0], [0.6, 1.2, 0.6], ", rot_deg=[0, 0, -90]");
    figure.part("box", "trim", [-3.0, 1.6, 0.0], [2.4, 0.3, 1.8]);
    figure.around(2, |figure| {
        figure.part("capsule", "trim", [0.0, 2.0, span / 4.0], [2.6, 0.4, span / 2.0]);
    });
    dvec3(7.0, 3.0, span)
}

fn dented(dice: &mut Dice) -> String {
    format!(", deform=deform(seed={}, amount=0.18)", dice.seed())
}
