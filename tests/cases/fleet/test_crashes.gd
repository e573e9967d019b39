extends "fleet_case.gd"

const FREE := {"engine_brake": 0.0, "coast_drag": 0.0}


## A modelled car with a bumper at each end, whose bumpers and wheels can come off.
func breakable(exports := {}) -> Vehicle:
	var vehicle := Build.truck(exports.merged(FREE).merged({"damage": VehicleDamage.new()}))
	var model := Build.model()
	Build.box_mesh(model, "FrontBumper", Vector3(1.4, 0.2, 0.1), Vector3(0, 0.7, -1.85))
	Build.box_mesh(model, "RearBumper", Vector3(1.4, 0.2, 0.1), Vector3(0, 0.7, 1.85))
	for part in model.get_children().slice(2):
		part.add_to_group("vehicle_detachable")
	vehicle.add_child(model)
	vehicle.damage.detach_reach_m = 0.15
	return Build.place(self, vehicle)


func test_a_crash_is_one_impact_and_leaning_on_the_wall_is_none():
	Build.ground(self)
	var wall := Build.block(self, Vector3(20, 6, 2), Vector3(0, 3, -11))
	var vehicle := Build.place(self, Build.truck(FREE))
	var impacts := record(vehicle.impact)
	await seconds(2.0)
	await launch(vehicle, Vector3.FORWARD * 12)
	await seconds(1.0)
	vehicle.toggle_engine()
	vehicle.set_drive_input(0.3, 0.0, false)
	await seconds(5.0)
	if check_eq(impacts.size(), 1, str(impacts)):
		check_near(impacts[0][0], 12.0, 0.3, "closing speed")
		check_near(impacts[0][1].z, -10.0, 0.3, "point")
		check_near(impacts[0][2], Vector3.BACK, 0.05, "direction")
		check_eq(impacts[0][3], wall)
	check_eq([vehicle.get_health(), vehicle.apply_damage(5)], [INF, "no_damage"])


func test_a_heavy_truck_shunts_a_parked_car_and_hardly_slows():
	Build.ground(self)
	var heavy := FREE.merged({"empty_mass": 12000.0, "damage": VehicleDamage.new()})
	var truck := Build.place(self, Build.truck(heavy))
	var ahead := Transform3D(Basis(), Vector3(0, 0, -12))
	var car := Build.place(
		self, Build.truck({"empty_mass": 700.0, "damage": VehicleDamage.new()}), ahead
	)
	var impacts := [record(truck.impact), record(car.impact)]
	await seconds(3.0)
	await launch(truck, Vector3.FORWARD * 15)
	await seconds(0.7)
	note(
		"15 m/s became %.1f; the car has %.1f" % [-truck.linear_velocity.z, -car.linear_velocity.z]
	)
	check(truck.linear_velocity.z < -13 and car.linear_velocity.z < -13)
	check_eq(impacts.map(func(heard): return heard.map(func(it): return it[3])), [[car], [truck]])
	check_eq(truck.get_health(), 100.0)
	check_near(car.get_health(), 100 - 5 * (15 * 12100.0 / 12900 - 3), 3.0)


func test_a_crash_costs_health_hurts_those_aboard_and_throws_the_nearest_part():
	Build.ground(self)
	Build.block(self, Vector3(20, 6, 2), Vector3(0, 3, -11))
	for durability in [1.0, 2.0]:
		var vehicle := breakable()
		vehicle.damage.durability = durability
		Build.seat(vehicle)
		var player := Build.player(self)
		vehicle.server_enter(player)
		var harmed := record(vehicle.occupant_harmed)
		var thrown := []
		vehicle.part_detached.connect(
			func(part, debris): thrown.append([part, debris.linear_velocity])
		)
		await seconds(1.0)
		await launch(vehicle, Vector3.FORWARD * 13)
		await seconds(2.0)
		check_near(vehicle.get_health(), 100 - 50 / durability, 2.0)
		check(harmed.size() == 1 and absf(harmed[0][1] - 20) < 1, str(harmed))
		check_eq(thrown.map(func(it): return it[0]), ["front_bumper"] if durability == 1 else [])
		check(thrown.all(func(it): return it[1].z < -9), "with its momentum: %s" % [thrown])
		check_eq(vehicle.get_node("Model/FrontBumper").visible, durability == 2)
		vehicle.free()
		player.free()
	await seconds(20.0)
	check(not has_node("FrontBumper"), "debris is cleared away")


