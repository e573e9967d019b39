extends DriveCase
## The design sheet's figures: radius 0.3 m, T1 engines, g 6.867, 1500 kg with battery and driver.


func test_three_engines_pull_at_3_93_and_top_out_at_103_7_kmh():
	var truck := await _reference_truck(3, Build.ground(self))
	await drive_to(truck, 20.0)
	var from_kmh := kmh(truck)
	var took := await until(func(): return kmh(truck) >= 80.0, 10.0, "reaches 80 km/h")
	var pull := (kmh(truck) - from_kmh) / 3.6 / took
	check_within(pull, 3.93, 5, "acceleration from 20 to 80 km/h")

	await seconds(6.0)
	var top_kmh := await drift(truck, 1.0) * 3.6
	check_within(top_kmh, 103.7, 2, "top speed over the ground")
	check_within(truck.get_display_speed_kmh(), top_kmh, 1, "the speedometer")
	check_within(truck.get_wheel_kmh(), top_kmh, 1, "the wheels' road speed")
	check_within(truck.get_engine_rpm(), 917.0, 2, "the rev counter")
	check_near(truck.global_position.x, 0.0, 0.5, "it ran straight")
	note("20 to 80 km/h at %.3f m/s², top speed %.2f km/h" % [pull, top_kmh])


func test_one_engine_climbs_8_degrees():
	var climbed := await _climb(8.0)
	check(climbed > 3.0, "it climbs from a standstill, got %.2f m" % climbed)


func test_one_engine_does_not_climb_13_degrees():
	var climbed := await _climb(13.0)
	check(climbed <= 0.0, "it gains no ground, got %.2f m" % climbed)


func test_no_engine_means_no_start():
	var truck := await _reference_truck(0, Build.ground(self))
	check_eq(truck.toggle_engine(), "no_engine", "the ignition is refused")
	check(not truck.is_engine_on(), "the engine is off")
	truck.set_drive_input(1.0, 0.0, false)
	check_near(await drift(truck, 1.0), 0.0, 0.01, "the throttle does nothing")


func _reference_truck(engines: int, ground: Node3D) -> Vehicle:
	set_gravity(Build.SHEET_GRAVITY)
	var truck := Build.truck({}, engines)
	truck.empty_mass -= Build.PLAYER_MASS_KG
	Build.seat(truck)
	Build.place(self, truck, ground.transform)
	check_eq(truck.server_enter(Build.player(self)), "", "the driver boards")
	await seconds(SETTLE_S)
	check_near(truck.mass, 1500.0, 0.01, "mass in all")
	return truck


func _climb(degrees: float) -> float:
	var hill := Build.slope(self, degrees)
	var truck := await _reference_truck(1, hill)
	var start := truck.global_position
	drive(truck)
	await seconds(8.0)
	var climbed := (truck.global_position - start).dot(-hill.basis.z)
	note("%d°: %.2f m in 8 s, then %.2f km/h" % [degrees, climbed, kmh(truck)])
	return climbed
