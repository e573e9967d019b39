extends CargoCase
## Props in a rider's hands.

const BY_BED := Vector3(-1.9, 0, 1)


func test_a_crate_eases_to_the_hand_and_is_dropped_as_it_was() -> void:
	await arrive()
	var body := crate(Vector3(-4.5, 0.25, -1.1))
	body.gravity_scale = 0.8
	await look(body.position)
	check_eq(rider.get_prompt(), "[F] Carry")
	rider.interact()
	await ticks(2)
	check(body.position.distance_to(Vector3(-4.5, 0.25, -1.1)) < 0.3, "it does not snap")
	check(rider.get_carried() == body and body.get_node("PropSync").carried and not body.freeze)
	await look(eyes.global_position + Vector3.LEFT)
	await seconds(1)
	check_near(body.position, eyes.global_position + Vector3(-1.25, -0.25, 0), 0.02)
	check_eq(rider.get_prompt(), "[F] Drop")
	check_eq(truck.server_enter(player), "hands_full")
	await tap(KEY_F)
	await seconds(1.5)
	check_near(body.position.y, 0.25, 0.03)
	check(is_equal_approx(body.gravity_scale, 0.8) and body.get_collision_exceptions().is_empty())
	check(rider.get_carried() == null and not body.get_node("PropSync").carried)


func test_the_authority_checks_reach_sight_and_the_prop() -> void:
	Build.block(self, Vector3(4, 4, 0.1), Vector3(-4, 2, 0))
	await arrive()
	var near := crate(Vector3(-4, 0.25, -2))
	var fixed := crate(Vector3(-3, 0.25, -3))
	fixed.remove_from_group("carriable")
	var cases := {
		crate(Vector3(-8, 0.25, -1)): "out_of_reach",
		crate(Vector3(-3, 0.25, 1)): "out_of_sight",
		fixed: "not_carriable",
		truck: "not_carriable",
	}
	await ticks(3)
	for prop in cases:
		check_eq(rider.pick_up(prop), cases[prop])
	check_eq([rider.pick_up(null), rider.drop()], ["not_carriable", "hands_empty"])
	var request := {"action": "action", "target_uuid": near.get_node("PropSync").uuid}
	check_eq([rider.request(request), rider.get_carried()], ["", near])
	check_eq(rider.pick_up(fixed), "hands_full")
	var rival := VehicleRider.new()
	person("bo", Vector3(-5, 0, -2)).add_child(rival)
	check_eq(rival.pick_up(near), "not_carriable")
	check_eq([rider.request(request), rider.get_carried()], ["", null])


func test_a_wall_stops_it_and_it_drops_when_dragged_too_far() -> void:
	Build.block(self, Vector3(0.1, 8, 8), Vector3(-6, 2, 0))
	await arrive()
	var body := await _hold(crate(Vector3(-4, 0.25, -1)))
	for i in 150:
		player.position.x -= 0.05
		await ticks(1)
	check(body.position.x > -6.0, "at %s" % body.position)
	check_eq(rider.get_carried(), null)


func test_it_passes_through_a_truck_and_a_drop_there_does_not_shove_it() -> void:
	await arrive(Build.truck())
	await until(func(): return truck.sleeping)
	var start := truck.global_position
	var body := await _hold(crate(Vector3(-4, 0.25, -1), Vector3.ONE * 0.5, 500.0))
	player.position = Vector3(-1.6, 0, -1.5)
	for height in [2.0, 0.1, 0.9]:
		await look(Vector3(-0.7, height, -1.5))
		await seconds(1)
	check(truck.to_local(body.position).x > -1.0, "it is inside the hull")
	check_eq(rider.get_prompt(), "[F] Drop")
	await tap(KEY_F)
	await seconds(1)
	check_near(truck.global_position, start, 0.01)
	check(body.position.x < -1.2)


func test_load_is_offered_in_the_zone_while_there_is_room_and_the_crate_comes_back() -> void:
	await arrive(Build.truck({"cargo_bay_size": Vector3(2, 1.5, 0.6)}))
	await until(func(): return truck.sleeping)
	player.position = BY_BED + Vector3.UP * 0.8
	var first := await _hold(crate(Vector3(-3, 0.25, 1), Vector3(1.7, 1.0, 0.5)))
	await _aim(truck.to_global(Vector3(0, 1.5, 0.75)))
	check_eq(rider.get_prompt(), "[F] Load")
	await tap(KEY_F)
	check_eq(Array(truck.get_cargo()), [first])

	var second := await _hold(crate(Vector3(-3, 0.35, 1), Vector3.ONE * 0.58))
	await _aim(truck.to_global(Vector3(0, 1.5, 0.75)))
	check(truck.is_point_in_loading_zone(second.position))
	check_eq(rider.get_prompt(), "[F] Drop", "no room")
	second.free()
	await look(first.global_position + Vector3.UP * 0.45)
	check_eq(rider.get_prompt(), "[F] Carry")
	await tap(KEY_F)
	check(rider.get_carried() == first and first.get_parent() == self)
	await seconds(1)
	check_eq(truck.get_cargo_mass(), 0.0, "a held crate does not settle")


