//! The driver's commands.

use glam::DAffine3;
use godot::prelude::*;
use vehicle_core::Refusal;
use vehicle_core::action::Command;
use vehicle_core::drive::{Controls, Limiter, RESET_TILT_DEG};
use vehicle_core::upright;

use super::{Vehicle, VehicleRef};
use crate::engine::{ToCore, ToEngine, code};

/// The cruise control holds no less than this, in km/h.
const CRUISE_MIN_KMH: f64 = 5.0;
/// How far a reset lifts the vehicle, in m.
const RESET_LIFT_M: f64 = 1.0;

#[godot_api(secondary)]
impl Vehicle {
    /// Holds the pedals and the steering until the next call. `throttle` is -1 to 1, positive ahead, and brakes when
    /// it is against the motion. `steer` is -1 to 1, positive to the left. `braking` brakes at full. `lift` is -1 to 1: an
    /// aircraft climbs and dives with it, and a vehicle whose `handling` allows it jumps when it passes 0.5.
    #[func(gd_self)]
    fn set_drive_input(
        this: Gd<Self>,
        throttle: f64,
        steer: f64,
        braking: bool,
        #[opt(default = 0.0)] lift: f64,
    ) -> GString {
        let this = VehicleRef(this);
        this.refresh();
        code(this.require(|vehicle| {
            vehicle.takes_commands()?;
            Controls::new(throttle, steer, braking, lift).map(|controls| vehicle.hold(controls))
        }))
    }

    /// Starts or stops the engine, at any speed. A start needs an engine and a charged battery.
    #[func(gd_self)]
    fn toggle_engine(this: Gd<Self>) -> GString {
        VehicleRef(this).command(|this| this.obey(Command::Ignition))
    }

    /// Shows or hides the nodes in the group `vehicle_light`. Turning them on needs a charged battery.
    #[func(gd_self)]
    fn toggle_headlights(this: Gd<Self>) -> GString {
        VehicleRef(this).command(|this| this.obey(Command::Lights))
    }

    /// Turns the lights on or off with no check, as for a vehicle on show.
    #[func(gd_self)]
    fn set_headlights(mut this: Gd<Self>, on: bool) {
        this.bind_mut().run.state.headlights = on;
        VehicleRef(this).changed();
    }

    /// Pulls or releases the hand brake, at any speed. A pedal releases it too while the engine runs.
    #[func(gd_self)]
    fn toggle_handbrake(this: Gd<Self>) -> GString {
        VehicleRef(this).command(|this| this.obey(Command::Handbrake))
    }

    /// Turns the cruise control on at the present speed, or off. It holds that speed and never brakes. A pedal, the
    /// hand brake, the engine stopping or the driver leaving turns it off.
    #[func(gd_self)]
    fn toggle_cruise(this: Gd<Self>) -> GString {
        VehicleRef(this).command(|this| this.obey(Command::Cruise))
    }

    /// Presses or releases the horn. The `special` one sounds once for each press.
    #[func(gd_self)]
    fn set_horn(this: Gd<Self>, on: bool, #[opt(default = false)] special: bool) -> GString {
        VehicleRef(this).command(|this| this.obey(Command::Horn { pressed: on, special }))
    }

    /// Levels a vehicle that leans more than 60°, lifts it 1 m and stops it.
    #[func(gd_self)]
    fn reset_upright(this: Gd<Self>) -> GString {
        VehicleRef(this).command(|this| this.obey(Command::Reset))
    }
}

impl Vehicle {
    /// Lets go of the pedals, the steering and the horn.
    pub(super) fn release_controls(&mut self) {
        self.run.motion.controls = Controls::default();
        self.run.motion.powertrain.cut();
        (self.run.state.horn, self.run.state.cruise_on, self.run.state.power) = (false, false, 0.0);
    }

    /// How far it leans from upright, in degrees.
    pub(super) fn tilt_deg(&self) -> f64 {
        self.base().get_global_basis().col_b().core().angle_between(self.run.gravity.up()).to_degrees()
    }

    /// Takes `controls`, which a script or an autopilot may give at every tick. They change nothing but its driving.
    pub(super) fn hold(&mut self, controls: Controls) {
        self.apply(Command::Input(controls));
        self.keep_ticking();
    }

