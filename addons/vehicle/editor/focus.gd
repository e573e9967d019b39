@tool
extends RefCounted
## Finds the vehicles that the user is working on in the open scene.


## Those that are or hold a selected node, and then the scene's root if it is one.
static func vehicles() -> Array[Vehicle]:
	var found: Array[Vehicle] = []
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	nodes.append(EditorInterface.get_edited_scene_root())
	for node: Node in nodes:
		var vehicle := around(node)
		if vehicle and vehicle not in found:
			found.append(vehicle)
	return found


## The vehicle that is or holds `node`, or null.
static func around(node: Node) -> Vehicle:
	while node and node is not Vehicle:
		node = node.get_parent()
	return node as Vehicle


## The first vehicle below `node`, or null.
static func first_in(node: Node) -> Vehicle:
	var found := node.find_children("*", "Vehicle", true, false)
	return found[0] if found else null
