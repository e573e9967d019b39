extends CabCase
## Every member that the host game uses, written as it writes them: with static types, so that a
## changed name, parameter or result stops this file from compiling.


func test_the_prop_members() -> void:
	await park(Cab.truck({"uuid": Cab.UUID}))
	var node: Node = get_tree().get_first_node_in_group("vehicle")
	check(node is Vehicle and node is VehicleBody3D and node is RigidBody3D)
	var vehicle := node as Vehicle
	var uuid: String = vehicle.uuid
	var type_name: String = vehicle.type_name
	var has_parent: bool = vehicle.has_parent
	var spawn_position: Vector3 = vehicle.spawn_position
	var spawn_rotation: Vector3 = vehicle.spawn_rotation
	var pilot_uuid: String = vehicle.pilot_uuid
	var reparenting: bool = vehicle.server_reparenting
	check_eq([uuid, type_name, pilot_uuid], [Cab.UUID, "vehicle", ""])
	check_eq([has_parent, reparenting], [false, false])
	check_eq([spawn_position, spawn_rotation], [Vector3.ZERO, Vector3.ZERO])
	check_eq([vehicle.collision_layer, vehicle.collision_mask], [4, 15])
	check(not vehicle.has_node("PropSync"), "the root carries the signals")


func test_the_lifecycle_members() -> void:
	var vehicle: Vehicle = Cab.truck()
	var data: Dictionary = {"headlights": true}
	vehicle.client_channel_data_update(data)
	await park(vehicle)
	vehicle.server_adopt_state({"engine": true})
	vehicle.server_adopt_velocity({})
	var deck: Node = NetFrame.add(self, "deck")
	vehicle.client_parent_change(deck)
	var state: Dictionary = vehicle.full_state()
	check(state["headlights"] and state["engine"] and vehicle.get_parent() == deck)
	check_eq([Vehicle.NET_AUTO, Vehicle.NET_AUTHORITY, Vehicle.NET_REPLICA], [0, 1, 2])


func test_the_seating_members_with_their_default_arguments() -> void:
	await park()
	var vehicle: Vehicle = truck
	var sender: Node = player
	vehicle.server_enter(sender)
	var pilot: Node3D = vehicle._pilot
	var seats: Dictionary = vehicle._net_seats
	check("_pilot" in vehicle and "_net_seats" in vehicle)
	check(pilot == sender and vehicle.is_occupied_by(sender))
	check_eq(seats.get("seat_driver", ""), "ada")
	var seat_name: String = vehicle.seat_name_of("ada")
	var seat: Node = vehicle.find_seat(seat_name)
	check(seat is VehicleSeat and seat == vehicle.find_seat("SeatDriver"))
	check(vehicle.find_seat("nowhere") == null)
	vehicle.server_exit(sender)
	vehicle.server_enter(sender, "seat_passenger")
	check(vehicle._pilot == null and vehicle.is_occupied_by(sender))
	vehicle.server_release_seat(sender)
	vehicle.server_enter(sender, "SeatDriver", true)
	var reason: String = vehicle.handle_action(player, {"action": "exit_vehicle"})
	check_eq(reason, "")


func test_the_driving_members() -> void:
	await park()
	var vehicle: Vehicle = truck
	vehicle.toggle_engine()
	vehicle.toggle_headlights()
	vehicle.toggle_handbrake()
	vehicle.set_drive_input(1.0, 0.0, false)
	vehicle.set_horn(true)
	vehicle.set_horn(true, true)
	vehicle.reset_upright()
	await seconds(1)
	var flags: Array[bool] = [
		vehicle.is_engine_on(),
		vehicle.is_headlights_on(),
		vehicle.is_handbraked(),
		vehicle.is_overloaded(),
		vehicle.is_immobilized(),
	]
	check_eq(flags, [true, true, false, false, false])
	var readings: Array[float] = [
		vehicle.get_display_speed_kmh(),
		vehicle.get_engine_rpm(),
		vehicle.get_power_share(),
		vehicle.get_wheel_kmh(),
		vehicle.odometer.km(),
		vehicle.max_payload,
		vehicle.mass,
	]
	check(readings.min() > 0.0, str(readings))
	var labels: Array[String] = [
		vehicle.get_gear_label(), vehicle.get_propulsion_name(), vehicle.get_drive_mode_name()
	]
	check(not labels.has(""), str(labels))
	var cargo_kg: float = vehicle.get_cargo_mass()
	check_eq(cargo_kg, 0.0)
	vehicle.set_headlights(false)
	check(not vehicle.is_headlights_on())


func test_the_limiter_members() -> void:
	await park()
	var vehicle: Vehicle = truck
	vehicle.limiter.toggle()
	vehicle.limiter.step(-1)
	var limiter: VehicleSpeedLimiter = vehicle.limiter
	var odometer: VehicleOdometer = vehicle.odometer
	var enabled: bool = limiter.enabled
	var cap_kmh: int = limiter.cap_kmh
	check(enabled and limiter.is_over(40.0) and not limiter.is_over(20.0))
	check_eq(cap_kmh, 25)
	check_near(odometer.km(), 0.0, 0.001)


