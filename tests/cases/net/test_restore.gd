extends NetCase
## The server's spawn from a saved state.

const OLD_SAVE := {
	"scenename": "scenes/truck.tscn",
	"parent_id": "",
	"position": {"x": 12, "y": 0, "z": -7},
	"rotation": {"x": 0, "y": 1.5, "z": 0},
	"doors": {"front_l_door": true, "Front_r_door": true, "Cube_004": true},
	"seats": {"SeatDriver": "ada", "SeatPassenger": "bo", "SeatGone": "cy"},
	"pilot_uuid": "ada",
	"engine": true,
	"headlights": true,
	"handbrake": false,
	"horn_special": 4,
	"odometer_km": 123.4,
	"limiter_on": true,
	"limiter_kmh": 45,
	"grounded": true,
	"cruise_kmh": 50,
	"spawned_by": "admin",
	"chart_view": null,
}


func test_pose_engine_lights_and_counters_come_back() -> void:
	restore(Wire.through_json(OLD_SAVE))
	check_near(truck.position, Vector3(12, 0, -7), 0.001)
	check_near(truck.rotation, Vector3(0, 1.5, 0), 0.001)
	await ticks(3)
	check(truck.is_engine_on() and truck.is_headlights_on() and truck.limiter.enabled)
	check_eq(truck.limiter.cap_kmh, 45)
	check_near(truck.odometer.km(), 123.4, 0.001)
	check_eq(wire.stored.horn_special, 4)


func test_the_hand_brake_comes_back_engaged() -> void:
	restore(Wire.through_json(OLD_SAVE))
	await ticks(3)
	check(truck.is_handbraked())
	check_eq(wire.stored.handbrake, true)


func test_unknown_doors_are_dropped_and_missing_ones_shut() -> void:
	restore(Wire.through_json(OLD_SAVE))
	check_near(swing_deg(), -Cab.OPEN_DEG, 0.1, "open at once")
	await ticks(2)
	check_eq(wire.stored.doors, {Cab.LEFT: true, Cab.RIGHT: false, Cab.HATCH: false})


func test_old_seat_keys_read_back_under_the_new() -> void:
	restore(Wire.through_json(OLD_SAVE))
	await ticks(2)
	check_eq(truck.seat_name_of("ada"), "seat_driver")
	check_eq(truck.seat_name_of("bo"), "seat_passenger")
	check_eq(truck.seat_name_of("nobody"), "")
	check_eq(truck.seat_name_of(""), "")
	check_eq(Wire.sorted(wire.stored.seats.keys()), ["seat_driver", "seat_passenger"])


func test_a_pilot_saved_without_seats_belongs_in_the_drivers() -> void:
	restore({"pilot_uuid": "ada"})
	check_eq(truck.find_seat(truck.seat_name_of("ada")), driver_seat())


func test_a_restored_pilot_is_reported_for_ten_seconds() -> void:
	restore(Wire.through_json(OLD_SAVE))
	await seconds(9.8)
	check_eq(wire.stored.pilot_uuid, "ada")
	await seconds(0.4)
	check_eq([wire.stored.pilot_uuid, truck.pilot_uuid], ["", ""])
	check_eq(wire.stored.seats, {"seat_driver": "", "seat_passenger": ""})


func test_a_restored_pilot_who_is_seated_again_stays() -> void:
	restore(Wire.through_json(OLD_SAVE))
	await seconds(1)
	check_eq(truck.server_enter(person("ada"), truck.seat_name_of("ada"), true), "")
	await seconds(9.5)
	check(wire.values("pilot_uuid").all(func(id): return id == "ada"))


func test_a_restored_pilot_who_returns_and_leaves_is_gone_at_once() -> void:
	restore(Wire.through_json(OLD_SAVE))
	await ticks(3)
	player = person("ada")
	truck.server_enter(player, "SeatDriver", true)
	check_eq(truck.server_exit(player), "")
	await ticks(2)
	check_eq([wire.stored.pilot_uuid, wire.stored.seats.seat_driver], ["", ""])


