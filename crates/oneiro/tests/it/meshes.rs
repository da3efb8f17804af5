//! What is drawn is closed, faces outwards, and lies where the simulation says.

use std::collections::BTreeMap;

use oneiro::math::{DVec2, DVec3, Vec3Swizzles, dvec2};
use oneiro::scene::Aabb;
use oneiro::space::Terrain;
use oneiro::space::mesh::{Finish, Mesh, StageMeshes, object_mesh};
use oneiro::space::plane::Segment;

use crate::support::*;

fn point(mesh: &Mesh, index: u32) -> DVec3 {
    mesh.positions[index as usize].map(f64::from).into()
}

fn triangles(mesh: &Mesh) -> impl DoubleEndedIterator<Item = [DVec3; 3]> + ExactSizeIterator {
    mesh.triangles.iter().map(|triangle| triangle.map(|index| point(mesh, index)))
}

fn volume(mesh: &Mesh) -> f64 {
    triangles(mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// Every edge is met by one that runs the other way.
fn is_closed(mesh: &Mesh) -> bool {
    let mut balance = BTreeMap::new();
    for corners in triangles(mesh) {
        let [a, b, c] = corners.map(|corner| (corner * 1e3).round().as_i64vec3().to_array());
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    balance.values().all(|&sum| sum == 0)
}

fn part_mesh(fields: &str) -> Mesh {
    object_mesh(&object(&format!("part p(material=m, at=[0,0,0], size=[10,20,30], {fields});")))
}

#[test]
fn every_shape_is_closed_faces_outwards_and_fills_its_box() {
    // Each with the share of its box that the ideal shape takes.
    let shapes = [
        ("shape=box", 0.99),
        ("shape=sphere", 0.524),
        ("shape=cylinder", 0.785),
        ("shape=cylinder, taper=0.5, faceted=true", 0.458),
        ("shape=cone", 0.262),
        ("shape=pyramid", 0.333),
        ("shape=icosphere", 0.48),
        ("shape=capsule", 0.654),
        ("shape=torus", 0.332),
        ("shape=prism, outline=[[0,0],[1,0],[1,1],[0.5,0.5],[0,1]]", 0.75),
        ("shape=prism, outline=[[0,1],[0.5,0.5],[1,1],[1,0],[0,0]]", 0.75),
    ];
    for (fields, share) in shapes {
        let lumpy = fields.replace(", faceted=true", "") + ", deform=deform(seed=7, amount=0.2)";
        for mesh in [part_mesh(fields), part_mesh(&lumpy)] {
            assert!(is_closed(&mesh) && volume(&mesh) > 0.0, "{fields}");
            let bounds = Aabb::around(triangles(&mesh).flatten());
            assert_near(bounds.max, [5.0, 10.0, 15.0], 1e-5);
            assert_near(bounds.min, [-5.0, -10.0, -15.0], 1e-5);
        }
        assert_between(volume(&part_mesh(fields)) / 6000.0 / share, 0.92, 1.01);
    }
}

#[test]
fn a_taper_narrows_the_top() {
    let mesh = part_mesh("shape=cylinder, taper=0.4");
    let top = Aabb::around(triangles(&mesh).flatten().filter(|point| point.y > 0.0));
    assert_near(top.size(), [4.0, 0.0, 12.0], 1e-5);
}

#[test]
fn lumps_depend_on_the_seed_alone() {
    let lumpy = |seed| {
        part_mesh(&format!("shape=sphere, deform=deform(seed={seed}, amount=0.2)")).positions
    };
    assert!(lumpy(1) == lumpy(1) && lumpy(1) != lumpy(2));
}

#[test]
fn voxels_enclose_their_cells_with_merged_faces() {
    let mesh = |edits: &str| {
        object_mesh(&object(&format!(
            "voxels v(material=m, at=[0,0,0], size=[8,8,8], grid=[8,8,8]) {{ {edits} }}"
        )))
    };
    let whole = "fill a(from=[0,0,0], to=[8,8,8]);";
    assert_eq!(mesh(whole).triangles.len(), 12);
    assert_between(
        volume(&mesh(&format!("{whole} cut b(from=[2,2,0], to=[5,6,8]);"))),
        415.99,
        416.01,
    );
    assert_between(
        volume(&mesh("fill a(from=[0,0,0], to=[4,4,4], shape=ellipsoid);")),
        31.99,
        32.01,
    );
}

#[test]
fn a_part_that_shares_a_face_with_a_larger_one_stands_proud_of_it() {
    let source = with_object(&format!(
        "part sign(shape=box, material=red, at=[9.5,10,0], size=[1,4,4]); {CUBE}"
    ));
    let scene = scene(&(source + "material red(style=toon, colors=[#ff0000,#ff0000]);"));
    assert_between(
        Aabb::around(triangles(&object_mesh(&scene.objects["o"])).flatten()).max.x,
        10.01,
        10.05,
    );
}

fn meshes(statements: &str) -> (StageMeshes, Terrain) {
    let scene = scene(&with_world(statements));
    let stage = scene.stage.unwrap();
    (StageMeshes::new(&stage, &scene.objects), Terrain::new(&stage.land))
}

/// The height at a point of the last upward triangle that covers it, and that triangle's first vertex.
fn topmost(mesh: &Mesh, at: DVec2) -> Option<(f64, usize)> {
    triangles(mesh).enumerate().rev().find_map(|(index, [a, b, c])| {
        let side = |from: DVec3, to: DVec3| -Segment { from: from.xz(), to: to.xz() }.side(at);
        let weights = DVec3::new(side(b, c), side(c, a), side(a, b));
        let height = weights.dot(DVec3::new(a.y, b.y, c.y)) / weights.element_sum();
        (weights.min_element() >= 0.0 && height.is_finite())
            .then_some((height, mesh.triangles[index][0] as usize))
    })
}

fn color_at(mesh: &Mesh, x: f64, y: f64) -> Option<[u8; 4]> {
    topmost(mesh, dvec2(x, y)).map(|(_, vertex)| mesh.colors[vertex])
}

#[test]
fn the_ground_follows_the_terrain_and_paint_lies_exactly_on_it() {
    let (meshes, terrain) = meshes(&format!(
        "{RIVER} {BRIDGE} hill h(at=[1200,1900], radius=[400,300], height=90);
        street over(width=60, sidewalk=20, points=[[700,500],[700,2000],[2800,2000]]);"
    ));
    for step in 0..160 {
        let at = dvec2(705.3 + 13.0 * f64::from(step), 2011.7);
        let (ground, paint) =
            (topmost(&meshes.ground, at).unwrap().0, topmost(&meshes.paint, at).unwrap().0);
        assert_between(ground - terrain.standing(at), -0.35, 0.45);
        assert_between(paint - ground, -1e-3, 1e-3);
    }
}

#[test]
fn a_street_is_painted_in_bands_and_a_junction_is_left_open() {
    let (StageMeshes { paint, .. }, _) = meshes(
        "street side(width=60, sidewalk=20, cycle_width=20, points=[[1000,500],[1000,1500]]);",
    );
    let [carriageway, separator, track, sidewalk] =
        [1020.0, 1033.0, 1046.0, 1066.0].map(|x| color_at(&paint, x, 1110.0).unwrap());
    assert_eq!(
        [carriageway[3], track[3], sidewalk[3]],
        [Finish::Asphalt, Finish::Asphalt, Finish::Paving].map(|it| it as u8)
    );
    assert!(carriageway != track && separator != track);
    assert_eq!(color_at(&paint, 1077.0, 1110.0), None);
    // Across the other street's sidewalk, and where its own sidewalk would cross that street.
    assert_eq!(
        [color_at(&paint, 1010.0, 550.0), color_at(&paint, 1066.0, 520.0)],
        [Some(carriageway); 2]
    );
}

#[test]
fn later_surfaces_cover_earlier_ones_and_markings_cover_both() {
    let (StageMeshes { paint, .. }, _) = meshes(
        "surface a(color=#110000, points=[[900,900],[1100,900],[1100,1100],[900,1100]]);
        surface b(color=#220000, points=[[1000,900],[1200,900],[1200,1100],[1000,1100]]);
        surface c(finish=terrain, points=[[900,900],[1400,900],[1400,1100],[900,1100]]);
        marking k(color=#330000, width=4, closed=false) { point(at=[900,1000]); point(at=[1200,1000]); }",
    );
    let red = |[x, y]: [f64; 2]| color_at(&paint, x, y).map(|color| color[0]);
    let points = [[950.0, 950.0], [1050.0, 960.0], [1050.0, 1001.0], [1300.0, 950.0]];
    assert_eq!(points.map(red), [Some(0x11), Some(0x22), Some(0x33), None]);
}

#[test]
fn a_tint_colours_the_grass_and_water_is_level() {
    let (meshes, _) = meshes(&format!("{RIVER} tint t(at=[900,3000], radius=400, color=#ff0000);"));
    assert!(color_at(&meshes.ground, 901.0, 3002.0).unwrap()[0] > 210);
    assert_eq!(color_at(&meshes.ground, 901.0, 1002.0).unwrap()[..3], [0x52, 0x74, 0x4c]);
    assert_eq!(topmost(&meshes.water, dvec2(2001.0, 1502.0)).unwrap().0, 0.0);
    assert_eq!(topmost(&meshes.water, dvec2(1801.0, 1502.0)), None);
}

#[test]
fn structures_are_closed_and_a_plinth_reaches_the_ground() {
    let (meshes, terrain) = meshes(&format!(
        "hill h(at=[2000,2000], radius=[400,400], height=100); place p(object=hut, at=[2200,2000]);
        object hut(label=\"H\") {{ {BODY} {CUBE} foundation(size=[40,40], color=#808080); }}"
    ));
    assert!(is_closed(&meshes.structures) && volume(&meshes.structures) > 0.0);
    let near_hut = triangles(&meshes.structures)
        .flatten()
        .filter(|it| it.xz().distance(dvec2(2200.0, 2000.0)) < 40.0);
    assert!(Aabb::around(near_hut).min.y < terrain.ground(dvec2(2220.0, 2020.0)));
}

#[test]
fn many_coats_of_paint_on_steep_land_stay_within_a_budget() {
    let hills = (0..9).map(|i| {
        format!(
            "hill h{i}(at=[{},{}], radius=[130,130], height=300);",
            1200 + i % 3 * 300,
            1200 + i / 3 * 300
        )
    });
    let coats = (0..64).map(|i| {
        format!("surface s{i}(color=#0000{i:02x}, points=[[1000,1000],[2000,1000],[2000,2000],[1000,2000]]);")
    });
    let paint = meshes(&hills.chain(coats).collect::<String>()).0.paint;
    assert!(paint.positions.len() <= 1 << 20);
    assert_eq!(color_at(&paint, 1995.0, 1990.0).unwrap()[2], 63);
}

const VOXEL_WORLD: &str = "voxel_world(object_cell=1, ground_cell=8, height_step=1);";

#[test]
fn in_a_voxel_world_curved_parts_are_closed_stacks_of_cells_that_keep_their_size() {
    let mesh = |shape: &str, look: &str| {
        let object = format!(
            "object o(label=\"O\") {{ {BODY} part p(shape={shape}, material=m, at=[0,10,0], size=[20,20,20]); }}"
        );
        object_mesh(&scene(&with_world(&format!("{look} {object}"))).objects["o"])
    };
    for shape in ["box", "sphere", "cylinder", "cone", "capsule", "torus", "icosphere"] {
        let (stamp, smooth) = (mesh(shape, VOXEL_WORLD), mesh(shape, ""));
        assert!(
            stamp.normals.iter().all(|normal| normal.iter().filter(|&&it| it != 0).count() == 1),
            "{shape}"
        );
        assert_near(Aabb::around(triangles(&stamp).flatten()).size(), [20.0; 3], 1e-4);
        assert_between(volume(&stamp) / volume(&smooth), 0.9, 1.2);
    }
    assert_eq!(mesh("pyramid", VOXEL_WORLD).positions, mesh("pyramid", "").positions);
}

#[test]
fn in_a_voxel_world_the_ground_is_level_columns_and_streets_lie_on_them() {
    let (meshes, terrain) =
        meshes(&format!("{VOXEL_WORLD} hill h(at=[2000,500], radius=[300,300], height=40);"));
    for x in (1700..2300).step_by(40) {
        let at = dvec2(f64::from(x) + 0.5, 500.5);
        let (height, paint) =
            (topmost(&meshes.ground, at).unwrap().0, topmost(&meshes.paint, at).unwrap().0);
        assert_between(height - height.round(), -1e-6, 1e-6);
        assert_between(height - terrain.ground(at), -1.0, 1.0);
        assert_between(paint - height, -1e-6, 1e-6);
    }
}
