extends NetCase
## A truck passed between servers, and one that its server freezes.

const ROLLING := {"velocity_local": {"x": 0.0, "y": 0.0, "z": -10.0}, "handbrake": false}


func test_adopting_takes_the_state_with_the_hand_brake_but_not_the_pose() -> void:
	await serve_quiet()
	var data := {
		"position": {"x": 50, "y": 0, "z": 0},
		"odometer_km": 8.5,
		"limiter_on": true,
		"limiter_kmh": 60,
		"engine": true,
		"headlights": true,
		"seats": {"SeatDriver": "ada", "seat_passenger": "bo"},
		"pilot_uuid": "ada",
		"doors": {Cab.RIGHT: true},
		"handbrake": false,
	}
	truck.server_adopt_state(Wire.through_json(data))
	await seconds(0.6)
	check(truck.is_engine_on() and truck.is_headlights_on() and not truck.is_handbraked())
	check_eq([truck.limiter.enabled, truck.limiter.cap_kmh, truck.pilot_uuid], [true, 60, "ada"])
	check_near(truck.odometer.km(), 8.5, 0.001)
	check_eq(truck.seat_name_of("bo"), "seat_passenger")
	check(truck.is_door_open(Cab.RIGHT))
	check_near(swing_deg("Front_r_door"), Cab.OPEN_DEG, 0.1)
	check_near(truck.position.x, 0.0, 0.01)


func test_an_adopted_velocity_is_in_the_bodys_axes() -> void:
	serve()
	truck.rotation.y = PI / 2
	await seconds(1)
	truck.server_adopt_state(ROLLING)
	truck.server_adopt_velocity(ROLLING)
	await ticks(3)
	check_near(truck.linear_velocity, Vector3(-10, 0, 0), 0.4)


func test_an_adopted_velocity_waits_for_the_thaw() -> void:
	check_near(await _kmh_after_a_freeze_of(1.3), 36.0, 1.5)


func test_an_adopted_velocity_expires_after_one_and_a_half_seconds() -> void:
	check_near(await _kmh_after_a_freeze_of(1.7), 0.0, 0.5)


func test_a_truck_frozen_by_the_host_stands_and_then_carries_on() -> void:
	serve()
	truck.server_enter(player)
	drive()
	await seconds(2.5)
	_host_freeze(true)
	await ticks(3)
	var held := truck.position
	wire.updates.clear()
	await seconds(1)
	check_near(truck.position, held, 0.001)
	check_eq(wire.with_key("position").size(), 0)
	_host_freeze(false)
	await seconds(1.5)
	check(truck.position.z < held.z - 1.0, "the held throttle still drives it")
	check_near(truck.position.y, held.y, 0.03)
	check_near(wire.stored.position, truck.position, 0.5)
	check_eq(truck._pilot, player)


func test_a_frozen_truck_still_reports_a_change() -> void:
	await serve_quiet()
	_host_freeze(true)
	await ticks(3)
	truck.server_toggle_door(Cab.LEFT)
	await ticks(2)
	check(wire.stored.doors[Cab.LEFT])


func test_the_hosts_physics_process_switch_is_left_alone_and_stops_nothing() -> void:
	serve()
	truck.set_physics_process(false)
	await check_still_drives()
	check(not truck.is_physics_processing())
	check(wire.stored.speed > 3.0)


func _kmh_after_a_freeze_of(frozen_s: float) -> float:
	await serve_quiet()
	_host_freeze(true)
	truck.server_adopt_state(ROLLING)
	truck.server_adopt_velocity(ROLLING)
	await seconds(frozen_s)
	check_near(truck.position.z, 0.0, 0.01)
	_host_freeze(false)
	await ticks(4)
	return truck.get_forward_speed_kmh()


func _host_freeze(frozen: bool) -> void:
	truck.freeze = frozen
	truck.set_physics_process(not frozen)
	var shapes := truck.get_children().filter(func(child): return child is CollisionShape3D)
	check(not shapes.is_empty(), "the host can reach the collision")
	for shape in shapes:
		shape.disabled = frozen
