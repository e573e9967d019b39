extends CabCase
## The signals for a game's own rules.

var _heard := []


func test_entering_and_leaving_are_each_told_once() -> void:
	await _listen()
	truck.server_enter(player, "SeatDriver")
	truck.server_enter(player, "SeatDriver")
	check_eq(_heard, [["in", player, driver_seat()]])
	truck.server_exit(player)
	truck.server_exit(player)
	await ticks(2)
	check_eq(_heard.slice(1), [["out", player, driver_seat()]])


func test_a_freed_player_leaves_as_null() -> void:
	await _listen()
	truck.server_enter(player)
	player.free()
	await ticks(3)
	check_eq(_heard.slice(1), [["out", null, driver_seat()]])


func test_a_released_seat_is_told_as_an_exit() -> void:
	await _listen()
	truck.server_enter(player)
	truck.server_release_seat(player)
	check_eq(_heard.slice(1), [["out", player, driver_seat()]])


func test_doors_and_engine_are_told_as_they_change() -> void:
	await _listen()
	truck.server_toggle_door(Cab.LEFT)
	truck.toggle_engine()
	truck.server_toggle_door(Cab.LEFT)
	truck.toggle_engine()
	await seconds(1)
	var door := ["door", Cab.LEFT]
	check_eq(_heard, [door + [true], ["engine", true], door + [false], ["engine", false]])


func test_refusals_are_not_told() -> void:
	await _listen(Cab.truck({"factory_components": Build.parts(0)}, true))
	check_eq(truck.server_enter(player, "SeatDriver"), "door_shut")
	check_eq(truck.server_toggle_door("boot"), "unknown_door")
	check_eq(truck.toggle_engine(), "no_engine")
	await ticks(2)
	check_eq(_heard, [])


func test_the_wind_shutting_a_door_is_told() -> void:
	await _listen()
	truck.server_toggle_door(Cab.LEFT)
	await seconds(0.6)
	launch(60)
	await seconds(0.5)
	check_eq(_heard, [["door", Cab.LEFT, true], ["door", Cab.LEFT, false]])


func test_a_handler_sees_the_finished_state() -> void:
	await park()
	truck.player_entered.connect(func(_who, _seat): _heard.append(truck.full_state().pilot_uuid))
	truck.player_exited.connect(func(who, _seat): _heard.append(who.collision_layer))
	truck.server_enter(player)
	truck.server_exit(player)
	check_eq(_heard, ["ada", 1])


func _listen(vehicle: Vehicle = null) -> void:
	await park(vehicle)
	truck.player_entered.connect(func(who, seat): _heard.append(["in", who, seat]))
	truck.player_exited.connect(func(who, seat): _heard.append(["out", who, seat]))
	truck.door_changed.connect(func(id, open): _heard.append(["door", id, open]))
	truck.engine_changed.connect(func(on): _heard.append(["engine", on]))
