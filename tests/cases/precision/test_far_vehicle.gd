extends CargoCase
## A truck on a planet of 6,000 km radius, where single precision has steps of 0.25 to 0.5 m.

const RADIUS_M := 6e6

## The ground's frame. It is level with no axis of the world, and far out along all three.
var _site := Transform3D(Basis.from_euler(Vector3(0.9, 0.7, 0.2))).translated_local(
	Vector3.UP * RADIUS_M
)


func test_it_parks_on_a_slope_and_stays() -> void:
	if not _land(Cab.truck(), 15.0):
		return
	check(await until(func(): return truck.sleeping), "it sleeps")
	var parked := truck.position
	check_near(_on_site(truck), Vector3.ZERO, 0.15, "it stands where it was put")
	await seconds(20)
	check_near(truck.position, parked, 0.001)
	check_near(truck.odometer.km(), 0.0, 0.0005)


func test_it_drives_turns_and_brakes_as_at_the_origin() -> void:
	if not _land(Cab.truck()):
		return
	var home := Transform3D(_site.basis)
	Build.ground(self).transform = home
	var twin := Build.place(self, Cab.truck(), home)
	await seconds(2)
	for vehicle in [truck, twin]:
		check_eq(vehicle.server_enter(person(vehicle.name), "SeatDriver", true), "", "boarding")
		check_eq(vehicle.toggle_engine(), "", "ignition")
	var worst_m := 0.0
	var widest_m := 0.0
	for input in [[1.0, 0.0, false], [0.5, 0.4, false], [0.0, 0.0, true]]:
		for i in 300:
			truck.set_drive_input.callv(input)
			twin.set_drive_input.callv(input)
			await ticks(1)
			worst_m = maxf(worst_m, _on_site(truck).distance_to(twin.position * home))
			widest_m = maxf(widest_m, absf(_on_site(truck).x))
	note("%.0f m driven, at most %.6f m from its twin" % [truck.odometer.km() * 1000, worst_m])
	check(truck.odometer.km() > 0.04, "it drove")
	check(widest_m > 5.0, "it turned")
	check_near(truck.get_forward_speed_kmh(), 0.0, 0.5, "it stopped")
	check_near(worst_m, 0.0, 0.05, "the gap to its twin")
	check_near(truck.odometer.km(), twin.odometer.km(), 0.0001)


func test_a_player_boards_rides_and_leaves() -> void:
	if not _land(Cab.truck({"uuid": Cab.UUID}, true)):
		return
	await seconds(2)
	check_eq(act("vehicle_door", {"door_id": Cab.LEFT, "side": "outdoor"}), "", "the door")
	await seconds(1)
	check_near(swing_deg(), -Cab.OPEN_DEG, 0.1)
	check_eq(act("enter_vehicle", {"seat": "SeatDriver"}), "", "boarding")
	await ticks(3)
	var seated := truck.to_local(player.global_position)
	drive(1.0, 0.2)
	await seconds(2)
	truck.set_drive_input(0.0, 0.0, true)
	await seconds(3)
	check(_on_site(truck).length() > 3.0, "it drove")
	check_near(truck.to_local(player.global_position), seated, 0.001, "the driver's place")
	if not truck.is_door_open(Cab.LEFT):
		truck.server_toggle_door(Cab.LEFT)
	check_eq(truck.server_exit(player), "", "leaving")
	var feet := truck.to_local(player.global_position)
	check(feet.x < -Cab.HALF_WIDTH_M and feet.x > -3.0, "by the driver's door, at %s" % feet)
	check_near(_on_site(player).y, 0.1, 0.11, "the height of the feet")
	check(stands_clear())


func test_a_crate_settles_in_the_bed_rides_and_is_released() -> void:
	if not _land(Build.truck({"uuid": Cab.UUID})):
		return
	await seconds(2)
	var body := crate(Vector3.ZERO, Vector3.ONE * 0.5, 50.0, false)
	body.transform = truck.transform.translated_local(Vector3(0.13, 0.7, 0.87))
	add_child(body)
	if not check(await until(func(): return body.get_parent() == truck), "it is loaded"):
		return
	var place := body.position
	check_near(place, Vector3(0.13, 0.5, 0.87), 0.05)
	truck.server_enter(player, "", true)
	drive(1.0, 0.2)
	await seconds(4)
	truck.set_drive_input(0.0, 0.0, true)
	await seconds(4)
	check(_on_site(truck).length() > 10.0, "it drove")
	check_near(truck.to_local(body.global_position), place, 0.0001, "it rode unmoved")
	truck.release_cargo(body)
	check_eq(body.get_parent(), self)
	check_near(truck.to_local(body.global_position), place, 0.0001, "it is released in place")


func test_the_poses_that_it_sends_and_saves_are_right_to_their_step() -> void:
	var vehicle := Cab.truck({"uuid": Cab.UUID})
	var wire := Wire.new(vehicle)
	if not _land(vehicle):
		return
	var gaps: Array[float] = []
	truck.hs_server_prop_update.connect(
		func(_uuid, data, _type, _has_parent):
			if data.has("position"):
				gaps.append(data.position.distance_to(truck.position))
	)
	await seconds(2)
	truck.server_enter(player, "SeatDriver", true)
	drive(1.0, 0.3)
	await seconds(4)
	truck.set_drive_input(0.0, 0.0, true)
	check(await until(func(): return truck.get_forward_speed_kmh() < 0.1), "it stops")
	await seconds(3)
	note("%d positions, at most %.4f m off" % [gaps.size(), gaps.max()])
	check(gaps.size() > 100, "it sends as it drives")
	check_near(gaps.max(), 0.0, 0.005)
	check_near(Wire.vector(wire.saved().position), truck.position, 0.01, "through JSON")
	check_near(Wire.vector(wire.saved().rotation), truck.rotation, 0.01, "through JSON")


## Stages the scene at the site, or skips the test and returns false.
func _land(vehicle: Vehicle, slope_deg := 0.0) -> bool:
	if not OS.has_feature("double"):
		skip("needs a double-precision Godot")
		vehicle.free()
		return false
	set_gravity(-_site.basis.y * 9.8)
	_site = _site.rotated_local(Vector3.RIGHT, deg_to_rad(slope_deg))
	ground = Build.ground(self)
	ground.transform = _site
	truck = Build.place(self, vehicle, _site)
	player = person("ada")
	player.transform = _site.translated_local(BY_LEFT_DOOR)
	return true


func _on_site(node: Node3D) -> Vector3:
	return node.global_position * _site
