//! Where an object's parts end up.

use oneiro::math::{DVec3, dvec3};
use oneiro::scene::Object;

use crate::support::*;

fn rest_position(object: &Object, part: usize) -> DVec3 {
    object.parts[part].rest_pose(&object.joints).translation
}

const DOT: &str = "part dot(shape=sphere, material=m, at=[10,0,0], size=[1,1,1]);";

#[test]
fn a_group_scales_then_turns_then_moves() {
    let object = object(&format!("group g(at=[1,2,3], rot_deg=[0,0,90], scale=2) {{ {DOT} }}"));
    assert_near(object.parts[0].position, [1.0, 22.0, 3.0], 1e-9);
    assert_eq!(object.parts[0].size, DVec3::splat(2.0));
}

#[test]
fn of_three_turns_z_acts_first() {
    let object = object(&format!("group g(rot_deg=[90,0,90]) {{ {DOT} }}"));
    assert_near(object.parts[0].position, [0.0, 0.0, 10.0], 1e-9);
}

#[test]
fn a_joint_keeps_its_pivot_and_passes_on_its_groups_scale() {
    let object = object(&format!(
        "group g(at=[0,5,0], scale=2) {{ joint j(at=[0,1,0], rot_deg=[0,90,0]) {{ {DOT} }} }}"
    ));
    assert_near(object.joints[0].position, [0.0, 7.0, 0.0], 1e-9);
    assert_near(object.parts[0].position, [20.0, 0.0, 0.0], 1e-9);
    assert_near(rest_position(&object, 0), [0.0, 7.0, -20.0], 1e-9);
}

#[test]
fn parts_in_fragments_and_zones_know_their_owner() {
    let object = object(&format!(
        "fragment f() {{ {CUBE} }}
        zone z(at=[0,4,20], radius=3, height=9, mode=break(speed=50, scatter=9, lift=9, spin=1, lifetime=3)) {{ {DOT} }}
        {CUBE}"
    ));
    assert!(object.parts[0].fragment.is_some() && object.parts[0].zone.is_none());
    assert_eq!(object.parts[1].zone.as_ref(), Some(&object.zones[0].id));
    assert_eq!(object.parts[1].position, dvec3(10.0, 4.0, 20.0));
}

#[test]
fn a_beam_runs_between_its_ends_in_any_direction() {
    for to in [dvec3(0.0, 30.0, 0.0), dvec3(0.0, -30.0, 0.0), dvec3(10.0, 20.0, -20.0)] {
        let object = object(&format!(
            "beam b(shape=box, material=m, from=[0,0,0], to={to}, width=2, depth=3);"
        ));
        assert_near(object.parts[0].size, [2.0, 30.0, 3.0], 1e-9);
        assert_near(
            object.parts[0].rest_pose(&[]).transform_point3(dvec3(0.0, 15.0, 0.0)),
            to,
            1e-9,
        );
    }
}

#[test]
fn measure_scales_by_the_vertices_and_not_by_the_boxes() {
    // Turned by 45 degrees, a ball's box is 28 across and the ball still 20.
    let ball = "part p(shape=sphere, material=m, at=[0,10,0], size=[20,20,20], rot_deg=[0,45,0]);";
    assert_between(
        object(&format!("{ball} measure(kind=car, axis=x, meters=4);")).scale,
        2.0 - 1e-9,
        2.0 + 1e-9,
    );
}

#[test]
fn only_filled_voxels_are_measured() {
    let object = object(
        "voxels v(material=m, at=[0,8,0], size=[16,16,16], grid=[4,4,4]) {
            fill a(from=[0,0,0], to=[4,4,4]); cut b(from=[0,1,0], to=[4,4,4]); }",
    );
    assert_eq!(object.bounds.size(), dvec3(16.0, 4.0, 16.0));
}
