extends DriveCase
## Hard landings, and ground that is not a fixed box.


func test_the_demo_truck_drives_on_after_a_hard_landing_on_a_heightmap():
	var terrain := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = HeightMapShape3D.new()
	shape.shape.map_width = 200
	shape.shape.map_depth = 200
	terrain.add_child(shape)
	add_child(terrain)
	for height in [1.5, 3.0, 6.0]:
		var truck: Vehicle = load("res://truck/truck.tscn").instantiate()
		truck.position = Vector3(0, height, 40)
		add_child(truck)
		drive(truck)
		truck.linear_velocity = Vector3.FORWARD * 8.0
		var lowest := 0.0
		for i in 180:
			await ticks(1)
			lowest = minf(lowest, truck.position.y)
		check(lowest > -0.34, "from %.1f m its belly stays up, at %.2f" % [height, lowest])
		check(kmh(truck) > 35.0, "from %.1f m it drives on, at %.1f" % [height, kmh(truck)])
		truck.free()


func test_its_weight_tips_a_seesaw():
	Build.ground(self)
	var plank := _add_loose(Vector3(3, 0.1, 12), 200.0, Vector3(0, 0.55, 0))
	Build.block(self, Vector3(3, 0.5, 0.2), Vector3(0, 0.25, 0))
	await park(Build.truck(), Transform3D(Basis(), Vector3(0, 0.6, 3.5)))
	await seconds(2)
	check(plank.rotation_degrees.x > 3.0, "tipped by %.1f°" % plank.rotation_degrees.x)


func test_a_light_thing_under_a_tyre_does_not_drag_it():
	Build.ground(self)
	var box := _add_loose(Vector3(0.5, 0.1, 0.5), 0.1, Vector3(0.775, 0.05, 1.5))
	var truck := await park(Build.truck())
	box.apply_central_impulse(Vector3.RIGHT * 0.6)
	await seconds(1)
	check_near(truck.position.x, 0.0, 0.03, "no further than coming down off it takes")


func test_a_script_that_rewrites_the_velocity_takes_nothing_away():
	var truck := await parked_truck()
	drive(truck)
	for i in 120:
		await ticks(1)
		truck.linear_velocity = truck.linear_velocity.limit_length(50.0)
	check_tyres_on_ground(truck, "clamped")
	check_near(kmh(truck), 25.3, 1.0)


func test_a_stopped_physics_server_saves_up_no_force_and_survives_its_ground():
	var ground := Build.ground(self)
	var truck := await park(Build.truck())
	await drive_to(truck, 20.0)
	PhysicsServer3D.set_active(false)
	await seconds(1)
	ground.free()
	Build.ground(self)
	await seconds(1)
	PhysicsServer3D.set_active(true)
	await ticks(3)
	check_near(truck.linear_velocity, Vector3.FORWARD * 5.7, 0.4)


func _add_loose(size: Vector3, mass_kg: float, at: Vector3) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.mass = mass_kg
	body.position = at
	body.add_child(Build.box_shape(size))
	add_child(body)
	return body
