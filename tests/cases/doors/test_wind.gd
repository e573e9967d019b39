extends CabCase
## The wind shuts an open door at the guide's speeds.


func test_in_dense_air_the_door_slams_at_32_kmh() -> void:
	await _open({"air_density": 1.27})
	check_near(truck.open_doors_wind_kmh(), Vector2(1, 32), 0.5)
	check_near(await _slam_kmh(), 32.0, 1.5)
	await seconds(0.6)
	check_near(swing_deg(), 0.0, 0.1, "the leaf follows")


func test_in_thin_air_the_door_slams_at_41_kmh() -> void:
	await _open({"air_density": 0.77})
	check_near(truck.open_doors_wind_kmh(), Vector2(1, 41), 0.5)
	check_near(await _slam_kmh(), 41.0, 1.5)


func test_twice_the_hold_takes_1_41_times_the_speed() -> void:
	await _open({"air_density": 1.27}, {"wind_hold_nm": 50.0})
	check_near(await _slam_kmh(), 32.0 * 1.41, 1.5)


func test_a_given_area_and_width_replace_the_measured_ones() -> void:
	await _open({"air_density": 1.27}, {"wind_area_m2": 2.3, "wind_width_m": 1.68})
	check_near(truck.open_doors_wind_kmh().y, 16.0, 0.5)


func test_no_area_means_never() -> void:
	await _open({}, {"wind_area_m2": 0.0})
	check_eq(truck.open_doors_wind_kmh(), Vector2(1, INF))
	check(await _stays_open(100))


func test_no_air_means_never() -> void:
	await _open({"air_density": 0.0})
	check_eq(truck.open_doors_wind_kmh(), Vector2(1, INF))
	check(await _stays_open(100))


func test_reversing_does_not_shut_a_front_hinged_door() -> void:
	await _open()
	check(await _stays_open(-60))


func test_a_rear_hinged_door_is_shut_by_reversing_only() -> void:
	await _open({}, {"wind_shut_travel": Vector3.BACK})
	check(await _stays_open(60))
	check(not await _stays_open(-60))


func test_a_hatch_catches_no_wind() -> void:
	await _open()
	truck.server_toggle_door(Cab.HATCH)
	check(not await _stays_open(100))
	check(truck.is_door_open(Cab.HATCH))
	check_eq(truck.open_doors_wind_kmh(), Vector2(1, INF))


func test_the_readout_names_the_first_door_to_go() -> void:
	await _open({"air_density": 1.27}, {"wind_hold_nm": 100.0})
	check_near(truck.open_doors_wind_kmh().y, 64.0, 1.0)
	truck.server_toggle_door(Cab.RIGHT)
	check_near(truck.open_doors_wind_kmh().y, 32.0, 0.5)
	truck.server_toggle_door(Cab.RIGHT)
	truck.server_toggle_door(Cab.LEFT)
	check_eq(truck.open_doors_wind_kmh(), Vector2(0, INF))


func _open(exports := {}, handle_exports := {}) -> void:
	var vehicle := Cab.truck(exports)
	for key in handle_exports:
		vehicle.get_node("HandleFL").set(key, handle_exports[key])
	await park(vehicle)
	truck.server_toggle_door(Cab.LEFT)
	await seconds(0.6)


func _slam_kmh() -> float:
	launch(22)
	drive()
	await until(func(): return not truck.is_door_open(Cab.LEFT), 10.0)
	return truck.get_forward_speed_kmh()


func _stays_open(kmh: float) -> bool:
	launch(kmh)
	await seconds(0.5)
	check_near(truck.get_forward_speed_kmh(), kmh, 12.0, "the truck keeps its speed")
	return truck.is_door_open(Cab.LEFT)
