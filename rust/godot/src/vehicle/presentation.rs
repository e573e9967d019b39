//! Hands the state to the sounds, the animation and the dust. A headless server has none of them.

use godot::classes::AudioStream;
use godot::classes::node::InternalMode;
use godot::prelude::*;
use vehicle_core::cab::{Roll, State};

use super::{Vehicle, VehicleRef};
use crate::cab::{Animator, Heard, Sound, Sounds, Tracks, Tuning, Tyre, Voice};
use crate::damage::Smoke;
use crate::engine::limits::mend;
use crate::engine::{Link, ToEngine};
use crate::host::Host;

#[derive(Default)]
pub struct Presentation {
    root: Link<Node3D>,
    sounds: Sounds,
    animator: Animator,
    tracks: Tracks,
    smoke: Smoke,
    /// The damage that the smoke stands for.
    smoking: f64,
    animating: bool,
    sliding: bool,
}

impl Presentation {
    /// Takes the next state as it is, with no sound for what has changed.
    pub fn forget(&mut self) {
        self.sounds.before = None;
    }

    /// Takes `presses` of the special horn as heard.
    pub fn forget_horn(&mut self, presses: i64) {
        self.sounds.before.iter_mut().for_each(|before| before.horn_presses = presses);
    }

    pub fn is_busy(&self) -> bool {
        self.animating || self.sliding || self.sounds.is_busy()
    }
}

impl Vehicle {
    pub(super) fn mend_presentation(&mut self) -> Vec<String> {
        let mut faults = mend! { self,
            -200.0..=80.0 => sfx_engine_rev_db sfx_wheel_scrub_db sfx_wheel_roll_db sfx_wheel_roll_db_per_doubling
                sfx_suspension_soft_db sfx_suspension_hard_db;
            0.0..=16.0 => sfx_engine_rev_pitch sfx_wheel_roll_low_pitch sfx_wheel_roll_high_pitch sfx_suspension_soft_pitch
                sfx_suspension_hard_pitch sfx_suspension_pitch_jitter;
            0.0..=3.0 => sfx_wheel_scrub_attenuation sfx_suspension_attenuation;
            0.0..=360.0 => steering_grip_angle_deg steering_grip_follow_deg;
            0.0..=1e9 => sfx_engine_rev_response sfx_horn_min_secs sfx_horn_fade_secs sfx_wheel_scrub_falloff
                sfx_wheel_scrub_distance sfx_wheel_scrub_min_rate sfx_wheel_scrub_fade_secs sfx_wheel_roll_kmh
                sfx_wheel_roll_top_kmh sfx_wheel_roll_attack_secs sfx_suspension_falloff sfx_suspension_distance
                suspension_shock_min_speed suspension_shock_full_speed suspension_shock_cooldown_secs dust_full_kmh;
        };
        faults.extend(self.mend_listed_sounds());
        faults
    }

    /// The voice of `sound`. The suspension's depends on how hard the jolt is, 0 to 1.
    fn voice(&self, sound: Sound, hardness: f64) -> Voice {
        let tyre = |stream, db| Voice {
            stream,
            db,
            falloff_m: self.sfx_wheel_scrub_falloff,
            distance_m: self.sfx_wheel_scrub_distance,
            attenuation: self.sfx_wheel_scrub_attenuation,
        };
        match sound {
            Sound::WheelScrub => {
                tyre(self.sfx_wheel_scrub.clone().and_then(|own| own.try_cast().ok()), self.sfx_wheel_scrub_db)
            }
            Sound::WheelRoll => tyre(None, self.sfx_wheel_roll_db),
            Sound::Suspension => {
                let shocks: Vec<Gd<AudioStream>> = self.sfx_suspension_shocks.iter_shared().flatten().collect();
                Voice {
                    stream: shocks.get((hardness * shocks.len() as f64 * 0.999) as usize).cloned(),
                    db: 0.0,
                    falloff_m: self.sfx_suspension_falloff,
                    distance_m: self.sfx_suspension_distance,
                    attenuation: self.sfx_suspension_attenuation,
                }
            }
            Sound::State => self.voice(Sound::EngineIdle, 0.0),
            listed => self.listed_voice(listed).unwrap_or_default(),
        }
    }

    fn tuning(&self) -> Tuning {
        Tuning {
            rev: (self.sfx_engine_rev_pitch, self.sfx_engine_rev_db, self.sfx_engine_rev_response),
            horn_min_s: self.sfx_horn_min_secs,
            horn_fade_s: self.sfx_horn_fade_secs,
            scrub_min_rad_s: self.sfx_wheel_scrub_min_rate,
            scrub_fade_s: self.sfx_wheel_scrub_fade_secs,
            roll: Roll {
                nominal_kmh: self.sfx_wheel_roll_kmh,
                top_kmh: self.sfx_wheel_roll_top_kmh,
                db_per_doubling: self.sfx_wheel_roll_db_per_doubling,
                pitch: (self.sfx_wheel_roll_low_pitch, self.sfx_wheel_roll_high_pitch),
            },
            roll_fade_s: self.sfx_wheel_roll_attack_secs,
            shock_speeds_ms: (self.suspension_shock_min_speed, self.suspension_shock_full_speed),
            shock_db: (self.sfx_suspension_soft_db, self.sfx_suspension_hard_db),
            shock_pitch: (self.sfx_suspension_soft_pitch, self.sfx_suspension_hard_pitch),
            shock_jitter: self.sfx_suspension_pitch_jitter,
            shock_cooldown_s: self.suspension_shock_cooldown_secs,
            own_tyres: self.sfx_wheel_scrub.as_ref().is_some_and(|own| !own.is_class("AudioStream")),
        }
    }

