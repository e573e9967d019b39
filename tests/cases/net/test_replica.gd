extends NetCase
## The client's copy of a truck.

const SPAWN := {
	"scenename": "scenes/truck.tscn",
	"parent_id": "",
	"position": {"x": 20.0, "y": 3.0, "z": 0.0},
	"rotation": {"x": 0.0, "y": 1.0, "z": 0.0},
	"doors": {"front_l_door": true, "front_r_door": false},
	"seats": {"SeatDriver": "ada", "seat_passenger": ""},
	"pilot_uuid": "ada",
	"engine": true,
	"headlights": true,
	"handbrake": false,
	"speed": 42.5,
	"wheel_kmh": -12.0,
	"power": 0.35,
	"cargo_mass": 75.0,
	"horn": true,
	"limiter_on": true,
	"limiter_kmh": 50.0,
	"odometer_km": 7.7,
}


func test_the_spawn_state_shows_at_once() -> void:
	var vehicle := Cab.truck()
	var lamp := SpotLight3D.new()
	lamp.add_to_group("vehicle_light")
	lamp.visible = false
	vehicle.add_child(lamp)
	truck = spawn_replica(SPAWN, vehicle)
	check(truck.is_replica())
	check_near(truck.position, Vector3(20, 3, 0), 0.001)
	check_near(truck.rotation, Vector3(0, 1, 0), 0.001)
	check_near(swing_deg(), -Cab.OPEN_DEG, 0.1)
	check(lamp.visible)


func test_the_readouts_are_the_replicated_ones() -> void:
	truck = spawn_replica(SPAWN)
	await ticks(5)
	check(truck.is_engine_on() and truck.is_headlights_on() and truck.is_horn_on())
	check(not truck.is_handbraked())
	check_near(truck.get_display_speed_kmh(), 42.5, 0.001)
	check_near(truck.get_wheel_kmh(), -12.0, 0.001)
	check_near(truck.get_power_share(), 0.35, 0.001)
	check_near(truck.get_cargo_mass(), 75.0, 0.001)
	check_near(truck.odometer.km(), 7.7, 0.001)
	check_eq([truck.limiter.enabled, truck.limiter.cap_kmh], [true, 50])


func test_seats_follow_the_replicated_map() -> void:
	truck = spawn_replica(SPAWN)
	check_eq(truck._net_seats, {"seat_driver": "ada", "seat_passenger": ""})
	check(not driver_seat().is_free() and passenger_seat().is_free())
	await seconds(10.5)
	check_eq(truck.pilot_uuid, "ada", "a replica's pilot does not expire")
	truck.client_channel_data_update({"seats": {"seat_driver": "", "seat_passenger": "bo"}})
	check(driver_seat().is_free() and not passenger_seat().is_free())


func test_a_later_pose_is_approached_frame_by_frame() -> void:
	truck = spawn_replica(SPAWN)
	await frames(2)
	truck.client_channel_data_update({"position": {"x": 21.0, "y": 3.0, "z": 0.0}})
	var between := 0
	for i in 60:
		await frames(1)
		between += int(truck.position.x > 20.01 and truck.position.x < 20.99)
	check(between >= 1, "it is seen on the way")
	check_near(truck.position, Vector3(21, 3, 0), 0.01)
	check_near(truck.rotation.y, 1.0, 0.001, "the rotation that was not sent stays")


func test_a_repeated_channel_changes_nothing() -> void:
	truck = spawn_replica(SPAWN)
	var heard := []
	truck.door_changed.connect(func(id, open): heard.append([id, open]))
	var channel := SPAWN.merged({"doors": {Cab.LEFT: true, Cab.RIGHT: true}}, true)
	for i in 40:
		truck.client_channel_data_update(channel)
		await ticks(1)
	check_eq(heard, [[Cab.RIGHT, true]])
	check_near(swing_deg("Front_r_door"), Cab.OPEN_DEG, 0.1)


