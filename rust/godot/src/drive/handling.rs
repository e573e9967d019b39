use godot::prelude::*;
use vehicle_core::drive::Bail;

use crate::engine::limits::{Settings, mend};

/// The tricks of a vehicle on wheels, for `Vehicle.handling`. Each is off until it is set.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct VehicleHandling {
    /// How fast it turns on the spot when it is steered with no pedal, as a tank does, in degrees per second.
    #[export]
    turn_in_place_deg_s: f64,
    /// How high it jumps when `lift` is pressed on the ground, in m.
    #[export]
    jump_height_m: f64,
    /// How fast the steering turns it in the air, in degrees per second. It never fights a faster spin.
    #[export]
    air_steer_deg_s: f64,
    /// Whether a wheel rolls over a gap narrower than itself, as a circle would. It casts more rays only over a gap.
    #[export]
    bridge_gaps: bool,

    /// Whether the hand brake, or the brake while steering, locks only the rear wheels at speed, so that the tail slides.
    #[export_group(name = "Slide")]
    #[export]
    handbrake_slide: bool,
    /// The force that those wheels then hold, as a multiple of their load. Lower swings the tail wider.
    #[export]
    #[init(val = 0.5)]
    slide_grip: f64,

    /// Whether it sticks to a wall that it jumps along, while `lift` is held. Letting go kicks it off.
    #[export_group(name = "Wall ride")]
    #[export]
    wall_ride: bool,
    /// The speed along the wall that a ride needs, in km/h.
    #[export]
    #[init(val = 25.0)]
    wall_ride_min_kmh: f64,

    /// Whether a sideways landing throws its occupants off. `VehicleHost._may_bail()` can veto each.
    #[export_group(name = "Bail")]
    #[export]
    bail: bool,
    /// A landing is sideways from this angle between the nose and the travel, in degrees.
    #[export]
    #[init(val = 50.0)]
    bail_from_deg: f64,
    /// Past this angle it is a landing backwards, which throws nobody, in degrees.
    #[export]
    #[init(val = 130.0)]
    bail_to_deg: f64,
    /// A slower landing throws nobody, in km/h.
    #[export]
    #[init(val = 10.0)]
    bail_min_kmh: f64,
    /// The `amount` of `Vehicle.occupant_harmed` for each who is thrown, in your game's units. 0 emits none.
    #[export]
    #[init(val = 1.0)]
    bail_harm: f64,
}

/// The tricks that are on.
#[derive(Clone, Copy, Default)]
pub struct Handling {
    pub pivot_rad_s: f64,
    pub jump_m: f64,
    pub air_steer_rad_s: f64,
    pub bridges: bool,
    pub slide_grip: Option<f64>,
    pub wall_min_kmh: Option<f64>,
    /// With its harm.
    pub bail: Option<(Bail, f64)>,
}

impl Settings for VehicleHandling {
    type Read = Handling;

    fn mend_exports(&mut self) -> Vec<String> {
        mend! { self,
            0.0..=1000.0 => turn_in_place_deg_s jump_height_m air_steer_deg_s slide_grip wall_ride_min_kmh bail_min_kmh;
            0.0..=180.0 => bail_from_deg bail_to_deg;
            0.0..=1e9 => bail_harm;
        }
    }

    fn read(&self) -> Handling {
        let bail = Bail { window_deg: (self.bail_from_deg, self.bail_to_deg), min_kmh: self.bail_min_kmh };
        Handling {
            pivot_rad_s: self.turn_in_place_deg_s.to_radians(),
            jump_m: self.jump_height_m,
            air_steer_rad_s: self.air_steer_deg_s.to_radians(),
            bridges: self.bridge_gaps,
            slide_grip: self.handbrake_slide.then_some(self.slide_grip),
            wall_min_kmh: self.wall_ride.then_some(self.wall_ride_min_kmh),
            bail: self.bail.then_some((bail, self.bail_harm)),
        }
    }
}
