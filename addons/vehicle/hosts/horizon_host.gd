extends VehicleHost
## The host for the game DyingStar and its replication server, Horizon.
##
## It looks the game's autoloads and classes up by name as it runs, so it parses in any project,
## and answers as the default host does for whatever it does not find.

## The game fits factory parts 300 ticks after the spawn, when Horizon has created the vehicle.
const FACTORY_DELAY_S := 5.0
## A vehicle this far under the terrain has fallen through it.
const LOST_DEPTH_M := 3.0
const DROP_HEIGHT_M := 4.0
const SURFACE_METHODS: Array[String] = ["crack_aware_surface_dist", "carved_surface_dist"]

var _planet_class: Script = _global_class("Planet")


func _is_authority(_node: Node) -> bool:
	var game := _autoload("GameOrchestrator")
	if _offers(game, "is_server"):
		return game.call("is_server")
	var api := (Engine.get_main_loop() as SceneTree).get_multiplayer()
	return not api.has_multiplayer_peer() or api.is_server()


func _factory_delay_s() -> float:
	return FACTORY_DELAY_S if _spawner() else 0.0


func _spawn_part(vehicle: Vehicle, spec: Resource, data: Dictionary) -> void:
	# Horizon knows nothing of a vehicle with no uuid, such as the one in the main menu.
	if _spawner() and not vehicle.uuid.is_empty():
		_spawner().call("spawn_prop_authoritative", data)
	else:
		_spawn_locally(vehicle, spec, data)


func _air_density(vehicle: Vehicle) -> float:
	var planet := _planet_of(vehicle)
	var air: Variant = _member(_member(planet, "planet_data"), "atmosphere_profile")
	if _offers(planet, "elevation_of") and _offers(air, "air_density"):
		return air.air_density(planet.call("elevation_of", vehicle.global_position))
	return vehicle.air_density


func _rescue_position(vehicle: Vehicle) -> Variant:
	var planet := _planet_of(vehicle)
	if planet == null or vehicle.freeze:
		return null
	var terrain: Variant = _member(planet, "planet_data")
	var place := planet.to_local(vehicle.global_position)
	var up := place.normalized() if place else Vector3.UP
	var top_m := -INF
	for method: String in SURFACE_METHODS:
		if _offers(terrain, method):
			var surface_m: float = terrain.call(method, up)
			# A crack or a cutting is under one surface and on the other.
			if not place.length() < surface_m - LOST_DEPTH_M:
				return null
			top_m = maxf(top_m, surface_m)
	if not is_finite(top_m):
		return null
	return planet.to_global(up * (top_m + DROP_HEIGHT_M))


func _vehicle_spawned(vehicle: Vehicle) -> void:
	var shown: Variant = _member(_member(_autoload("SettingsManager"), "debug"), "cargo_debug")
	if shown is bool and shown:
		vehicle.debug_show_cargo_envelopes = true


## The game's scenes name each sound that they want.
func _uses_default_sounds() -> bool:
	return false


## The game has dust of its own, by surface.
func _uses_default_effects() -> bool:
	return false


func _spawner() -> Node:
	var network := _autoload("NetworkOrchestrator")
	return network if _offers(network, "spawn_prop_authoritative") else null


## A script cannot call the native default of a method that it overrides.
func _spawn_locally(vehicle: Vehicle, spec: Resource, data: Dictionary) -> void:
	var scene: String = data.scenename
	var part: Node = load("res://" + scene).instantiate() if scene else VehiclePart.new()
	part.set("spec", spec)
	part.set("uuid", data.uuid)
	part.set("slot_id", data.slot_id)
	vehicle.add_child(part, true)


func _planet_of(vehicle: Vehicle) -> Node3D:
	if vehicle.is_inside_tree() and _offers(_planet_class, "of"):
		return _planet_class.call("of", vehicle) as Node3D
	return null


static func _autoload(autoload_name: String) -> Node:
	return (Engine.get_main_loop() as SceneTree).root.get_node_or_null(autoload_name)


static func _global_class(global_name: String) -> Script:
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		if entry["class"] == global_name:
			return load(entry["path"])
	return null


static func _offers(object: Variant, method: String) -> bool:
	return is_instance_valid(object) and object.has_method(method)


static func _member(holder: Variant, member: String) -> Variant:
	return holder.get(member) if is_instance_valid(holder) or holder is Dictionary else null