func test_a_replica_obeys_nobody_and_sends_nothing() -> void:
	truck = spawn_replica(SPAWN)
	wire = Wire.new(truck)
	player = person("bo", truck.position + Vector3.RIGHT * 2)
	check_eq(act("enter_vehicle", {"seat": "SeatPassenger"}), "not_authority")
	check_eq(act("vehicle_door", {"door_id": Cab.RIGHT, "side": ""}), "not_authority")
	check_eq(truck.server_enter(player, "SeatPassenger"), "not_authority")
	check_eq(truck.server_toggle_door(Cab.RIGHT), "not_authority")
	await seconds(2.2)
	check_eq(wire.updates.size(), 0)
	check(truck.is_door_open(Cab.LEFT), "the wind is the authority's")


func test_a_replica_makes_no_factory_parts() -> void:
	truck = spawn_replica({}, Cab.with_bays(Cab.truck()))
	await ticks(5)
	check(not truck.get_children().any(func(child): return child is VehiclePart))


func test_a_parent_change_moves_it_to_the_new_frame() -> void:
	truck = spawn_replica(SPAWN)
	var deck := NetFrame.add(self, "deck", Vector3(20, 0, 0))
	await frames(2)
	truck.client_parent_change(deck)
	truck.client_channel_data_update({"parent_id": "deck", "position": {"x": 0, "y": 3, "z": 0}})
	check_eq(truck.get_parent(), deck)
	check(truck.has_parent)
	var worst := 0.0
	for i in 30:
		await frames(1)
		worst = maxf(worst, truck.global_position.distance_to(Vector3(20, 3, 0)))
	check_near(worst, 0.0, 0.01, "it does not slide through the change")


func test_a_replica_fed_by_an_authority_ends_as_it_does() -> void:
	serve()
	var replica := spawn_replica({}, Cab.truck({"collision_layer": 0, "collision_mask": 0}))
	truck.server_enter(player)
	drive(1.0, 0.5)
	for i in 300:
		if i == 90:
			truck.set_drive_input(0.0, 0.0, true)
			truck.server_toggle_door(Cab.RIGHT)
		await ticks(1)
		replica.client_channel_data_update(wire.saved())
	check(truck.position.length() > 1.0)
	check_near(replica.position, truck.position, 0.03)
	check_near(replica.rotation, truck.rotation, 0.01)
	for key in ["doors", "seats", "engine", "handbrake", "steering", "mass", "suspension"]:
		check_eq(replica.full_state()[key], wire.stored[key], key)
	for i in 4:
		check_near(
			replica.get_tyres()[i].global_position, truck.get_tyres()[i].global_position, 0.05
		)


func test_its_children_may_be_freed_frames_before_it() -> void:
	truck = spawn_replica(SPAWN, Cab.with_bays(Cab.truck()))
	truck.client_channel_data_update({"doors": {Cab.RIGHT: true}})
	await frames(2)
	for child in truck.get_children():
		child.free()
	truck.client_channel_data_update(SPAWN.merged({"steering": 0.3, "suspension": [1, 2, 3, 4]}))
	await frames(5)
	check_eq(truck.find_seat("SeatDriver"), null)
	check_eq(truck.get_door_handle(Cab.LEFT), null)


func test_a_moving_replica_that_is_promoted_speaks_at_the_next_tick() -> void:
	for tick_count in [10, 11, 12]:
		truck = spawn_replica({"position": Vector3.ZERO, "speed": 30.0})
		for tick in tick_count:
			truck.client_channel_data_update({"position": Vector3.FORWARD * tick * 0.1})
			await ticks(1)
		wire = Wire.new(truck)
		truck.net_role = Vehicle.NET_AUTHORITY
		truck.set_headlights(true)
		await ticks(1)
		check_eq(wire.stored.get("headlights"), true, "after %d ticks" % tick_count)
		truck.free()


func test_the_menu_truck_is_frozen_lit_and_moved_by_hand() -> void:
	truck = Cab.truck({"freeze": true})
	add_child(truck)
	truck.set_headlights(true)
	for i in 10:
		truck.position.z -= 0.5
		await frames(1)
	check(truck.is_headlights_on())
	check_near(truck.position, Vector3(0, 0, -5), 0.001)
