use glam::DVec3;

/// A longer step than this was not driven, in m.
const TELEPORT_M: f64 = 50.0;

/// Turns a vehicle's positions in its parent's frame into distance driven.
#[derive(Clone, Copy, Debug, Default)]
pub struct Odometer {
    last: Option<DVec3>,
}

impl Odometer {
    /// The km to add for having come to `position`. A flight counts for nothing.
    pub fn advance(&mut self, position: DVec3, grounded: bool) -> f64 {
        let step_m = self.last.replace(position).map_or(0.0, |last| last.distance(position));
        if grounded && step_m <= TELEPORT_M { step_m / 1000.0 } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn teleports_and_flights_are_not_driven() {
        let mut odometer = Odometer::default();
        let steps = [(5.0, true), (15.0, true), (100.0, true), (110.0, false), (112.0, true)];
        assert_eq!(steps.map(|(x, grounded)| odometer.advance(DVec3::X * x, grounded)), [0.0, 0.01, 0.0, 0.0, 0.002]);
    }
}
