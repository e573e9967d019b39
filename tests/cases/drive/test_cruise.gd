extends DriveCase
## The cruise control.


func test_it_holds_its_speed_on_the_flat_and_uphill():
	for degrees in [0.0, 12.0]:
		var hill := Build.slope(self, degrees)
		var truck := await _cruising(hill.transform)
		var held := truck.get_cruise_kmh()
		await seconds(5)
		for i in 10:
			await seconds(0.5)
			check_near(kmh(truck), held, 1.1, "on %d°" % degrees)
		check_near(held, 40.0, 0.5)
		check(truck.get_power_share() > 0.03, "holding a speed takes power")
		truck.free()
		hill.free()


func test_it_never_brakes_downhill():
	var truck := await _cruising(Build.slope(self, -20.0).transform)
	await seconds(2)
	check(kmh(truck) > 45.0 and not truck.is_braking() and truck.get_power_share() == 0.0)
	check(truck.get_cruise_kmh() > 0.0)


func test_any_pedal_the_engine_stopping_or_an_exit_cancels_it():
	Build.ground(self)
	var driver := Build.player(self, Vector3(9, 0, 0))
	var ways := [
		func(truck): truck.set_drive_input(0.5, 0.0, false),
		func(truck): truck.set_drive_input(-0.5, 0.0, false),
		func(truck): truck.set_drive_input(0.0, 0.0, true),
		func(truck): truck.toggle_engine(),
		func(truck): truck.toggle_handbrake(),
		func(truck): truck.server_exit(driver),
		func(truck): truck.handle_action(driver, {"action": "vehicle_cruise"}),
	]
	for way in ways:
		var truck := await _cruising()
		truck.server_enter(driver)
		truck.set_drive_input(0.0, 0.1, false)
		check(truck.get_cruise_kmh() > 0.0, "steering leaves it on")
		way.call(truck)
		check_eq(truck.get_cruise_kmh(), 0.0, "way %d" % ways.find(way))
		truck.free()


func test_it_needs_a_running_engine_and_some_speed():
	var truck := await parked_truck()
	check_eq(truck.toggle_cruise(), "engine_off")
	truck.toggle_engine()
	check_eq(truck.toggle_cruise(), "too_slow")


func _cruising(on := Transform3D()) -> Vehicle:
	var truck := Build.truck()
	Build.seat(truck)
	await park(truck, on)
	await drive_to(truck, 40.0)
	check_eq(truck.toggle_cruise(), "")
	truck.set_drive_input(0.0, 0.0, false)
	return truck
