extends NetCase
## A bad value in saved data or in an export is named in an error, and the rest is used.

const BAD_SAVE := {
	"position": {"x": NAN, "y": 0.0, "z": 0.0},
	"rotation": "(0, 1, 0)",
	"doors": ["front_l_door"],
	"seats": 7,
	"pilot_uuid": 12.5,
	"engine": "yes",
	"odometer_km": INF,
	"limiter_kmh": NAN,
	"headlights": true,
}


func test_a_restore_skips_each_bad_key_and_keeps_the_good_one() -> void:
	for key in BAD_SAVE.keys().slice(0, -1):
		expect_error(key)
	restore(BAD_SAVE)
	await ticks(3)
	check(truck.is_headlights_on() and not truck.is_engine_on())
	check_eq([truck.pilot_uuid, truck.limiter.cap_kmh], ["", 30])
	await check_still_drives()
	check(Wire.is_finite_data(wire.stored))


func test_a_replica_keeps_its_last_good_values() -> void:
	truck = spawn_replica({"position": {"x": 4, "y": 0, "z": 0}, "speed": 20})
	var bad := {"position": {"x": 1.0}, "speed": NAN, "steering": INF, "suspension": [NAN, "a"]}
	for key in bad:
		expect_error(key)
	truck.client_channel_data_update(bad)
	await frames(10)
	check_near(truck.position, Vector3(4, 0, 0), 0.001)
	check_eq(truck.get_display_speed_kmh(), 20.0)
	check(truck.get_tyres().all(func(tyre): return tyre.global_transform.is_finite()))


func test_a_suspension_list_of_the_wrong_length_is_harmless() -> void:
	truck = spawn_replica({"suspension": [40.0]})
	for list in [[], [40, 40, 40, 40, 40, 40, 40]]:
		await frames(2)
		truck.client_channel_data_update({"suspension": list})
	await frames(2)
	check(truck.get_tyres().all(func(tyre): return tyre.global_transform.is_finite()))


func test_a_position_too_large_for_the_engine_is_skipped() -> void:
	expect_error("position")
	restore({"position": {"x": 1e300, "y": 0.0, "z": 0.0}})
	await check_still_drives()


func test_a_bad_adopted_velocity_is_skipped() -> void:
	serve()
	expect_error("velocity_local")
	truck.server_adopt_velocity({"velocity_local": {"x": NAN, "y": 0, "z": INF}})
	await check_still_drives()


func test_typed_dictionaries_are_read_as_saved_data() -> void:
	var doors: Dictionary[String, bool] = {Cab.LEFT: true}
	var place: Dictionary[String, float] = {"x": 3.0, "y": 0.0, "z": 0.0}
	var saved: Dictionary[String, Dictionary] = {"doors": doors, "position": place}
	var flags: Dictionary[StringName, bool] = {&"headlights": true}
	truck = Cab.truck()
	truck.call("client_channel_data_update", saved)
	add_child(truck)
	truck.call("server_adopt_state", flags)
	truck.call("server_adopt_velocity", flags)
	check(truck.is_door_open(Cab.LEFT) and truck.is_headlights_on())
	check_near(truck.position.x, 3.0, 0.001)


func test_saved_data_that_holds_itself_is_harmless() -> void:
	var saved := {"headlights": true}
	saved["later_key"] = saved
	restore(saved)
	check(truck.is_headlights_on())
	saved.clear()


func test_nan_in_every_number_export_before_ready() -> void:
	var vehicle := Cab.truck()
	_spoil(vehicle, NAN)
	serve(vehicle)
	await check_still_drives()
	check(Wire.is_finite_data(wire.stored))


func test_infinity_in_every_number_export_of_a_moving_blockout() -> void:
	serve(Build.truck())
	drive()
	await seconds(0.5)
	_spoil(truck, INF)
	await seconds(1)
	await check_still_drives()


func test_a_zero_radius_and_a_negative_mass_are_replaced() -> void:
	expect_error("wheel_radius")
	expect_error("empty_mass")
	serve(Build.truck({"wheel_radius": 0.0, "empty_mass": -5.0}))
	await check_still_drives()


func test_no_swing_time_and_no_hinge_axis_leave_the_door_finite() -> void:
	await park(Cab.truck({"door_swing_secs": 0.0, "door_hinge_axis": Vector3.ZERO}))
	truck.server_toggle_door(Cab.LEFT)
	await ticks(5)
	check(truck.is_door_open(Cab.LEFT) and leaf().global_transform.is_finite())


func test_nan_on_a_handle_leaves_the_door_finite() -> void:
	var vehicle := Cab.truck()
	var handle: VehicleDoorHandle = vehicle.get_node("HandleFL")
	expect_error("open_angle_deg")
	handle.open_angle_deg = NAN
	await park(vehicle)
	truck.server_toggle_door(Cab.LEFT)
	await seconds(0.6)
	check(leaf().global_transform.is_finite() and handle.global_transform.is_finite())
	check(not is_nan(truck.open_doors_wind_kmh().y))


func test_a_players_nan_mass_does_not_reach_the_body() -> void:
	await park()
	player.set_script(preload("res://support/game_player.gd"))
	player.mass = NAN
	truck.server_enter(player)
	await check_still_drives()
	check_near(truck.get_cargo_mass(), 75.0, 0.01)


func test_null_entries_in_arrays_are_passed_over() -> void:
	var parts := Build.parts(1)
	parts.insert(0, null)
	var vehicle := Cab.with_bays(Cab.truck({"factory_components": parts}))
	var gone := Marker3D.new()
	var point := Marker3D.new()
	point.position = Vector3(3, 0.1, 0)
	vehicle.add_child(point)
	var points: Array[Node3D] = [null, gone, point]
	vehicle.get_node("SeatDriver").exit_points = points
	gone.free()
	await board(vehicle)
	check_eq(truck.server_exit(player), "")
	check_near(player.position, point.position, 0.3)
	await check_still_drives()


## Sets the floats that are the addon's own, and not the engine's, to `junk`.
func _spoil(vehicle: Vehicle, junk: float) -> void:
	var count := 0
	for property in ClassDB.class_get_property_list("Vehicle", true):
		if property.type == TYPE_FLOAT and property.usage & PROPERTY_USAGE_EDITOR:
			expect_error(property.name)
			vehicle.set(property.name, junk)
			count += 1
	check(count > 40, "%d exports" % count)
