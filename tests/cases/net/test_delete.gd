extends NetCase
## Only a real free of an authority's networked truck deletes it.


func test_a_free_deletes_once() -> void:
	serve()
	await ticks(2)
	truck.queue_free()
	await ticks(2)
	check_eq(wire.deletes, [[Cab.UUID, "vehicle"]])


func test_freeing_its_parent_deletes() -> void:
	serve()
	var deck := NetFrame.add(self, "deck")
	truck.reparent(deck)
	deck.free()
	check_eq(wire.deletes.size(), 1)


func test_leaving_the_tree_does_not_delete_but_a_free_out_there_does() -> void:
	serve()
	truck.reparent(NetFrame.add(self, "deck"))
	truck.get_parent().remove_child(truck)
	await seconds(2.2)
	check_eq(wire.deletes, [])
	truck.free()
	check_eq(wire.deletes.size(), 1)


func test_a_truck_that_was_never_ready_does_not_delete() -> void:
	truck = Cab.truck({"uuid": Cab.UUID})
	wire = Wire.new(truck)
	truck.free()
	check_eq(wire.deletes, [])


func test_a_truck_without_a_uuid_does_not_delete() -> void:
	await park()
	wire = Wire.new(truck)
	truck.free()
	check_eq(wire.deletes, [])


func test_a_replica_does_not_delete() -> void:
	truck = spawn_replica({})
	wire = Wire.new(truck)
	await ticks(2)
	truck.free()
	check_eq(wire.deletes, [])


func test_server_reparenting_vetoes_the_delete() -> void:
	serve()
	truck.server_reparenting = true
	truck.free()
	check_eq(wire.deletes, [])


func test_entering_the_tree_lifts_the_veto() -> void:
	serve()
	truck.server_reparenting = true
	truck.reparent(NetFrame.add(self, "deck"))
	check(not truck.server_reparenting)
	truck.free()
	check_eq(wire.deletes.size(), 1)
