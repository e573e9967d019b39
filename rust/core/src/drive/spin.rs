use std::f64::consts::TAU;

use crate::{KMH, move_toward};

/// How a wheel turns when the ground does not turn it, in km/h per second.
#[derive(Clone, Copy, Debug)]
pub struct SpinSettings {
    /// How fast a driven wheel speeds up at full throttle.
    pub rev_up: f64,
    /// How fast a free wheel slows.
    pub spin_down: f64,
}

/// A wheel's rotation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tread {
    /// The tread's speed, positive when the wheel rolls ahead.
    pub speed_kmh: f64,
    /// How far the wheel has turned, positive ahead.
    pub angle_rad: f64,
}

impl Tread {
    /// The engine turns the wheel toward `top_kmh` with the `effort`, 0 to 1, that the ground does not take.
    /// `ground_kmh` is the speed of the ground under it, if there is any.
    pub fn rev(&mut self, settings: SpinSettings, effort: f64, top_kmh: f64, ground_kmh: Option<f64>, dt: f64) {
        self.speed_kmh = move_toward(self.speed_kmh, top_kmh, settings.rev_up * effort * dt);
        if let Some(ground_kmh) = ground_kmh.filter(|ground| (ground - self.speed_kmh) * top_kmh > 0.0) {
            self.speed_kmh = ground_kmh;
        }
    }

    /// The wheel rolls with the ground, or runs down if there is none.
    pub fn roll(&mut self, settings: SpinSettings, ground_kmh: Option<f64>, dt: f64) {
        self.speed_kmh = ground_kmh.unwrap_or_else(|| move_toward(self.speed_kmh, 0.0, settings.spin_down * dt));
    }

    /// Turns the wheel at its speed for `dt` seconds.
    pub fn advance(&mut self, radius_m: f64, dt: f64) {
        self.angle_rad = (self.angle_rad + self.speed_kmh / KMH / radius_m * dt) % TAU;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SETTINGS: SpinSettings = SpinSettings { rev_up: 120.0, spin_down: 30.0 };

    #[test]
    fn a_wheel_in_the_air_revs_to_the_top_and_runs_down() {
        let mut tread = Tread::default();
        tread.rev(SETTINGS, 1.0, 100.0, None, 0.5);
        assert_eq!(tread.speed_kmh, 60.0);
        tread.rev(SETTINGS, 1.0, 100.0, None, 0.5);
        tread.roll(SETTINGS, None, 1.0);
        assert_eq!(tread.speed_kmh, 70.0);
    }

    #[test]
    fn a_slipping_wheel_is_never_slower_than_the_ground() {
        let mut tread = Tread::default();
        tread.rev(SETTINGS, 0.1, 100.0, Some(40.0), 0.1);
        assert_eq!(tread.speed_kmh, 40.0);
    }
}
