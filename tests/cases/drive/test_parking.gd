extends DriveCase
## The hand brake and sleep.


func test_parked_along_25_degrees_it_holds_sleeps_and_falls_silent():
	await _check_parked(25.0, 0.0)


func test_parked_across_25_degrees_it_holds_sleeps_and_falls_silent():
	await _check_parked(25.0, 90.0)


func test_parked_nose_down_25_degrees_at_30_hz_it_holds_too():
	set_tick_rate(30)
	await _check_parked(25.0, 180.0)


## Field report 1.
func test_it_does_not_creep_along_15_degrees_and_rolls_once_released():
	var truck := await _check_parked(15.0, 0.0)
	var start := truck.global_position
	check_eq(truck.toggle_handbrake(), "", "the hand brake is released")
	await seconds(2.0)
	check(truck.global_position.z - start.z > 1.0, "it rolls down the hill")


## Field report 1.
func test_it_does_not_creep_across_15_degrees():
	await _check_parked(15.0, 90.0)


## Field report 9.
func test_a_sleeping_truck_answers_the_throttle_within_two_ticks():
	var truck := await parked_truck()
	truck.toggle_engine()
	await seconds(10.0)
	check(truck.sleeping, "it sleeps with the engine running")
	drive(truck)
	await ticks(2)
	check(not truck.sleeping, "it is awake")
	var body := PhysicsServer3D.body_get_direct_state(truck.get_rid())
	check(body.linear_velocity.z < -0.001, "it moves, got %s" % body.linear_velocity)
	await until(func(): return kmh(truck) > 10.0, 2.0, "drives off")


## Field report 9.
func test_a_sleeping_truck_falls_when_its_floor_is_freed():
	await _check_falls(func(ground): ground.queue_free())


func test_a_sleeping_truck_falls_when_its_floor_stops_being_solid():
	await _check_falls(func(ground): ground.get_child(0).disabled = true)


func test_it_spawns_with_the_hand_brake_on_and_only_a_running_engine_frees_it():
	var truck := await parked_truck()
	check(truck.is_handbraked(), "it spawns parked")
	truck.set_drive_input(1.0, 0.0, false)
	await ticks(10)
	check(truck.is_handbraked(), "the pedal does not free it with the engine off")
	truck.set_drive_input(0.04, 0.0, false)
	truck.toggle_engine()
	await ticks(10)
	check(truck.is_handbraked(), "nor does a pedal under 0.05")
	drive(truck, 0.06)
	await ticks(2)
	check(not truck.is_handbraked(), "a pedal over 0.05 frees it")


func test_the_hand_brake_stops_a_rolling_truck_and_holds_it():
	var truck := await parked_truck()
	await drive_to(truck, 30.0)
	drive(truck, 0.0)
	check_eq(truck.toggle_handbrake(), "", "trusted code may pull it at any speed")
	var distance := await distance_to_rest(truck, 3.0)
	check(distance < 5.5, "no longer than on the full brake, got %.2f m" % distance)
	await until(func(): return truck.sleeping, 5.0, "sleeps")
	check(truck.is_handbraked(), "it stays on")
	check_tyres_on_ground(truck, "parked")


func test_a_bump_does_not_move_a_parked_truck():
	var truck := await parked_truck()
	await until(func(): return truck.sleeping, 5.0, "sleeps")
	var start := truck.global_position
	truck.apply_central_impulse(Vector3.FORWARD * Build.PLAYER_MASS_KG * 5.0)
	await seconds(1.0)
	check_near(truck.global_position, start, 0.01, "a running player's push")


func test_a_crash_shoves_a_parked_truck_and_it_settles_again():
	var truck := await parked_truck()
	await until(func(): return truck.sleeping, 5.0, "sleeps")
	var ram := RigidBody3D.new()
	ram.mass = 3000.0
	ram.gravity_scale = 0.0
	ram.collision_mask = truck.collision_layer
	ram.add_child(Build.box_shape(Vector3(2, 0.6, 2)))
	ram.position = Vector3(0, truck.position.y, 4.5)
	ram.linear_velocity = Vector3.FORWARD * 10.0
	add_child(ram)
	await seconds(0.5)
	ram.queue_free()
	await until(func(): return truck.sleeping, 8.0, "sleeps again")
	check(truck.position.z < -0.3, "it was pushed, to %s" % truck.position)
	check_tyres_on_ground(truck, "after the crash")


func _check_parked(degrees: float, yaw_deg: float) -> Vehicle:
	var hill := Build.slope(self, degrees)
	var truck := Build.truck({"uuid": "parked-truck"})
	var sent := []
	var spawned := Engine.get_physics_frames()
	truck.hs_server_prop_update.connect(
		func(_uuid, keys, _type, _has_parent):
			var age_s := float(Engine.get_physics_frames() - spawned)
			sent.append({"s": age_s / Engine.physics_ticks_per_second, "keys": keys.keys()})
	)
	Build.place(self, truck, hill.transform, yaw_deg)
	await seconds(3.0)
	var moved := await drift(truck, 30.0)
	check(moved < 0.01, "it moves under 1 cm in 30 s, got %.4f m" % moved)
	check(truck.sleeping, "it sleeps")
	check_tyres_on_ground(truck, "parked", hill.transform)

	var resend := sent.rfind_custom(func(update): return "handbrake" in update["keys"])
	check_near(sent[resend]["s"], 2.0, 0.1, "the whole state is sent again at 2 s")
	check_eq(sent.slice(resend + 1), [], "updates after the resend")
	note("%d°, yaw %d°: %.2f mm in 30 s" % [degrees, yaw_deg, moved * 1000])
	return truck


func _check_falls(take_away: Callable) -> void:
	var ground := Build.ground(self)
	var truck := await park(Build.truck())
	await until(func(): return truck.sleeping, 8.0, "sleeps")
	take_away.call(ground)
	await until(func(): return truck.position.y < -2.0, 3.0, "falls")
