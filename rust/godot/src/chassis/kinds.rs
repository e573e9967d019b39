//! The resources of the built-in kinds. One Rust class cannot extend another, so each declares its thrust.

use godot::prelude::*;
use vehicle_core::chassis::{Air, Boat, Hover, Thrust};

use super::{Chassis, Kind, Traits};
use crate::engine::limits::{Settings, mend};

macro_rules! thrust {
    ($self:ident) => {
        Thrust {
            top_speed_kmh: $self.top_speed_kmh,
            acceleration: $self.acceleration,
            deceleration: $self.deceleration,
            turn_deg_s: $self.turn_deg_s,
            side_grip: $self.side_grip,
        }
    };
}

/// A `Vehicle.chassis` that rides on a cushion over ground and water, and turns on the spot. With its engine off it
/// sets down, and on water it sinks.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct VehicleHoverChassis {
    /// Its speed at full throttle, in km/h. Part throttle gives that part of it, and reverse a quarter.
    #[export]
    #[init(val = 80.0)]
    top_speed_kmh: f64,
    /// How fast it gets there at any load, in m/s². The brake slows it twice as fast.
    #[export]
    #[init(val = 6.0)]
    acceleration: f64,
    /// How fast drag slows it with the throttle shut, in m/s².
    #[export]
    #[init(val = 2.5)]
    deceleration: f64,
    /// How fast it comes round at full lock, in degrees per second.
    #[export]
    #[init(val = 80.0)]
    turn_deg_s: f64,
    /// How fast a sideways drift dies, per second. Lower slides wider.
    #[export]
    #[init(val = 1.2)]
    side_grip: f64,
    /// Whether it needs an engine and a battery, and must be started. Off, it always answers its controls.
    #[export]
    #[init(val = true)]
    needs_engine: bool,
    /// From the surface to the underside of its collision, in m.
    #[export]
    #[init(val = 0.6)]
    hover_height_m: f64,
    /// How stiff its cushion is, in Hz. Higher follows the ground more closely.
    #[export]
    #[init(val = 1.2)]
    stiffness_hz: f64,
}

impl Settings for VehicleHoverChassis {
    type Read = Chassis;

    fn mend_exports(&mut self) -> Vec<String> {
        mend! { self,
            0.0..=5000.0 => top_speed_kmh acceleration deceleration turn_deg_s side_grip;
            0.01..=100.0 => hover_height_m stiffness_hz;
        }
    }

    fn read(&self) -> Chassis {
        let hover = Hover { thrust: thrust!(self), height_m: self.hover_height_m, stiffness_hz: self.stiffness_hz };
        Chassis { kind: Kind::Hover(hover), traits: Traits::built_in(false, self.needs_engine) }
    }
}

/// A `Vehicle.chassis` that floats where `VehicleHost._water_depth()` says that there is water. On land it crawls at
/// a seventh of its top speed.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct VehicleBoatChassis {
    /// Its speed at full throttle, in km/h. Part throttle gives that part of it, and reverse a quarter.
    #[export]
    #[init(val = 45.0)]
    top_speed_kmh: f64,
    /// How fast it gets there at any load, in m/s². The brake slows it twice as fast.
    #[export]
    #[init(val = 3.0)]
    acceleration: f64,
    /// How fast the water slows it with the throttle shut, in m/s².
    #[export]
    #[init(val = 1.5)]
    deceleration: f64,
    /// How fast it comes round at full lock, in degrees per second.
    #[export]
    #[init(val = 45.0)]
    turn_deg_s: f64,
    /// How fast a sideways drift dies, per second. Lower slides wider.
    #[export]
    #[init(val = 2.0)]
    side_grip: f64,
    /// Whether it needs an engine and a battery, and must be started. Off, it always answers its controls.
    #[export]
    #[init(val = true)]
    needs_engine: bool,
    /// How deep the underside of its collision lies with no payload, in m. Twice the mass lies twice as deep.
    #[export]
    #[init(val = 0.25)]
    draft_m: f64,
}

impl Settings for VehicleBoatChassis {
    type Read = Chassis;

    fn mend_exports(&mut self) -> Vec<String> {
        mend! { self,
            0.0..=5000.0 => top_speed_kmh acceleration deceleration turn_deg_s side_grip;
            0.05..=100.0 => draft_m;
        }
    }

    fn read(&self) -> Chassis {
        let boat = Boat { thrust: thrust!(self), draft_m: self.draft_m };
        Chassis { kind: Kind::Boat(boat), traits: Traits::built_in(false, self.needs_engine) }
    }
}

/// A `Vehicle.chassis` that flies: a helicopter, which holds its height, or with a `takeoff_speed_kmh` an aeroplane.
/// The `lift` of `Vehicle.set_drive_input()` climbs and dives.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct VehicleAirChassis {
    /// Its speed at full throttle, in km/h. Part throttle gives that part of it, and reverse a quarter.
    #[export]
    #[init(val = 120.0)]
    top_speed_kmh: f64,
    /// How fast it gets there at any load, in m/s². The brake slows it twice as fast.
    #[export]
    #[init(val = 6.0)]
    acceleration: f64,
    /// How fast drag slows it with the throttle shut, in m/s².
    #[export]
    #[init(val = 2.0)]
    deceleration: f64,
    /// How fast it comes round at full lock, in degrees per second.
    #[export]
    #[init(val = 50.0)]
    turn_deg_s: f64,
    /// How fast a sideways drift dies, per second. Lower slides wider.
    #[export]
    #[init(val = 2.0)]
    side_grip: f64,
    /// Whether it needs an engine and a battery, and must be started. Off, it always answers its controls.
    #[export]
    #[init(val = true)]
    needs_engine: bool,
    /// 0 is a helicopter. Over 0 it is an aeroplane, which cannot climb under this speed and stalls there, in km/h.
    #[export]
    takeoff_speed_kmh: f64,
    /// How fast it climbs, in m/s.
    #[export]
    #[init(val = 6.0)]
    climb_rate: f64,
    /// How fast it dives, in m/s. A dive takes nothing from its speed ahead.
    #[export]
    #[init(val = 6.0)]
    dive_rate: f64,
    /// How fast it comes down in a stall or with its engine off, in m/s.
    #[export]
    #[init(val = 6.0)]
    sink_rate: f64,
    /// Whether it stands on its model's wheels, or the blockout's, and has a hand brake. Off, it stands on its hull.
    #[export]
    has_wheels: bool,
}

impl Settings for VehicleAirChassis {
    type Read = Chassis;

    fn mend_exports(&mut self) -> Vec<String> {
        mend! { self,
            0.0..=5000.0 => top_speed_kmh acceleration deceleration turn_deg_s side_grip takeoff_speed_kmh climb_rate
                dive_rate sink_rate;
        }
    }

    fn read(&self) -> Chassis {
        let Self { takeoff_speed_kmh, climb_rate, dive_rate, sink_rate, .. } = *self;
        let air = Air { thrust: thrust!(self), takeoff_speed_kmh, climb_rate, dive_rate, sink_rate };
        Chassis { kind: Kind::Air(air), traits: Traits::built_in(self.has_wheels, self.needs_engine) }
    }
}
