use glam::DVec3;

use super::Wheel;
use super::cabin::in_line;
use crate::KMH;
use crate::parts::EngineSpec;

const GRAVITY: f64 = 9.8;
const DRIVER_KG: f64 = 75.0;
/// A saloon weighs this much for each m³ of the box around it, and so does a lorry.
const KG_PER_M3: f64 = 125.0;
/// What a vehicle's default transmission passes on.
const TRANSMISSION: f64 = 0.64;

/// Settings that suit a vehicle of a given size. Each is the `Vehicle` export of that name.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    /// kg.
    pub empty_mass: f64,
    /// Its one engine.
    pub engine: EngineSpec,
    /// The other exports, by name.
    pub exports: Vec<(&'static str, f64)>,
}

impl Tuning {
    /// For a body of `size`, less any wings, on `wheels`, all in m.
    pub fn suiting(size: DVec3, wheels: &[Wheel]) -> Self {
        let count = wheels.len().max(1) as f64;
        let mean = |of: fn(&Wheel) -> f64| wheels.iter().map(of).sum::<f64>() / count;
        let radius = mean(|wheel| wheel.disc.radius).max(0.01);
        let slender = mean(|wheel| wheel.disc.width) < 0.33 * radius;
        let (mass, top_kmh, acceleration) = match in_line(wheels) {
            true if slender => (3.0 * size.z.powi(3), 35.0, 1.5),
            true => (18.0 * size.z.powi(3), 120.0, 4.0),
            _ if size.z > 6.5 => (KG_PER_M3 * size.element_product(), 90.0, 2.5),
            _ => (KG_PER_M3 * size.element_product(), 130.0, 4.0),
        };
        let (empty_mass, top_kmh) =
            (mass.max(1.0), top_kmh * (size.z / 4.0).sqrt().min(1.0).max(f64::from(in_line(wheels))));
        // Short and tall, it would loop or go over its nose.
        let arm = super::part::span(wheels.iter().map(|wheel| wheel.disc.centre), DVec3::Z);
        let tipping = (0.3 * GRAVITY * (arm.1 - arm.0) / radius).max(2.0);
        let torque_nm = (empty_mass + DRIVER_KG) * f64::min(acceleration, 0.6 * tipping) * radius;
        let engine = EngineSpec::default();
        let power_w = torque_nm * top_kmh / KMH / radius / TRANSMISSION / engine.efficiency;

        // It sags by two fifths of its travel, and so bounces under twice a second at any size.
        let rest = (0.6 * radius).clamp(0.14, 0.6);
        let rate = GRAVITY / (0.4 * rest);
        let damping = 2.0 * rate.sqrt() / count;
        let exports = vec![
            ("max_payload", (0.5 * empty_mass).max(4.0 * DRIVER_KG)),
            ("wheel_radius", radius),
            ("suspension_rest", rest),
            ("suspension_stiffness", rate / count * (rest + 2.0 * radius) / (rest + radius)),
            ("suspension_damping_compression", 0.25 * damping),
            ("suspension_damping_relaxation", 0.35 * damping),
            ("suspension_max_force", 4.0 * GRAVITY * (1.5 * empty_mass + 4.0 * DRIVER_KG) / count),
            ("brake_deceleration", tipping.min(7.0)),
            ("engine_brake", 0.8 * empty_mass.max(DRIVER_KG) / (60.0 * count)),
            ("drag_coefficient", 0.45),
            ("frontal_area_m2", 0.8 * size.x * size.y),
            ("reverse_max_ratio", 0.2),
        ];
        Self {
            empty_mass: tidy(empty_mass),
            engine: EngineSpec { power_w: tidy(power_w), torque_nm: tidy(torque_nm), ..engine },
            exports: exports.into_iter().map(|(name, value)| (name, tidy(value))).collect(),
        }
    }
}

/// To three figures, as somebody would type it.
fn tidy(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