    fn heard(&mut self) -> Heard {
        let jolt_ms = std::mem::take(&mut self.run.motion.gear.jolt_ms);
        let (state, states) = (&self.run.state, self.run.doing.sense.states);
        let now = self.situation(state.wheel_kmh);
        let highest_rpm = now.gearbox.map_or_else(|| now.spec.motor_rpm_max(), |gearbox| gearbox.redline_rpm);
        let idle_rpm = now.gearbox.map_or(0.0, |gearbox| gearbox.idle_rpm);
        let rpm = self.run.motion.powertrain.rpm(&now, state.wheel_kmh);
        let sounding = states.choose(|state| self.looks_of(state).1.is_some());
        Heard {
            engine: state.engine,
            lights: state.headlights,
            handbrake: state.handbrake,
            horn: state.horn,
            horn_presses: state.horn_special,
            doors_ajar: self.run.doors.iter().map(|door| (door.id.clone(), door.open || door.is_moving())).collect(),
            revs: if self.run.propulsion.chassis.is_wheeled() {
                (rpm - idle_rpm) / (highest_rpm - idle_rpm).max(1.0)
            } else {
                state.power
            }
            .clamp(0.0, 1.0),
            rolling_kmh: if state.grounded && self.run.motion.gear.len() > 0 && !states.has(State::Idle) {
                self.ground_kmh()
            } else {
                0.0
            },
            slip: self.sliding(),
            steering_rad: state.steering,
            jolt_ms,
            state_sound: sounding.and_then(|state| self.looks_of(state).1.clone()),
        }
    }

    fn sliding(&self) -> f64 {
        let stopped = !self.run.replica && self.base().is_freeze_enabled();
        if self.run.state.grounded && !stopped && self.run.motion.gear.len() > 0 { self.run.state.slip } else { 0.0 }
    }

    /// The state whose animation plays, its name, and how many seconds of it pass in one.
    fn animation(&self) -> Option<(State, GString, f64)> {
        let states = self.run.doing.sense.states;
        let state = states.choose(|state| !self.looks_of(state).0.is_empty())?;
        let top_kmh = self.top_speed_kmh();
        let backwards = states.has(State::Reversing) && state == State::Moving;
        let pace = if self.animation_follows_speed && state != State::Idle {
            self.ground_kmh() / if top_kmh > 0.0 { top_kmh } else { 100.0 } * if backwards { -1.0 } else { 1.0 }
        } else {
            1.0
        };
        Some((state, self.looks_of(state).0.clone(), pace))
    }
}

impl VehicleRef {
    /// Moves all that is seen and heard on by `dt` seconds.
    pub(super) fn present(&self, dt: f64) -> Option<()> {
        let mut shown = self.with(|vehicle| vehicle.run.presentation.take())??;
        self.perform(&mut shown, dt);
        self.with(|vehicle| vehicle.run.presentation = Some(shown))
    }

    fn perform(&self, shown: &mut Presentation, dt: f64) -> Option<()> {
        let mut node = self.node()?.upcast::<Node>();
        let mut root = shown.root.get().unwrap_or_else(|| {
            let mut root = Node3D::new_alloc();
            root.set_name("Effects");
            node.add_child_ex(&root).internal(InternalMode::BACK).done();
            root
        });
        shown.root = Link::to(&root);
        let (heard, tuning, animation, keeps_phase) = self.with(|vehicle| {
            (vehicle.heard(), vehicle.tuning(), vehicle.animation(), vehicle.animation_follows_speed)
        })?;
        let slip = heard.slip;
        let voices = |sound, hardness| self.with(|vehicle| vehicle.voice(sound, hardness)).unwrap_or_default();
        shown.sounds.hear(&mut root, heard, &tuning, &voices, dt);

        if (std::mem::replace(&mut shown.sliding, slip > 0.0) || slip > 0.0) && Host::current().uses_default_effects() {
            let (tyres, own_dust, strength) = self.with(|vehicle| {
                let tyre = |(foot, radius_m): (glam::DVec3, f64)| Tyre {
                    foot: foot.engine(),
                    width_m: (0.65 * radius_m) as real,
                };
                let fastest_kmh = vehicle.run.state.speed.max(vehicle.run.state.wheel_kmh.abs());
                let tyres: Vec<Tyre> = vehicle.run.motion.gear.feet().map(tyre).collect();
                (tyres, vehicle.dust.is_some(), (fastest_kmh / vehicle.dust_full_kmh).min(1.0))
            })?;
            let mut root = shown.root.get()?;
            shown.tracks.throw_dust(&mut root, &tyres, if own_dust { 0.0 } else { slip }, strength);
            shown.tracks.leave_marks(&mut root, &tyres, slip);
        }
        let (source, damage) = self.with(|vehicle| vehicle.smoke())?;
        if std::mem::replace(&mut shown.smoking, damage) != damage && Host::current().uses_default_effects() {
            shown.smoke.show(&mut shown.root.get()?.upcast::<Node3D>(), source.engine(), damage);
        }
        let node = self.node()?.upcast();
        shown.animating = animation
            .is_some_and(|(state, name, pace)| shown.animator.play(&node, state, &name, pace * dt, keeps_phase));
        Some(())
    }
}
