@tool
extends "probe.gd"
## Makes a vehicle of the truck's file, edits it, reopens it and test-drives it.


func _run() -> void:
	seen.button_before = named("VehicleTestDrive").visible
	seen.said = await make("res://truck.glb")
	seen.path = scene().scene_file_path
	seen.made = outline()
	seen.report = scene().rig_report
	scene().steer_speed = 1.25
	await reopen()
	seen.reopened = outline()
	seen.edit = scene().steer_speed
	seen.button_after = named("VehicleTestDrive").visible

	named("VehicleTestDrive").pressed.emit()
	await pause()
	while EditorInterface.is_playing_scene():
		await pause()

	await make("res://truck.glb")
	seen.second_path = scene().scene_file_path
	seen.empty = await make("res://empty.gltf")
