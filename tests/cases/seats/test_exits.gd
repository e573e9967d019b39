extends CabCase
## Where a player is put on leaving, and when it is refused.

const SIDE_WALL := Vector3(0.2, 6, 30)
const END_WALL := Vector3(30, 6, 0.2)


func test_each_seat_leaves_by_its_own_side() -> void:
	await board()
	var passenger := person("bo")
	truck.server_enter(passenger)
	await seconds(0.5)
	check_eq(truck.server_exit(player), "")
	check_eq(truck.server_exit(passenger), "")
	check(player.position.x < -Cab.HALF_WIDTH_M and player.position.x > -3.0)
	check(passenger.position.x > Cab.HALF_WIDTH_M and passenger.position.x < 3.0)
	check_near(player.position.z, driver_seat().global_position.z, 0.5)
	check(player.position.y > -0.01 and player.position.y < 1.1, "feet near the ground")
	check(stands_clear())


func test_beside_a_wall_the_driver_takes_the_other_side() -> void:
	_walls(1)
	await _leave()
	check(player.position.x > Cab.HALF_WIDTH_M, "at %s" % player.position)


func test_in_an_alley_the_driver_goes_behind() -> void:
	_walls(2)
	await _leave()
	check(player.position.z > 1.9, "at %s" % player.position)


func test_backed_into_a_dead_end_the_driver_goes_in_front() -> void:
	_walls(3)
	await _leave()
	check(player.position.z < -1.9, "at %s" % player.position)


func test_in_a_pit_the_driver_climbs_on_top() -> void:
	_walls(4)
	await _leave()
	check(player.position.y > 1.19, "at %s" % player.position)
	check(absf(player.position.x) < 1.1 and absf(player.position.z) < 2.1)


func test_boxed_in_the_exit_is_refused_and_nothing_changes() -> void:
	_walls(4)
	var lid := Build.block(self, Vector3(30, 0.2, 30), Vector3(0, 2.5, 0))
	await board()
	truck.set_horn(true)
	var before := truck.full_state()
	check_eq(act("exit_vehicle"), "exit_blocked")
	check_eq(truck.full_state(), before)
	check_eq(player.collision_layer, 0)
	lid.free()
	check_eq(act("exit_vehicle"), "")


func test_a_thin_wall_is_not_crossed_to_free_ground_behind_it() -> void:
	Build.block(self, Vector3(0.01, 6, 30), Vector3(-1.05, 3, 0))
	await _leave(_with_exits([Vector3(-3, 0.1, -1), Vector3(3, 0.1, -1)]))
	check(player.position.x > 0.0, "at %s" % player.position)


func test_a_trimesh_wall_facing_the_truck_is_not_crossed() -> void:
	_sheet(-1.05, 90.0)
	await _leave()
	check(player.position.x > -1.05, "at %s" % player.position)


func test_a_trimesh_wall_facing_away_is_not_crossed() -> void:
	_sheet(-1.05, -90.0)
	await _leave(_with_exits([Vector3(-3, 0.1, -1), Vector3(3, 0.1, -1)]))
	check(player.position.x > -1.05, "at %s" % player.position)


func test_a_wall_against_the_door_is_not_crossed() -> void:
	var vehicle := _with_exits([Vector3(-3, 0.1, -1), Vector3(3, 0.1, -1)])
	# The seated capsule overlaps the wall from the start of its sweep.
	vehicle.get_node("SeatDriver").position.x = -0.8
	Build.block(self, Vector3(0.02, 6, 30), Vector3(-0.95, 3, 0))
	await _leave(vehicle)
	check(player.position.x > 0.0, "at %s" % player.position)


func test_a_seats_own_points_are_tried_in_order() -> void:
	var points := [Vector3(-3, 0.1, -1), Vector3(3, 0.1, 1), Vector3(0, 0.1, -4)]
	await board(_with_exits(points))
	await seconds(0.5)
	for point in points:
		check_eq(truck.server_exit(player), "")
		check_near(player.position, point, 0.3)
		truck.server_enter(player)
		Build.block(self, Vector3(1.5, 4, 1.5), point)
		await ticks(2)
	check_eq(truck.server_exit(player), "exit_blocked", "no default point stands in")


