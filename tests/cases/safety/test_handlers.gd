extends NetCase
## Handlers of the vehicle's signals may call it, move it or free it.


func test_an_update_handler_commands_the_truck() -> void:
	serve()
	var answer := func(_uuid, data, _type, _has_parent):
		truck.full_state()
		truck.bays.drive_spec()
		if data.get("engine", false) and not truck.is_headlights_on():
			truck.toggle_headlights()
			truck.limiter.step(1)
	truck.hs_server_prop_update.connect(answer)
	truck.toggle_engine()
	await ticks(4)
	check_eq([wire.stored.headlights, wire.stored.limiter_kmh], [true, 35])


func test_an_update_handler_reparents_the_truck_and_spawns_another() -> void:
	serve()
	var deck := NetFrame.add(self, "deck")
	var spawned := Cab.truck({"uuid": "second"})
	var second := Wire.new(spawned)
	var answer := func(_uuid, _data, _type, _has_parent):
		truck.reparent(deck)
		Build.place(self, spawned, Transform3D(Basis(), Vector3(9, 0, 0)))
	truck.hs_server_prop_update.connect(answer, CONNECT_ONE_SHOT)
	await check_still_drives()
	check_eq(wire.stored.parent_id, "deck")
	check(second.stored.has("seats"))


func test_an_update_handler_that_edits_the_data_spoils_no_later_update() -> void:
	serve()
	var vandal := func(_uuid, data, _type, _has_parent):
		data.get("doors", {}).clear()
		data.clear()
	truck.hs_server_prop_update.connect(vandal)
	await ticks(3)
	truck.server_toggle_door(Cab.LEFT)
	await ticks(2)
	check_eq(wire.stored.doors, {Cab.LEFT: true, Cab.RIGHT: false, Cab.HATCH: false})


func test_an_entry_handler_throws_the_player_out() -> void:
	await park()
	truck.player_entered.connect(func(who, _seat): truck.server_exit(who))
	truck.server_enter(player)
	await ticks(3)
	check(driver_seat().is_free() and truck._pilot == null)
	check_eq(player.collision_layer, 1)
	check(player.position.x < -Cab.HALF_WIDTH_M)


func test_an_exit_handler_seats_the_player_again() -> void:
	await board()
	var reseat := func(who, _seat): truck.server_enter(who, "SeatPassenger")
	truck.player_exited.connect(reseat, CONNECT_ONE_SHOT)
	truck.server_exit(player)
	check_eq(truck.full_state().seats, {"seat_driver": "", "seat_passenger": "ada"})
	check_eq(player.collision_layer, 0)
	truck.server_exit(player)
	check_eq(player.collision_layer, 1)


func test_door_and_engine_handlers_undo_the_change() -> void:
	await park()
	var shut := func(id, open):
		if open:
			truck.server_toggle_door(id)
	var stall := func(on):
		if on:
			truck.toggle_engine()
	truck.door_changed.connect(shut)
	truck.engine_changed.connect(stall)
	truck.server_toggle_door(Cab.LEFT)
	truck.toggle_engine()
	await seconds(0.6)
	check(not truck.is_door_open(Cab.LEFT) and not truck.is_engine_on())
	check_near(swing_deg(), 0.0, 0.01)


func test_an_entry_handler_frees_the_player() -> void:
	await park()
	truck.player_entered.connect(func(who, _seat): who.free())
	truck.server_enter(player)
	await ticks(3)
	check(driver_seat().is_free())
	await check_still_drives()


func test_a_handler_of_each_signal_queues_the_truck_for_deletion() -> void:
	Build.ground(self)
	player = person("ada")
	var signals := ["player_entered", "player_exited", "door_changed", "engine_changed"]
	for signal_name in signals + ["hs_server_prop_update"]:
		truck = Build.place(self, Cab.truck({"uuid": Cab.UUID}))
		wire = Wire.new(truck)
		truck.connect(signal_name, func(..._arguments): truck.queue_free())
		truck.server_enter(player)
		truck.server_toggle_door(Cab.LEFT)
		truck.toggle_engine()
		truck.server_release_seat(player)
		await ticks(4)
		check_eq([is_instance_valid(truck), wire.deletes.size()], [false, 1], signal_name)
		check_eq(player.collision_layer, 1, signal_name)


func test_an_update_handler_frees_the_trucks_before_and_after_it() -> void:
	var first := Build.place(self, Cab.truck(), Transform3D(Basis(), Vector3(-9, 0, 0)))
	serve()
	var last := Build.place(self, Cab.truck(), Transform3D(Basis(), Vector3(9, 0, 0)))
	first.uuid = "first"
	last.uuid = "last"
	var cull := func(..._arguments):
		first.free()
		last.free()
	truck.hs_server_prop_update.connect(cull, CONNECT_ONE_SHOT)
	await check_still_drives()
	check(not is_instance_valid(first) and not is_instance_valid(last))


func test_a_delete_handler_reads_the_dying_truck() -> void:
	serve()
	truck.server_enter(player)
	await ticks(2)
	var read := []
	var limiter := truck.limiter
	truck.hs_server_prop_delete.connect(
		func(_uuid, _type): read.append_array([truck.uuid, limiter.cap_kmh])
	)
	truck.free()
	check_eq(read, [Cab.UUID, 30])
