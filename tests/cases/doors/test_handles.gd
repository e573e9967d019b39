extends CabCase
## Who may work a handle, and where the handle is.


func test_the_outside_handle_opens_and_shuts_its_door() -> void:
	await park()
	check_eq(_pull("outdoor"), "")
	check(truck.is_door_open(Cab.LEFT) and not truck.is_door_open(Cab.RIGHT))
	await seconds(0.6)
	check_eq(_pull("outdoor"), "")
	check(not truck.is_door_open(Cab.LEFT))


func test_the_side_must_match_where_the_player_is() -> void:
	await park()
	check_eq(_pull("indoor"), "wrong_side")
	truck.server_enter(player)
	check_eq(_pull("outdoor"), "wrong_side")
	check(not truck.is_door_open(Cab.LEFT))
	check_eq(_pull("indoor"), "")
	check(truck.is_door_open(Cab.LEFT))


func test_no_side_means_the_players_own() -> void:
	await park()
	check_eq(_pull(""), "")
	truck.server_enter(player, "SeatPassenger")
	check_eq(_pull(""), "")
	check(not truck.is_door_open(Cab.LEFT))


func test_a_far_player_cannot_open_a_door() -> void:
	await park()
	player.position.x = -5.5
	check_eq(_pull("outdoor"), "out_of_reach")
	player.position.x = -4.5
	check_eq(_pull("outdoor"), "")


func test_a_wall_hides_the_handle() -> void:
	Build.block(self, Vector3(0.05, 4, 6), Vector3(-1.7, 2, -1))
	await park()
	check_eq(_pull("outdoor"), "out_of_sight")
	check(not truck.is_door_open(Cab.LEFT))


func test_a_handle_without_shapes_skips_the_sight_check() -> void:
	Build.block(self, Vector3(0.05, 4, 6), Vector3(-1.7, 2, -1))
	var vehicle := Cab.truck()
	var handle: VehicleDoorHandle = vehicle.get_node("HandleFL")
	handle.outdoor_shape = null
	handle.indoor_shape = null
	await park(vehicle)
	check_eq(handle.aimed_side(Vector3.ZERO), "")
	check_eq(_pull(""), "")


func test_one_shape_stands_in_for_a_missing_other() -> void:
	await park()
	var hatch: VehicleDoorHandle = truck.get_door_handle(Cab.HATCH)
	check_eq(hatch.side_shape(true), hatch.outdoor_shape)
	check_eq(hatch.side_shape(false), hatch.outdoor_shape)


func test_a_handle_is_a_passive_target() -> void:
	await park()
	var handle: VehicleDoorHandle = truck.get_door_handle(Cab.LEFT)
	check_eq(target_between(player.position + EYE, handle.outdoor_shape.global_position), handle)
	check_eq([handle.collision_layer, handle.collision_mask], [32, 0])
	check(handle.monitorable and not handle.monitoring)
	check(handle.is_in_group("vehicle_door_handle") and handle.is_in_group("interactable"))


func test_a_handle_rides_its_swinging_door() -> void:
	await park()
	await _check_rides(Cab.LEFT, "Front_l_door")


func test_a_handle_rides_a_door_that_a_clip_moves() -> void:
	var vehicle := Cab.truck()
	Cab.add_clips(vehicle, "Front_l_door", Cab.LEFT)
	await park(vehicle)
	await _check_rides(Cab.LEFT, "Front_l_door")


func test_a_handle_rides_a_stretched_hatch_without_stretching() -> void:
	await park()
	await _check_rides(Cab.HATCH, "Hatch_fl")
	var basis_now: Basis = truck.get_door_handle(Cab.HATCH).outdoor_shape.global_basis
	check(basis_now.is_equal_approx(basis_now.orthonormalized()), "no scale or shear")
	check_near(leaf("Hatch_fl").scale, Cab.HATCH_SCALE, 0.001)
	check_near(swing_deg("Hatch_fl"), -Cab.OPEN_DEG, 0.5)


func test_a_handle_rides_the_door_of_a_sleeping_truck() -> void:
	await park()
	check(await until(func(): return truck.sleeping))
	await _check_rides(Cab.LEFT, "Front_l_door")
	check(truck.sleeping, "a door does not wake the body")


func test_a_handle_returns_after_a_reparent_with_the_door_open() -> void:
	await park()
	var grip: Node3D = truck.get_door_handle(Cab.LEFT).outdoor_shape
	var shut := truck.to_local(grip.global_position)
	truck.server_toggle_door(Cab.LEFT)
	await seconds(0.6)
	truck.reparent(NetFrame.add(self, "deck"))
	truck.server_toggle_door(Cab.LEFT)
	await seconds(0.6)
	check_near(truck.to_local(grip.global_position), shut, 0.001)
	check_near(swing_deg(), 0.0, 0.1)


func test_a_handle_deep_in_the_scene_is_noticed_each_time_that_it_comes_or_goes() -> void:
	await park()
	var handle: VehicleDoorHandle = truck.get_door_handle(Cab.LEFT)
	var holder := Node3D.new()
	truck.add_child(holder)
	handle.reparent(holder)
	for turn in 3:
		check_eq(truck.get_door_handle(Cab.LEFT), handle, "it has come")
		holder.remove_child(handle)
		check_eq(truck.get_door_handle(Cab.LEFT), null, "it has gone")
		holder.add_child(handle)


func _pull(side: String) -> String:
	return act("vehicle_door", {"door_id": Cab.LEFT, "side": side})


func _check_rides(door_id: String, mesh_name: String) -> void:
	var handle: VehicleDoorHandle = truck.get_door_handle(door_id)
	var grip := handle.outdoor_shape
	var shut := truck.to_local(grip.global_position)
	var on_leaf := leaf(mesh_name).to_local(grip.global_position)
	truck.server_toggle_door(door_id)
	for wait_s in [0.2, 0.6]:
		await seconds(wait_s)
		check_near(grip.global_position, leaf(mesh_name).to_global(on_leaf), 0.002)
	check(truck.to_local(grip.global_position).distance_to(shut) > 0.3, "it moved")
	var at := grip.global_position
	check_eq(target_between(at + Vector3.LEFT, at), handle, "a ray finds it there")
