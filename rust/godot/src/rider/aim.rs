//! What a rider looks at, and what that offers.

use glam::DVec3;
use godot::classes::Engine;
use godot::prelude::*;
use vehicle_core::Refusal;

use crate::doors::VehicleDoorHandle;
use crate::engine::query::{Hit, Probe};
use crate::engine::settings::Layer;
use crate::engine::{Link, ToCore, ToEngine, tree};
use crate::seats::VehicleSeat;
use crate::vehicle::Vehicle;

/// How many areas that are no target a ray passes through.
const MAX_SKIPS: usize = 8;

/// A request that the action key would make.
pub struct Offer {
    pub vehicle: Link<Vehicle>,
    pub action: VarDictionary,
    /// What it does, in English.
    label: &'static str,
}

/// A line of sight.
pub struct Gaze {
    pub camera: Transform3D,
    /// The body's own eye. Reach counts from there, wherever the camera is.
    pub eye: DVec3,
    pub reach_m: f64,
}

impl Offer {
    /// What `body`, which is in `own_seat` or on foot, is offered by the thing that it looks at.
    pub fn find(body: &Gd<Node3D>, own_seat: Option<&Gd<VehicleSeat>>, gaze: &Gaze) -> Option<Self> {
        let ahead = -gaze.camera.basis.col_c().core().normalize_or_zero();
        let camera = gaze.camera.origin.core();
        let from = camera + ahead * (gaze.eye - camera).dot(ahead).max(0.0);
        let mut probe = Probe::new(body, Layer::Interactable.bits())?.for_areas();
        let own_vehicle = own_seat.and_then(|seat| tree::vehicle_of(seat));
        for _ in 0..MAX_SKIPS {
            let hit = probe.ray(from, from + ahead * gaze.reach_m)?;
            let area = hit.collider.clone()?.try_cast::<godot::classes::Area3D>().ok()?;
            let vehicle =
                tree::vehicle_of(&area).filter(|vehicle| own_vehicle.as_ref().is_none_or(|own| own == vehicle));
            let offer = vehicle.and_then(|vehicle| Self::of(vehicle.try_cast().ok()?, &hit, own_seat.is_some()));
            if offer.is_some() {
                return offer;
            }
            probe = probe.ignoring([area.get_rid()]);
        }
        None
    }

    fn of(vehicle: Gd<Vehicle>, hit: &Hit, seated: bool) -> Option<Self> {
        match_class! { hit.collider.clone()?,
            seat @ VehicleSeat => (!seated).then(|| Self {
                vehicle: Link::to(&vehicle),
                action: vdict! { "action" => "enter_vehicle", "seat" => tree::net_key(seat.get_name()) },
                label: if seat.bind().is_driver_seat() { "Driver seat" } else { "Passenger seat" },
            }),
            handle @ VehicleDoorHandle => {
                let (door_id, side) = {
                    let handle = handle.bind();
                    (handle.door_id.clone(), handle.has_two_sides().then(|| handle.aimed_side(hit.point.engine())))
                };
                // An open door turns its inner handle to whoever stands beside it.
                let open = Vehicle::is_door_open(vehicle.clone(), door_id.clone());
                let own_side = open || side.is_none_or(|side| (side == "indoor") == seated);
                own_side.then(|| Self::door(&vehicle, door_id))
            },
            _ => None,
        }
    }

    /// Working the door that guards `seat`, if it has one.
    pub fn own_door(seat: &Gd<VehicleSeat>) -> Option<Self> {
        let door_id = Some(seat.bind().door_id.clone()).filter(|id| !id.is_empty())?;
        Some(Self::door(&tree::vehicle_of(seat)?.try_cast().ok()?, door_id))
    }

    fn door(vehicle: &Gd<Vehicle>, door_id: GString) -> Self {
        let open = Vehicle::is_door_open(vehicle.clone(), door_id.clone());
        Self {
            vehicle: Link::to(vehicle),
            action: vdict! { "action" => "vehicle_door", "door_id" => &door_id },
            label: if open { "Close door" } else { "Open door" },
        }
    }

    /// What to tell `body`, whose action key is `key`. What it cannot see is not offered at all.
    pub fn prompt(&self, body: &Gd<Node3D>, key: &str) -> Option<String> {
        let verdict = Vehicle::check_action(self.vehicle.get()?, body.to_variant(), self.action.to_variant());
        let translated = |text: &str| Engine::singleton().tr(text).to_string();
        match Refusal::from_code(&verdict.to_string()) {
            None => Some(format!("[{key}] {}", translated(self.label))),
            Some(Refusal::OutOfSight) => None,
            Some(Refusal::SeatTaken) => Some(translated(&format!("{} taken", self.label))),
            Some(refusal) => Some(translated(refusal.text())),
        }
    }
}
