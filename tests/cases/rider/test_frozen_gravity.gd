extends RiderCase
## The engine reports no gravity on a frozen body, which every replica is.

const MASS_KG := 1000.0
const MODES := [
	Area3D.SPACE_OVERRIDE_DISABLED,
	Area3D.SPACE_OVERRIDE_COMBINE,
	Area3D.SPACE_OVERRIDE_COMBINE_REPLACE,
	Area3D.SPACE_OVERRIDE_REPLACE,
	Area3D.SPACE_OVERRIDE_REPLACE_COMBINE,
]


func test_a_replica_predicts_what_its_authority_does() -> void:
	set_gravity(Vector3.DOWN * 9.8)
	await park()
	var replica := _frozen({"net_role": Vehicle.NET_REPLICA})
	await ticks(3)
	check_near(_gravity(truck), 9.8, 0.001)
	check_near(_gravity(replica), 9.8, 0.001)


func test_a_frozen_authority_knows_its_gravity_too() -> void:
	set_gravity(Vector3.DOWN * 3.0)
	var frozen := _frozen({"freeze": true, "gravity_scale": 0.5})
	await ticks(35)
	check_near(_gravity(frozen), 1.5, 0.001)


func test_among_areas_a_replica_has_the_gravity_that_the_engine_gives_a_body() -> void:
	set_gravity(Vector3.DOWN * 9.8)
	var replica := _frozen({"net_role": Vehicle.NET_REPLICA})
	var witness := RigidBody3D.new()
	witness.add_child(Build.box_shape(Vector3.ONE, Vector3.ZERO))
	witness.collision_layer = replica.collision_layer
	witness.collision_mask = 0
	witness.custom_integrator = true
	witness.can_sleep = false
	witness.position = replica.position
	replica.add_collision_exception_with(witness)
	add_child(witness)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for trial in 20:
		var areas := []
		for rank in [1, 2, 0]:
			var aside := Vector3(random.randfn(), random.randfn(), random.randfn()).normalized()
			var area := _well(replica.position + aside * 20.0, MODES[random.randi() % 5])
			area.priority = rank
			area.rotation.y = random.randf()
			area.gravity = random.randf_range(1.0, 9.0)
			area.gravity_point = random.randf() < 0.5
			area.gravity_direction = aside * 2.0
			area.gravity_point_unit_distance = 15.0 * (random.randi() % 2)
			area.collision_mask = 4 if random.randf() < 0.8 else 1
			add_child(area)
			areas.append(area)
		await ticks(35)
		check_near(_gravity(replica), witness.get_gravity().length(), 0.001, "trial %d" % trial)
		for area in areas:
			area.free()


func test_a_replica_counts_every_area_of_a_crowd() -> void:
	set_gravity(Vector3.DOWN * 2.0)
	var replica := _frozen({"net_role": Vehicle.NET_REPLICA})
	for count in 50:
		var area := _well(replica.position + Vector3.DOWN * 20.0, Area3D.SPACE_OVERRIDE_COMBINE)
		area.gravity = 0.1
		add_child(area)
	await ticks(35)
	check_near(_gravity(replica), 7.0, 0.001)


func test_the_chase_camera_of_a_replica_stays_level_round_a_planet() -> void:
	await ride(null, {"view": VehicleRider.VIEW_CHASE})
	var centre := Vector3(0, 500, 0)
	add_child(_well(centre, Area3D.SPACE_OVERRIDE_REPLACE))
	truck.net_role = Vehicle.NET_REPLICA
	await ticks(2)
	for roll in [PI / 2, PI]:
		var level := Basis(Vector3.BACK, roll)
		truck.client_channel_data_update(
			{"position": centre + level.y * 40.0, "rotation": level.get_euler()}
		)
		await seconds(2.5)
		check_near(truck.basis.y, level.y, 0.01, "the truck")
		check_near(camera().global_basis.x, level.x, 0.02, "the horizon")
		check((camera().global_position - truck.position).dot(level.y) > 1.0, "from above")


func _frozen(exports: Dictionary) -> Vehicle:
	var vehicle := Build.truck(exports)
	vehicle.position = Vector3(0, 200, 0)
	add_child(vehicle)
	return vehicle


func _gravity(vehicle: Vehicle) -> float:
	var rolling := vehicle.rolling_coefficient * vehicle.rolling_factor
	return vehicle.bays.drive_spec().rolling_force_n(MASS_KG) / MASS_KG / rolling


func _well(centre: Vector3, mode: Area3D.SpaceOverride) -> Area3D:
	var area := Area3D.new()
	area.add_child(Build.box_shape(Vector3.ONE * 120.0, Vector3.ZERO))
	area.position = centre
	area.collision_mask = 4
	area.gravity_space_override = mode
	area.gravity_point = true
	area.gravity_point_center = Vector3.ZERO
	return area
