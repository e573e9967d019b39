extends "rigger_case.gd"
## Every model that `truth.json` describes, in the folder that VEHICLE_TEST_MODELS names.

const AXES := {"+X": Vector3.RIGHT, "-X": Vector3.LEFT, "+Z": Vector3.BACK, "-Z": Vector3.FORWARD}


func test_each_model_gets_its_true_wheels_and_drives():
	var folder := OS.get_environment("VEHICLE_TEST_MODELS")
	if not FileAccess.file_exists(folder.path_join("truth.json")):
		skip("VEHICLE_TEST_MODELS names no folder with a truth.json")
		return
	var truth: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string(folder.path_join("truth.json"))
	)
	Build.ground(self)
	for file in truth:
		await _try(file, _read(folder.path_join(file)), truth[file])


func _try(file: String, model: Node3D, truth: Dictionary) -> void:
	var separate: bool = truth.wheel_nodes.any(func(node): return node != truth.wheel_nodes[0])
	if not separate:
		expect_error("Found no wheels")
	var before := model.transform
	var vehicle := rig(model)
	var placed := vehicle.global_transform.affine_inverse() * model.global_transform
	placed *= before.affine_inverse()
	if separate:
		var scale := placed.basis.get_scale().x
		var centres: Array = truth.centres.map(
			func(at): return placed * Vector3(at[0], at[1], at[2])
		)
		var radii: Array = truth.radii.map(func(radius): return radius * scale)
		check_near(
			placed.basis * AXES[truth.forward] / scale, Vector3.FORWARD, 0.05, file + " nose"
		)
		await seconds(1.5)
		var worst := check_wheels(vehicle, centres, radii, file)
		note("%s: %d wheels, within %.1f%%" % [file, centres.size(), 100 * worst])
	else:
		check(vehicle.rig_report.begins_with("Found no wheels"), file + ": " + vehicle.rig_report)
		check_eq(wheels_of(vehicle).size(), 4, file)
	check_eq(vehicle._preview().warnings, PackedStringArray(), file)
	if vehicle.steering_wheel_ratio > 1 and vehicle.model_steering_wheel:
		var frame: Basis = vehicle.get_node(vehicle.model_steering_wheel).global_basis
		var column := (frame * vehicle.steering_wheel_axis).normalized()
		check(column.z > 0.5, "%s: the column %s points at the driver" % [file, column])
	await check_drives(vehicle, file)
	vehicle.free()


func _read(path: String) -> Node3D:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	# The engine's own complaints about a file's materials are not the addon's.
	Engine.print_error_messages = false
	document.append_from_file(path, state)
	var model := document.generate_scene(state)
	Engine.print_error_messages = true
	return model