func test_a_bystander_is_not_landed_on() -> void:
	await _leave()
	var bystander := person("bo", player.position)
	truck.server_enter(player)
	await ticks(2)
	check_eq(truck.server_exit(player), "")
	check(player.position.distance_to(bystander.position) > 0.59)


func test_from_an_upturned_truck_the_player_stands_upright_above_ground() -> void:
	await _leave_rolled(180.0, Cab.ROOF_M)


func test_from_a_truck_lying_on_the_drivers_door_the_player_gets_out() -> void:
	await _leave_rolled(90.0, Cab.HALF_WIDTH_M + 0.1)


func test_across_a_slope_the_uphill_exit_is_above_ground() -> void:
	stage()
	ground.rotation_degrees.z = -25.0
	truck.transform = ground.transform * truck.transform
	truck.server_enter(player)
	await seconds(1)
	check_eq(truck.server_exit(player), "")
	check(ground.to_local(player.position).y > -0.01)
	check_near(player.global_basis.y, Vector3.UP, 0.01)
	check(stands_clear())


func test_at_speed_the_player_leaves_beside_the_truck_with_its_velocity() -> void:
	await board()
	await seconds(0.5)
	launch(108)
	await ticks(10)
	check_eq(truck.server_exit(player), "")
	check(truck.linear_velocity.length() > 25.0)
	check_near(player.velocity, truck.linear_velocity, 0.5)
	var beside := truck.to_local(player.global_position)
	check(beside.x < -Cab.HALF_WIDTH_M and absf(beside.z + 1.1) < 1.0, "at %s" % beside)
	await ticks(10)
	check(truck.get_forward_speed_kmh() > 90.0, "the truck does not hit the player")


func test_under_sideways_gravity_the_player_stands_against_it() -> void:
	set_gravity(Vector3(9.8, 0, 0))
	stage()
	ground.rotation_degrees.z = 90.0
	truck.transform = ground.transform * truck.transform
	truck.server_enter(player)
	await seconds(1)
	check_eq(truck.server_exit(player), "")
	check_near(player.global_basis.y, Vector3.LEFT, 0.01)
	var feet := ground.to_local(player.position)
	check(feet.x < -Cab.HALF_WIDTH_M and feet.y > -0.01 and feet.y < 1.1, "at %s" % feet)
	check(stands_clear())


func _leave(vehicle: Vehicle = null) -> void:
	await board(vehicle)
	await seconds(0.5)
	check_eq(act("exit_vehicle"), "")
	check(stands_clear(), "clear at %s" % player.position)


func _leave_rolled(roll_deg: float, height_m: float) -> void:
	stage()
	truck.rotation_degrees.z = roll_deg
	truck.position.y = height_m
	truck.server_enter(player)
	await seconds(0.4)
	check(truck.global_basis.y.y < 0.4, "the truck is still over")
	check_eq(truck.server_exit(player), "")
	check_near(player.global_basis.y, Vector3.UP, 0.01)
	check(player.position.y > -0.01, "at %s" % player.position)
	check(stands_clear())


## Walls close to the truck: left, right, behind, in front.
func _walls(count: int) -> void:
	var centres := [
		Vector3(-1.2, 3, 0), Vector3(1.2, 3, 0), Vector3(0, 3, 2.2), Vector3(0, 3, -2.2)
	]
	for i in count:
		Build.block(self, SIDE_WALL if i < 2 else END_WALL, centres[i])


## A wall of one-sided triangles with no thickness.
func _sheet(x: float, yaw_deg: float) -> void:
	var quad := QuadMesh.new()
	quad.size = Vector2(30, 12)
	var wall := Build.block(self, Vector3.ONE, Vector3(x, 0, 0))
	wall.get_child(0).shape = quad.create_trimesh_shape()
	wall.rotation_degrees.y = yaw_deg


func _with_exits(points: Array) -> Vehicle:
	var vehicle := Cab.truck()
	var markers: Array[Node3D] = []
	for point in points:
		markers.append(Marker3D.new())
		markers[-1].position = point
		vehicle.add_child(markers[-1])
	vehicle.get_node("SeatDriver").exit_points = markers
	return vehicle
