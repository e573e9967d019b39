extends NetCase
## The names, types, meanings and rounding of the wire keys.

const TYPES := {
	TYPE_VECTOR3: ["position", "rotation"],
	TYPE_STRING: ["parent_id", "pilot_uuid"],
	TYPE_FLOAT: ["steering", "speed", "wheel_kmh", "power", "mass", "cargo_mass", "odometer_km"],
	TYPE_BOOL: ["handbrake", "headlights", "engine", "limiter_on", "horn"],
	TYPE_INT: ["limiter_kmh", "horn_special"],
	TYPE_DICTIONARY: ["velocity_local", "doors", "seats", "components"],
	TYPE_ARRAY: ["suspension"],
}
const STEPS := {
	"position": 0.005,
	"rotation": 0.005,
	"steering": 0.01,
	"speed": 0.1,
	"velocity_local": 0.01,
	"wheel_kmh": 0.1,
	"power": 0.05,
	"mass": 0.1,
	"cargo_mass": 0.1,
	"odometer_km": 0.1,
}


func test_full_state_holds_the_state_keys_with_their_defaults() -> void:
	serve(Cab.with_bays(Cab.truck({"factory_components": Build.parts(0, 0)})))
	var state := truck.full_state()
	check_eq(Wire.sorted(state.keys()), Wire.sorted(Wire.STATE_KEYS))
	for key in ["steering", "speed", "wheel_kmh", "power", "horn_special", "cargo_mass"]:
		check_eq(state[key], 0, key)
	for key in ["headlights", "engine", "horn"]:
		check_eq(state[key], false, key)
	check_eq([state.handbrake, state.pilot_uuid, state.mass], [true, "", 1425.0])
	check_eq(state.velocity_local, {"x": 0.0, "y": 0.0, "z": 0.0})
	check_eq(state.doors, {Cab.LEFT: false, Cab.RIGHT: false, Cab.HATCH: false})
	check_eq(state.seats, {"seat_driver": "", "seat_passenger": ""})
	check_eq(state.components, {"slot_fl": "", "slot_fr": "", "slot_rl": "", "slot_rr": ""})


func test_a_drive_sends_the_contracts_keys_in_its_types_and_no_other() -> void:
	await _take_a_drive()
	var all_keys := Wire.STATE_KEYS + Wire.COUNTER_KEYS + ["position", "rotation"]
	check_eq(Wire.sorted(wire.stored.keys()), Wire.sorted(all_keys))
	for type in TYPES:
		for key in TYPES[type]:
			check(wire.values(key).all(func(value): return typeof(value) == type), key)
	check(wire.stored.keys().all(func(key): return key is String), "keys are Strings")
	check(wire.stored.suspension.all(func(cm): return cm is int), "suspension is in whole cm")
	check_eq(Wire.sorted(wire.stored.velocity_local.keys()), ["x", "y", "z"])
	check(wire.updates.all(func(one): return one.uuid == Cab.UUID and one.type == "vehicle"))


func test_every_number_is_a_multiple_of_its_step() -> void:
	await _take_a_drive()
	for key in STEPS:
		var worst := 0.0
		for value in wire.values(key):
			for number in _numbers(value):
				worst = maxf(worst, absf(number / STEPS[key] - roundf(number / STEPS[key])))
		check_near(worst, 0.0, 0.002, key)


func test_rounding_goes_to_the_nearest_multiple() -> void:
	var vehicle := Cab.truck({"empty_mass": 1425.07, "freeze": true})
	serve(vehicle)
	truck.position = Vector3(1.0024, 2.0026, -3.0026)
	truck.rotation = Vector3(0.1024, -0.7026, 0.2026)
	truck.freeze = false
	set_gravity(Vector3.ZERO)
	await ticks(4)
	check_near(wire.stored.position, Vector3(1.0, 2.005, -3.005), 0.0001)
	check_near(wire.stored.rotation, Vector3(0.1, -0.705, 0.205), 0.0001)
	check_near(wire.stored.mass, 1500.1, 0.0001)


func test_going_forward_and_left_has_the_contracts_signs() -> void:
	await _take_a_drive()
	var state := wire.stored
	check(state.speed > 10.0 and state.steering > 0.0)
	check_near(state.speed, truck.linear_velocity.length() * 3.6, 0.6)
	check_near(state.wheel_kmh, state.speed, 2.0)
	check_near(state.velocity_local.z, -state.speed / 3.6, 0.5)
	check_near(state.power, 1.0, 0.001)


func test_in_reverse_speed_is_unsigned_and_wheel_speed_negative() -> void:
	serve()
	drive(-1.0)
	await seconds(2)
	check(wire.stored.speed > 3.0 and wire.stored.wheel_kmh < -3.0)
	check(wire.stored.velocity_local.z > 0.8)
	check(wire.stored.power > 0.0 and truck.get_display_speed_kmh() > 3.0)


func test_mass_counts_parts_and_riders_and_cargo_mass_only_riders() -> void:
	serve(Cab.with_bays(Cab.truck()))
	truck.server_enter(player)
	truck.server_enter(person("bo"))
	await seconds(1.1)
	check_eq([wire.stored.mass, wire.stored.cargo_mass], [1650.0, 150.0])


func test_suspension_is_each_wheel_centres_height_in_centimetres() -> void:
	await serve_quiet(Build.truck())
	var tyres := truck.get_tyres()
	check_eq(wire.stored.suspension.size(), 4)
	for i in 4:
		var hub := truck.to_local(tyres[i].global_position)
		check_near(wire.stored.suspension[i], hub.y * 100.0, 1.01)
		check_eq([hub.x < 0.0, hub.z < 0.0], [i % 2 == 0, i < 2], "FL, FR, RL, RR")


func test_keys_are_godots_snake_case_of_the_node_names() -> void:
	var vehicle := Cab.truck({"factory_components": Build.parts(0, 0)})
	vehicle.get_node("SeatPassenger").name = "Seat2"
	vehicle.get_node("HandleHatchFL").door_id = "Hatch_fl"
	Build.slot(vehicle, "Slot_FL", Vector3.UP)
	Build.slot(vehicle, "SlotFL2", Vector3.UP)
	serve(vehicle)
	var state := truck.full_state()
	check_eq(Wire.sorted(state.seats.keys()), ["seat_2", "seat_driver"])
	check_eq(Wire.sorted(state.components.keys()), ["slot_fl", "slot_fl_2"])
	check(state.doors.has("Hatch_fl"), "a door's key is not converted")


func test_a_factory_parts_uuid_is_cut_from_a_hash() -> void:
	serve(Cab.with_bays(Cab.truck()))
	await ticks(3)
	check_eq(wire.stored.components.slot_fl, "cdc6176e-726b-9dee-2b4d-7fb0a3295241")
	var digest := (Cab.UUID + ":slot_rl").sha256_text().left(32)
	check_eq(wire.stored.components.slot_rl.replace("-", ""), digest)
	check_eq(wire.stored.components.slot_rr, "")


func test_changing_a_returned_state_changes_nothing_in_the_truck() -> void:
	serve()
	var state := truck.full_state()
	state.doors[Cab.LEFT] = true
	state.seats.clear()
	check(not truck.is_door_open(Cab.LEFT))
	check_eq(truck.full_state().seats.size(), 2)


func _take_a_drive() -> void:
	serve()
	truck.server_enter(player)
	drive(1.0, 0.4)
	await seconds(2.5)


func _numbers(value: Variant) -> Array:
	if value is Vector3:
		return [value.x, value.y, value.z]
	return value.values() if value is Dictionary else [value]
