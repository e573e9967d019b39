extends DriveCase
## Field report 13: a truck must not drive on without its driver.


func test_a_driver_who_steps_out_at_full_throttle_takes_the_drive_with_them():
	await _check_abandoned(func(truck, driver): check_eq(truck.server_exit(driver), "", "exit"))


func test_a_driver_who_vanishes_at_full_throttle_takes_the_drive_with_them():
	await _check_abandoned(func(_truck, driver): driver.free())


func test_a_seat_released_by_the_server_takes_the_drive_with_it():
	await _check_abandoned(
		func(truck, driver):
			truck.server_release_seat(driver)
			driver.position.x -= 10.0
	)


func test_held_input_has_no_timeout():
	var truck := await _driven_truck(Build.player(self))
	await seconds(3.0)
	check_near(truck.get_power_share(), 1.0, 0.03, "still at full power")


func test_a_passenger_who_leaves_does_not_lift_the_drivers_foot():
	var truck := await _driven_truck(Build.player(self))
	var passenger := Build.player(self, Vector3(10, 0, 0))
	check_eq(truck.server_enter(passenger, "SeatPassenger"), "", "the passenger boards")
	check_eq(truck.server_exit(passenger), "", "and leaves")
	await ticks(5)
	check_near(truck.get_power_share(), 1.0, 0.03, "still at full power")


func _driven_truck(driver: Node3D) -> Vehicle:
	Build.ground(self)
	var truck := Build.truck()
	Build.seat(truck)
	Build.seat(truck, false)
	await park(truck)
	check_eq(truck.server_enter(driver), "", "the driver boards")
	var pedal := {"action": "vehicle_input", "throttle": 1.0, "steer": 0.0, "brake": false}
	check_eq(truck.handle_action(driver, {"action": "vehicle_ignition"}), "", "ignition")
	check_eq(truck.handle_action(driver, pedal), "", "throttle")
	await until(func(): return kmh(truck) >= 36.0, 5.0, "reaches 10 m/s")
	return truck


func _check_abandoned(leave: Callable) -> void:
	var driver := Build.player(self)
	var truck := await _driven_truck(driver)
	check(truck.get_power_share() > 0.9, "it was pulling")
	leave.call(truck, driver)
	await ticks(1)
	check_eq(truck.get_power_share(), 0.0, "drive on the next tick")
	check(truck.find_seat("SeatDriver").is_free(), "the seat is free")
	check_eq(truck.pilot_uuid, "", "pilot")
	note("rolls %.1f m" % await distance_to_rest(truck, 12.0))
	await until(func(): return truck.sleeping, 5.0, "sleeps")