func test_restored_counters_are_not_echoed_until_the_resend() -> void:
	restore(Wire.through_json(OLD_SAVE))
	await seconds(1.8)
	for key in Wire.COUNTER_KEYS:
		check(not wire.stored.has(key), key)
	await seconds(0.4)
	check_near(wire.stored.odometer_km, 123.4, 0.0001)
	check_eq([wire.stored.limiter_on, wire.stored.limiter_kmh], [true, 45])


func test_the_limit_is_clamped_on_reading() -> void:
	for pair in [[0.0, 5], [-20.0, 5], [900.0, 130]]:
		restore({"limiter_kmh": pair[0]})
		check_eq(truck.limiter.cap_kmh, pair[1])
		truck.free()


func test_with_a_uuid_the_authority_ignores_data() -> void:
	await serve_quiet()
	var before := truck.full_state()
	truck.client_channel_data_update(Wire.through_json(OLD_SAVE))
	await ticks(3)
	check_eq(truck.full_state(), before)
	check_near(truck.position, Vector3.ZERO, 0.1)
	check_eq([truck.odometer.km() < 0.1, wire.updates.size()], [true, 0])


func test_any_saved_components_key_skips_the_factory_fit() -> void:
	restore({"components": {}}, Cab.with_bays(Cab.truck()))
	await seconds(1)
	check(truck.bays.all().all(func(slot): return slot.is_free()))
	check_eq(truck.toggle_engine(), "no_engine")


func test_a_save_without_components_gets_the_factory_fit() -> void:
	restore({"headlights": true}, Cab.with_bays(Cab.truck()))
	await ticks(3)
	check_eq(truck.bays.drive_spec().motor_count(), 2)


func test_a_saved_part_that_arrives_late_is_found_by_its_slot_id() -> void:
	restore({"components": {"Slot_FL": "motor-1"}}, Cab.with_bays(Cab.truck()))
	await seconds(5)
	check_eq(wire.stored.components.slot_fl, "motor-1", "the bay is kept for it")
	var part := _add_part("motor-1", "SlotFL")
	await ticks(32)
	check_eq(truck.get_node("SlotFL").occupant, part)
	check_eq(part.get_meta("component_slot_ref", 0), truck.get_node("SlotFL"))
	check_eq(truck.bays.drive_spec().motor_count(), 1)


func test_a_reserved_bay_refuses_another_saved_part_and_an_empty_one_accepts() -> void:
	restore({"components": {"slot_fl": "motor-1"}}, Cab.with_bays(Cab.truck()))
	var stranger := _add_part("motor-2", "slot_fl")
	var lodger := _add_part("motor-3", "slot_rr")
	await ticks(32)
	check(truck.get_node("SlotFL").occupant != stranger)
	check_eq(truck.get_node("SlotRR").occupant, lodger)


func test_a_running_engine_survives_until_its_saved_parts_arrive() -> void:
	var saved := {"engine": true, "components": {"slot_fl": "motor", "slot_fr": "cell"}}
	restore(saved, Cab.with_bays(Cab.truck()))
	await seconds(1)
	_add_part("motor", "slot_fl")
	await seconds(1)
	_add_part("cell", "slot_fr", Build.BATTERY)
	await seconds(1)
	check(truck.is_engine_on())


func test_what_a_truck_sent_restores_the_same_truck() -> void:
	serve()
	truck.toggle_headlights()
	truck.server_toggle_door(Cab.HATCH)
	truck.limiter.step(-1)
	drive(1.0, 0.5)
	await seconds(2.5)
	var saved := wire.saved()
	var before := truck.full_state()
	truck.free()
	restore(saved)
	check_near(truck.position, Wire.vector(saved.position), 0.001)
	await ticks(2)
	for key in ["engine", "headlights", "doors", "seats", "mass"]:
		check_eq(wire.stored[key], before[key], key)
	check_eq(truck.limiter.cap_kmh, 25)
	await check_still_drives()


func _add_part(id: String, slot_id: String, spec := Build.ENGINE) -> VehiclePart:
	var part := VehiclePart.new()
	part.spec = load(spec)
	part.uuid = id
	part.slot_id = slot_id
	part.freeze = true
	part.position = Vector3(0, 3, 0)
	truck.add_child(part)
	return part
