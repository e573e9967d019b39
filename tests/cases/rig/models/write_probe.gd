extends SceneTree
## Writes the probe models: one truck under two names, whose `.import` files differ in the
## importer's suffix options.
##
##     godot --headless --path tests --script res://cases/rig/models/write_probe.gd


func _initialize() -> void:
	var model := Build.model()
	var wheel := Build.disc_mesh(model, "Steering_wheel", 0.2, Vector3(-0.4, 1.4, -1), Vector3.UP)
	wheel.rotation_degrees.x = 65.0
	Build.disc_mesh(model, "spare_wheel", Build.MODEL_RADIUS, Vector3(0, 0.9, 2.0), Vector3.BACK)
	var failed := false
	for file in ["suffixes_on.glb", "suffixes_off.glb"]:
		var document := GLTFDocument.new()
		var state := GLTFState.new()
		var path: String = get_script().resource_path.get_base_dir().path_join(file)
		failed = failed or document.append_from_scene(model, state) != OK
		failed = failed or document.write_to_filesystem(state, path) != OK
	model.free()
	quit(int(failed))
