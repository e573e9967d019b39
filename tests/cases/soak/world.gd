extends Node3D
## The soak's level and players, and the roll of the objects that ought to exist.

const Ledger := preload("ledger.gd")
const Lake := preload("lake_host.gd")
const CRATE := "res://cases/soak/kinds/crate.tscn"
const TRUCK := "res://truck/truck.tscn"
const SPARES := ["res://truck/parts/engine.tscn", "res://truck/parts/battery.tscn"]
const KINDS := [
	TRUCK,
	"res://cases/soak/kinds/fragile_truck.tscn",
	"res://cases/soak/kinds/stunt_truck.tscn",
	"res://cases/soak/kinds/robot_truck.tscn",
	"res://cases/soak/kinds/drone.tscn",
	"res://cases/fleet/kinds/hover.tscn",
	"res://cases/fleet/kinds/boat.tscn",
	"res://cases/fleet/kinds/helicopter.tscn",
	"res://cases/fleet/kinds/aeroplane.tscn",
	"res://cases/fleet/kinds/scripted.tscn",
]
const HALF_SIDE_M := 80.0

var random := RandomNumberGenerator.new()
var ledger := Ledger.new()
var level: Node3D
## The level, and the frames with a uuid in it.
var frames: Array[Node3D] = []
var save: VehicleWorldSave
var players := []
## The set of the uuids that ought to exist.
var roll := {}

var _folder := DirAccess.create_temp("vehicle_soak")
var _serial := 0
## Keeps the scenes in the resource cache.
var _scenes := (KINDS + SPARES + [CRATE]).map(load)


func _enter_tree() -> void:
	ProjectSettings.set_setting("vehicle/host", "res://cases/soak/lake_host.gd")


func _ready() -> void:
	add_child(ledger)
	build_level()


func _exit_tree() -> void:
	ProjectSettings.set_setting("vehicle/host", "")
	InputMap.load_from_project_settings()


## Makes the ground, and loads the last save onto it.
func build_level() -> void:
	level = Node3D.new()
	level.name = "Level"
	Build.ground(level, 2000.0)
	for side in [-1, 1]:
		Build.block(level, Vector3(200, 6, 4), Vector3(0, 3, side * (HALF_SIDE_M + 10)))
		Build.block(level, Vector3(10, 1, 12), Vector3(side * 20, 0, 0)).rotation.x = side * 0.25
	frames = [level]
	for index in 2:
		var frame := NetFrame.new()
		frame.name = "Frame%d" % index
		frame.uuid = "frame-%d" % index
		frame.position = Vector3(100, -20, 300 * index)
		frame.rotation = Vector3(0.4 * index, 1, 0)
		level.add_child(frame)
		frames.append(frame)
	save = VehicleWorldSave.new()
	save.automatic = false
	save.file_path = _folder.get_current_dir().path_join("world.json")
	level.add_child(save)
	add_child(level)
	save.load_world()


## A new vehicle or prop at a free place.
func spawn(scene: String) -> RigidBody3D:
	var body: RigidBody3D = load(scene).instantiate()
	_serial += 1
	var uuid := "%s-%d" % [scene.get_file().get_basename(), _serial]
	(body if "uuid" in body else Ledger.speaker_of(body)).uuid = uuid
	body.name = uuid
	body.transform = free_place(scene.ends_with("boat.tscn"))
	level.add_child(body)
	roll[uuid] = true
	if body is Vehicle:
		for slot in body.bays.all().slice(0, body.factory_components.size()):
			roll[slot.occupant.uuid] = true
	return body


## Frees a vehicle or a prop. Fitted parts go with their vehicle, and its load does not.
func destroy(body: Node, at_once := true) -> void:
	roll.erase(Ledger.uuid_of(body))
	for part in parts_of(body) if body is Vehicle else []:
		roll.erase(part.uuid)
	if at_once:
		body.free()
	else:
		body.queue_free()


## In turn: one that moves under its vehicle, one that has only an id, and one with a rider.
func add_player() -> CharacterBody3D:
	var player := Build.player(self, free_place().origin * Vector3(1, 0, 1))
	_serial += 1
	var script := "res://support/named_player.gd" if _serial % 3 else "res://cases/soak/follower.gd"
	player.set_script(load(script))
	player.client_uuid = "player-%d" % _serial
	player.name = player.client_uuid
	player.collision_layer = 2
	player.add_to_group("vehicle_player")
	if _serial % 3 == 2:
		var rider := VehicleRider.new()
		rider.name = "Rider"
		player.add_child(rider)
	players.append(player)
	return player


func vehicles() -> Array:
	return ledger.bodies().filter(func(body): return body is Vehicle)


func props() -> Array:
	return ledger.bodies().filter(func(body): return body is not Vehicle)


static func parts_of(vehicle: Vehicle) -> Array:
	var parts := Array(vehicle.bays.all()).map(func(slot): return slot.occupant)
	return parts.filter(func(part): return part != null)


## One of `choices`, or null.
func pick(choices: Array) -> Variant:
	return choices[random.randi() % choices.size()] if choices else null


func chance(share: float) -> bool:
	return random.randf() < share


## An upright pose, clear of the vehicles if a few tries find one.
func free_place(afloat := false) -> Transform3D:
	var others := vehicles()
	var point: Vector3
	for attempt in 20:
		var x_range := [Lake.SHORE_X + 5, HALF_SIDE_M] if afloat else [-HALF_SIDE_M, Lake.SHORE_X]
		var z := random.randf_range(-HALF_SIDE_M, HALF_SIDE_M)
		point = Vector3(random.randf_range(x_range[0], x_range[1]), 1.5, z)
		if others.all(func(other): return other.global_position.distance_to(point) > 7.0):
			break
	return Transform3D(Basis(Vector3.UP, random.randf() * TAU), point)


## Moves a body at once, and at rest. A kinematic one would otherwise sweep there.
static func teleport(body: PhysicsBody3D, pose: Transform3D) -> void:
	body.global_transform = pose
	if body is RigidBody3D:
		body.linear_velocity = Vector3.ZERO
		body.angular_velocity = Vector3.ZERO
		body.sleeping = false
		body.force_update_transform()
		return
	for mode in [PhysicsServer3D.BODY_MODE_STATIC, PhysicsServer3D.BODY_MODE_KINEMATIC]:
		PhysicsServer3D.body_set_mode(body.get_rid(), mode)
		PhysicsServer3D.body_set_state(body.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM, pose)
