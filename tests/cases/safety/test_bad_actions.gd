extends CabCase
## Malformed commands are refused, and leave the truck as it was.

const NOT_NUMBERS := [true, "1", NAN, INF, -INF, [], {}, Vector3.ONE]
const NOT_TEXTS := [null, 3, 1.5, true, [], {}]


func test_an_action_without_a_name_is_refused() -> void:
	await board()
	check_eq(truck.handle_action(player, {}), "bad_action")
	check_eq(truck.handle_action(player, {1: 2, Vector2.ONE: self}), "bad_action")
	for junk in NOT_TEXTS:
		check_eq(truck.handle_action(player, {"action": junk}), "bad_action", str(junk))


func test_a_bad_pedal_is_refused_whole_and_the_held_input_stays() -> void:
	await board()
	drive()
	for junk in NOT_NUMBERS:
		for axis in ["throttle", "steer"]:
			var keys := {"throttle": -1.0, "steer": 1.0, "brake": true}
			keys[axis] = junk
			check_eq(act("vehicle_input", keys), "bad_action", "%s %s" % [axis, junk])
	check_eq(act("vehicle_input", {"throttle": 0, "steer": 0, "brake": "yes"}), "bad_action")
	await seconds(1)
	check(truck.get_forward_speed_kmh() > 3.0)
	check_eq(truck.full_state().steering, 0.0)


func test_wrong_types_and_missing_keys_change_nothing() -> void:
	await board()
	var before := truck.full_state()
	for junk in NOT_TEXTS.slice(1):
		check_eq(act("enter_vehicle", {"seat": junk}), "bad_action", "seat %s" % [junk])
		check_eq(act("vehicle_door", {"door_id": junk}), "bad_action", "door %s" % [junk])
		check_eq(act("vehicle_door", {"door_id": Cab.LEFT, "side": junk}), "bad_action")
		check(act("vehicle_lights", {"target_uuid": junk}) != "", "target %s" % [junk])
	for junk in NOT_NUMBERS:
		check_eq(act("vehicle_limiter_step", {"dir": junk}), "bad_action", "dir %s" % [junk])
	check_eq(act("vehicle_horn", {"pressed": "loud"}), "bad_action")
	check(act("vehicle_door", {"door_id": Cab.LEFT, "side": "roof"}) != "")
	for action in ["vehicle_door", "vehicle_limiter_step", "vehicle_horn"]:
		check_eq(act(action), "bad_action", action)
	check_eq(truck.full_state(), before)
	check_eq(truck.limiter.cap_kmh, 30)


func test_typed_dictionaries_and_string_names_are_read() -> void:
	await board()
	var texts: Dictionary[String, String] = {"action": "vehicle_lights"}
	var names: Dictionary[StringName, Variant] = {&"action": &"vehicle_ignition"}
	var numbers: Dictionary[int, float] = {1: 2.0}
	check_eq(truck.handle_action(player, texts), "")
	check_eq(truck.call("handle_action", player, names), "")
	check_eq(truck.call("handle_action", player, numbers), "bad_action")
	check_eq(truck.call("check_action", player, texts), "")
	check(truck.is_headlights_on() and truck.is_engine_on())


func test_objects_and_cycles_inside_an_action_are_harmless() -> void:
	await board()
	var gone := Node.new()
	var message := {"action": "vehicle_limiter_step", "dir": gone}
	gone.free()
	message["again"] = message
	check_eq(truck.handle_action(player, message), "bad_action")
	message["dir"] = 1
	check_eq(truck.handle_action(player, message), "")
	message.clear()


func test_nan_given_directly_never_reaches_the_body() -> void:
	await board()
	truck.toggle_engine()
	for junk in [NAN, INF, -INF]:
		truck.set_drive_input(junk, junk, false)
		await ticks(5)
		check(truck.linear_velocity.is_finite() and Wire.is_finite_data(truck.full_state()))
	await check_still_drives()


func test_huge_input_is_clamped() -> void:
	await board()
	truck.toggle_engine()
	check_eq(act("vehicle_input", {"throttle": 1e300, "steer": -1e300, "brake": false}), "")
	await seconds(1)
	check_near(truck.get_power_share(), 1.0, 0.001)
	check(truck.full_state().steering >= -0.53 and truck.get_forward_speed_kmh() < 10.0)
	truck.limiter.step(-9223372036854775807)
	check(truck.limiter.cap_kmh >= 5 and truck.limiter.cap_kmh < 30)


func test_a_null_player_is_refused() -> void:
	await park()
	_check_no_player(null)


func test_a_freed_player_is_refused() -> void:
	await board()
	var gone: Variant = player
	player.free()
	_check_no_player(gone)
	await ticks(1)
	await check_still_drives()


func test_what_cannot_sit_is_refused() -> void:
	await park()
	var outside := Node3D.new()
	var flat := Node.new()
	add_child(flat)
	for junk in [outside, flat, truck, self]:
		check(truck.call("server_enter", junk) != "", str(junk))
	outside.free()
	await ticks(2)
	check(driver_seat().is_free())


func test_out_of_the_tree_commands_are_refused_and_readouts_answer() -> void:
	player = person("ada")
	truck = Cab.truck()
	check_eq(act("enter_vehicle", {"seat": "SeatDriver"}), "not_ready")
	check_eq(truck.server_enter(player), "not_ready")
	check(truck.server_exit(player) != "" and truck.reset_upright() != "")
	check_eq([truck.get_display_speed_kmh(), truck.is_door_open(Cab.LEFT)], [0.0, false])
	check(Wire.is_finite_data(truck.full_state()))
	Build.ground(self)
	Build.place(self, truck)
	await check_still_drives()


func _check_no_player(nobody: Variant) -> void:
	var enter := {"action": "enter_vehicle", "seat": "SeatDriver"}
	check_eq(truck.call("handle_action", nobody, enter), "no_player")
	check_eq(truck.call("handle_action", nobody, {"action": "vehicle_ignition"}), "no_player")
	check_eq(truck.call("server_enter", nobody), "no_player")
	check_eq(truck.call("server_exit", nobody), "no_player")
	truck.call("server_release_seat", nobody)
	check_eq(truck.call("is_occupied_by", nobody), false)
	check_eq(truck.call("seat_of", nobody), null)
