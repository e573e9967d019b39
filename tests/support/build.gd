class_name Build
## Makes the things that tests drive on, drive and sit in.
##
## A helper that takes a parent adds its result to it. The others return a loose node, so that a
## test can finish it before it enters the tree.

const ENGINE := "res://addons/vehicle/parts/engine_t1.tres"
const BATTERY := "res://addons/vehicle/parts/battery_t1.tres"

## The gravity of the design sheet, for which the reference truck's figures are given.
const SHEET_GRAVITY := Vector3(0, -6.867, 0)
const REFERENCE_MASS_KG := 1500.0
const PART_MASS_KG := 25.0
const PLAYER_MASS_KG := 75.0

## Hubs of a generated model that faces -Z, with its tyres on y = 0.
const MODEL_RADIUS := 0.4
const FOUR_WHEELS := {
	"Front_l_wheel": Vector3(-0.85, MODEL_RADIUS, -1.3),
	"Front_r_wheel": Vector3(0.85, MODEL_RADIUS, -1.3),
	"Rear_l_wheel": Vector3(-0.85, MODEL_RADIUS, 1.3),
	"Rear_r_wheel": Vector3(0.85, MODEL_RADIUS, 1.3),
}


## A flat square of ground whose surface is the body's own y = 0.
static func ground(parent: Node, side_m := 1200.0) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.name = "Ground"
	body.add_child(box_shape(Vector3(side_m, 2, side_m), Vector3.DOWN))
	parent.add_child(body, true)
	return body


## Ground through the origin that rises towards -Z.
static func slope(parent: Node, degrees: float) -> StaticBody3D:
	var body := ground(parent, 400.0)
	body.rotation_degrees.x = degrees
	return body


## A solid box, such as a wall or a kerb.
static func block(parent: Node, size: Vector3, centre: Vector3) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.position = centre
	body.add_child(box_shape(size))
	parent.add_child(body)
	return body


static func box_shape(size: Vector3, centre := Vector3.ZERO) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	node.shape = BoxShape3D.new()
	node.shape.size = size
	node.position = centre
	return node


## T1 engines, then T1 batteries, for `factory_components`.
static func parts(engines: int, batteries := 1) -> Array[Resource]:
	var list: Array[Resource] = []
	for i in engines:
		list.append(load(ENGINE))
	for i in batteries:
		list.append(load(BATTERY))
	return list


## The reference truck: a blockout with no seat, 1500 kg with its built-in engines and battery.
## `exports` are set last. To weigh 1500 kg with a driver, take 75 kg off `empty_mass`.
static func truck(exports := {}, engines := 3) -> Vehicle:
	var vehicle := Vehicle.new()
	vehicle.name = "Truck"
	vehicle.wheel_radius = 0.3
	vehicle.factory_components = parts(engines)
	vehicle.empty_mass = REFERENCE_MASS_KG - PART_MASS_KG * (engines + 1)
	for key in exports:
		assert(key in vehicle, "Vehicle has no property %s" % key)
		vehicle.set(key, exports[key])
	return vehicle


## Adds a vehicle with its tyres just over the y = 0 of `on`, facing that frame's -Z turned left by
## `yaw_deg`. It takes about a second and a half to settle.
static func place(parent: Node, vehicle: Vehicle, on := Transform3D(), yaw_deg := 0.0) -> Vehicle:
	var height: float = vehicle.body_height / 2 + vehicle.suspension_rest + vehicle.wheel_radius
	if vehicle.get_children().any(func(child): return child.is_in_group("vehicle_model")):
		height = 0.0
	var turn := Basis(Vector3.UP, deg_to_rad(yaw_deg))
	vehicle.transform = on * Transform3D(turn, Vector3.UP * (height + 0.02))
	parent.add_child(vehicle, true)
	return vehicle


## SeatDriver on the left of the blockout's cab, or SeatPassenger on its right.
static func seat(vehicle: Vehicle, driver := true, door_id := "") -> VehicleSeat:
	var node := VehicleSeat.new()
	node.name = "SeatDriver" if driver else "SeatPassenger"
	node.set("role", 0 if driver else 1)
	node.door_id = door_id
	node.position = Vector3(-0.5 if driver else 0.5, 0.9, -1.5)
	node.add_child(box_shape(Vector3(0.6, 0.9, 0.6)))
	var eye := Marker3D.new()
	eye.name = "SitPoint"
	eye.position.y = 0.4
	node.add_child(eye)
	vehicle.add_child(node, true)
	return node


static func slot(vehicle: Vehicle, slot_name: String, at: Vector3, door_id := "") -> Node3D:
	var node := VehicleComponentSlot.new()
	node.name = slot_name
	node.position = at
	node.door_id = door_id
	vehicle.add_child(node)
	return node


## A script-less player, 1.8 m tall with its origin at its feet, on the default layer.
static func player(parent: Node, feet := Vector3(-2.5, 0, -1.5)) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	body.name = "Player"
	body.position = feet
	var capsule := CollisionShape3D.new()
	capsule.shape = CapsuleShape3D.new()
	capsule.shape.radius = 0.3
	capsule.shape.height = 1.8
	capsule.position.y = 0.9
	body.add_child(capsule)
	parent.add_child(body, true)
	return body


## A model in group `vehicle_model`: a body, its `col_body`, and a wheel per entry of `hubs`.
## `authored` turns the vertices and positions as an artist's other choice of forward would, and the
## model's node turns them back.
static func model(hubs := FOUR_WHEELS, authored := Basis()) -> Node3D:
	var root := Node3D.new()
	root.name = "Model"
	root.basis = authored.inverse()
	root.add_to_group("vehicle_model", true)
	var hull := (authored * Vector3(1.4, 0.6, 3.8)).abs()
	box_mesh(root, "Body", hull, authored * Vector3(0, 0.9, 0))
	box_mesh(root, "col_body", hull, authored * Vector3(0, 0.9, 0))
	for wheel_name in hubs:
		disc_mesh(root, wheel_name, MODEL_RADIUS, authored * hubs[wheel_name], authored.x)
	return root


static func box_mesh(parent: Node, mesh_name: String, size: Vector3, at: Vector3) -> MeshInstance3D:
	var box := BoxMesh.new()
	box.size = size
	return _mesh(parent, mesh_name, box, Basis(), at)


## A disc whose axle is in its vertices, as after "apply transforms" in a modeller.
static func disc_mesh(
	parent: Node, mesh_name: String, radius: float, at: Vector3, axle := Vector3.RIGHT
) -> MeshInstance3D:
	var disc := CylinderMesh.new()
	disc.top_radius = radius
	disc.bottom_radius = radius
	disc.height = radius / 2
	disc.radial_segments = 16
	disc.rings = 0
	return _mesh(parent, mesh_name, disc, Basis(Quaternion(Vector3.UP, axle.normalized())), at)


static func _mesh(
	parent: Node, mesh_name: String, shape: Mesh, baked: Basis, at: Vector3
) -> MeshInstance3D:
	var surface := SurfaceTool.new()
	surface.append_from(shape, 0, Transform3D(baked))
	var node := MeshInstance3D.new()
	node.name = mesh_name
	node.mesh = surface.commit()
	node.position = at
	parent.add_child(node)
	return node
