//! From changes of state to sounds.

use godot::classes::{AudioStream, AudioStreamPlayer3D};
use godot::global::randf_range;
use godot::prelude::*;
use vehicle_core::cab::{Fader, Roll, Shocks};
use vehicle_core::ease;

use super::Voice;
use crate::engine::Link;

macro_rules! sounds {
    ($($sound:ident $name:literal,)*) => {
        /// Each of a vehicle's sounds.
        #[derive(Clone, Copy, PartialEq)]
        pub enum Sound { $($sound,)* }

        const NAMES: &[&str] = &[$($name,)*];
    };
}

sounds! {
    DoorOpen "door_open",
    DoorClose "door_close",
    EngineStart "engine_start",
    EngineStop "engine_stop",
    LightsOn "lights_on",
    LightsOff "lights_off",
    HandbrakeOn "handbrake_on",
    HandbrakeOff "handbrake_off",
    EngineIdle "engine_idle",
    Horn "horn",
    HornSpecial "horn_special",
    WheelScrub "wheel_scrub",
    WheelRoll "wheel_roll",
    Suspension "suspension",
    State "state",
}

/// The state, as far as it can be heard.
#[derive(Clone, Default)]
pub struct Heard {
    pub engine: bool,
    pub lights: bool,
    pub handbrake: bool,
    pub horn: bool,
    pub horn_presses: i64,
    /// For each door: its id, and whether it is anything but shut and still.
    pub doors_ajar: Vec<(String, bool)>,
    /// The engine's speed, as a share of its highest.
    pub revs: f64,
    /// The speed over the ground; 0 in the air.
    pub rolling_kmh: f64,
    pub slip: f64,
    pub steering_rad: f64,
    /// The hardest jolt of a wheel since the last frame, in m/s.
    pub jolt_ms: f64,
    /// The sound of the state that it is in.
    pub state_sound: Option<Gd<AudioStream>>,
}

/// The exports that shape the sounds.
pub struct Tuning {
    /// The engine's pitch and gain in dB at full revs, and how fast it follows them.
    pub rev: (f64, f64, f64),
    pub horn_min_s: f64,
    pub horn_fade_s: f64,
    pub scrub_min_rad_s: f64,
    pub scrub_fade_s: f64,
    pub roll: Roll,
    pub roll_fade_s: f64,
    /// Each is for the softest jolt and the hardest.
    pub shock_speeds_ms: (f64, f64),
    pub shock_db: (f64, f64),
    pub shock_pitch: (f64, f64),
    pub shock_jitter: f64,
    pub shock_cooldown_s: f64,
    /// The tyres' sounds are a game's own, which it plays itself.
    pub own_tyres: bool,
}

/// A vehicle's sound players. Each is made when it is first needed.
#[derive(Default)]
pub struct Sounds {
    players: [Link<AudioStreamPlayer3D>; NAMES.len()],
    /// The loops that are sounding, or would be if they had a stream.
    loops: [Option<Voice>; NAMES.len()],
    pub before: Option<Heard>,
    revs: f64,
    horn: Fader,
    scrub: Fader,
    roll: Fader,
    shocks: Shocks,
}

/// Gives the voice of a sound. The suspension's depends on how hard the jolt is, 0 to 1.
type Voices<'a> = &'a dyn Fn(Sound, f64) -> Voice;

impl Sounds {
    /// Whether a loop needs looking after.
    pub fn is_busy(&self) -> bool {
        self.loops.iter().any(Option::is_some)
    }

