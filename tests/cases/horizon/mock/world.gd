extends SubViewport
## What the game's server and client share: a world of its own with flat ground, and its objects.

const PLANET := "planet-1"
const TRUCK := "truck/truck.tscn"
const CRATE := "crate"

var planet: NetFrame

var _objects := {}


func _init() -> void:
	own_world_3d = true
	planet = NetFrame.add(self, PLANET)


func find(uuid: String) -> Node3D:
	var node: Variant = planet if uuid == PLANET else _objects.get(uuid)
	return node if is_instance_valid(node) else null


## The node that the game speaks to.
static func sync_of(node: Node) -> Node:
	return node.get_node("PropSync") if node.has_node("PropSync") else node


## As in the game, every prop's scene has a PropSync child, and a vehicle's has none.
func _instantiate(data: Dictionary) -> Node3D:
	var node: RigidBody3D
	if data.scenename == CRATE:
		node = RigidBody3D.new()
		node.mass = 50.0
		node.collision_layer = 8
		node.add_child(Build.box_shape(Vector3.ONE * 0.5))
	else:
		node = load("res://" + data.scenename).instantiate()
	if node is not Vehicle:
		var sync := PropSynchronizer.new()
		sync.name = "PropSync"
		sync.type_name = "box" if data.scenename == CRATE else "vehicle_component"
		sync.enable_carry = true
		node.add_child(sync)
	node.set_physics_process(false)
	_objects[data.uuid] = node
	return node
