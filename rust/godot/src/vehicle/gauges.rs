//! `vehicle.limiter` and `vehicle.odometer`. They hold no state of their own, and may outlive the vehicle.

use godot::prelude::*;
use vehicle_core::Refusal;
use vehicle_core::action::Command;

use super::{Vehicle, VehicleRef};
use crate::engine::{Link, code};

fn read<R: Default>(vehicle: Link<Vehicle>, question: impl FnOnce(&Vehicle) -> R) -> R {
    VehicleRef::of(vehicle).map(|vehicle| vehicle.read(question)).unwrap_or_default()
}

/// A vehicle's speed limiter, as `vehicle.limiter`. It takes power away, and never brakes.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct VehicleSpeedLimiter {
    /// Whether it is on.
    #[var(get = is_enabled, no_set)]
    enabled: PhantomVar<bool>,
    /// The chosen limit, in km/h. It is kept while the limiter is off.
    #[var(get, no_set)]
    cap_kmh: PhantomVar<i64>,

    vehicle: Link<Vehicle>,
}

#[godot_api]
impl VehicleSpeedLimiter {
    /// Turns it on or off. Returns why it was refused, or `""`.
    #[func(gd_self)]
    fn toggle(this: Gd<Self>) -> GString {
        Self::command(&this, Command::Limiter)
    }

    /// Moves the limit by the vehicle's `limiter_step_kmh`: up if `dir` is positive, down if it is negative.
    #[func(gd_self)]
    fn step(this: Gd<Self>, dir: i64) -> GString {
        Self::command(&this, Command::LimiterStep(dir))
    }

    /// Whether its limit, or the cap of `set_speed_cap_kmh()`, would hold the vehicle back at this speed, in km/h.
    #[func]
    fn is_over(&self, kmh: f64) -> bool {
        read(self.vehicle, |vehicle| vehicle.active_limiter().is_some_and(|limiter| limiter.is_over(kmh)))
    }

    /// Returns `enabled`.
    #[func]
    fn is_enabled(&self) -> bool {
        read(self.vehicle, |vehicle| vehicle.run.state.limiter_on)
    }

    /// Returns `cap_kmh`, in km/h.
    #[func]
    fn get_cap_kmh(&self) -> i64 {
        read(self.vehicle, |vehicle| vehicle.run.state.limiter_kmh)
    }
}

impl VehicleSpeedLimiter {
    pub(super) fn of(vehicle: Link<Vehicle>) -> Self {
        Self { enabled: PhantomVar::default(), cap_kmh: PhantomVar::default(), vehicle }
    }

    fn command(this: &Gd<Self>, command: Command) -> GString {
        let vehicle = VehicleRef::of(this.bind().vehicle);
        vehicle.map_or_else(|| code(Err(Refusal::NotReady)), |vehicle| vehicle.command(|vehicle| vehicle.obey(command)))
    }
}

/// A vehicle's odometer, as `vehicle.odometer`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct VehicleOdometer {
    vehicle: Link<Vehicle>,
}

#[godot_api]
impl VehicleOdometer {
    /// The distance driven in the vehicle's whole life, in km. Flights, teleports and changes of parent do not count.
    #[func]
    fn km(&self) -> f64 {
        read(self.vehicle, |vehicle| vehicle.run.state.odometer_km)
    }
}

impl VehicleOdometer {
    pub(super) fn of(vehicle: Link<Vehicle>) -> Self {
        Self { vehicle }
    }
}
