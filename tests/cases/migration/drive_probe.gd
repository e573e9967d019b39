extends SceneTree
## Runs in the migrated game: reads its truck, drives it, and writes what it saw to seen.txt.


func _initialize() -> void:
	var garage: Node3D = load("res://garage.tscn").instantiate()
	var truck: Vehicle = garage.get_node("Truck")
	var seen := _read(garage, truck)
	var ground := StaticBody3D.new()
	ground.add_child(CollisionShape3D.new())
	ground.get_child(0).shape = BoxShape3D.new()
	ground.get_child(0).shape.size = Vector3(400, 2, 400)
	ground.position.y = -1.0
	garage.add_child(ground)
	var player := Node3D.new()
	garage.add_child(player)
	truck.uuid = "truck-1"
	root.add_child(garage)
	await create_timer(4.0).timeout
	seen.engines = [truck.bays.drive_spec().motor_count()]
	await create_timer(2.0).timeout
	seen.engines.append(truck.bays.drive_spec().motor_count())
	seen.mass = truck.mass
	seen.refusals = [truck.server_enter(player, "SeatDriver", true), truck.toggle_engine()]
	truck.set_drive_input(1.0, 0.0, false)
	await create_timer(4.0).timeout
	seen.distance_m = -truck.position.z
	FileAccess.open("res://seen.txt", FileAccess.WRITE).store_string(var_to_str(seen))
	quit()


func _read(garage: Node3D, truck: Vehicle) -> Dictionary:
	var seat := truck.get_node("SeatDriver")
	var handle := truck.get_node("HandleFL")
	var camera := truck.get_node("RearCameraRetroL")
	var dashboard := truck.get_node("Gui3D/SubViewport/VehicleDashboard")
	var tanker: Node = load("res://vehicles/tanker.tscn").instantiate()
	garage.add_child(tanker)
	tanker.position = Vector3(30, 1, 0)
	var quad: Node = truck.get_node("Gui3D").node_quad
	var references := [seat.sit_point, handle.indoor_shape, camera.screen, quad, garage.trucks[0]]
	return {
		"classes":
		[truck, seat, handle, camera, dashboard].map(func(node): return node.get_class()),
		"references": references.map(func(node): return str(node.name)),
		"vehicle":
		[
			truck.torque_response,
			truck.coast_drag,
			truck.max_payload,
			truck.steering_wheel_axis,
			truck.sfx_horn_distance,
			truck.is_in_group("fleet"),
		],
		"metadata":
		[
			truck.get_meta("livery"),
			truck.get_meta("legacy_cab_tint"),
			camera.get_meta("legacy_flicker"),
			truck.has_meta("_custom_type_script"),
		],
		"camera":
		[
			camera.max_distance,
			camera.resolution,
			camera.mirror,
			camera.has_node("SubViewport/Camera3D"),
		],
		"overrides":
		[
			truck.get_node("Model/Front_l_door").get_surface_override_material(0).resource_name,
			quad.cast_shadow,
			dashboard.sfx_door_alarm.resource_name,
			truck.get_node("SlotRL").snap_range,
		],
		"roles": [seat.role, truck.get_node("SeatPassenger").role],
		"tanker": [tanker.get_class(), tanker.litres],
		"notice_lines": garage.notice.split("\n").size(),
	}
