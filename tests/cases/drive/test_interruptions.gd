extends DriveCase
## Reparenting, freezing, pausing and `process_mode`.

const FREEZE_MODES := [RigidBody3D.FREEZE_MODE_STATIC, RigidBody3D.FREEZE_MODE_KINEMATIC]


func test_reparenting_a_blockout_ten_times_changes_nothing():
	await _check_reparenting(await parked_truck({"uuid": "moved-truck"}))


func test_reparenting_a_model_ten_times_changes_nothing():
	await _check_reparenting(await parked_model(Build.model(), {"uuid": "moved-truck"}))


func test_reparenting_at_speed_does_not_disturb_the_drive():
	var truck := await parked_truck()
	var zones := _two_parents()
	await drive_to(truck, 30.0)
	var height := truck.global_position.y
	var before := kmh(truck)
	for i in 10:
		truck.reparent(zones[i % 2])
		await ticks(6)
		check_near(truck.global_position.y, height, 0.02, "height after move %d" % i)
	check_within((kmh(truck) - before) / 3.6, 3.9, 10, "speed gained in that second")


func test_freezing_stops_it_and_it_carries_on():
	await _check_interrupted(func(truck, stopped): truck.freeze = stopped)


func test_pausing_stops_it_and_it_carries_on():
	await _check_interrupted(func(_truck, stopped): get_tree().paused = stopped)


func test_disabling_its_process_mode_stops_it_and_it_carries_on():
	await _check_interrupted(
		func(truck, stopped):
			truck.process_mode = PROCESS_MODE_DISABLED if stopped else PROCESS_MODE_INHERIT
	)


## Field report 4.
func test_a_freeze_at_rest_leaves_the_wheels_where_they_were():
	await _check_freezes(0.0, Vector3.ZERO)


## Field report 4.
func test_a_freeze_at_10_ms_leaves_the_wheels_where_they_were():
	await _check_freezes(36.0, Vector3.ZERO)


## Field report 4.
func test_moving_a_frozen_truck_leaves_the_wheels_where_they_were():
	await _check_freezes(0.0, Vector3(0.05, 0, -0.15))


func _two_parents() -> Array:
	var zones := [Node3D.new(), Node3D.new()]
	zones[1].transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(20, 3, -5))
	zones.map(add_child)
	return zones


func _check_reparenting(truck: Vehicle) -> void:
	await until(func(): return truck.sleeping, 5.0, "sleeps")
	var zones := _two_parents()
	var deletes := []
	truck.hs_server_prop_delete.connect(func(uuid, _type): deletes.append(uuid))
	var start := truck.global_position
	var hubs := Measure.hubs(truck)
	var nodes := Measure.node_count(truck)
	for i in 10:
		truck.reparent(zones[i % 2])
		await ticks(i)
	await seconds(SETTLE_S)
	check_near(truck.global_position, start, 0.005, "position")
	for i in hubs.size():
		check_near(Measure.hubs(truck)[i], hubs[i], 0.005, "hub %d" % i)
	check_eq(Measure.node_count(truck), nodes, "nodes under it")
	check_near(truck.mass, 1500.0, 0.01, "mass")
	check_near(truck.odometer.km(), 0.0, 0.001, "odometer")
	check_eq(deletes, [], "deletes sent")
	note("moved %.2f mm" % (start.distance_to(truck.global_position) * 1000))
	await drive_to(truck, 15.0)
	check_within(await acceleration(truck, 0.5), 3.9, 5, "it pulls as before")


func _check_interrupted(set_stopped: Callable) -> void:
	var truck := await parked_truck({"steer_speed": 0.05})
	await drive_to(truck, 20.0)
	drive(truck, 1.0, 1.0)
	set_stopped.call(truck, true)
	await ticks(2)
	var angle := steer_angle(truck)
	var km: float = truck.odometer.km()
	check_near(await drift(truck, 1.0), 0.0, 0.001, "it stands still")
	check_eq(steer_angle(truck), angle, "the wheels turn no further")
	check_eq(truck.odometer.km(), km, "the odometer stands still")

	set_stopped.call(truck, false)
	await ticks(2)
	check(kmh(truck) < 22.0, "no force was saved up, got %.1f km/h" % kmh(truck))
	await seconds(0.5)
	check_within(await acceleration(truck, 0.5), 3.9, 10, "it pulls on the pedal still held")
	check(steer_angle(truck) > angle, "it steers again")
	check_tyres_on_ground(truck, "afterwards")


func _check_freezes(speed_kmh: float, move_per_tick: Vector3) -> void:
	Build.ground(self)
	for mode in FREEZE_MODES:
		var truck := await park(Build.truck({"freeze_mode": mode}))
		var hubs := Measure.hubs(truck)
		var height := truck.position.y
		if speed_kmh > 0.0:
			await drive_to(truck, speed_kmh)
			drive(truck, 0.0)
		truck.freeze = true
		for i in 60:
			truck.position += move_per_tick
			await ticks(1)
		check_tyres_on_ground(truck, "frozen in mode %d" % mode)
		var left_at := truck.position
		truck.freeze = false
		await seconds(2.0)

		var what := "mode %d: " % mode
		check(truck.transform.is_finite(), what + "the pose is finite")
		check((truck.linear_velocity + truck.angular_velocity).is_finite(), what + "so is motion")
		check_near(truck.position.y, height, 0.01, what + "body height")
		for i in hubs.size():
			var hub := Measure.hub(truck.get_tyres()[i])
			check_near(hub.y, height + hubs[i].y, 0.01, what + "height of wheel %d" % i)
		if move_per_tick != Vector3.ZERO:
			check(truck.position.distance_to(left_at) < 3.0, what + "it stays where it was put")
		await drive_to(truck, 40.0)
		truck.free()