func test_the_seat_members() -> void:
	await board()
	var seat: VehicleSeat = truck.find_seat("seat_driver") as VehicleSeat
	var fresh: VehicleSeat = VehicleSeat.new()
	check(fresh.role == VehicleSeat.PASSENGER and not fresh.is_driver_seat())
	fresh.role = VehicleSeat.DRIVER
	check(fresh.is_driver_seat() and fresh.vehicle() == null)
	fresh.free()
	check_eq([VehicleSeat.DRIVER, VehicleSeat.PASSENGER], [0, 1])
	var reach_m: float = VehicleSeat.REACH_M
	var sit_point: Marker3D = seat.sit_point
	var door_id: String = seat.door_id
	var occupant_uuid: String = seat.occupant_uuid
	var occupant: Node = seat.occupant
	var vehicle: Vehicle = seat.vehicle()
	check_eq([reach_m, door_id, occupant_uuid], [4.0, "", "ada"])
	check(sit_point == null and occupant == player and vehicle == truck and not seat.is_free())
	var aim: Vector3 = seat.aim_point()
	check_near(aim, (seat.get_child(0) as Node3D).global_position, 0.001)
	check(
		seat.within_reach(aim + Vector3.UP * 3.9) and not seat.within_reach(aim + Vector3.UP * 4.6)
	)
	var in_world: Transform3D = seat.sit_transform()
	var in_truck: Transform3D = seat.sit_in(vehicle)
	check_near(in_truck.origin, Vector3(-0.45, 1.8, -1.1), 0.001)
	check(in_world.is_equal_approx(vehicle.global_transform * in_truck))


func test_the_door_members() -> void:
	await park()
	var vehicle: Vehicle = truck
	var node: Node3D = vehicle.get_door_handle("front_l_door")
	var handle := node as VehicleDoorHandle
	var inside: CollisionShape3D = handle.side_shape(true)
	var outside: CollisionShape3D = handle.side_shape(false)
	check(inside == handle.indoor_shape and outside == handle.outdoor_shape)
	var side: String = handle.aimed_side(inside.global_position)
	check_eq([side, handle.aimed_side(outside.global_position)], ["indoor", "outdoor"])
	handle.vehicle().server_toggle_door(handle.door_id)
	var open: bool = vehicle.is_door_open("front_l_door")
	var wind: Vector2 = vehicle.open_doors_wind_kmh()
	check(open and wind.x == 1.0)
	check(not vehicle.is_door_open("boot") and vehicle.get_door_handle("boot") == null)


func test_a_handles_defaults() -> void:
	var handle: VehicleDoorHandle = VehicleDoorHandle.new()
	var numbers: Array[float] = [
		handle.open_angle_deg, handle.wind_area_m2, handle.wind_width_m, handle.wind_hold_nm
	]
	var axes: Array[Vector3] = [handle.hinge_axis, handle.wind_shut_travel]
	var reverse: bool = handle.reverse
	check_eq(numbers, [75.0, -1.0, -1.0, 25.0])
	check_eq(axes, [Vector3.ZERO, Vector3.FORWARD])
	check(not reverse and handle.door_id == "" and handle.vehicle() == null)
	handle.free()


func test_the_bay_members() -> void:
	await park(Cab.with_bays(Cab.truck()))
	var vehicle: Vehicle = truck
	var bays: VehicleComponentBays = vehicle.bays
	var slots: Array = bays.all()
	var full: VehicleComponentSlot = slots[1]
	var empty: VehicleComponentSlot = slots[3]
	var refusal: String = vehicle.bays.removal_refused(full)
	var part: Node = vehicle.bays.remove(full)
	check(refusal == "" and part is RigidBody3D and full.is_free())
	var found: Node = vehicle.bays.slot_for_point(empty.global_position, part.get("spec"))
	check(found == empty)
	var result: String = vehicle.bays.install(found, part)
	check_eq(result, "")
	var occupant: Node = empty.occupant
	var occupant_uuid: String = empty.occupant_uuid
	var occupant_name: String = empty.occupant_name()
	check(occupant == part and occupant_uuid == part.get("uuid"))
	check_eq(occupant_name, "T1 Electric Motor")
	var snap_range: float = empty.snap_range
	check(snap_range == 0.5 and empty.door_id == "" and empty.vehicle() == vehicle)
	var released: Node = empty.release()
	check(released == part and empty.is_free())
	var pose: Transform3D = full.seat(part)
	check_near(pose.origin, full.position, 0.001)
	check(full.occupant == part)


func test_the_drive_spec_members() -> void:
	set_gravity(Build.SHEET_GRAVITY)
	await park(Build.truck())
	var spec: VehicleDriveSpec = truck.bays.drive_spec()
	var m: float = 1500.0
	var count: int = spec.motor_count()
	var limit: String = spec.limiting_factor(m)
	check(spec.is_valid() and count == 3)
	check_eq(limit, "MOTOR")
	var figures: Array[Vector2] = [
		Vector2(spec.mech_power_w(), 172800.0),
		Vector2(spec.mech_torque_nm(), 1800.0),
		Vector2(spec.motor_rpm_max(), 917.0),
		Vector2(spec.tractive_force_n(), 6000.0),
		Vector2(spec.v_max_motor_ms(), 28.8),
		Vector2(spec.rolling_force_n(m), 103.0),
		Vector2(spec.net_force_n(m), 5897.0),
		Vector2(spec.max_slope_rad(m), deg_to_rad(34.9)),
		Vector2(spec.v_max_aero_ms(m), 55.9),
		Vector2(spec.v_max_ms(m), 28.8),
		Vector2(spec.max_acceleration(m), 3.93),
		Vector2(spec.time_to_speed(m, 100.0 / 3.6), 7.07),
	]
	for pair: Vector2 in figures:
		check_near(pair.x, pair.y, pair.y * 0.002)
