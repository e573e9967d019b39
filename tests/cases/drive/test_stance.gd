extends DriveCase
## Where the tyres and the hull are, against the ground.


class Load:
	extends Node3D
	var mass := 0.0


func test_the_reference_truck_stands_on_its_tyres():
	set_gravity(Build.SHEET_GRAVITY)
	var truck := await parked_truck()
	note("worst gap %.2f mm" % (check_tyres_on_ground(truck, "at rest") * 1000))


func test_a_model_stands_on_its_tyres_with_its_hubs_where_they_were_modelled():
	var truck := await parked_model(Build.model())
	note("worst gap %.2f mm" % (check_tyres_on_ground(truck, "at rest") * 1000))
	for tyre in truck.get_tyres():
		check_near(tyre.position, Build.FOUR_WHEELS[str(tyre.name)], 0.005, "%s" % tyre.name)


func test_tyres_stay_on_the_ground_while_it_pulls_turns_and_brakes():
	var truck := await parked_truck()
	await drive_to(truck, 40.0)
	check_tyres_on_ground(truck, "pulling")
	drive(truck, 0.3, 0.2)
	await seconds(1.0)
	check_tyres_on_ground(truck, "turning")
	truck.set_drive_input(0.0, 0.0, true)
	await seconds(0.8)
	check_tyres_on_ground(truck, "braking")


func test_one_wheel_on_a_kerb_rises_onto_it():
	Build.ground(self)
	Build.block(self, Vector3(0.6, 0.08, 1.0), Vector3(-0.775, 0.04, -1.5))
	var truck := await park(Build.truck())
	var bottoms := Array(truck.get_tyres()).map(func(tyre): return Measure.hub(tyre).y - 0.3)
	for i in 4:
		check_near(bottoms[i], 0.08 if i == 0 else 0.0, 0.01, "bottom of tyre %d" % i)


## Field report 6.
func test_default_wheels_do_not_sink_from_200_to_8000_kg_empty_or_loaded():
	Build.ground(self)
	for mass_kg in [200.0, 1200.0, 8000.0]:
		var truck := Vehicle.new()
		truck.empty_mass = mass_kg
		Build.seat(truck)
		await park(truck)
		_check_stands(truck, mass_kg)

		var payload := Load.new()
		payload.mass = truck.max_payload
		add_child(payload)
		check_eq(truck.server_enter(payload), "", "the load boards")
		await seconds(SETTLE_S)
		_check_stands(truck, mass_kg + truck.max_payload)
		payload.free()
		truck.free()


func _check_stands(truck: Vehicle, mass_kg: float) -> void:
	check_near(truck.mass, mass_kg, 0.01, "mass")
	var gap := check_tyres_on_ground(truck, "%d kg" % mass_kg)
	var clearance := (truck.global_transform * Measure.hull(truck)).position.y
	check(clearance > 0.1, "%d kg: the hull is clear, by %.2f m" % [mass_kg, clearance])
	note("%d kg: worst gap %.2f mm, hull %.2f m up" % [mass_kg, gap * 1000, clearance])
