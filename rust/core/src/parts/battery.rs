/// A battery's figures. The default is the T1 battery.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BatterySpec {
    /// The energy in a full one.
    pub capacity_j: f64,
    /// The charging current.
    pub max_current_a: f64,
    /// The charging voltage.
    pub nominal_voltage_v: f64,
    /// The energy that one N·m of engine torque draws in one second.
    pub discharge_j_per_nm_s: f64,
    /// It charges slowly under this share of its capacity.
    pub slow_low_fraction: f64,
    /// It charges slowly from this share up.
    pub slow_high_fraction: f64,
    /// How many times slower.
    pub slow_factor: f64,
}

impl Default for BatterySpec {
    fn default() -> Self {
        Self {
            capacity_j: 180e6,
            max_current_a: 1000.0,
            nominal_voltage_v: 500.0,
            discharge_j_per_nm_s: 127.0,
            slow_low_fraction: 0.2,
            slow_high_fraction: 0.8,
            slow_factor: 2.0,
        }
    }
}

impl BatterySpec {
    /// Pays for `effort_nm_s` of torque over time through `draw`, which gives up to the joules asked.
    /// Returns the effort left for the next battery.
    pub fn supply(&self, effort_nm_s: f64, draw: impl FnOnce(f64) -> f64) -> f64 {
        let wanted_j = effort_nm_s * self.discharge_j_per_nm_s;
        effort_nm_s * crate::share(wanted_j - draw(wanted_j), wanted_j)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortfall_passes_on() {
        let battery = BatterySpec::default();
        assert_eq!(battery.supply(10.0, |wanted| wanted), 0.0);
        assert_eq!(battery.supply(10.0, |_| 127.0 * 4.0), 6.0);
    }
}
