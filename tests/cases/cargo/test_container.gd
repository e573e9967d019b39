extends CargoCase
## `StorageContainer3D` and `VehicleChargingZone`.

var container: StorageContainer3D


func test_what_rests_inside_locks_with_its_stack_and_what_is_outside_does_not() -> void:
	await _add_container()
	var under := crate(Vector3(-5, 0.6, -1))
	var over := crate(Vector3(-5, 1.3, -1))
	var outside := crate(Vector3(-3.9, 0.3, -1.9))
	await seconds(3)
	check(under.freeze and over.freeze and not outside.freeze)
	check(under.get_parent() == self and container.get_locked().size() == 2)

	await look(under.position)
	await tap(KEY_F)
	check(rider.get_carried() == under and not under.freeze)
	await look(Vector3(-2.5, 1, 3))
	await seconds(3)
	check_near(over.position.y, 0.25, 0.03, "the upper one comes down")
	check_eq(Array(container.get_locked()), [over])
	container.free()
	check(not over.freeze, "a container that goes lets go")


func test_a_crate_in_the_hands_or_held_up_from_the_side_does_not_lock() -> void:
	await _add_container()
	Build.block(self, Vector3(0.1, 3, 3), Vector3(-5.8, 1, -1))
	var hanging := crate(Vector3(-5.5, 1.2, 0))
	hanging.gravity_scale = 0.0
	var held := crate(Vector3(-4.6, 0.25, -1))
	player.position.x = -4.1
	await ticks(2)
	check_eq(rider.pick_up(held), "")
	await look(Vector3(-4.5, 0, -1.1))
	await seconds(3)
	check(not hanging.freeze and not held.freeze)


func test_a_container_with_no_inside_says_so() -> void:
	expect_error("Area3D")
	add_child(StorageContainer3D.new())


func test_a_charger_fills_loose_batteries_at_the_specs_rate() -> void:
	Build.ground(self)
	_add_charger(Vector3(-3, 0, 0))
	var batteries := [part(Build.BATTERY), part(Build.BATTERY, Vector3(-3, 0.2, 1))]
	var far := part(Build.BATTERY, Vector3(9, 0.2, 0))
	batteries[0].charge_j = 0.0
	batteries[1].charge_j = 90e6
	far.charge_j = 0.0
	var wire := wire_of(batteries[1])
	await seconds(10)
	check_near(batteries[0].charge_j, 2.5e6, 0.05e6, "slow when nearly empty")
	check_near(batteries[1].charge_j, 95e6, 0.1e6)
	check_eq(far.charge_j, 0.0)
	check_near(wire.values("charge_j").size(), 13, 2, "an update for each 360 kJ")
	batteries[1].charge_j = 180e6 - 1000
	await seconds(1)
	check_eq([batteries[1].fraction(), wire.stored.charge_j], [1.0, 180e6])


func test_a_fitted_battery_is_charged_only_if_the_zone_says_so() -> void:
	await park(Cab.with_bays(Cab.truck()))
	var zone := _add_charger(Vector3(0, 1, 1))
	var battery: VehiclePart = truck.get_node("SlotRL").occupant
	battery.charge_j = 0.0
	await seconds(1)
	check_eq(truck.toggle_engine(), "no_charge")
	zone.charge_fitted = true
	await seconds(1)
	await check_still_drives()


func _add_container() -> void:
	container = StorageContainer3D.new()
	container.position = Vector3(-5, 0, -1)
	var inside := Area3D.new()
	inside.add_child(Build.box_shape(Vector3(2, 2.4, 3), Vector3.UP * 1.2))
	container.add_child(inside)
	add_child(container)
	await arrive()


func _add_charger(at: Vector3) -> VehicleChargingZone:
	var zone := VehicleChargingZone.new()
	zone.position = at
	zone.add_child(Build.box_shape(Vector3.ONE * 3))
	add_child(zone)
	return zone
