//! What its `handling` allows.

use glam::DVec3;
use godot::prelude::*;
use vehicle_core::drive::{WallRide, air_steer, jump_speed};

use super::{Vehicle, VehicleRef};
use crate::drive::{Handling, ground_ray};
use crate::engine::ToCore;
use crate::engine::query::Probe;
use crate::host::Host;

/// Under this speed it turns on the spot, and over this it slides, in km/h.
const PIVOT_KMH: f64 = 3.0;
const SLIDE_KMH: f64 = 15.0;
/// How long the springs take to let go after a jump, and how long a flight lasts that ends in a landing, in s.
const LEAP_S: f64 = 0.25;
/// How far past its own side a wall can be for a ride to begin, in m.
const WALL_REACH_M: f64 = 1.2;

#[derive(Default)]
pub struct Stunts {
    pub handling: Handling,
    wall: Option<WallRide>,
    /// It has left a wall, and turns its wheels down again until it lands.
    righting: bool,
    jump_held: bool,
    /// The seconds left of leaving the ground.
    leap_s: f64,
    airborne_s: f64,
}

impl Stunts {
    pub fn is_leaping(&self) -> bool {
        self.leap_s > 0.0
    }

    /// What pulls the body in place of `gravity`.
    pub fn pull(&self, gravity: DVec3) -> DVec3 {
        self.wall.map_or(gravity, |wall| wall.pull(gravity))
    }
}

#[godot_api(secondary)]
impl Vehicle {
    /// On the authority: whether it is riding a wall.
    #[func]
    fn is_wall_riding(&self) -> bool {
        self.run.stunts.wall.is_some()
    }
}

impl Vehicle {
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
        self.with(|vehicle| vehicle.handling.is_some() || vehicle.run.stunts.wall.is_some()).filter(|&any| any)?;
        let physics = self.driven_body()?;
        let (pose, spin) = (physics.get_transform().core(), physics.get_angular_velocity().core());
        let (gravity, wall) =
            (physics.get_total_gravity().core(), self.find_wall(physics.get_linear_velocity().core()));
        let (kick, twist, landed) = self.with(|vehicle| {
            let (controls, up, grounded) =
                (vehicle.run.motion.controls, vehicle.run.motion.up(), vehicle.run.state.grounded);
            let able = vehicle.ban().is_ok() && !vehicle.is_too_heavy();
            let stunts = &mut vehicle.run.stunts;
            // The tyres have reckoned with the wall of the last tick.
            let mut kick = (stunts.pull(gravity) - gravity) * dt;
            stunts.leap_s -= dt;
            let pressed = !std::mem::replace(&mut stunts.jump_held, controls.jumps()) && controls.jumps();
            if pressed && able && grounded && stunts.wall.is_none() && !stunts.is_leaping() {
                kick += up * jump_speed(stunts.handling.jump_m, gravity.length());
                stunts.leap_s = LEAP_S;
            }
            if let (Some(left), None) = (std::mem::replace(&mut stunts.wall, wall), wall) {
                (kick, stunts.righting, stunts.leap_s) = (kick + left.0 * WallRide::KICK_MS, true, LEAP_S);
            }
            stunts.righting &= !grounded || stunts.is_leaping();
            let top = wall.map(|wall| wall.0).or(stunts.righting.then_some(up));
            let twist = match top.filter(|top| !grounded || pose.matrix3.y_axis.dot(*top) < 0.95) {
                Some(top) => WallRide::roll(pose.matrix3, spin, top, dt),
                None if grounded => DVec3::ZERO,
                None => up * air_steer(spin.dot(up), controls.steer * stunts.handling.air_steer_rad_s, dt),
            };
            let flown_s = stunts.airborne_s;
            stunts.airborne_s = if grounded { 0.0 } else { flown_s + dt };
            (kick, twist, grounded && flown_s > LEAP_S && wall.is_none())
        })?;
        self.shove(kick, twist, dt)?;
        landed.then(|| self.bail())?
    }

    /// The wall that it rides at this tick.
    fn find_wall(&self, velocity: DVec3) -> Option<WallRide> {
        let (min_kmh, riding, hull, up) = self.with(|vehicle| {
            let (stunts, motion) = (&vehicle.run.stunts, &vehicle.run.motion);
            let may =
                motion.controls.jumps() && (stunts.wall.is_some() || !vehicle.run.state.grounded && !stunts.righting);
            Some((stunts.handling.wall_min_kmh.filter(|_| may)?, stunts.wall, vehicle.run.layout.hull, motion.up()))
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
