extends "horizon_case.gd"
## A crewed and loaded truck that passes from one server to another at 60 km/h.


func test_a_hand_over_keeps_speed_seats_cargo_and_odometer() -> void:
	await _hand_over(0)


func test_parts_cargo_and_players_may_follow_half_a_second_later() -> void:
	await _hand_over(30)


func _hand_over(late_ticks: int) -> void:
	start_game()
	await create_crewed_truck()
	for step in 6:
		truck.limiter.step(1)
	truck.limiter.toggle()
	truck.toggle_headlights()
	drive()
	await seconds(20)
	var kmh := truck.get_forward_speed_kmh()
	var before := truck.full_state()
	var km: float = truck.odometer.km()
	var at := truck.position
	var load_at := server.find("crate-1").position
	check_near(kmh, 60.0, 1.0, "the speed before")
	check(km > 0.2, "it has driven %.2f km" % km)
	server.release(truck, [player, truck.get_node("SeatPassenger").occupant])

	start_server()
	truck = server.adopt(Cab.UUID)
	check_near(truck.position, at, 0.6, "at most one update behind")
	await ticks(late_ticks)
	server.spawn_children(Cab.UUID)
	for id: String in ["bo", "ada"]:
		player = server.add_player(id)
		check_eq(truck.server_enter(player, truck.seat_name_of(id), true), "", id)
	truck.set_drive_input(1.0, 0.0, false)
	await ticks(3)
	note("%.1f km/h before, %.1f after" % [kmh, truck.get_forward_speed_kmh()])
	var coasted_kmh := late_ticks * 0.15
	check_near(truck.get_forward_speed_kmh(), kmh, 1.0 + coasted_kmh, "the speed after")
	check_near(truck.odometer.km(), km, 0.07, "the odometer")

	await seconds(12)
	check_near(truck.get_forward_speed_kmh(), kmh, 1.0, "it drives on")
	check_near(truck.odometer.km(), km + 0.2, 0.07, "the odometer counts on")
	check_eq(truck._pilot, player)
	check_eq(Array(truck.get_cargo()), [server.find("crate-1")])
	check_near(server.find("crate-1").position, load_at, 0.01, "the crate's place")
	var stored := horizon.saved(Cab.UUID)
	for key in ["seats", "pilot_uuid", "components", "engine", "headlights", "mass", "cargo_mass"]:
		check_eq(truck.full_state()[key], before[key], key)
		check_eq(stored[key], before[key], "%s in Horizon" % key)
	check_eq(horizon.deleted.size(), 0, "deletes")
	check_eq(network.spawned.size(), 3, "factory parts ever made")