    /// Plays under `root` what has changed in the last `dt` seconds. The first state that it hears is no change.
    pub fn hear(&mut self, root: &mut Node, now: Heard, tuning: &Tuning, voices: Voices, dt: f64) {
        let before = self.before.take().unwrap_or_else(|| now.clone());
        self.play_changes(root, &before, &now, voices);
        if let Some(hardness) = self.shocks.hear(now.jolt_ms, tuning.shock_speeds_ms, tuning.shock_cooldown_s, dt) {
            let between = |(soft, hard): (f64, f64)| soft + (hard - soft) * hardness;
            let voice = Voice { db: between(tuning.shock_db), ..voices(Sound::Suspension, hardness) };
            let pitch = between(tuning.shock_pitch) + randf_range(-tuning.shock_jitter, tuning.shock_jitter);
            self.play(root, Sound::Suspension, voice)
                .inspect(|player| player.clone().set_pitch_scale(pitch.max(0.01) as _));
        }

        let (rev_pitch, rev_db, response) = tuning.rev;
        self.revs += (now.revs - self.revs) * ease(response, dt);
        let started = now.engine && !self.is_playing(Sound::EngineStart);
        let level = if started { 10.0_f64.powf(rev_db * self.revs / 20.0) } else { 0.0 };
        self.hold(root, Sound::EngineIdle, level, 1.0 + (rev_pitch - 1.0) * self.revs, voices);

        let level = self.horn.step(f64::from(u8::from(now.horn)), tuning.horn_fade_s, tuning.horn_min_s, dt);
        self.hold(root, Sound::Horn, level, 1.0, voices);

        if now.state_sound != before.state_sound {
            self.hold(root, Sound::State, 0.0, 1.0, voices);
        }
        let state_voice = |sound, _| Voice { stream: now.state_sound.clone(), ..voices(sound, 0.0) };
        self.hold(root, Sound::State, f64::from(u8::from(now.state_sound.is_some())), 1.0, &state_voice);

        if !tuning.own_tyres {
            let grinds =
                now.rolling_kmh < 2.0 && (now.steering_rad - before.steering_rad).abs() > tuning.scrub_min_rad_s * dt;
            let level = self.scrub.step(if grinds { 0.25 } else { now.slip }, tuning.scrub_fade_s, 0.0, dt);
            self.hold(root, Sound::WheelScrub, level, 0.5 + 0.5 * level, voices);
            let (amplitude, pitch) = tuning.roll.at(now.rolling_kmh);
            let level = self.roll.step(f64::from(u8::from(now.rolling_kmh > 1.0)), tuning.roll_fade_s, 0.0, dt);
            self.hold(root, Sound::WheelRoll, level * amplitude, pitch, voices);
        }
        self.before = Some(now);
    }

    fn play_changes(&mut self, root: &mut Node, before: &Heard, now: &Heard, voices: Voices) {
        let was_ajar = |id: &String| before.doors_ajar.iter().find(|(known, _)| known == id).map(|(_, ajar)| *ajar);
        let doors = now
            .doors_ajar
            .iter()
            .filter_map(|(id, ajar)| Some((was_ajar(id)?, *ajar, Sound::DoorOpen, Sound::DoorClose)));
        let switches = [
            (before.engine, now.engine, Sound::EngineStart, Sound::EngineStop),
            (before.lights, now.lights, Sound::LightsOn, Sound::LightsOff),
            (before.handbrake, now.handbrake, Sound::HandbrakeOn, Sound::HandbrakeOff),
        ];
        for (_, is_on, on, off) in doors.chain(switches).filter(|(was_on, is_on, ..)| was_on != is_on) {
            let sound = if is_on { on } else { off };
            self.play(root, sound, voices(sound, 0.0));
        }
        if now.horn_presses > before.horn_presses {
            self.play(root, Sound::HornSpecial, voices(Sound::HornSpecial, 0.0));
        }
        if !now.engine {
            self.stop(Sound::EngineStart);
        }
    }

    fn play(&mut self, root: &mut Node, sound: Sound, voice: Voice) -> Option<Gd<AudioStreamPlayer3D>> {
        let name = NAMES[sound as usize];
        voice.or_default(name).play(&mut self.players[sound as usize], root, name)
    }

    fn is_playing(&self, sound: Sound) -> bool {
        self.players[sound as usize].get().is_some_and(|player| player.is_playing())
    }

    fn stop(&self, sound: Sound) {
        self.players[sound as usize].get().inspect(|player| player.clone().stop());
    }

    /// Keeps a loop at this `amplitude` and `pitch`. A stream that does not loop by itself is started again.
    fn hold(&mut self, root: &mut Node, sound: Sound, amplitude: f64, pitch: f64, voices: Voices) {
        let (index, name) = (sound as usize, NAMES[sound as usize]);
        if amplitude <= 0.0 {
            self.loops[index].take().inspect(|_| self.stop(sound));
            return;
        }
        let playing = self.is_playing(sound);
        let voice = self.loops[index].get_or_insert_with(|| voices(sound, 0.0).or_default(name));
        let player = if playing { self.players[index].get() } else { voice.play(&mut self.players[index], root, name) };
        if let Some(mut player) = player {
            voice.adjust(&mut player, amplitude, pitch);
        }
    }
}
