use std::f64::consts::TAU;

use glam::{DAffine3, DQuat, DVec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn part(name: &str, points: Vec<DVec3>) -> Part {
    let words = Words::of(name);
    let triangles = (0..points.len() as u32 / 3).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
    Part { name: name.into(), words, lineage: words, points, triangles, ..Part::default() }
}

fn block(centre: DVec3, size: DVec3) -> Vec<DVec3> {
    let corner = |bits: u8| DVec3::from([1, 2, 4].map(|bit| f64::from(bits & bit != 0) - 0.5));
    (0..8).map(|bits| centre + corner(bits) * size).collect()
}

fn disc(centre: DVec3, axle: DVec3, radius: f64, width: f64) -> Vec<DVec3> {
    let (u, v) = axle.any_orthonormal_pair();
    let rim =
        (0..18).map(|step| f64::from(step) * TAU / 18.0).map(|angle| (u * angle.cos() + v * angle.sin()) * radius);
    rim.flat_map(|point| [-0.5, 0.5].map(|side| centre + point + axle * side * width)).collect()
}

/// A body on `axles` axles, with names that say nothing but which end is the front.
fn lorry(axles: usize) -> Vec<Part> {
    let length = 2.0 + 1.2 * axles as f64;
    let mut parts = vec![part("Object", block(DVec3::Y, DVec3::new(1.6, 1.2, length)))];
    parts.push(part("Headlights", block(DVec3::new(0.0, 1.0, -length / 2.0 + 0.1), DVec3::new(1.0, 0.2, 0.1))));
    for (axle, x) in (0..axles).flat_map(|axle| [(axle, -0.9), (axle, 0.9)]) {
        let z = (axle as f64 / (axles - 1) as f64 - 0.5) * (length - 1.2);
        parts.push(part("Object", disc(DVec3::new(x, 0.4, z), DVec3::X, 0.4, 0.25)));
    }
    parts
}

#[test]
fn what_is_round_and_carries_no_weight_is_no_road_wheel() {
    let mut parts = lorry(2);
    parts.push(part("wheel_back", disc(DVec3::new(0.0, 1.0, 2.3), DVec3::Z, 0.4, 0.25)));
    parts.push(part("Wheel", disc(DVec3::new(-0.4, 1.2, -0.8), DVec3::new(0.0, 0.6, 0.8), 0.18, 0.03)));
    parts.push(part("Object", disc(DVec3::new(0.8, 0.5, 0.0), DVec3::Z, 0.25, 1.2)));
    let design = Design::of(&mut parts, 0.0).unwrap();
    assert_eq!(design.wheels.len(), 4);
    assert_eq!(design.steering_wheel.map(|wheel| wheel.part), Some(7));
}

#[test]
fn a_rim_turns_with_its_tyre_and_a_caliper_does_not() {
    let mut parts = lorry(2);
    let hub = DVec3::new(-0.9, 0.4, -1.6);
    parts.push(part("Object", disc(hub, DVec3::X, 0.25, 0.27)));
    parts.push(part("Object", block(hub + DVec3::Z * 0.2, DVec3::new(0.05, 0.15, 0.08))));
    let design = Design::of(&mut parts, 0.0).unwrap();
    let members: Vec<usize> = design.wheels[0].members.iter().map(|member| member.part).collect();
    assert_eq!(members, [2, 6]);
}

#[test]
fn a_heap_of_parts_gets_blockout_wheels_and_says_so() {
    let mut parts = lorry(2);
    parts.truncate(3);
    let design = Design::of(&mut parts, 0.0).unwrap();
    assert!(design.wheels.iter().all(|wheel| wheel.members.is_empty()));
    assert!(design.report[0].starts_with("Found no wheels"));
}

#[test]
fn roof_lamps_an_aerial_and_a_podium_change_nothing() {
    let plain = Design::of(&mut lorry(2), 0.0).unwrap();
    let mut parts = lorry(2);
    parts.extend((-2..3).map(|x| part("Object", disc(DVec3::new(0.3 * f64::from(x), 1.55, 0.0), DVec3::Z, 0.07, 0.1))));
    parts.push(part("Object", block(DVec3::Y * 2.2, DVec3::new(0.01, 1.2, 0.01))));
    parts.push(part("Object", disc(DVec3::NEG_Y * 0.1, DVec3::Y, 4.0, 0.2)));
    let design = Design::of(&mut parts, 0.0).unwrap();
    assert_eq!((design.wheels.len(), design.placement), (4, plain.placement));
    assert!((design.tuning.empty_mass / plain.tuning.empty_mass - 1.0).abs() < 0.03);
}

#[test]
fn a_nose_node_overrules_every_other_sign() {
    let mut parts = lorry(2);
    parts.push(Part { pose: DAffine3::from_translation(DVec3::Z), ..part("Nose", Vec::new()) });
    Design::of(&mut parts, 0.0).unwrap();
    assert!(parts[1].points[0].z > 0.0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

    #[test]
    fn a_model_gives_the_same_vehicle_however_it_is_placed(
        axles in 2..6_usize, yaw in -3.2..3.2, scale in 0.01..100.0, shift in -50.0..50.0, mirrored: bool, z_up: bool,
    ) {
        let mut parts = lorry(axles);
        let turn = DQuat::from_rotation_x(if z_up { TAU / 4.0 } else { 0.0 }) * DQuat::from_rotation_y(yaw);
        let scale = DVec3::new(if mirrored { -1.0 } else { 1.0 }, 1.0, 1.0) * scale;
        let placed = DAffine3::from_scale_rotation_translation(scale, turn, DVec3::splat(shift));
        parts.iter_mut().for_each(|part| part.transform(placed));
        let length = 2.0 + 1.2 * axles as f64;
        let design = Design::of(&mut parts, length).unwrap();
        prop_assert_eq!(design.wheels.len(), 2 * axles);
        prop_assert!(parts[1].points[0].z < 0.0, "{:?}", design.report);
        for wheel in &design.wheels {
            prop_assert!((wheel.disc.radius - 0.4).abs() < 0.02 && (wheel.disc.centre.y - 0.4).abs() < 0.02, "{wheel:?}");
            prop_assert!((wheel.disc.centre.x.abs() - 0.9).abs() < 0.07, "{wheel:?}");
        }
    }
}
