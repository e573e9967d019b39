extends "trip.gd"
## What a newcomer does with the zip. xtask runs this in an empty project outside the checkout,
## into which it has unpacked the addon and copied the demo's truck and the public models.

const DOOR := "front_l_door"


func test_the_demo_truck_is_boarded_through_its_door_driven_and_left():
	await arrive(load("res://truck/truck.tscn").instantiate())
	check_eq(mirror.get("doors", {}).get(DOOR), false, "the door starts shut")
	var handle: Vector3 = vehicle.get_door_handle(DOOR).side_shape(false).global_position
	await walk_up_to(handle)
	await use(handle)
	await _check_door(true)
	if not await board(vehicle.find_seat("SeatDriver")):
		return
	await tap(KEY_F)
	await _check_door(false)
	await drive_and_stop()
	await tap(KEY_F)
	await _check_door(true)
	await leave()


func test_the_kenney_racing_truck_drives():
	await _drive_public_model("kenney-racing-truck.glb")


## The importer turns this one's wheels, spare and steering wheel into VehicleWheel3D nodes.
func test_the_suffix_probe_drives():
	await _drive_public_model("suffix-probe.glb")


func _check_door(open: bool) -> void:
	await seconds(1.5)
	check_eq(mirror.get("doors", {}).get(DOOR), open, "the door in the updates")


func _drive_public_model(file: String) -> void:
	if OS.get_environment("VEHICLE_TEST_MODELS").is_empty():
		skip("VEHICLE_TEST_MODELS is not set")
		return
	var model: Node3D = load("res://models/" + file).instantiate()
	model.rotation.y = PI
	model.add_to_group("vehicle_model")

	var seat := VehicleSeat.new()
	seat.role = VehicleSeat.DRIVER
	seat.position = Vector3(-0.3, 1.0, 0)
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	seat.add_child(shape)

	var truck := Vehicle.new()
	truck.factory_components = [
		load("res://addons/vehicle/parts/engine_t1.tres"),
		load("res://addons/vehicle/parts/battery_t1.tres"),
	]
	truck.add_child(model)
	truck.add_child(seat)
	await arrive(truck)
	check_eq(vehicle.get_tyres().size(), 4, "road wheels")
	check_near(vehicle.global_position.y, 0.0, 0.05, "it stands on its tyres")
	await walk_up_to(seat.aim_point())
	if await board(seat):
		await drive_and_stop()
		await leave()
