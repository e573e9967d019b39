use crate::rig::Hub;

/// The suspension as a designer sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpringSettings {
    /// How far a wheel hangs under its mount.
    pub rest_m: f64,
    /// The spring's force per m, for each kg of the vehicle.
    pub stiffness: f64,
    /// The least that each spring can push with.
    pub max_force_n: f64,
}

/// One wheel's spring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring {
    /// The force per m that the hub has risen, for each kg of the vehicle.
    rate: f64,
    /// The most that it pushes with.
    pub max_force_n: f64,
}

/// The figures that make the engine's wheel act as a [`Spring`]. That wheel casts its ray from one radius over
/// its mount to rest length and radius under it, and counts only part of the ground's rise as compression.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WheelRay {
    /// The mount's height in the vehicle's frame.
    pub mount_y: f64,
    /// The radius to give it: the true one, unless the ray must start under the top of the tyre.
    pub radius_m: f64,
    /// The rest length to give it.
    pub rest_m: f64,
    /// The stiffness to give it.
    pub stiffness: f64,
}

fn counted_share(rest_m: f64, radius_m: f64) -> f64 {
    (rest_m + radius_m) / (rest_m + 2.0 * radius_m)
}

impl Spring {
    /// The spring of `hub`, one of `wheels` under `mass_kg`. It is stiffened and strengthened where the settings
    /// would let the vehicle collapse under `gravity`.
    pub fn new(settings: &SpringSettings, hub: &Hub, wheels: usize, mass_kg: f64, gravity: f64) -> Self {
        let weight_share = gravity / wheels as f64;
        let most_sag_m = 0.6 * settings.rest_m;
        Self {
            rate: (settings.stiffness * counted_share(settings.rest_m, hub.radius_m)).max(weight_share / most_sag_m),
            max_force_n: settings.max_force_n.max(3.0 * mass_kg * weight_share),
        }
    }

    /// The force on the ground when the hub has risen by `rise_m`, in N.
    pub fn load_n(&self, rise_m: f64, mass_kg: f64) -> f64 {
        (self.rate * rise_m * mass_kg).clamp(0.0, self.max_force_n)
    }

    /// The engine's wheel for a ray that starts at the height `ceiling_y`.
    pub fn ray(&self, hub: &Hub, ceiling_y: f64) -> WheelRay {
        let radius_m = hub.radius_m.min(ceiling_y - hub.centre.y);
        let mount_y = ceiling_y - radius_m;
        let rest_m = mount_y - hub.centre.y + hub.radius_m - radius_m;
        WheelRay { mount_y, radius_m, rest_m, stiffness: self.rate / counted_share(rest_m, radius_m) }
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    const HUB: Hub = Hub { centre: DVec3::new(0.0, 0.3, 0.0), radius_m: 0.3, front: true };
    const SETTINGS: SpringSettings = SpringSettings { rest_m: 0.4, stiffness: 40.0, max_force_n: 15_000.0 };

    #[test]
    fn a_free_ray_is_the_wheel_as_it_was_set() {
        let ray = Spring::new(&SETTINGS, &HUB, 4, 1500.0, 9.8).ray(&HUB, 1.0);
        let ours = [ray.mount_y, ray.radius_m, ray.rest_m, ray.stiffness];
        assert!(ours.iter().zip([0.7, 0.3, 0.4, 40.0]).all(|(a, b)| (a - b).abs() < 1e-9), "{ours:?}");
    }

    #[test]
    fn a_shortened_ray_ends_at_the_same_tread_and_pushes_as_hard() {
        let spring = Spring::new(&SETTINGS, &HUB, 4, 1500.0, 9.8);
        for ceiling in [0.8, 0.45, 0.3] {
            let ray = spring.ray(&HUB, ceiling);
            assert!((ray.mount_y + ray.radius_m - ceiling).abs() < 1e-9);
            assert!((ray.mount_y - ray.rest_m - ray.radius_m).abs() < 1e-9);
            assert!((ray.stiffness * counted_share(ray.rest_m, ray.radius_m) - 28.0).abs() < 1e-9);
        }
    }

    #[test]
    fn a_heavy_truck_on_soft_springs_does_not_collapse() {
        let spring = Spring::new(&SpringSettings { stiffness: 1.0, ..SETTINGS }, &HUB, 4, 8000.0, 9.8);
        assert!(4.0 * spring.load_n(0.25, 8000.0) > 8000.0 * 9.8);
    }
}
