@tool
extends RefCounted
## What the addon's classes offer, asked of the loaded library.

## Every other class of the addon begins with "Vehicle".
const OTHERS: Array[String] = ["RearCamera", "PropSynchronizer", "PropHeir", "StorageContainer3D"]

var _properties: Dictionary[String, Dictionary] = {}


static func registers(type: String) -> bool:
	return (
		(type.begins_with("Vehicle") or type in OTHERS)
		and ClassDB.class_exists(type)
		and ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
	)


func has(type: String, member: String) -> bool:
	return (
		member in properties(type)
		or ClassDB.class_has_method(type, member)
		or ClassDB.class_has_signal(type, member)
		or ClassDB.class_has_integer_constant(type, member)
		or ClassDB.class_has_enum(type, member)
	)


## Each property's entry in the property list, by name, with its `default` added.
func properties(type: String) -> Dictionary:
	if type not in _properties:
		_properties[type] = _list(type)
	return _properties[type]


static func _list(type: String) -> Dictionary:
	var entries := ClassDB.class_get_property_list(type)
	var sample: Object = ClassDB.instantiate(type) if ClassDB.can_instantiate(type) else null
	if sample:
		entries.append_array(sample.get_property_list())
	var headings := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
	var listed := {}
	for entry: Dictionary in entries:
		if not entry.usage & headings:
			var is_plain: bool = entry.usage & PROPERTY_USAGE_STORAGE and entry.type != TYPE_OBJECT
			entry["default"] = sample.get(entry.name) if sample and is_plain else null
			listed[entry.name] = entry
	if sample is Node:
		sample.free()
	return listed
