mod face;
mod icons;
mod painter;

use face::Face;
use godot::classes::notify::ControlNotification;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{AudioStream, AudioStreamPlayer3D, IPanel, Panel, SubViewport};
use godot::prelude::*;
use icons::Icons;
use painter::Painter;
use vehicle_core::cab::{Beat, DoorAlarm};

use super::viewer_distance_m;
use crate::cab::{Voice, is_presenting};
use crate::engine::limits::mend;
use crate::engine::{Link, in_editor, report, tree};
use crate::vehicle::Vehicle;

/// The meta on a vehicle that names the dashboard that beeps for it.
const ALARM_META: &str = "_vehicle_alarm";
/// The least time between two readings of the vehicle, in s.
const READ_S: f64 = 0.05;
/// The hand brake's light blinks once in this time, in s.
const BLINK_S: f64 = 0.6;

/// A vehicle's instruments: speed, warning lights, bays and energy. It lays itself out for any shape, is dark with the
/// engine off, and redraws only on change. A `VehicleScreen` puts one in the cab; with `vehicle` set it is a HUD.
#[derive(GodotClass)]
#[class(init, tool, base = Panel)]
pub struct VehicleDashboard {
    /// The vehicle that it shows. Unset, it is the nearest one above it in the tree.
    #[export]
    vehicle: Link<Vehicle>,
    /// With the viewer further than this from the vehicle it keeps its last picture, in m. 0 is no limit.
    #[export]
    #[init(val = 30.0)]
    max_distance: f64,

    /// The beep while a door is open. Unset, it is the addon's own.
    #[export_group(name = "Door alarm")]
    #[export]
    sfx_door_alarm: Option<Gd<AudioStream>>,
    /// Its volume, in dB.
    #[export]
    #[init(val = -14.0)]
    sfx_door_alarm_db: f64,
    /// It is at that volume up to this distance, in m.
    #[export]
    #[init(val = 2.0)]
    sfx_door_alarm_falloff: f64,
    /// It is silent past this distance, in m.
    #[export]
    #[init(val = 12.0)]
    sfx_door_alarm_distance: f64,
    /// How it fades with the distance d: as 1/d, as 1/d², as its logarithm, or not at all.
    #[export(enum = (Realistic, VeryShort, FarReaching, Flat))]
    #[init(val = 1)]
    sfx_door_alarm_attenuation: i64,

    /// Where the beep comes from, if not from the vehicle's origin.
    pub speaker: Link<Node3D>,
    face: Option<Face>,
    alarm: DoorAlarm,
    beat: Beat,
    /// The speed at which the wind shuts the first open door, in km/h.
    shut_kmh: Option<f64>,
    clock_s: f64,
    read_at_s: f64,
    beeper: Link<AudioStreamPlayer3D>,
    icons: Icons,
    base: Base<Panel>,
}

#[godot_api]
impl VehicleDashboard {
    /// The colour of the warning light `headlights`, `handbrake`, `doors`, `limiter` or `load` at this moment.
    /// It is transparent while the light is off.
    #[func]
    fn get_light_color(&self, light: GString) -> Color {
        let index = ["headlights", "handbrake", "doors", "limiter", "load"].iter().position(|name| light == *name);
        index.and_then(|index| self.face.as_ref()?.lamps[index].1).unwrap_or(Color::TRANSPARENT_BLACK)
    }

    fn mend_exports(&mut self) -> Vec<String> {
        mend! { self,
            0.0..=1e9 => max_distance sfx_door_alarm_falloff sfx_door_alarm_distance;
            -200.0..=80.0 => sfx_door_alarm_db;
            0.0..=3.0 => sfx_door_alarm_attenuation;
        }
    }

