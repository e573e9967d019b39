class_name Cab
## Makes a small truck with two seats, two doors and a hatch. Its origin is at ground level.

const UUID := "11111111-2222-3333-4444-555555555555"
const LEFT := "front_l_door"
const RIGHT := "front_r_door"
const HATCH := "hatch_fl"

## The guide's door: 1.15 m², 0.84 m wide, opening to 60°.
const LEAF := Vector3(0.04, 1.15 / 0.84, 0.84)
const OPEN_DEG := 60.0
const HATCH_SCALE := Vector3(0.175, 0.225, 0.325)
const HALF_WIDTH_M := 0.9
const ROOF_M := 2.2


## Two engines and a battery are built in. Each seat is behind its door if `gated`.
static func truck(exports := {}, gated := false, vehicle: Vehicle = null) -> Vehicle:
	if vehicle == null:
		vehicle = Vehicle.new()
	vehicle.name = "Truck"
	vehicle.wheel_radius = Build.MODEL_RADIUS
	vehicle.factory_components = Build.parts(2)
	var model := Build.model()
	Build.box_mesh(model, "col_cab", Vector3(1.8, 1.3, 1.4), Vector3(0, 1.55, -1.2))
	vehicle.add_child(model)
	_add_side(vehicle, -1.0, LEFT, gated)
	_add_side(vehicle, 1.0, RIGHT, gated)
	_add_hatch(vehicle)
	for key in exports:
		assert(key in vehicle, "Vehicle has no property %s" % key)
		vehicle.set(key, exports[key])
	return vehicle


## Four bays, of which the first is behind the hatch. The factory parts fill three.
static func with_bays(vehicle: Vehicle) -> Vehicle:
	Build.slot(vehicle, "SlotFL", Vector3(-0.45, 1.4, 0.1), HATCH)
	Build.slot(vehicle, "SlotFR", Vector3(0.45, 1.4, 0.1))
	Build.slot(vehicle, "SlotRL", Vector3(-0.45, 1.4, 1.4))
	Build.slot(vehicle, "SlotRR", Vector3(0.45, 1.4, 1.4))
	return vehicle


## Gives a door's mesh clips of `length_s` that slide it up 1 m, which no hinge swing would do.
static func add_clips(vehicle: Vehicle, mesh_name: String, prefix: String, length_s := 0.5) -> void:
	var model := vehicle.get_node("Model")
	vehicle.get_door_handle(mesh_name.to_lower()).reverse = false
	if not model.has_node("AnimationPlayer"):
		var added := AnimationPlayer.new()
		added.name = "AnimationPlayer"
		added.add_animation_library("", AnimationLibrary.new())
		model.add_child(added)
	var library: AnimationLibrary = model.get_node("AnimationPlayer").get_animation_library("")
	var shut: Vector3 = model.get_node(mesh_name).position
	var open := shut + Vector3.UP
	library.add_animation(prefix + "_open", _slide(mesh_name, shut, open, length_s))
	library.add_animation(prefix + "_close", _slide(mesh_name, open, shut, length_s))


static func _slide(mesh_name: String, from: Vector3, to: Vector3, length_s: float) -> Animation:
	var clip := Animation.new()
	clip.length = length_s
	var track := clip.add_track(Animation.TYPE_POSITION_3D)
	clip.track_set_path(track, mesh_name)
	clip.position_track_insert_key(track, 0.0, from)
	clip.position_track_insert_key(track, length_s, to)
	return clip


static func _add_side(vehicle: Vehicle, side: float, door_id: String, gated: bool) -> void:
	var left := side < 0.0
	var seat := Build.seat(vehicle, left, door_id if gated else "")
	seat.position = Vector3(0.45 * side, 1.4, -1.1)
	var mesh_name := "Front_l_door" if left else "Front_r_door"
	_add_leaf(vehicle, mesh_name, LEAF, Vector3(0.92 * side, 1.4, -1.7))
	var handle := _add_handle(vehicle, "HandleFL" if left else "HandleFR", door_id, left)
	handle.outdoor_shape = _add_grip(handle, "Out", Vector3(0.99 * side, 1.2, -0.95))
	handle.indoor_shape = _add_grip(handle, "In", Vector3(0.85 * side, 1.5, -1.55))


static func _add_hatch(vehicle: Vehicle) -> void:
	var leaf := _add_leaf(vehicle, "Hatch_fl", Vector3(0.2, 2, 2), Vector3(-0.72, 0.9, -0.2))
	leaf.scale = HATCH_SCALE
	var handle := _add_handle(vehicle, "HandleHatchFL", HATCH, true)
	handle.outdoor_shape = _add_grip(handle, "Out", Vector3(-0.8, 0.9, 0.35))


## The leaf runs backwards from its origin, the hinge.
static func _add_leaf(vehicle: Vehicle, mesh_name: String, size: Vector3, hinge: Vector3) -> Node3D:
	var box := BoxMesh.new()
	box.size = size
	var surface := SurfaceTool.new()
	surface.append_from(box, 0, Transform3D(Basis(), Vector3(0, 0, size.z / 2)))
	var leaf := MeshInstance3D.new()
	leaf.name = mesh_name
	leaf.mesh = surface.commit()
	leaf.position = hinge
	vehicle.get_node("Model").add_child(leaf)
	return leaf


static func _add_handle(
	vehicle: Vehicle, handle_name: String, door_id: String, reverse: bool
) -> VehicleDoorHandle:
	var handle := VehicleDoorHandle.new()
	handle.name = handle_name
	handle.door_id = door_id
	handle.open_angle_deg = OPEN_DEG
	handle.reverse = reverse
	vehicle.add_child(handle)
	return handle


static func _add_grip(handle: Node, grip_name: String, at: Vector3) -> CollisionShape3D:
	var grip := Build.box_shape(Vector3(0.06, 0.12, 0.16), at)
	grip.name = grip_name
	handle.add_child(grip)
	return grip
