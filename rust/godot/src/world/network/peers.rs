//! On the server: what a peer asks for, as its own player.

use glam::DVec3;
use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use vehicle_core::Refusal;
use vehicle_core::net::{Field, Wire, parse_request};

use crate::engine::{Link, code, tree};
use crate::net::write_value;
use crate::rider::{RiderRef, VehicleRider};
use crate::seats::{Player, seat_of};
use crate::vehicle::{Vehicle, VehicleRef};

/// After this long with no word of them, a driver's pedals and horn are let go, in s.
const SILENCE_S: f64 = 0.5;

/// Makes the rider under `player` the one that the peer `peer` works.
pub fn give_rider(player: &Gd<Node3D>, peer: i32) {
    tree::children::<VehicleRider>(player).for_each(|mut rider| rider.set_multiplayer_authority(peer));
}

/// Lets `vehicle` pass through a player that a client moves, or not. Here that player is always somewhere stale, and
/// with a kinematic body's endless mass it would stop the vehicle dead.
pub fn set_unfelt(player: &Gd<Node3D>, vehicle: Rid, unfelt: bool) {
    match player.clone().try_cast::<PhysicsBody3D>().map(|body| body.get_rid()) {
        Ok(body) if unfelt => PhysicsServer3D::singleton().body_add_collision_exception(body, vehicle),
        Ok(body) => PhysicsServer3D::singleton().body_remove_collision_exception(body, vehicle),
        Err(_) => {}
    }
}

/// What the server remembers of one peer's requests.
#[derive(Default)]
pub struct Requests {
    /// The vehicle whose controls it holds, and how long it has been silent.
    driving: Option<(Link<Vehicle>, f64)>,
    /// The number of its latest unreliable request.
    serial: f64,
}

impl Requests {
    /// Carries out the request in `bytes`. `find` gives the vehicle with a uuid. Returns the refusal, if it is to be told.
    pub fn hear(
        &mut self,
        bytes: &[u8],
        reliable: bool,
        player: &Player,
        find: impl Fn(&str) -> Option<Gd<Vehicle>>,
    ) -> Option<GString> {
        let keys = parse_request(bytes)?;
        let get = |name: &str| keys.iter().find(|(key, _)| key == name).map(|(_, value)| value);
        let (action, message) = (String::from_wire(get("action")?)?, write_value(&Wire::Map(keys.clone())));
        if !reliable {
            let repeated = matches!(action.as_str(), "vehicle_input" | "aim");
            self.serial = f64::from_wire(get("serial")?).filter(|&serial| repeated && serial > self.serial)?;
        }
        if let Some(aim) = DVec3::from_wire(&Wire::Map(keys.clone())).and_then(DVec3::try_normalize) {
            RiderRef::under(&player.0).inspect(|rider| rider.aim_from_afar(aim));
        }
        let reason = match action.as_str() {
            "aim" => return None,
            "action" => RiderRef::under(&player.0)
                .map_or_else(|| code(Err(Refusal::UnknownAction)), |rider| rider.request(&message)),
            _ => match get("target_uuid").and_then(String::from_wire).and_then(|uuid| find(&uuid)) {
                Some(vehicle) => {
                    let link = Link::to(&vehicle);
                    let reason = Vehicle::handle_action(vehicle, player.0.to_variant(), message);
                    if reason.is_empty() && action == "vehicle_input" {
                        self.driving = Some((link, 0.0));
                    }
                    reason
                }
                None => code(Err(Refusal::WrongVehicle)),
            },
        };
        Some(reason).filter(|reason| reliable && !reason.is_empty())
    }

    /// The client numbers its requests from the start again.
    pub fn start_afresh(&mut self) {
        self.serial = 0.0;
    }

    /// `dt` more seconds pass.
    pub fn wait(&mut self, player: Option<&Player>, dt: f64) {
        let silent = self.driving.take_if(|(_, silent_s)| {
            *silent_s += dt;
            *silent_s + dt > SILENCE_S
        });
        if let (Some(vehicle), Some(player)) = (silent.and_then(|(vehicle, _)| VehicleRef::of(vehicle)), player) {
            vehicle.lose_touch_with(&player.0);
        }
    }
}

/// Frees the seat and the hands of a `player` whose peer has gone.
pub fn abandon(player: Link<Node3D>) -> Option<()> {
    RiderRef::under(&player.get()?).inspect(|rider| rider.drop_all());
    let vehicle = tree::vehicle_of(&*seat_of(&player.get()?)?)?.try_cast().ok()?;
    VehicleRef::of(Link::to(&vehicle))?.evict(&player.get()?)
}
