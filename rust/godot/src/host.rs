//! The one seam between the addon and a game.

use std::cell::RefCell;

use godot::builtin::AnyArray;
use godot::classes::{Engine, ProjectSettings, ResourceLoader, Script, VehicleBody3D};
use godot::prelude::*;

use crate::engine::{members, report, settings};
use crate::parts;
use crate::seats::VehicleSeat;
use crate::vehicle::Vehicle;

/// The group that each `VehicleRider` is in.
pub const RIDER_GROUP: &str = "_vehicle_rider";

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
        crate::net::role::is_server(&node)
    }

    /// The name that a player with no `client_uuid` goes by in `seats` and `pilot_uuid`. By default, its node path.
    #[func(virtual, gd_self)]
    fn player_id(_this: Gd<Self>, player: Gd<Node3D>) -> GString {
        (&player.get_path()).into()
    }

    /// The density of the air around `vehicle`, in kg/m³. By default, its `air_density`.
    #[func(virtual, gd_self)]
    fn air_density(_this: Gd<Self>, vehicle: Gd<Vehicle>) -> f64 {
        members::amount(&vehicle, "air_density").unwrap_or_default()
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
        let tree = Engine::singleton().get_main_loop().and_then(|main_loop| main_loop.try_cast::<SceneTree>().ok());
        let group = |name: &str| tree.as_ref().map(|tree| tree.get_nodes_in_group(name)).unwrap_or_default();
        let (riders, others) = (group(RIDER_GROUP), group("vehicle_player"));
        let bodies = riders.iter_shared().filter_map(|rider| rider.get_parent()).chain(others.iter_shared());
        bodies.filter_map(|body| body.try_cast().ok()).collect()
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

thread_local! {
    /// The host, with the setting that it was made from.
    static CURRENT: RefCell<Option<(String, Gd<VehicleHost>)>> = const { RefCell::new(None) };
}

/// Lets go of the host before the engine unloads its script.
pub fn forget() {
    CURRENT.take();
}

/// The project's host. A script's answers are checked: a wrong one is reported and the default stands.
pub struct Host(Gd<VehicleHost>);

impl Host {
    pub fn current() -> Self {
        let path = members::text(&ProjectSettings::singleton(), settings::HOST);
        let known = CURRENT.with_borrow(|current| current.clone().filter(|(from, _)| *from == path));
        let (path, host) = known.unwrap_or_else(|| (path.clone(), load(&path)));
        // Only the main thread is told to forget it.
        if godot::init::is_main_thread() {
            CURRENT.replace(Some((path, host.clone())));
        }
        Self(host)
    }

    pub fn is_authority(&self, node: Gd<Node>) -> bool {
        let default = |host| VehicleHost::is_authority(host, node.clone());
        self.ask("_is_authority", vslice![node], |answer| answer.try_to().ok(), default)
    }

    pub fn player_id(&self, player: &Gd<Node3D>) -> String {
        let named = |answer: &Variant| answer.try_to_relaxed::<GString>().ok().filter(|id| !id.is_empty());
        self.ask("_player_id", vslice![*player], named, |host| VehicleHost::player_id(host, player.clone())).into()
    }

    pub fn air_density(&self, vehicle: Gd<Vehicle>) -> f64 {
        let default = |host| VehicleHost::air_density(host, vehicle.clone());
        self.ask("_air_density", vslice![vehicle], members::as_amount, default)
    }

    pub fn water_depth(&self, vehicle: Gd<Vehicle>, point: Vector3) -> f64 {
        let number = |answer: &Variant| answer.try_to_relaxed::<f64>().ok().filter(|depth| !depth.is_nan());
        self.ask("_water_depth", vslice![vehicle, point], number, |host| {
            VehicleHost::water_depth(host, vehicle.clone(), point)
        })
    }

    pub fn extra_keys(&self) -> PackedStringArray {
        self.ask("_extra_keys", &[], |answer| answer.try_to_relaxed().ok(), VehicleHost::extra_keys)
    }

    pub fn uses_default_sounds(&self) -> bool {
        self.ask("_uses_default_sounds", &[], |answer| answer.try_to().ok(), VehicleHost::uses_default_sounds)
    }

    pub fn uses_default_effects(&self) -> bool {
        self.ask("_uses_default_effects", &[], |answer| answer.try_to().ok(), VehicleHost::uses_default_effects)
    }

    pub fn rescue_position(&self, vehicle: Gd<Vehicle>) -> Option<Vector3> {
        let read = |answer: &Variant| {
            if answer.is_nil() {
                Some(None)
            } else {
                answer.try_to::<Vector3>().ok().filter(|at| at.is_finite()).map(Some)
            }
        };
        self.ask("_rescue_position", vslice![vehicle], read, |_| None)
    }

    pub fn players(&self) -> Vec<Gd<Node3D>> {
        let nodes = |answer: &Variant| {
            Some(answer.try_to::<AnyArray>().ok()?.iter_shared().filter_map(|node| node.try_to().ok()).collect())
        };
        self.ask("_players", &[], nodes, |host| VehicleHost::players(host).iter_shared().collect())
    }

    pub fn may_enter(&self, vehicle: Gd<Vehicle>, player: &Gd<Node3D>, seat: &Gd<VehicleSeat>) -> bool {
        self.ask("_may_enter", vslice![vehicle, *player, *seat], |answer| answer.try_to().ok(), |_| true)
    }

    pub fn may_bail(&self, vehicle: Gd<Vehicle>, player: &Gd<Node3D>) -> bool {
        self.ask("_may_bail", vslice![vehicle, *player], |answer| answer.try_to().ok(), |_| true)
    }

    pub fn vehicle_spawned(&self, vehicle: Gd<Vehicle>) {
        VehicleHost::vehicle_spawned(self.0.clone(), vehicle);
    }

    pub fn vehicle_parked(&self, vehicle: Gd<Vehicle>, parked: bool) {
        VehicleHost::vehicle_parked(self.0.clone(), vehicle, parked);
    }

    pub fn factory_delay_s(&self) -> f64 {
        self.ask("_factory_delay_s", &[], members::as_amount, VehicleHost::factory_delay_s)
    }

    pub fn spawn_part(&self, vehicle: Gd<Vehicle>, spec: Gd<Resource>, data: VarDictionary) {
        VehicleHost::spawn_part(self.0.clone(), vehicle, spec, data);
    }

    pub fn player_seated(&self, player: Gd<Node3D>, seat: Gd<VehicleSeat>) {
        VehicleHost::player_seated(self.0.clone(), player, seat);
    }

    pub fn player_unseated(&self, player: Gd<Node3D>, vehicle: Gd<VehicleBody3D>) {
        if let Ok(vehicle) = vehicle.try_cast() {
            VehicleHost::player_unseated(self.0.clone(), player, vehicle);
        }
    }

    fn ask<T>(
        &self,
        method: &str,
        args: &[Variant],
        read: impl FnOnce(&Variant) -> Option<T>,
        default: impl FnOnce(Gd<VehicleHost>) -> T,
    ) -> T {
        if self.0.get_script().is_none() {
            return default(self.0.clone());
        }
        let answer = members::call(&self.0, method, args).map(|answer| read(&answer));
        if let (Some(None), Some(script)) = (&answer, self.0.get_script()) {
            report(&script, format_args!("`{method}` gave an answer that cannot be used; see VehicleHost's help."));
        }
        answer.flatten().unwrap_or_else(|| default(VehicleHost::new_gd()))
    }
}

fn load(path: &str) -> Gd<VehicleHost> {
    let mut host = VehicleHost::new_gd();
    if path.is_empty() {
        return host;
    }
    let script = ResourceLoader::singleton().exists(path).then(|| try_load::<Script>(path).ok()).flatten();
    match script.filter(|script| script.can_instantiate() && script.get_instance_base_type() == "VehicleHost") {
        Some(script) => host.set_script(&script),
        None => godot_error!(
            "The project setting {} is '{path}', which is no script that extends VehicleHost. Name one, or clear it.",
            settings::HOST
        ),
    }
    host
}
