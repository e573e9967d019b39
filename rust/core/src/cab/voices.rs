use crate::{move_toward, share};

/// The level of a sound that is held, 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fader {
    /// Its amplitude.
    pub level: f64,
    sounded_s: f64,
}

impl Fader {
    /// Moves toward `wanted` for `dt` seconds. A whole fade takes `fade_s`, and it falls only after `min_s` of sound.
    pub fn step(&mut self, wanted: f64, fade_s: f64, min_s: f64, dt: f64) -> f64 {
        self.sounded_s = if self.level > 0.0 { self.sounded_s + dt } else { 0.0 };
        let wanted = if self.level > 0.0 && self.sounded_s < min_s && wanted == 0.0 { 1.0 } else { wanted };
        self.level = move_toward(self.level, wanted, share(dt, fade_s));
        self.level
    }
}

/// How tyres sound with speed.
#[derive(Clone, Copy, Debug)]
pub struct Roll {
    /// The speed at which they are at their nominal volume.
    pub nominal_kmh: f64,
    /// The speed past which they change no more.
    pub top_kmh: f64,
    /// How much louder twice the speed is.
    pub db_per_doubling: f64,
    /// The pitch at a standstill, and at `top_kmh`.
    pub pitch: (f64, f64),
}

impl Roll {
    /// The amplitude and the pitch at `kmh`.
    pub fn at(&self, kmh: f64) -> (f64, f64) {
        let doublings = (kmh.min(self.top_kmh).max(self.nominal_kmh) / self.nominal_kmh).log2().max(0.0);
        let amplitude = share(kmh, self.nominal_kmh) * 10.0_f64.powf(doublings.min(8.0) * self.db_per_doubling / 20.0);
        (amplitude, self.pitch.0 + (self.pitch.1 - self.pitch.0) * share(kmh, self.top_kmh))
    }
}

/// Picks the jolts of the suspension that are heard.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shocks {
    quiet_s: f64,
}

impl Shocks {
    /// How hard, 0 to 1, a jolt of `speed_ms` sounds, if it does: from the first of `speeds_ms` to the second.
    pub fn hear(&mut self, speed_ms: f64, speeds_ms: (f64, f64), cooldown_s: f64, dt: f64) -> Option<f64> {
        self.quiet_s += dt;
        (speed_ms > speeds_ms.0 && self.quiet_s >= cooldown_s).then(|| {
            self.quiet_s = 0.0;
            share(speed_ms - speeds_ms.0, (speeds_ms.1 - speeds_ms.0).max(0.0))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_of_the_horn_lasts_its_least_time_and_then_fades() {
        let mut horn = Fader::default();
        let levels: Vec<f64> = (0..8).map(|step| horn.step(f64::from(u8::from(step == 0)), 0.1, 0.25, 0.05)).collect();
        assert_eq!(levels, [0.5, 1.0, 1.0, 1.0, 1.0, 0.5, 0.0, 0.0]);
    }

    #[test]
    fn tyres_gain_4_db_with_each_doubling_up_to_their_top_speed() {
        let roll = Roll { nominal_kmh: 20.0, top_kmh: 80.0, db_per_doubling: 4.0, pitch: (0.85, 1.15) };
        let db = |kmh| (20.0 * roll.at(kmh).0.log10()).round();
        assert_eq!([10.0, 20.0, 40.0, 80.0, 160.0].map(db), [-6.0, 0.0, 4.0, 8.0, 8.0]);
    }

    #[test]
    fn a_second_jolt_waits_for_the_cooldown() {
        let mut shocks = Shocks::default();
        let heard = [0.5, 2.0, 3.0, 9.0].map(|speed| shocks.hear(speed, (1.0, 3.0), 0.25, 0.15));
        assert_eq!(heard, [None, Some(0.5), None, Some(1.0)]);
    }
}
