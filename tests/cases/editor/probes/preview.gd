@tool
extends "probe.gd"
## Reads the inspector's predictions and the gizmos as the blockout truck is edited.

const PLUGIN := "res://addons/vehicle/plugin.cfg"


func _run() -> void:
	await open("res://level.tscn")
	var truck: Vehicle = scene().get_node("Truck")
	seen.unselected = _drawn(truck)
	await select(truck)
	seen.strong = _figures(truck)
	seen.selected = _drawn(truck)
	truck.factory_components = []
	truck.wheelbase = 4.0
	await pause()
	seen.unpowered = _figures(truck)
	seen.longer = _drawn(truck)
	await select(scene())
	seen.deselected = _drawn(truck)

	EditorInterface.set_plugin_enabled(PLUGIN, false)
	await pause()
	seen.left_behind = [named("VehicleTestDrive"), named("MakeVehicle")].filter(is_instance_valid)
	EditorInterface.set_plugin_enabled(PLUGIN, true)
	await select(truck)
	seen.enabled_again = _drawn(truck)


func _figures(truck: Vehicle) -> Dictionary:
	var labels := named("VehiclePredictions").find_children("*", "Label", true, false)
	return {"shown": labels.map(func(label): return label.text), "preview": truck._preview()}


## The points of the lines that the addon's gizmo last drew, by subject.
func _drawn(truck: Vehicle) -> Dictionary:
	var points := {}
	for gizmo: EditorNode3DGizmo in truck.get_gizmos():
		if gizmo.get_script():
			for subject: String in gizmo.drawing:
				if gizmo.drawing[subject].points:
					points[subject] = gizmo.drawing[subject].points
	return points
