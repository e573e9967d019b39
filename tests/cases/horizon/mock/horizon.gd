extends Node
## Horizon in miniature. It takes and gives only JSON text, stores what a definition lists, and
## sends a client whole channels at their rates.

const DEFINITIONS := "res://addons/vehicle/definitions/%s_def.json"
const BOX := {
	"channels":
	[
		{"zone": 0, "distance": 150, "frequency": 30, "properties": ["position", "rotation"]},
		{"zone": 6, "distance": 150, "frequency": 3, "properties": ["scenename", "parent_id"]},
	]
}
## The channel that makes and removes an object on a client.
const LIFE := 6

## A new object is unknown for this long, and updates for it are dropped.
var creation_ticks := 60
## Where the one client stands.
var viewer := Vector3.ZERO
## Each stored object's keys and its `type`, by uuid.
var objects := {}
## What the client was sent: each has a `tick` and JSON `text`.
var sent: Array[Dictionary] = []
## The keys that no definition lists, and the number of updates for unknown objects.
var skipped_keys := {}
var dropped := 0
var deleted: Array[String] = []

var _tick := 0
var _creations: Array[Dictionary] = []
var _channels := {}
## By uuid and zone: the `data` last sent, and its `tick`.
var _delivered := {}


func _physics_process(_delta: float) -> void:
	_tick += 1
	while _creations and _creations[0].tick <= _tick:
		var data: Dictionary = _creations.pop_front().data
		objects[data.uuid] = {"type": data.type}
		_store(data)
	for uuid: String in objects:
		for channel: Dictionary in channels(objects[uuid].type):
			_deliver(uuid, channel)


func receive(text: String) -> void:
	var message: Dictionary = JSON.parse_string(text)
	for data: Dictionary in message.data:
		if message.event == "create_object":
			_creations.append({"tick": _tick + creation_ticks, "data": data})
		elif data.uuid not in objects:
			dropped += 1
		elif message.event == "update_object":
			_store(data)
		else:
			_exit(data.uuid, LIFE)
			objects.erase(data.uuid)
			deleted.append(data.uuid)


## An object as the database gives it back.
func saved(uuid: String) -> Dictionary:
	return Wire.through_json(objects[uuid].merged({"uuid": uuid}))


func children_of(uuid: String) -> Array:
	return objects.keys().filter(func(child): return objects[child].get("parent_id") == uuid)


## A key that is listed twice belongs to the last channel.
func channels(type: String) -> Array:
	if type not in _channels:
		var definition: Dictionary = BOX if type == "box" else load(DEFINITIONS % type).data
		_channels[type] = definition.channels.duplicate(true)
		var later := []
		for index in range(_channels[type].size() - 1, -1, -1):
			var channel: Dictionary = _channels[type][index]
			channel.properties = channel.properties.filter(func(key): return key not in later)
			later += channel.properties
	return _channels[type]


func _store(data: Dictionary) -> void:
	for key: String in data:
		if channels(data.type).any(func(channel): return key in channel.properties):
			objects[data.uuid][key] = data[key]
		elif key not in ["uuid", "type"]:
			skipped_keys[key] = true


func _deliver(uuid: String, channel: Dictionary) -> void:
	var zone := int(channel.zone)
	var distance_m := viewer.distance_to(_place(uuid).origin)
	if distance_m > channel.distance:
		_exit(uuid, zone)
		return
	var data := {}
	for key: String in channel.properties:
		if key in objects[uuid]:
			data[key] = objects[uuid][key]
	var last: Dictionary = _delivered.get_or_add(uuid, {}).get(zone, {})
	var period := Engine.physics_ticks_per_second / _rate_hz(channel, distance_m)
	if last.is_empty() or last.data != data and _tick - last.tick >= period:
		_delivered[uuid][zone] = {"data": data, "tick": _tick}
		_send({"event": "channel", "uuid": uuid, "zone": zone, "data": data})


func _exit(uuid: String, zone: int) -> void:
	if _delivered.get(uuid, {}).erase(zone):
		_send({"event": "gorc_zone_exit", "uuid": uuid, "zone": zone})


func _send(message: Dictionary) -> void:
	sent.append({"tick": _tick, "text": JSON.stringify(message)})


func _place(uuid: String) -> Transform3D:
	if uuid not in objects:
		return Transform3D()
	var zero := Wire.xyz(Vector3.ZERO)
	var turn := Basis.from_euler(Wire.vector(objects[uuid].get("rotation", zero)))
	var local := Transform3D(turn, Wire.vector(objects[uuid].get("position", zero)))
	return _place(objects[uuid].get("parent_id", "")) * local


## The rate of the innermost tier that holds the client.
static func _rate_hz(channel: Dictionary, distance_m: float) -> float:
	for tier: Dictionary in channel.get("lod", []):
		if distance_m <= tier.distance:
			return tier.frequency
	return channel.frequency
