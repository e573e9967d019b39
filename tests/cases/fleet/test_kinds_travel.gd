extends SessionCase
## Every kind over a real connection, and through a save.

const Fleet := preload("fleet_case.gd")


func test_each_kind_is_spawned_tuned_and_followed_on_a_client():
	start_server()
	server.order("add_fleet")
	before_joining = ["add_fleet"]
	var client := join()
	for kind in Fleet.KINDS:
		var vehicle := 'node("Fleet").get_vehicles()[0]'
		var height := 3 if kind == "aeroplane" else 1
		server.order("flood", [1.0 if kind == "boat" else -1.0])
		server.order("spawn", [kind, Vector3(20, height, 0)])
		wait_for(client, 'node("Fleet").get_vehicles("ann").size() == 1')
		check_eq(client.ask(vehicle + ".chassis.top_speed_kmh"), 30.0, kind + " is tuned")
		server.ask(
			"[%s.toggle_engine(), %s.set_drive_input(1, 0, false, 0.3)]" % [vehicle, vehicle]
		)
		step(150)
		check(client.ask(vehicle + ".get_forward_speed_kmh()") > 15, kind + " moves")
		server.ask("[%s.set_drive_input(0, 0, true), %s.apply_damage(40)]" % [vehicle, vehicle])
		step(240)
		var there: Vector3 = server.ask(vehicle + ".position")
		check_near(client.ask(vehicle + ".position"), there, 0.05, kind)
		check(there.z < -5, "%s went to %s" % [kind, there])
		check_eq(client.ask(vehicle + ".get_health()"), 60.0, kind)
		server.ask(vehicle + ".queue_free()")
		wait_for(client, 'node("Fleet").get_vehicles().is_empty()')


func test_each_kind_comes_back_from_a_save_as_it_was_left():
	var folder := DirAccess.create_temp("vehicle_kinds")
	var left := {}
	Fleet.Host.reset()
	ProjectSettings.set_setting("vehicle/host", "res://support/scripted_host.gd")
	for kind in Fleet.KINDS:
		for run in 2:
			var level := Node3D.new()
			Build.ground(level).position.y = -10.0 if kind == "boat" else 0.0
			Fleet.Host.water_y = 0.0 if kind == "boat" else -1.0
			var save := VehicleWorldSave.new()
			save.file_path = folder.get_current_dir().path_join(kind + ".json")
			level.add_child(save)
			var spawner := Fleet.spawner_of_kinds()
			level.add_child(spawner)
			add_child(level)
			await ticks(2)
			if run == 0:
				var made := spawner.spawn(kind, Transform3D(Basis(), Vector3.UP * 1.3))
				made.toggle_engine()
				made.set_drive_input(1.0, 0.3, false, 1.0)
				await seconds(3.0)
				made.set_drive_input(0.0, 0.0, true)
			await seconds(6.0)
			if check_eq(spawner.get_vehicles().size(), 1, kind):
				var vehicle := spawner.get_vehicles()[0]
				check_near(vehicle.position, left.get_or_add(kind, vehicle.position), 0.05, kind)
				check(vehicle.is_engine_on() and vehicle.position.length() > 5, kind)
			level.free()
	check(left.helicopter.y > 10, "the helicopter was left in the air")