    fn frame(&mut self) {
        self.mend_exports().into_iter().for_each(|fault| report(&self.to_gd(), fault));
        let dt = self.base().get_process_delta_time();
        self.clock_s += dt;
        let above = || tree::vehicle_of(&self.base())?.try_cast().ok();
        let vehicle = self
            .vehicle
            .get()
            .or_else(above)
            .filter(|vehicle| vehicle.is_inside_tree() && vehicle.bind().state().engine);
        let Some(vehicle) = vehicle else {
            self.beat = self.alarm.step(0.0, None, dt);
            return self.show(None);
        };
        let far =
            self.max_distance > 0.0 && viewer_distance_m(&vehicle, vehicle.get_global_position()) > self.max_distance;
        if far || !self.base().is_visible_in_tree() {
            return;
        }
        let beat = self.alarm.step(vehicle.bind().get_forward_speed_kmh(), self.shut_kmh, dt);
        if beat.beeps && self.takes_alarm(&vehicle) {
            self.beep(&vehicle);
        }
        if std::mem::replace(&mut self.beat, beat) != beat || self.face.is_none() || self.clock_s >= self.read_at_s {
            self.read_at_s = self.clock_s + READ_S;
            let blink = (self.clock_s / BLINK_S).fract() < 0.5;
            let reentrant = self.base_mut();
            let wind = Vehicle::open_doors_wind_kmh(vehicle.clone());
            let face = vehicle.is_instance_valid().then(|| Face::of(&vehicle, beat, blink)).flatten();
            drop(reentrant);
            self.shut_kmh = (wind.x > 0.0).then_some(wind.y.as_f64());
            self.show(face);
        }
    }

    /// Of several dashboards of one `vehicle`, the first that is shown beeps.
    fn takes_alarm(&self, vehicle: &Gd<Vehicle>) -> bool {
        let (this, beeping) = (self.to_gd(), Link::<Self>::kept_on(vehicle, ALARM_META));
        let is_rival = |other: &Gd<Self>| *other != this && other.is_visible_in_tree() && other.bind().face.is_some();
        let free = !beeping.get().as_ref().is_some_and(is_rival);
        if free {
            Link::to(&this).keep_on(&mut vehicle.clone(), ALARM_META);
        }
        free
    }

    fn beep(&mut self, vehicle: &Gd<Vehicle>) {
        let voice = Voice {
            stream: self.sfx_door_alarm.clone(),
            db: self.sfx_door_alarm_db,
            falloff_m: self.sfx_door_alarm_falloff,
            distance_m: self.sfx_door_alarm_distance,
            attenuation: self.sfx_door_alarm_attenuation,
        };
        let mut speaker = self.speaker.get().unwrap_or_else(|| vehicle.clone().upcast());
        let mut beeper = self.beeper;
        if let Some(mut stray) = beeper.get().filter(|beeper| !speaker.is_ancestor_of(beeper)) {
            stray.queue_free();
            beeper = Link::default();
        }
        let reentrant = self.base_mut();
        voice.or_default("door_alarm").play(&mut beeper, &mut speaker, "door_alarm");
        drop(reentrant);
        self.beeper = beeper;
    }

    fn show(&mut self, face: Option<Face>) {
        if self.face != face {
            self.face = face;
            self.base_mut().queue_redraw();
        }
    }

    fn paint(&mut self) -> Option<()> {
        let canvas = self.to_gd().upcast::<godot::classes::Control>();
        let viewport = canvas.get_viewport().and_then(|viewport| viewport.try_cast::<SubViewport>().ok());
        if let Some(mut viewport) =
            viewport.filter(|viewport| viewport.get_update_mode().ord() <= UpdateMode::ONCE.ord() && !in_editor())
        {
            viewport.set_update_mode(UpdateMode::ONCE);
        }
        let sample = in_editor().then(Face::sample);
        Painter { font: canvas.get_theme_default_font()?, canvas, icons: &mut self.icons }
            .paint(sample.as_ref().or(self.face.as_ref()));
        Some(())
    }
}

#[godot_api]
impl IPanel for VehicleDashboard {
    fn on_notification(&mut self, what: ControlNotification) {
        match what {
            ControlNotification::READY if !in_editor() && is_presenting() => self.base_mut().set_process_internal(true),
            ControlNotification::INTERNAL_PROCESS => self.frame(),
            ControlNotification::DRAW => _ = self.paint(),
            _ => {}
        }
    }
}
