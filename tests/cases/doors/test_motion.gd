extends CabCase
## Doors move by their clips, else on a hinge.


func test_opposite_reverse_swings_both_doors_outwards_at_once() -> void:
	await park()
	truck.server_toggle_door(Cab.LEFT)
	truck.server_toggle_door(Cab.RIGHT)
	await seconds(0.22)
	check_near(swing_deg("Front_l_door"), -30.0, 12.0)
	check_near(swing_deg("Front_r_door"), 30.0, 12.0)
	await seconds(0.3)
	check_near(swing_deg("Front_l_door"), -60.0, 0.1)
	check_near(swing_deg("Front_r_door"), 60.0, 0.1)
	check_near(leaf().position, Vector3(-0.92, 1.4, -1.7), 0.001, "the hinge stays")


func test_the_swing_eases_over_door_swing_secs() -> void:
	await park(Cab.truck({"door_swing_secs": 2.0}))
	truck.server_toggle_door(Cab.RIGHT)
	var angles := []
	for wait_s in [0.2, 0.8, 0.8, 0.3]:
		await seconds(wait_s)
		angles.append(swing_deg("Front_r_door"))
	check(angles[0] > 0.0 and angles[0] < 4.0, "a slow start: %s" % [angles])
	check_near(angles[1], 30.0, 3.0)
	check(angles[2] > 56.0 and angles[2] < 60.0, "a slow end: %s" % [angles])
	check_near(angles[3], 60.0, 0.01)


func test_a_half_open_door_turns_back_from_where_it_is_in_half_the_time() -> void:
	await park(Cab.truck({"door_swing_secs": 1.0}))
	truck.server_toggle_door(Cab.LEFT)
	await seconds(0.5)
	var before := swing_deg()
	truck.server_toggle_door(Cab.LEFT)
	await ticks(2)
	check_near(swing_deg(), before, 5.0)
	await seconds(0.55)
	check_near(swing_deg(), 0.0, 0.01)


func test_the_hinge_is_the_handles_else_the_vehicles() -> void:
	var vehicle := Cab.truck({"door_hinge_axis": Vector3.RIGHT})
	vehicle.get_node("HandleFL").hinge_axis = Vector3.BACK
	await park(vehicle)
	truck.server_toggle_door(Cab.LEFT)
	truck.server_toggle_door(Cab.RIGHT)
	await seconds(0.6)
	check_near(leaf("Front_l_door").rotation_degrees, Vector3(0, 0, -60), 0.1)
	check_near(leaf("Front_r_door").rotation_degrees, Vector3(60, 0, 0), 0.1)


func test_clips_are_matched_in_any_case() -> void:
	Build.ground(self)
	for prefix in ["front_l_door", "Front_l_door", "FRONT_L_DOOR"]:
		truck = Cab.truck()
		Cab.add_clips(truck, "Front_l_door", prefix)
		Build.place(self, truck)
		truck.server_toggle_door(Cab.LEFT)
		await seconds(0.7)
		check_near(_lift(), 1.0, 0.001, prefix)
		check_near(swing_deg(), 0.0, 0.01, "no swing on top of the clip")
		truck.server_toggle_door(Cab.LEFT)
		await seconds(0.7)
		check_near(_lift(), 0.0, 0.001, prefix)
		truck.free()


func test_two_clips_of_one_animation_player_run_at_once() -> void:
	var vehicle := Cab.truck()
	Cab.add_clips(vehicle, "Front_l_door", Cab.LEFT, 1.0)
	Cab.add_clips(vehicle, "Front_r_door", Cab.RIGHT, 1.0)
	await park(vehicle)
	truck.server_toggle_door(Cab.LEFT)
	await seconds(0.25)
	truck.server_toggle_door(Cab.RIGHT)
	await seconds(0.5)
	check_near(_lift("Front_l_door"), 0.75, 0.06)
	check_near(_lift("Front_r_door"), 0.5, 0.06)
	await seconds(0.6)
	check_near(_lift("Front_l_door"), 1.0, 0.001)
	check_near(_lift("Front_r_door"), 1.0, 0.001)


func test_reverse_plays_a_clip_that_was_drawn_from_open_to_shut() -> void:
	var vehicle := Cab.truck()
	Cab.add_clips(vehicle, "Front_l_door", Cab.LEFT)
	vehicle.get_door_handle(Cab.LEFT).reverse = true
	await park(vehicle)
	check_near(_lift(), 1.0, 0.001, "shut is the clip's end")
	truck.server_toggle_door(Cab.LEFT)
	await seconds(0.7)
	check_near(_lift(), 0.0, 0.001, "open is its start")


func test_a_door_with_only_an_opening_clip_still_shuts() -> void:
	var vehicle := Cab.truck()
	Cab.add_clips(vehicle, "Front_r_door", Cab.RIGHT)
	var library = vehicle.get_node("Model/AnimationPlayer").get_animation_library("")
	library.remove_animation(Cab.RIGHT + "_close")
	await park(vehicle)
	for want in [1.0, 0.0]:
		truck.server_toggle_door(Cab.RIGHT)
		await seconds(0.7)
		check_near(_lift("Front_r_door"), want, 0.001)


func test_a_mesh_is_found_despite_its_case_and_lod_suffix() -> void:
	var vehicle := Cab.truck()
	vehicle.get_node("Model/Front_l_door").name = "FRONT_L_DOOR_LOD0"
	await park(vehicle)
	truck.server_toggle_door(Cab.LEFT)
	await seconds(0.6)
	check_near(swing_deg("FRONT_L_DOOR_LOD0"), -60.0, 0.1)


func test_a_door_with_no_mesh_still_gates_its_seat() -> void:
	var vehicle := Cab.truck({}, true)
	vehicle.get_node("Model/Front_l_door").free()
	await park(vehicle)
	check_eq(truck.server_enter(player, "SeatDriver"), "door_shut")
	check_eq(truck.server_toggle_door(Cab.LEFT), "")
	await seconds(0.6)
	check_eq(truck.server_enter(player, "SeatDriver"), "")


func test_a_pause_holds_a_swinging_door() -> void:
	await park()
	truck.server_toggle_door(Cab.LEFT)
	await seconds(0.2)
	get_tree().paused = true
	await ticks(1)
	var held := swing_deg()
	await seconds(0.5)
	check_near(swing_deg(), held, 0.01)
	get_tree().paused = false
	await seconds(0.5)
	check_near(swing_deg(), -60.0, 0.1)


func _lift(mesh_name := "Front_l_door") -> float:
	return leaf(mesh_name).position.y - 1.4
