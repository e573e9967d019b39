//! What its `handling` allows.

use glam::DVec3;
use godot::prelude::*;
use vehicle_core::drive::{Flier, Flight, Manoeuvre, WallRide};

use super::{Vehicle, VehicleRef};
use crate::drive::{Handling, ground_ray};
use crate::engine::ToCore;
use crate::engine::query::Probe;
use crate::host::Host;

/// Under this speed it turns on the spot, and over this it slides, in km/h.
const PIVOT_KMH: f64 = 3.0;
const SLIDE_KMH: f64 = 15.0;
/// How far past its own side a wall can be for a ride to begin, in m.
const WALL_REACH_M: f64 = 1.2;

#[derive(Default)]
pub struct Stunts {
    pub handling: Handling,
    pub flight: Flight,
}

#[godot_api(secondary)]
impl Vehicle {
    /// On the authority: whether it is riding a wall.
    #[func]
    fn is_wall_riding(&self) -> bool {
        self.run.stunts.flight.wall().is_some()
    }
}

impl Vehicle {
    pub(super) fn has_stunts(&self) -> bool {
        self.run.motion.was_driven() && (self.handling.is_some() || self.is_wall_riding())
    }

    /// The turn on the spot that is asked for, in rad/s.
    pub(super) fn pivot_rad_s(&self) -> Option<f64> {
        let controls = self.run.motion.controls;
        let rad_s = Some(self.run.stunts.handling.pivot_rad_s * controls.steer).filter(|&rad_s| rad_s != 0.0)?;
        (self.is_powered() && !controls.has_pedal() && !controls.braking && self.ground_kmh() < PIVOT_KMH)
            .then_some(rad_s)
    }

    /// The grip of its rear wheels, while they are locked for a slide.
    pub(super) fn slide_grip(&self) -> Option<f64> {
        let controls = self.run.motion.controls;
        let asked = self.run.state.handbrake || controls.braking && controls.steer != 0.0;
        self.run.stunts.handling.slide_grip.filter(|_| asked && self.ground_kmh() > SLIDE_KMH)
    }
}

impl VehicleRef {
    /// Jumps, steers in the air, rides a wall and throws riders, for `dt` seconds.
    pub(super) fn do_stunts(&self, dt: f64) -> Option<()> {
        let physics = self.driven_body()?;
        let wall = self.find_wall(physics.get_linear_velocity().core());
        let Manoeuvre { kick, twist, landed } = self.with(|vehicle| {
            let (run, able) = (&vehicle.run, vehicle.ban().is_ok() && !vehicle.is_too_heavy());
            let now = Flier {
                basis: physics.get_transform().basis.core(),
                spin: physics.get_angular_velocity().core(),
                gravity: physics.get_total_gravity().core(),
                up: run.gravity.up(),
                grounded: run.state.grounded,
                controls: run.motion.controls,
                jump_m: if able { run.stunts.handling.jump_m } else { 0.0 },
                air_steer_rad_s: run.stunts.handling.air_steer_rad_s,
                wall,
            };
            vehicle.run.stunts.flight.step(&now, dt)
        })?;
        self.shove(kick, twist, dt)?;
        landed.then(|| self.bail())?
    }

    /// The wall that it rides at this tick.
    fn find_wall(&self, velocity: DVec3) -> Option<WallRide> {
        let (min_kmh, riding, hull, up) = self.with(|vehicle| {
            let (stunts, motion) = (&vehicle.run.stunts, &vehicle.run.motion);
            let may = motion.controls.jumps() && stunts.flight.may_ride(vehicle.run.state.grounded);
            Some((
                stunts.handling.wall_min_kmh.filter(|_| may)?,
                stunts.flight.wall(),
                vehicle.run.layout.hull,
                vehicle.run.gravity.up(),
            ))
        })??;
        let body = self.body()?;
        let (pose, mut probe) =
            (body.get_global_transform().core(), Probe::new(&body, body.get_collision_mask())?.ignoring_all_of(&body));
        let (centre, side) =
            (pose.transform_point3(hull.centre()), pose.matrix3.x_axis.reject_from(up).normalize_or_zero());
        let reach_m = WALL_REACH_M + if riding.is_some() { hull.size().length() } else { hull.size().x } / 2.0;
        let mut toward = riding.map_or(vec![side, -side], |wall| vec![-wall.0]).into_iter();
        toward.find_map(|toward| {
            let hit = ground_ray(&mut probe, centre, centre + toward * reach_m)?;
            WallRide::along(hit.normal, velocity, up, if riding.is_some() { 0.7 * min_kmh } else { min_kmh })
        })
    }

    fn bail(&self) -> Option<()> {
        let (_, harm) =
            self.with(|it| it.run.stunts.handling.bail.filter(|(bail, _)| bail.throws(it.run.state.velocity_local)))??;
        for occupant in self.occupants() {
            let Some(player) = occupant.player.get() else { continue };
            if Host::current().may_bail(self.node()?, &player) && self.put_out(occupant).is_some() {
                self.emit("player_bailed", vslice![occupant.player.get()]);
                if harm > 0.0 {
                    self.emit("occupant_harmed", vslice![occupant.player.get(), harm]);
                }
            }
        }
        Some(())
    }
}
