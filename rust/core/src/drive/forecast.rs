use super::{Controls, PedalSettings, Powertrain, Situation};
use crate::KMH;

const STEP_S: f64 = 0.02;
/// A run that takes longer than this counts as never getting there, in s.
const LONGEST_S: f64 = 120.0;

/// What a vehicle will do on tyres that grip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// On the flat.
    pub top_speed_kmh: f64,
    /// From rest to 100 km/h; infinite if it never gets there.
    pub zero_to_100_s: f64,
    /// In its lowest gear.
    pub steepest_slope_deg: f64,
}

impl Forecast {
    /// That of a chassis with one `acceleration`, in m/s², which no slope is measured for.
    pub fn steady(top_speed_kmh: f64, acceleration: f64) -> Self {
        let zero_to_100_s = if top_speed_kmh >= 100.0 { 100.0 / KMH / acceleration } else { f64::INFINITY };
        Self { top_speed_kmh, zero_to_100_s, steepest_slope_deg: 0.0 }
    }

    /// Runs the powertrain of the vehicle in `now` flat out from rest.
    pub fn of(now: Situation, settings: &PedalSettings) -> Self {
        let mut now =
            Situation { speed_kmh: 0.0, engine_on: true, held: false, limiter: None, cruise_kmh: None, ..now };
        let (mut powertrain, mut time_s) = (Powertrain::default(), 0.0);
        while now.speed_kmh < 100.0 && time_s < LONGEST_S {
            let demand = powertrain.step(Controls { throttle: 1.0, ..Controls::default() }, settings, &now, STEP_S);
            now.speed_kmh += demand.drive_n / now.mass_kg * STEP_S * KMH;
            time_s += STEP_S;
        }
        let lowest = now.gearbox.and_then(|gearbox| gearbox.ratios.first().copied()).unwrap_or(1.0);
        Self {
            top_speed_kmh: now.spec.v_max_ms(now.mass_kg) * KMH,
            zero_to_100_s: if now.speed_kmh >= 100.0 { time_s } else { f64::INFINITY },
            steepest_slope_deg: (now.spec.max_slope_rad(now.mass_kg).sin() * lowest).min(1.0).asin().to_degrees(),
        }
    }
}