func test_an_engine_is_swapped_by_hand_through_its_hatch() -> void:
	await arrive(Cab.with_bays(Cab.truck()))
	var slot: VehicleComponentSlot = truck.get_node("SlotFL")
	var engine: VehiclePart = slot.occupant
	player.position = Vector3(-2, 0, 0.1)
	await look(slot.global_position)
	check_eq([rider.get_prompt(), rider.pick_up(engine)], ["Open the hatch first", "hatch_shut"])
	truck.server_toggle_door(Cab.HATCH)
	await ticks(3)
	check_eq(rider.get_prompt(), "[F] Carry")
	await tap(KEY_F)
	check(slot.is_free() and not engine.is_fitted() and rider.get_carried() == engine)
	check_eq([truck.bays.drive_spec().motor_count(), truck.mass], [1, 1475.0])
	await seconds(0.5)
	check_eq(rider.get_prompt(), "[F] Fit")
	await _aim(player.position + Vector3(-3, 1, 0))
	check_eq(rider.get_prompt(), "[F] Drop")
	await _aim(slot.global_position)
	await tap(KEY_F)
	check(slot.occupant == engine and engine.freeze and truck.mass == 1500.0)
	check_near(engine.global_position, slot.global_position, 0.001)
	check_eq(Array(engine.get_collision_exceptions()), [truck])


func test_the_battery_in_use_says_why_it_stays() -> void:
	await arrive(Cab.with_bays(Cab.truck()))
	truck.toggle_engine()
	player.position = Vector3(-2, 0, 1.4)
	await look(truck.get_node("SlotRL").global_position)
	check_eq(rider.get_prompt(), Vehicle.reason_text("battery_in_use"))
	await tap(KEY_F)
	check_eq(refusals, ["battery_in_use"])


func test_a_carrier_that_is_freed_leaves_the_prop_and_a_freed_prop_the_hands() -> void:
	await arrive()
	(await _hold(crate(Vector3(-4, 0.25, -1)))).free()
	await ticks(2)
	var body := await _hold(crate(Vector3(-4, 0.25, -1)))
	player.free()
	await seconds(1.5)
	check_near(body.position.y, 0.25, 0.03)
	check(not body.get_node("PropSync").carried)


func test_a_crate_put_down_at_the_feet_under_a_roof_stays_under_it() -> void:
	Build.block(self, Vector3(6, 0.1, 6), Vector3(-5, 2.5, -1))
	await arrive()
	var body := await _hold(crate(Vector3(-4, 0.25, -1)))
	await _aim(player.position + Vector3(-0.2, 0, 0))
	rider.drop()
	await seconds(1)
	check_near(body.position.y, 0.25, 0.05)


func test_it_turns_with_its_carrier_and_goes_along_on_a_teleport() -> void:
	await arrive()
	var body := await _hold(crate(Vector3(-4, 0.25, -1)))
	for i in 60:
		player.rotate_y(-PI / 120)
		await ticks(1)
	await seconds(0.5)
	check_near(body.rotation.y, -PI / 2, 0.1)
	player.position.x -= 100.0
	await ticks(3)
	check(rider.get_carried() == body and body.linear_velocity.length() < 1.0)
	check_near(body.position, eyes.global_position, 1.4)


func test_a_crate_dropped_from_a_moving_bed_keeps_its_speed() -> void:
	await arrive(Build.truck())
	await until(func(): return truck.sleeping)
	var body := await _hold(crate(Vector3(-4, 0.25, -1)))
	player.position = truck.to_global(Vector3(0, 0.27, 1))
	await look(player.position + Vector3(0, 9, 3))
	drive()
	await seconds(3)
	check_eq(rider.get_prompt(), "[F] Drop")
	rider.drop()
	check_near(body.linear_velocity, truck.linear_velocity, 0.3)


func _hold(body: RigidBody3D) -> RigidBody3D:
	await ticks(2)
	check_eq(rider.pick_up(body), "", "picking up")
	await seconds(0.7)
	return body


func _aim(point: Vector3) -> void:
	await look(point)
	await seconds(1)
