extends "horizon_case.gd"
## The Horizon host's answers, with the game and without it.


func test_without_the_game_a_truck_gets_its_parts_at_once_and_drives() -> void:
	await board(Cab.with_bays(Cab.truck({"uuid": Cab.UUID})))
	check(not truck.is_replica())
	check_eq(truck.bays.drive_spec().motor_count(), 2)
	drive()
	await seconds(3)
	check(truck.get_forward_speed_kmh() > 10.0)


func test_the_game_says_who_is_the_server() -> void:
	start_game()
	create_truck()
	check(not truck.is_replica())
	game.serving = false
	check(truck.is_replica())


func test_a_truck_with_no_uuid_asks_nothing_of_horizon() -> void:
	start_game()
	game.serving = false
	stage(Cab.with_bays(Cab.truck({"freeze": true})))
	await seconds(5.5)
	check_eq(network.spawned.size(), 0)
	check_eq(truck.bays.drive_spec().motor_count(), 2)


func test_the_air_is_the_planets_at_that_height_or_else_the_export() -> void:
	var planet := _planet_with_truck(250.0)
	var host: VehicleHost = load(HOST).new()
	check_near(host._air_density(truck), 0.75, 0.001)
	planet.planet_data.atmosphere_profile = null
	check_eq(host._air_density(truck), truck.air_density)
	truck.reparent(self)
	check_eq(host._air_density(truck), truck.air_density)


func test_a_truck_three_metres_under_the_terrain_is_dropped_from_four_above() -> void:
	var planet := _planet_with_truck(-3.5)
	check(await until(func(): return planet.elevation_of(truck.global_position) > 0.0), "rescued")
	check_near(truck.position, Vector3.RIGHT * (Planet.RADIUS_M + 4.0), 0.1)


func test_a_truck_in_a_cutting_or_just_under_the_surface_stays() -> void:
	var planet := _planet_with_truck(-2.5)
	await seconds(1.5)
	check_near(planet.elevation_of(truck.global_position), -2.5, 0.01)
	planet.planet_data.cutting_m = 20.0
	truck.position.x -= 17.0
	await seconds(1.5)
	check_near(planet.elevation_of(truck.global_position), -19.5, 0.01)


func test_the_games_cargo_debug_shows_the_envelopes() -> void:
	start_game()
	check(not Build.place(self, Cab.truck()).debug_show_cargo_envelopes)
	settings.debug.cargo_debug = true
	check(Build.place(self, Cab.truck()).debug_show_cargo_envelopes)


## A weightless truck on a planet that is moved and turned.
func _planet_with_truck(elevation_m: float) -> Planet:
	set_gravity(Vector3.ZERO)
	var planet := Planet.new()
	planet.transform = Transform3D(Basis(Vector3.BACK, PI / 2), Vector3(40, -500, 0))
	add_child(planet)
	truck = Cab.truck({"position": Vector3.RIGHT * (Planet.RADIUS_M + elevation_m)})
	planet.add_child(truck)
	return planet