func test_a_lost_wheel_changes_the_handling_until_it_is_repaired():
	Build.ground(self)
	var vehicle := breakable()
	vehicle.toggle_engine()
	var runs := []
	for state in ["whole", "broken", "repaired"]:
		if state == "broken":
			check_eq(vehicle.detach_part("Front_l_wheel"), "")
			check_eq(vehicle.detach_part("Body"), "unknown_part")
		elif state == "repaired":
			check_eq(vehicle.repair(), "")
		vehicle.set_drive_input(0.0, 0.0, true)
		await seconds(5.0)
		runs.append([vehicle.basis.x.y])
		vehicle.set_drive_input(1.0, 0.0, false)
		await seconds(3.0)
		runs[-1].append(vehicle.get_forward_speed_kmh())
	check(runs[1][0] > 0.03, "that corner drops: %s" % [runs])
	check(runs[1][1] < 0.85 * runs[0][1], "it is slower: %s" % [runs])
	check_near(runs[2][1], runs[0][1], 1.0)


func test_a_wreck_burns_and_does_not_start_until_it_is_repaired():
	ProjectSettings.set_setting("vehicle/present_when_headless", true)
	Build.ground(self)
	var vehicle := breakable()
	var healths := record(vehicle.health_changed)
	vehicle.toggle_engine()
	var burning := func() -> Array:
		await frames(3)
		var plumes := vehicle.get_node("Effects").get_children()
		plumes = plumes.filter(func(node): return node is CPUParticles3D and node.emitting)
		return plumes.map(func(node): return str(node.name))
	vehicle.apply_damage(75)
	check_eq(await burning.call(), ["Smoke"])
	vehicle.apply_damage(1e9)
	check_eq(await burning.call(), ["Smoke", "Fire"])
	check_eq(
		[vehicle.is_wrecked(), vehicle.is_engine_on(), vehicle.toggle_engine()],
		[true, false, "wrecked"]
	)
	check_eq(vehicle.apply_damage(NAN), "bad_action")
	vehicle.repair()
	check_eq(await burning.call(), [])
	check_eq(healths, [[25.0], [0.0], [100.0]])
	vehicle.free()
	# The audio server lets go of a sound by the clock.
	OS.delay_msec(200)
	await frames(2)


func test_damage_reaches_a_replica_and_a_late_one_makes_no_debris():
	Build.ground(self)
	var vehicle := breakable({"uuid": "a"})
	var replica := breakable({"net_role": Vehicle.NET_REPLICA, "collision_layer": 0})
	var state := {}
	vehicle.hs_server_prop_update.connect(
		func(_uuid, keys, _type, _parent):
			state.merge(keys, true)
			replica.client_channel_data_update(
				JSON.parse_string(
					JSON.stringify(
						keys.duplicate().merged({"position": null, "rotation": null}, true)
					)
				)
			)
	)
	var thrown := record(replica.part_detached)
	await seconds(3.0)
	check(
		not state.has("damage") and not state.has("lost_parts"), "nothing goes out until it is used"
	)
	vehicle.apply_damage(30)
	vehicle.detach_part("RearBumper")
	await ticks(2)
	check_near(replica.get_health(), 70.0, 1e-6)
	check(thrown.size() == 1 and thrown[0][1] is RigidBody3D)
	var late := Build.truck(
		{"net_role": Vehicle.NET_REPLICA, "damage": vehicle.damage, "collision_layer": 0}
	)
	late.add_child(vehicle.get_node("Model").duplicate())
	late.get_node("Model/RearBumper").show()
	late.client_channel_data_update(state)
	var count := get_child_count()
	add_child(late)
	await ticks(2)
	check_eq([late.get_node("Model/RearBumper").visible, get_child_count()], [false, count + 1])
	vehicle.repair()
	await ticks(2)
	check(replica.get_node("Model/RearBumper").visible and replica.get_health() == 100)


func test_a_handler_may_free_the_vehicle_in_a_crash():
	Build.ground(self)
	Build.block(self, Vector3(20, 6, 2), Vector3(0, 3, -5))
	for source in ["impact", "part_detached", "health_changed"]:
		var vehicle := breakable()
		vehicle.connect(source, func(..._arguments): vehicle.queue_free())
		await launch(vehicle, Vector3.FORWARD * 15)
		await seconds(1.0)
		check(not is_instance_valid(vehicle), source)
