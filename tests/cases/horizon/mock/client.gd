extends "world.gd"
## The game's client. It plays back what Horizon sent, at the same ticks, since one process cannot
## be the game's server and its client at once.

const Horizon := preload("horizon.gd")

var stream: Array[Dictionary] = []
var tick := 0

## The keys of objects that cannot be spawned yet.
var _waiting := {}


func _physics_process(_delta: float) -> void:
	tick += 1
	while stream and stream[0].tick <= tick:
		_receive(JSON.parse_string(stream.pop_front().text))
	for data: Dictionary in _waiting.values():
		if "scenename" in data and find(data.get("parent_id", "")):
			_spawn(data)


func _receive(message: Dictionary) -> void:
	var node := find(message.uuid)
	if message.event == "gorc_zone_exit":
		if node and message.zone == Horizon.LIFE:
			node.queue_free()
	elif node == null:
		_waiting.get_or_add(message.uuid, {"uuid": message.uuid}).merge(message.data, true)
	else:
		var parent := find(message.data.get("parent_id", ""))
		if parent and parent != node.get_parent():
			sync_of(node).client_parent_change(parent)
		sync_of(node).client_channel_data_update(message.data)


func _spawn(data: Dictionary) -> void:
	_waiting.erase(data.uuid)
	var node := _instantiate(data)
	node.freeze = true
	sync_of(node).uuid = data.uuid
	sync_of(node).client_channel_data_update(data)
	find(data.parent_id).add_child(node, true)
