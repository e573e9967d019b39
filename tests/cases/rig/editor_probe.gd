@tool
extends SceneTree
## Runs inside the editor for `test_editor.gd`: opens a scene, resizes its truck, saves it, and
## writes down what it saw.

const SCENE := "res://truck.tscn"


func _initialize() -> void:
	await _frames(5)
	var editor := Engine.get_singleton("EditorInterface")
	while editor.get_resource_filesystem().is_scanning():
		await _frames(1)
	await _frames(5)
	editor.open_scene_from_path(SCENE)
	await _frames(5)
	var truck: Node3D = editor.get_edited_scene_root()
	var seen := {"in_editor": Engine.is_editor_hint(), "opened": _describe(truck)}
	truck.set("wheelbase", 4.0)
	truck.set("body_length", 6.0)
	await _frames(5)
	seen["resized"] = _describe(truck)
	seen["position"] = truck.position
	truck.scale *= 2
	seen["warnings"] = "\n".join(truck.call("_preview").warnings)
	truck.scale /= 2
	editor.save_scene_as(SCENE, false)
	var report := FileAccess.open("res://seen.txt", FileAccess.WRITE)
	report.store_string(var_to_str(seen))
	report.close()
	await _frames(5)
	quit()


func _frames(count: int) -> void:
	for i in count:
		await process_frame


func _describe(truck: Node3D) -> Dictionary:
	var bounds := AABB()
	var drawn := truck.find_children("*", "GeometryInstance3D", true, false)
	for node in drawn:
		bounds = bounds.merge(node.global_transform * node.get_aabb())
	var tyres: Array = truck.call("get_tyres")
	return {"drawn": drawn.size(), "length": bounds.size.z, "front_z": tyres[0].global_position.z}
