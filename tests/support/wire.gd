class_name Wire
extends RefCounted
## Listens to a vehicle as the game's server does, and keeps what it hears.

const STATE_KEYS := [
	"pilot_uuid",
	"steering",
	"speed",
	"velocity_local",
	"wheel_kmh",
	"power",
	"handbrake",
	"headlights",
	"engine",
	"doors",
	"seats",
	"components",
	"horn",
	"horn_special",
	"mass",
	"cargo_mass",
	"suspension",
]
const COUNTER_KEYS := ["odometer_km", "limiter_on", "limiter_kmh"]
const POSE_KEYS := ["position", "rotation", "parent_id"]

## Each has `tick`, `uuid`, `type` and `data`.
var updates: Array[Dictionary] = []
var deletes: Array[Array] = []
## The latest value of every key, as the database would hold it.
var stored := {}


func _init(vehicle: Node) -> void:
	vehicle.connect("hs_server_prop_update", _on_update)
	vehicle.connect("hs_server_prop_delete", _on_delete)


## The updates that hold `key`.
func with_key(key: String) -> Array[Dictionary]:
	return updates.filter(func(update): return update.data.has(key))


func values(key: String) -> Array:
	return Array(with_key(key)).map(func(update): return update.data[key])


## The stored state as it comes back from the database: vectors as maps, all numbers as floats.
func saved() -> Dictionary:
	var data := stored.duplicate(true)
	for key in ["position", "rotation"]:
		if data.has(key):
			data[key] = xyz(data[key])
	return through_json(data)


static func through_json(data: Dictionary) -> Dictionary:
	return JSON.parse_string(JSON.stringify(data))


static func xyz(vector: Vector3) -> Dictionary:
	return {"x": vector.x, "y": vector.y, "z": vector.z}


static func vector(map: Dictionary) -> Vector3:
	return Vector3(map.x, map.y, map.z)


static func sorted(keys: Array) -> Array:
	var names := keys.map(func(key): return String(key))
	names.sort()
	return names


static func is_finite_data(value: Variant) -> bool:
	if value is Dictionary:
		return is_finite_data(value.values())
	if value is Array:
		return value.all(func(item): return is_finite_data(item))
	if value is Vector3:
		return value.is_finite()
	return is_finite(value) if value is float else true


func _on_update(uuid: String, properties: Dictionary, type_name: String, _has_parent: bool) -> void:
	var data := properties.duplicate(true)
	var tick := Engine.get_physics_frames()
	updates.append({"tick": tick, "uuid": uuid, "type": type_name, "data": data})
	stored.merge(data, true)


func _on_delete(uuid: String, type_name: String) -> void:
	deletes.append([uuid, type_name])
