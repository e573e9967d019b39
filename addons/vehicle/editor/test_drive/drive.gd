extends Node3D
## The game that Test Drive starts: one vehicle of the scene that the command line names, on a
## ground, with a player at its wheel.

const Ground := preload("ground.gd")
const Hud := preload("hud.gd")
const Player := preload("player.gd")
const SCENE_OPTION := "--test-drive-scene="
const VEHICLE_OPTION := "--test-drive-vehicle="
const DROP_M := 0.05
## The vehicle's shapes reach the physics space a tick after it enters the tree.
const SETTLE_TICKS := 3

## The scene's file, and the vehicle's path in it.
var scene_path := _option(SCENE_OPTION)
var vehicle_path := _option(VEHICLE_OPTION)

var _hud := Hud.new()


func _ready() -> void:
	# A game's host may await a server, which would leave the vehicle a replica. This process
	# never saves its settings.
	ProjectSettings.set_setting("vehicle/host", "")
	add_child(_hud)
	var vehicle := _take_vehicle()
	if vehicle == null:
		_hud.complain("No vehicle. Open a scene with one, and press Test Drive in the 3D toolbar.")
		return
	vehicle.transform = Transform3D.IDENTITY
	add_child(vehicle)
	var bounds := _bounds(vehicle)
	vehicle.position.y = DROP_M - bounds.position.y
	vehicle.reset_physics_interpolation()
	add_child(Ground.new(bounds.size))

	var player := Player.new()
	player.position = Vector3(bounds.position.x - 2.0, 0.0, bounds.get_center().z)
	player.rotation.y = -PI / 2.0
	player.rider.view = VehicleRider.VIEW_CHASE
	player.rider.chase_distance_m = clampf(bounds.size.length() * 1.3, 3.0, 100.0)
	add_child(player)
	_hud.follow(player.rider)
	for tick: int in SETTLE_TICKS:
		await get_tree().physics_frame
	_hud.complain(player.take_the_wheel(vehicle))


static func _option(prefix: String) -> String:
	for argument: String in OS.get_cmdline_args() + OS.get_cmdline_user_args():
		if argument.begins_with(prefix):
			return argument.trim_prefix(prefix).uri_decode()
	return ""


## The rest of the scene is freed without entering the tree.
func _take_vehicle() -> Vehicle:
	var scene := load(scene_path) as PackedScene if ResourceLoader.exists(scene_path) else null
	if scene == null:
		return null
	var root := scene.instantiate()
	var vehicle := root.get_node_or_null(vehicle_path) as Vehicle
	if vehicle == root:
		return vehicle
	if vehicle:
		for node: Node in vehicle.find_children("*", "", true, false):
			if node.owner == root:
				node.owner = vehicle
		vehicle.owner = null
		vehicle.get_parent().remove_child(vehicle)
	root.free()
	return vehicle


## Of all that is drawn, in the world.
static func _bounds(vehicle: Vehicle) -> AABB:
	var bounds := AABB()
	for node: GeometryInstance3D in vehicle.find_children("*", "GeometryInstance3D", true, false):
		if node.is_visible_in_tree() and (node is MeshInstance3D or node is CSGShape3D):
			var box := node.global_transform * node.get_aabb()
			bounds = bounds.merge(box) if bounds.has_surface() else box
	return bounds
