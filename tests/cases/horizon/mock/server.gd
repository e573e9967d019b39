extends "world.gd"
## The game's server: its spawn, restore, unload and hand-over, and its messages to Horizon.

const Horizon := preload("horizon.gd")
const GamePlayer := preload("res://support/game_player.gd")

var horizon: Horizon

var _pending := {}
var _count := 0


func _ready() -> void:
	Build.ground(planet)


func _physics_process(_delta: float) -> void:
	if Engine.get_physics_frames() % 2 == 0:
		flush()


func flush() -> void:
	if _pending:
		_send("update_object", _pending.values())
		_pending = {}


## A new object, which Horizon is asked to create.
func create(data: Dictionary) -> Node3D:
	_send("create_object", [data])
	return spawn(Wire.through_json(data))


func spawn(data: Dictionary) -> Node3D:
	var node := _instantiate(data)
	var sync := sync_of(node)
	sync.client_channel_data_update(data)
	sync.uuid = data.uuid
	sync.connect("hs_server_prop_update", _on_update)
	sync.connect("hs_server_prop_delete", _on_delete)
	find(data.parent_id).add_child(node, true)
	sync.client_channel_data_update(data)
	return node


func spawn_children(uuid: String) -> void:
	for child: String in horizon.children_of(uuid):
		spawn(horizon.saved(child))


func add_player(client_uuid: String) -> GamePlayer:
	var player := Build.player(planet, Vector3(-5, 0, 0))
	player.set_script(GamePlayer)
	player.client_uuid = client_uuid
	return player


## Frees a vehicle that lives on in Horizon.
func unload(vehicle: Vehicle) -> void:
	flush()
	for uuid: String in [vehicle.uuid] + horizon.children_of(vehicle.uuid):
		sync_of(find(uuid)).server_reparenting = true
	vehicle.free()


func release(vehicle: Vehicle, players: Array) -> void:
	for player: Node in players:
		vehicle.server_release_seat(player)
		player.free()
	unload(vehicle)


## Takes over a vehicle that another server has released.
func adopt(uuid: String) -> Vehicle:
	var data := horizon.saved(uuid)
	var vehicle: Vehicle = spawn(data)
	vehicle.position = Wire.vector(data.position)
	vehicle.rotation = Wire.vector(data.rotation)
	vehicle.server_adopt_state(data)
	vehicle.server_adopt_velocity(data)
	return vehicle


func _on_update(uuid: String, properties: Dictionary, type: String, _has_parent: bool) -> void:
	var data: Dictionary = _pending.get_or_add(uuid, {"uuid": uuid, "type": type})
	data.merge(properties.duplicate(true), true)
	for key in ["position", "rotation"]:
		if key in properties:
			data[key] = {"x": properties[key][0], "y": properties[key][1], "z": properties[key][2]}


func _on_delete(uuid: String, type: String) -> void:
	_pending.erase(uuid)
	_send("delete_object", [{"uuid": uuid, "type": type}])


func _send(event: String, data: Array) -> void:
	_count += 1
	var message := {"namespace": "props", "event": event, "amessagenb": _count, "data": data}
	if is_instance_valid(horizon):
		horizon.receive(JSON.stringify(message))
