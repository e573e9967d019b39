class_name CargoCase
extends RiderCase
## The base of cases with props. The blockout's bed has its floor at y = 0.25, behind z = -0.8.

var _made := 0


## A carriable, networked box. It is a child of the test if `added`.
func crate(at: Vector3, size := Vector3.ONE * 0.5, mass_kg := 50.0, added := true) -> RigidBody3D:
	var body := RigidBody3D.new()
	_made += 1
	body.name = "Crate%d" % _made
	body.mass = mass_kg
	body.position = at
	body.collision_layer = 8
	body.collision_mask = 15
	body.add_child(Build.box_shape(size))
	var sync := PropSynchronizer.new()
	sync.name = "PropSync"
	sync.type_name = "box"
	sync.enable_carry = true
	sync.uuid = "crate-%d" % _made
	body.add_child(sync)
	if added:
		add_child(body)
	return body


func part(spec := Build.ENGINE, at := Vector3(-3, 0.2, 0)) -> VehiclePart:
	var made := VehiclePart.new()
	_made += 1
	made.spec = load(spec)
	made.uuid = "part-%d" % _made
	made.position = at
	add_child(made)
	return made


func wire_of(prop: Node) -> Wire:
	return Wire.new(prop.get_node("PropSync"))


## The reference truck, asleep on flat ground.
func park_flatbed(exports := {}) -> void:
	stage(Build.truck({"uuid": Cab.UUID}.merged(exports, true)))
	player.position = Vector3(-30, 0, 0)
	check(await until(func(): return truck.sleeping), "the truck parks")


## A new crate, locked in the bed as near as can be to `local`.
func loaded(local := Vector3(0, 1, 1), size := Vector3.ONE * 0.5, mass_kg := 50.0) -> RigidBody3D:
	var body := crate(truck.to_global(local), size, mass_kg)
	check(truck.lock_dropped_cargo(body), "%s is loaded" % body.name)
	return body


## The bounds of a prop's first shape, in the frame of its parent.
func bounds(prop: Node3D) -> AABB:
	var shape: CollisionShape3D = prop.find_children("*", "CollisionShape3D", false, false)[0]
	return prop.transform * shape.transform * AABB(-shape.shape.size / 2, shape.shape.size)


func bay() -> AABB:
	return AABB(truck.cargo_bay_offset - truck.cargo_bay_size / 2, truck.cargo_bay_size)


func ray(from: Vector3, to: Vector3, mask: int) -> Object:
	var query := PhysicsRayQueryParameters3D.create(from, to, mask)
	return get_world_3d().direct_space_state.intersect_ray(query).get("collider")
