//! What a game's host script extends. It declares the questions, with their types and their help; `host` asks them.

use godot::prelude::*;

use crate::host::Host;
use crate::parts;
use crate::seats::VehicleSeat;
use crate::vehicle::Vehicle;

/// How vehicles reach your game. The default host needs no set-up. To change an answer, extend this class in a
/// script, override the method, and name the script in the project setting `vehicle/host`.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct VehicleHost {
    base: Base<RefCounted>,
}

#[godot_api]
impl VehicleHost {
    /// Whether this process simulates `node`, which has a uuid and may not be in the tree yet.
    /// By default, whether Godot's multiplayer is the server or is off.
    #[func(virtual, gd_self)]
    fn is_authority(_this: Gd<Self>, node: Gd<Node>) -> bool {
        Host::DEFAULT.is_authority(node)
    }

    /// The name that a player with no `client_uuid` goes by in `seats` and `pilot_uuid`. By default, its node path.
    #[func(virtual, gd_self)]
    fn player_id(_this: Gd<Self>, player: Gd<Node3D>) -> GString {
        Host::DEFAULT.player_id(&player).as_str().into()
    }

    /// The density of the air around `vehicle`, in kg/m³. By default, its `air_density`.
    #[func(virtual, gd_self)]
    fn air_density(_this: Gd<Self>, vehicle: Gd<Vehicle>) -> f64 {
        Host::DEFAULT.air_density(&vehicle)
    }

    /// How far under water the world's `point` is, in m; 0 or less in the dry. By default there is no water.
    #[func(virtual, gd_self)]
    fn water_depth(_this: Gd<Self>, _vehicle: Gd<Vehicle>, _point: Vector3) -> f64 {
        0.0
    }

    /// Which of the keys `braking`, `grounded`, `slip`, `submerged`, `cruise_on` and `cruise_kmh` vehicles send
    /// besides the usual ones. By default none.
    #[func(virtual, gd_self)]
    fn extra_keys(_this: Gd<Self>) -> PackedStringArray {
        PackedStringArray::new()
    }

    /// Whether a sound that is not set plays the addon's own. By default it does.
    #[func(virtual, gd_self)]
    fn uses_default_sounds(_this: Gd<Self>) -> bool {
        true
    }

    /// Whether the addon's dust, skid marks, smoke and fire are made. By default they are.
    #[func(virtual, gd_self)]
    fn uses_default_effects(_this: Gd<Self>) -> bool {
        true
    }

    /// How long after its spawn a vehicle gets its factory parts, in seconds. By default 0: at once.
    #[func(virtual, gd_self)]
    fn factory_delay_s(_this: Gd<Self>) -> f64 {
        0.0
    }

    /// Makes a factory part from `spec`, now or later, as a child of `vehicle` with the `uuid` and `slot_id` of
    /// `data`, which also holds `type`, `position`, `rotation`, `scenename` and `parent_id`.
    /// By default it is the spec's `scene_path`, or a plain `VehiclePart` if that is empty.
    #[func(virtual, gd_self)]
    fn spawn_part(_this: Gd<Self>, vehicle: Gd<Vehicle>, spec: Gd<Resource>, data: VarDictionary) {
        parts::spawn(vehicle.upcast(), &spec, &data);
    }

    /// Asked on the authority twice a second: the world position from which to drop `vehicle` if it has fallen through
    /// the ground, else null. By default null.
    #[func(virtual, gd_self)]
    fn rescue_position(_this: Gd<Self>, _vehicle: Gd<Vehicle>) -> Variant {
        Variant::nil()
    }

    /// The players, for the project setting `vehicle/physics/detach_far_targets`, which asks at every tick. By default,
    /// the bodies that have a `VehicleRider`, and the nodes in the group `vehicle_player`.
    #[func(virtual, gd_self)]
    fn players(_this: Gd<Self>) -> Array<Gd<Node3D>> {
        Host::DEFAULT.players().into_iter().collect()
    }

    /// Whether `player` may take `seat` of `vehicle`. A replica asks too, for its prompt. By default anybody may.
    #[func(virtual, gd_self)]
    fn may_enter(_this: Gd<Self>, _vehicle: Gd<Vehicle>, _player: Gd<Node3D>, _seat: Gd<VehicleSeat>) -> bool {
        true
    }

    /// Whether a sideways landing of `vehicle` throws `player` off, as its `handling` asks. By default it does.
    #[func(virtual, gd_self)]
    fn may_bail(_this: Gd<Self>, _vehicle: Gd<Vehicle>, _player: Gd<Node3D>) -> bool {
        true
    }

    /// Called on authorities and replicas once `vehicle` is built, before its `_ready`.
    #[func(virtual, gd_self)]
    fn vehicle_spawned(_this: Gd<Self>, _vehicle: Gd<Vehicle>) {}

    /// Called on the authority when `vehicle` has come to rest, and when it moves again or is freed.
    #[func(virtual, gd_self)]
    fn vehicle_parked(_this: Gd<Self>, _vehicle: Gd<Vehicle>, _parked: bool) {}

    /// Called with `Vehicle.player_entered`, once `player` sits in `seat`.
    #[func(virtual, gd_self)]
    fn player_seated(_this: Gd<Self>, _player: Gd<Node3D>, _seat: Gd<VehicleSeat>) {}

    /// Called with `Vehicle.player_exited`, once `player` has left `vehicle`.
    #[func(virtual, gd_self)]
    fn player_unseated(_this: Gd<Self>, _player: Gd<Node3D>, _vehicle: Gd<Vehicle>) {}
}
