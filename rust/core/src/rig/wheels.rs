use glam::DVec3;

use crate::Bounds;

/// Wheels this close to the foremost one share its axle, in m.
const AXLE_DEPTH_M: f64 = 0.5;

/// A wheel's place: where it was modelled, or where the blockout's hangs with no weight on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hub {
    /// Its centre in the vehicle's frame.
    pub centre: DVec3,
    /// From the centre to the tread.
    pub radius_m: f64,
    /// Whether it steers, and is driven by a front-wheel drive.
    pub front: bool,
}

/// Where no name says which wheels are at the front, makes it the foremost axle.
pub fn front_wheels(hubs: &mut [Hub]) {
    if hubs.iter().any(|hub| hub.front) {
        return;
    }
    let depths = || hubs.iter().map(|hub| hub.centre.z);
    let (foremost, hindmost) = (depths().fold(f64::INFINITY, f64::min), depths().fold(f64::NEG_INFINITY, f64::max));
    // A toy's whole wheelbase fits in one axle's depth.
    let depth = AXLE_DEPTH_M.min((hindmost - foremost) / 2.0);
    hubs.iter_mut().for_each(|hub| hub.front = hub.centre.z <= foremost + depth);
}

/// The Z of each axle from front to back, given each wheel's Z and radius.
pub fn axles(wheels: impl Iterator<Item = (f64, f64)>) -> Vec<f64> {
    let mut wheels: Vec<(f64, f64)> = wheels.collect();
    wheels.sort_by(|a, b| a.0.total_cmp(&b.0));
    wheels.dedup_by(|next, first| next.0 - first.0 < 0.6 * first.1);
    wheels.into_iter().map(|(z, _)| z).collect()
}

/// Makes the `count` foremost axles steer, and no other.
pub fn steer_axles(hubs: &mut [Hub], count: usize) {
    let axles = axles(hubs.iter().map(|hub| (hub.centre.z, hub.radius_m)));
    let first_fixed = axles.get(count).copied().unwrap_or(f64::INFINITY);
    hubs.iter_mut().for_each(|hub| hub.front = hub.centre.z < first_fixed);
}

/// The middle of the wheels, where the centre of mass starts from.
pub fn mean_hub(hubs: &[Hub]) -> DVec3 {
    hubs.iter().map(|hub| hub.centre).sum::<DVec3>() / hubs.len().max(1) as f64
}

/// The moments of inertia of one kg spread through `hull`, in m².
pub fn box_inertia(hull: &Bounds) -> DVec3 {
    let squared = hull.size().max(DVec3::splat(0.1)).powf(2.0);
    (DVec3::splat(squared.element_sum()) - squared) / 12.0
}

/// The height at which a wheel's ray starts: under whatever is `carried` above the wheel, which would hide the
/// ground, yet over the hull's underside and the spring's travel, or a vehicle on its belly would stay there.
pub fn ray_ceiling(hub: &Hub, rest_m: f64, hull: &Bounds, carried: impl IntoIterator<Item = Bounds>) -> f64 {
    const GAP_M: f64 = 0.03;
    let free = hub.centre.y + rest_m + hub.radius_m;
    let over_wheel = |item: &Bounds| {
        let beside = (hub.centre - item.centre()).abs() - item.size() / 2.0;
        beside.x.max(beside.z) < GAP_M
    };
    let lowest = carried.into_iter().filter(over_wheel).map(|item| item.min.y - GAP_M).fold(free, f64::min);
    lowest.max(hull.min.y + GAP_M).max(hub.centre.y + (rest_m - hub.radius_m).max(GAP_M)).min(free)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hub(z: f64) -> Hub {
        Hub { centre: DVec3::new(0.7, 0.3, z), radius_m: 0.3, front: false }
    }

    #[test]
    fn unnamed_wheels_steer_by_the_foremost_axle_at_any_scale() {
        for scale in [1.0, 0.1] {
            let mut hubs = [1.0, -1.0, -0.98, 0.3].map(|z| hub(z * scale));
            front_wheels(&mut hubs);
            assert_eq!(hubs.map(|hub| hub.front), [false, true, true, false]);
        }
    }

    #[test]
    fn a_ray_starts_under_the_bed() {
        let hull = Bounds::around(DVec3::Y, DVec3::new(2.0, 1.4, 4.0));
        let bed = Bounds { min: DVec3::new(-0.9, 0.7, 0.0), max: DVec3::new(0.9, 1.5, 2.0) };
        assert!((ray_ceiling(&hub(1.0), 0.4, &hull, [bed]) - 0.67).abs() < 1e-9);
        assert!((ray_ceiling(&hub(-1.0), 0.4, &hull, [bed]) - 1.0).abs() < 1e-9);
    }
}