    fn apply(&mut self, command: Command) {
        let (state, motion) = (&mut self.run.state, &mut self.run.motion);
        match command {
            Command::Input(controls) => {
                state.cruise_on &= !controls.presses(motion.controls);
                let released = std::mem::replace(&mut motion.controls, controls).braking && !controls.braking;
                let turns = controls.steer != 0.0 && !self.run.propulsion.chassis.is_wheeled();
                if released && !state.handbrake || controls.lift != 0.0 || turns {
                    self.rouse();
                }
            }
            Command::Handbrake => {
                (state.handbrake, state.cruise_on) = (!state.handbrake, false);
                self.rouse();
            }
            Command::Ignition => {
                (state.engine, state.cruise_on) = (!state.engine, false);
                if !self.run.propulsion.chassis.is_wheeled() {
                    self.rouse();
                }
            }
            Command::Cruise if state.cruise_on => state.cruise_on = false,
            Command::Cruise => (state.cruise_on, state.cruise_kmh) = (true, state.wheel_kmh.min(state.speed)),
            Command::Lights => {
                state.headlights ^= true;
                // A lamp may have been added anywhere under it.
                self.run.fresh.layout = false;
            }
            Command::Limiter => state.limiter_on ^= true,
            Command::LimiterStep(direction) => {
                let wanted_kmh = state.limiter_kmh + direction.signum() * self.limiter_step_kmh;
                state.limiter_kmh = Limiter::selectable(wanted_kmh, self.limiter_max_kmh);
                self.run.limit_chosen = true;
            }
            Command::Horn { pressed, special: true } => state.horn_special += i64::from(pressed),
            Command::Horn { pressed, special: false } => state.horn = pressed,
            Command::Reset => {
                state.cruise_on = false;
                self.rouse();
            }
        }
    }
}

impl VehicleRef {
    /// Refuses a command that the vehicle cannot carry out, whoever gives it.
    pub(super) fn allows(&self, command: Command) -> Result<(), Refusal> {
        let (engine, lights) = self.require(|vehicle| Ok((vehicle.run.state.engine, vehicle.run.state.headlights)))?;
        let traits = self.require(|vehicle| Ok(vehicle.run.propulsion.chassis.traits))?;
        match command {
            Command::Handbrake => Refusal::UnknownAction.unless(traits.handbrake),
            Command::Ignition if !engine && !traits.needs_engine => self.require(|vehicle| vehicle.ban()),
            Command::Lights if !traits.needs_engine => Ok(()),
            Command::Ignition if !engine => {
                self.require(|vehicle| vehicle.ban())?;
                Refusal::NoEngine.unless(self.fitted().motors.count > 0)?;
                Refusal::NoCharge.unless(self.fitted().has_charge())
            }
            Command::Lights if !lights => Refusal::NoCharge.unless(self.fitted().has_charge()),
            Command::Cruise => self.require(|vehicle| {
                let state = &vehicle.run.state;
                Refusal::EngineOff.unless(state.engine)?;
                Refusal::TooSlow.unless(state.cruise_on || state.wheel_kmh.min(state.speed) >= CRUISE_MIN_KMH)
            }),
            Command::Reset => self.require(|vehicle| Refusal::NotTilted.unless(vehicle.tilt_deg() > RESET_TILT_DEG)),
            _ => Ok(()),
        }
    }

    pub(super) fn obey(&self, command: Command) -> Result<(), Refusal> {
        self.allows(command)?;
        self.with(|vehicle| vehicle.apply(command));
        if command == Command::Reset {
            self.right(None);
        }
        Ok(())
    }

    /// Levels and stops it at the world's `place`, or a little over where it is.
    pub(super) fn right(&self, place: Option<Vector3>) -> Option<()> {
        let (up, mut body) = (self.with(|vehicle| vehicle.run.gravity.up())?, self.body()?);
        let pose = body.get_global_transform().core();
        let level = DAffine3::from_mat3_translation(
            upright(pose.matrix3, up),
            place.map_or(pose.translation + up * RESET_LIFT_M, ToCore::core),
        );
        body.set_linear_velocity(Vector3::ZERO);
        body.set_angular_velocity(Vector3::ZERO);
        body.set_global_transform(level.engine());
        // Otherwise the next tick would put the node back where the physics engine has it.
        body.force_update_transform();
        self.body()?.reset_physics_interpolation();
        Some(())
    }
}
