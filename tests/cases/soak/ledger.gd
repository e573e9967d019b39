extends Node
## The database of a game's server: it replays the updates of every object that enters the tree.

## The latest value of each key, by uuid.
var rows := {}
var update_count := 0
## Each update that held a value which is not finite.
var unsound: Array[String] = []

var _speakers := {}


func _enter_tree() -> void:
	get_tree().node_added.connect(_listen)


## The vehicles and props that exist, found without asking anything that the soak keeps.
func bodies() -> Array:
	var found := []
	for id in _speakers.keys():
		var speaker: Node = instance_from_id(id)
		if speaker == null:
			_speakers.erase(id)
		elif speaker.is_inside_tree():
			found.append(speaker if speaker is Vehicle else speaker.get_parent())
	return found


## The keys of `uuid`. A pose and a parent that were never sent are zero and empty.
func row(uuid: String) -> Dictionary:
	if uuid not in rows:
		rows[uuid] = {"position": Vector3.ZERO, "rotation": Vector3.ZERO, "parent_id": ""}
	return rows[uuid]


## The node that has the uuid and the signals of a vehicle or a prop.
static func speaker_of(body: Node) -> Node:
	return body if body is Vehicle else body.get_node("PropSync")


static func uuid_of(body: Node) -> String:
	return speaker_of(body).uuid


func _listen(node: Node) -> void:
	if (node is Vehicle or node is PropSynchronizer) and node.get_instance_id() not in _speakers:
		_speakers[node.get_instance_id()] = true
		node.hs_server_prop_update.connect(_on_update)
		node.hs_server_prop_delete.connect(func(uuid, _type): rows.erase(uuid))


func _on_update(uuid: String, properties: Dictionary, _type: String, _has_parent: bool) -> void:
	update_count += 1
	if not Wire.is_finite_data(properties):
		unsound.append("%s sent %s" % [uuid, properties])
	row(uuid).merge(properties.duplicate(true), true)
