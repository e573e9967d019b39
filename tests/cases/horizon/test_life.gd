extends "horizon_case.gd"
## A truck's spawn, restore and delete through Horizon, and what a client sees of it.

const FIRST_PART := "cdc6176e-726b-9dee-2b4d-7fb0a3295241"


func test_the_resend_fills_in_what_horizon_dropped_while_creating_it() -> void:
	start_game()
	create_truck()
	await seconds(1.5)
	check(horizon.dropped > 0 and "seats" not in horizon.objects[Cab.UUID], "the first is lost")
	await seconds(1)
	for key: String in Wire.STATE_KEYS + Wire.COUNTER_KEYS + Wire.POSE_KEYS:
		check(key in horizon.objects[Cab.UUID], key)
	check_eq(horizon.skipped_keys, {}, "keys that no definition lists")


func test_factory_parts_come_late_through_the_game() -> void:
	start_game()
	create_truck()
	await ticks(295)
	check_eq(network.spawned.size(), 0)
	check(truck.toggle_engine() != "", "it has no engine yet")
	await ticks(10)
	check_eq(network.spawned.size(), 3)
	var keys := ["parent_id", "position", "rotation", "scenename", "slot_id", "type", "uuid"]
	check_eq(Wire.sorted(network.spawned[0].keys()), keys)
	await seconds(3)
	check_eq(truck.toggle_engine(), "")
	check_eq(horizon.objects[Cab.UUID].components.slot_fl, FIRST_PART)
	check_eq(horizon.objects[FIRST_PART].slot_id, "slot_fl")
	check_eq(horizon.objects[FIRST_PART].weight, 25.0)
	check_eq(horizon.skipped_keys, {}, "keys that no definition lists")


func test_a_restart_restores_the_truck_and_doubles_no_part() -> void:
	start_game()
	await create_crewed_truck()
	truck.toggle_headlights()
	drive()
	await seconds(14)
	truck.set_drive_input(0.0, 0.0, true)
	await seconds(4)
	truck.limiter.toggle()
	truck.server_toggle_door(Cab.LEFT)
	await seconds(1.5)
	var before := {"at": truck.position, "parts": parts_of(truck), "km": truck.odometer.km()}
	var charge_j: float = server.find(before.parts[2]).charge_j
	server.unload(truck)
	server.free()

	start_server()
	truck = server.spawn(horizon.saved(Cab.UUID))
	await seconds(3)
	server.spawn_children(Cab.UUID)
	await seconds(1)
	check_eq(truck.seat_name_of("bo"), "seat_passenger")
	check_eq(horizon.objects[Cab.UUID].pilot_uuid, "ada")
	await seconds(7)
	check_eq(horizon.objects[Cab.UUID].pilot_uuid, "", "a pilot who does not return")
	check_eq(horizon.deleted.size(), 0)
	check_eq(network.spawned.size(), 3, "factory parts ever made")
	check_eq(parts_of(truck), before.parts)
	check_near(truck.position, before.at, 0.05)
	check(before.km > 0.08, "it had driven %.2f km" % before.km)
	check_near(truck.odometer.km(), before.km, 0.05)
	check(charge_j < 179e6, "the battery had been drawn on")
	check_near(server.find(before.parts[2]).charge_j, charge_j, 360_000.0)
	check(truck.is_engine_on() and truck.is_headlights_on() and truck.limiter.enabled)
	check(truck.is_door_open(Cab.LEFT) and truck.is_handbraked())
	check_near(truck.get_cargo_mass(), 50.0, 0.01)


func test_a_freed_truck_is_deleted_with_its_parts_and_leaves_its_load() -> void:
	start_game()
	await create_crewed_truck()
	await seconds(1)
	var gone := parts_of(truck).filter(func(uuid): return uuid != "") + [Cab.UUID]
	truck.queue_free()
	await seconds(2)
	check_eq(Wire.sorted(horizon.deleted), Wire.sorted(gone))
	check_eq(horizon.objects["crate-1"].parent_id, Server.PLANET)
	var at := server.find("crate-1").position
	var client := become_client()
	check(await until(func(): return client.stream.is_empty(), 12.0))
	await seconds(1)
	check_eq(client.find(Cab.UUID), null)
	check_near(client.find("crate-1").position, at, 0.05)


func test_a_client_follows_a_drive_from_whole_channels() -> void:
	start_game()
	horizon.viewer = Vector3(0, 0, -20)
	await create_crewed_truck()
	drive()
	truck.toggle_headlights()
	await seconds(9)
	truck.set_drive_input(0.0, 0.0, true)
	await seconds(4)
	truck.server_toggle_door(Cab.RIGHT)
	await seconds(2)
	var at := truck.position
	var parts := parts_of(truck)
	var state := truck.full_state()
	var load_at := server.find("crate-1").position
	check(at.length() > 50.0, "it drove to %s" % at)

	var client := become_client()
	check(await until(func(): return client.find(Cab.UUID) != null), "the truck appears")
	truck = client.find(Cab.UUID)
	var backwards_m := 0.0
	while client.stream:
		var z := truck.position.z
		await ticks(1)
		backwards_m = maxf(backwards_m, truck.position.z - z)
	await seconds(0.5)
	check(truck.is_replica())
	check(backwards_m < 0.02, "it stepped back %.3f m" % backwards_m)
	check_near(truck.position, at, 0.02)
	check_eq(parts_of(truck), parts)
	check_eq(client.find("crate-1").get_parent(), truck)
	check_near(client.find("crate-1").position, load_at, 0.01)
	for key in ["seats", "pilot_uuid", "doors", "components", "engine", "headlights", "cargo_mass"]:
		check_eq(truck.full_state()[key], state[key], key)
	check_eq(network.spawned.size(), 3, "a client makes no part")


func test_a_client_is_sent_each_channel_whole_at_its_rate_and_within_its_distance() -> void:
	start_game()
	await create_crewed_truck()
	drive()
	await seconds(2)
	# By distance: the messages in two seconds on channel 0, and the most on channel 1.
	var rates := {0.0: [60, 2], 140.0: [20, 0], 260.0: [0, 0]}
	for distance_m: float in rates:
		horizon.viewer = truck.position + Vector3.RIGHT * distance_m
		await ticks(6)
		horizon.sent.clear()
		await seconds(2)
		var poses := _sent_on(0)
		check_near(poses.size(), rates[distance_m][0], 1, "at %d m" % distance_m)
		check(_sent_on(1).size() <= rates[distance_m][1], "at %d m" % distance_m)
		check(poses.all(func(message): return "doors" in message.data), "whole channels")


func _sent_on(zone: int) -> Array:
	var messages := Array(horizon.sent).map(func(entry): return JSON.parse_string(entry.text))
	return messages.filter(func(message): return message.uuid == Cab.UUID and message.zone == zone)
