extends RiderCase
## Control, collision and camera pass to the vehicle and back.


func test_the_bodys_own_callbacks_stop_in_the_seat_and_resume() -> void:
	await ride()
	var before: Dictionary = player.calls.duplicate()
	await tap(KEY_Q)
	check_eq(player.calls, before)
	await tap(KEY_Y)
	before = player.calls.duplicate()
	await tap(KEY_Q)
	for callback in before:
		check(player.calls[callback] > before[callback], callback)


func test_a_callback_that_was_off_stays_off() -> void:
	await arrive()
	player.set_process(false)
	truck.server_enter(player)
	await tap(KEY_Y)
	check(not player.is_processing() and player.is_physics_processing())


func test_the_body_collides_with_vehicles_on_foot_and_nothing_in_the_seat() -> void:
	await ride()
	check_eq([player.collision_layer, player.collision_mask], [0, 0])
	await tap(KEY_Y)
	check_eq([player.collision_layer, player.collision_mask], [1, 1 | 4 | 8])


func test_the_view_moves_to_the_sit_point_and_back() -> void:
	await ride()
	await frames(1)
	check(camera() != eyes)
	check_near(camera().global_position, driver_seat().sit_transform().origin, 0.01)
	check_near(camera().global_basis.z, truck.global_basis.z, 0.2, "facing forwards")
	await tap(KEY_Y)
	check_eq(camera(), eyes)
	check_near(player.global_basis.y, Vector3.UP, 0.001)


func test_c_swaps_cab_and_chase_views_and_shows_the_body_from_outside() -> void:
	await arrive(null, {"chase_distance_m": 9.0})
	var skin := Build.box_mesh(player, "Skin", Vector3.ONE, Vector3.UP)
	truck.server_enter(player)
	await ticks(2)
	check(not skin.is_visible_in_tree())
	await tap(KEY_C)
	await seconds(1)
	var behind := truck.to_local(camera().global_position)
	check(behind.z > 5.0 and behind.z < 11.0 and behind.y > 1.0, "at %s" % behind)
	check(camera().is_position_in_frustum(truck.global_position))
	check(skin.is_visible_in_tree())
	await tap(KEY_C)
	check_near(camera().global_position, driver_seat().sit_transform().origin, 0.01)
	await tap(KEY_Y)
	check(skin.is_visible_in_tree())


func test_the_chase_camera_stays_this_side_of_a_wall() -> void:
	Build.block(self, Vector3(30, 30, 0.2), Vector3(0, 0, 4))
	await ride(null, {"view": VehicleRider.VIEW_CHASE})
	await seconds(1)
	check(camera().global_position.z < 3.9, "at %s" % camera().global_position)


func test_the_game_seating_and_releasing_the_body_hands_over_too() -> void:
	await arrive()
	var heard := []
	rider.seated.connect(func(vehicle, seat): heard.append([vehicle, seat]))
	rider.unseated.connect(func(vehicle): heard.append([vehicle]))
	truck.server_enter(player)
	await ticks(2)
	check(rider.get_vehicle() == truck and camera() != eyes)
	truck.server_release_seat(player)
	await ticks(2)
	_check_on_foot()
	check_eq(heard, [[truck, driver_seat()], [truck]])


func test_a_truck_freed_under_the_rider_gives_everything_back() -> void:
	await ride()
	await tap(KEY_I)
	await key(KEY_W)
	await seconds(0.5)
	truck.queue_free()
	await ticks(3)
	_check_on_foot()
	await tap(KEY_Y)
	check_eq(rider.get_prompt(), "")


func test_a_truck_freed_on_its_roof_leaves_the_player_upright() -> void:
	await ride()
	truck.transform = Transform3D(Basis(Vector3.BACK, PI), Vector3(0, 2.3, 0))
	await ticks(3)
	truck.free()
	await ticks(3)
	_check_on_foot()
	check_near(player.global_basis.y, Vector3.UP, 0.01)
	check(player.position.y > -0.01, "above the ground")


func test_a_truck_taken_out_of_the_tree_gives_everything_back() -> void:
	await ride()
	remove_child(truck)
	await ticks(3)
	_check_on_foot()
	truck.free()


func test_a_truck_freed_while_looked_at_clears_the_prompt() -> void:
	await arrive()
	await look(grip())
	truck.free()
	rider.interact()
	await ticks(3)
	check_eq(rider.get_prompt(), "")


func test_reparenting_truck_or_body_keeps_the_ride() -> void:
	await ride()
	var deck := NetFrame.add(self, "deck", Vector3(3, 0, 0))
	truck.reparent(deck)
	player.reparent(deck)
	await tap(KEY_L)
	check(truck.is_headlights_on() and not player.is_physics_processing())
	check_near(camera().global_position, driver_seat().sit_transform().origin, 0.01)
	await tap(KEY_Y)
	_check_on_foot()


func test_a_rider_freed_in_the_seat_gives_the_body_its_controls_back() -> void:
	await ride()
	await tap(KEY_I)
	await key(KEY_W)
	rider.free()
	await seconds(0.6)
	check(player.is_physics_processing())
	check_eq(camera(), eyes)
	check_eq(truck.get_power_share(), 0.0, "its pedal is not left down")


func test_a_body_freed_in_the_seat_leaves_a_sound_truck() -> void:
	await ride()
	player.queue_free()
	await ticks(3)
	check(driver_seat().is_free())
	await check_still_drives()


func _check_on_foot() -> void:
	check_eq([rider.get_vehicle(), rider.get_seat()], [null, null])
	check_eq(camera(), eyes)
	check(player.is_physics_processing() and player.visible)
	check_eq([player.collision_layer, player.collision_mask], [1, 13])
