class_name CabCase
extends TestCase
## The base of cases in which a player deals with a [Cab] truck.

const EYE := Vector3(0, 1.65, 0)
const BY_LEFT_DOOR := Vector3(-2.5, 0, -1.1)
const BY_RIGHT_DOOR := Vector3(2.5, 0, -1.1)

var ground: StaticBody3D
var truck: Vehicle
var player: CharacterBody3D


## Adds the ground, the truck, and a player by the driver's door, without waiting.
func stage(vehicle: Vehicle = null) -> void:
	ground = Build.ground(self)
	truck = Build.place(self, vehicle if vehicle else Cab.truck())
	player = person("ada", BY_LEFT_DOOR)


## Stages the scene, and waits until the physics queries see it.
func park(vehicle: Vehicle = null) -> void:
	stage(vehicle)
	await ticks(3)


## Parks, with the player in the driver's seat.
func board(vehicle: Vehicle = null) -> void:
	await park(vehicle)
	check_eq(truck.server_enter(player, "SeatDriver", true), "", "boarding")


func person(client_uuid: String, feet := BY_RIGHT_DOOR) -> CharacterBody3D:
	var body := Build.player(self, feet)
	body.set_script(preload("named_player.gd"))
	body.client_uuid = client_uuid
	return body


## Sends a client's action, from `player` unless another sender is given.
func act(action: String, keys := {}, sender: Node3D = null) -> String:
	var message := {"action": action, "target_uuid": truck.uuid}
	message.merge(keys, true)
	return truck.handle_action(sender if sender else player, message)


func drive(throttle := 1.0, steer := 0.0) -> void:
	if not truck.is_engine_on():
		check_eq(truck.toggle_engine(), "", "ignition")
	truck.set_drive_input(throttle, steer, false)


## Sends the truck coasting forwards.
func launch(kmh: float) -> void:
	if truck.is_handbraked():
		truck.toggle_handbrake()
	truck.linear_velocity = -truck.global_basis.z * kmh / 3.6


## Waits until `condition` holds, and says whether it did within `limit_s`.
func until(condition: Callable, limit_s := 5.0) -> bool:
	for i in roundi(limit_s * Engine.physics_ticks_per_second):
		if condition.call():
			return true
		await ticks(1)
	return false


func driver_seat() -> VehicleSeat:
	return truck.get_node("SeatDriver")


func passenger_seat() -> VehicleSeat:
	return truck.get_node("SeatPassenger")


func leaf(mesh_name := "Front_l_door") -> Node3D:
	return truck.get_node("Model/" + mesh_name)


## How far a door's mesh has turned about the truck's up.
func swing_deg(mesh_name := "Front_l_door") -> float:
	var along := truck.global_basis.inverse() * leaf(mesh_name).global_basis.z
	return rad_to_deg(atan2(along.x, along.z))


## What a game's own interaction ray finds.
func target_between(from: Vector3, to: Vector3) -> Object:
	var ray := PhysicsRayQueryParameters3D.create(from, to, 32)
	ray.collide_with_areas = true
	return get_world_3d().direct_space_state.intersect_ray(ray).get("collider")


## Whether the player's capsule is in no other body.
func stands_clear() -> bool:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = player.get_child(0).shape
	query.transform = player.get_child(0).global_transform
	query.exclude = [player.get_rid()]
	query.shape = query.shape.duplicate()
	query.shape.radius -= 0.01
	query.shape.height -= 0.02
	return get_world_3d().direct_space_state.intersect_shape(query).is_empty()


## Fails unless the truck's state is finite and the truck still drives forwards.
func check_still_drives(message := "") -> void:
	truck.set_drive_input(0.0, 0.0, false)
	drive()
	await seconds(1.5)
	check(truck.get_forward_speed_kmh() > 3.0, "it drives " + message)
	check(truck.global_transform.is_finite(), "its pose is finite " + message)
	check(Wire.is_finite_data(truck.full_state()), "its state is finite " + message)
