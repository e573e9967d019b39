@tool
extends EditorNode3DGizmo
## One vehicle's gizmo.

const Lines := preload("lines.gd")

## Each key is also the name of one of the plugin's materials.
var drawing: Dictionary[String, Lines] = {}


func _redraw() -> void:
	clear()
	var plugin := get_plugin()
	drawing = plugin.drawing_of(get_node_3d())
	for subject: String in drawing:
		if drawing[subject].points:
			add_lines(drawing[subject].points, plugin.materials[subject])
