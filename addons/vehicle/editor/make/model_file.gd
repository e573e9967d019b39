@tool
extends RefCounted
## Makes a vehicle's scene beside a model file.

const EXTENSIONS: PackedStringArray = ["glb", "gltf", "blend", "fbx", "dae", "obj"]

## The scene that was written, or "".
var scene_path := ""
## The rigger's report, or else why there is no scene.
var report := ""


func _init(model_path := "") -> void:
	var model := instantiate(model_path)
	if model == null:
		report = "%s is not imported as a 3D scene or a mesh." % model_path
		return
	model.name = "Model"
	var vehicle := rig(model) if holds_mesh(model) else null
	if vehicle == null:
		model.free()
		report = "%s holds no mesh with a volume." % model_path
		return
	vehicle.name = model_path.get_file().get_basename().to_pascal_case()
	var path := _unused_path(model_path.get_basename() + "_vehicle")
	var packed := PackedScene.new()
	var error := packed.pack(vehicle)
	if error == OK:
		error = ResourceSaver.save(packed, path)
	if error == OK:
		scene_path = path
		report = vehicle.rig_report
	else:
		report = "Cannot write %s: %s." % [path, error_string(error)]
	vehicle.free()


static func is_model(path: String) -> bool:
	return path.get_extension().to_lower() in EXTENSIONS


## The result passes through a Variant, so that this parses in a game that has yet to be migrated,
## where the analyser takes it for the game's own `Vehicle` script.
static func rig(model: Node3D) -> Vehicle:
	var vehicle: Variant = VehicleRigger.build(model)
	return vehicle


static func holds_mesh(model: Node) -> bool:
	var nodes := [model] + model.find_children("*", "MeshInstance3D", true, false)
	return nodes.any(func(node: Node) -> bool: return node is MeshInstance3D and node.mesh != null)


## A node that is saved as a reference to the scene or the mesh at `path`, or null.
static func instantiate(path: String) -> Node3D:
	var resource := load(path) if ResourceLoader.exists(path) else null
	if resource is Mesh:
		var drawn := MeshInstance3D.new()
		drawn.mesh = resource
		return drawn
	if resource is not PackedScene:
		return null
	var root := (resource as PackedScene).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	if root is Node3D:
		return root
	if root:
		root.free()
	return null


static func _unused_path(stem: String) -> String:
	var path := stem + ".tscn"
	var number := 1
	# An open scene whose file was deleted would be shown in place of the new one.
	while FileAccess.file_exists(path) or path in EditorInterface.get_open_scenes():
		number += 1
		path = "%s_%d.tscn" % [stem, number]
	return path
