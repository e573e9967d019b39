@tool
extends RefCounted
## What a scene has from the scene that it inherits.

## The inherited scene, or null.
var base: PackedScene

var _state: SceneState


func _init(root: Node = null) -> void:
	var packed := PackedScene.new()
	if root and packed.pack(root) == OK:
		_state = packed.get_state()
		base = _state.get_node_instance(0)


## Whether the node at `path` comes from the base, and so cannot be moved.
func provides(path: NodePath) -> bool:
	if base == null:
		return false
	var original := base.instantiate()
	var found := original.has_node(path)
	original.free()
	return found


## Whether the scene is its base, but for the root's name and transform.
func is_unchanged() -> bool:
	if base == null or _state.get_node_count() > 1 or _state.get_connection_count() > 0:
		return false
	for index: int in _state.get_node_property_count(0):
		if _state.get_node_property_name(0, index) != &"transform":
			return false
	return _state.get_node_groups(0).is_empty()
