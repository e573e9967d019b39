extends RefCounted
## What players do in the soak. Each deed returns what it did, or "" if it came to nothing.

const World := preload("world.gd")
const SWITCHES := [
	"vehicle_lights", "vehicle_limiter", "vehicle_cruise", "vehicle_handbrake", "reset_vehicle"
]

var _world: World


func _init(world: World) -> void:
	_world = world


func drive() -> String:
	var vehicle: Vehicle = _world.pick(_world.vehicles())
	var random := _world.random
	var autopilot := vehicle.get_node_or_null("Autopilot")
	if autopilot:
		autopilot.points = range(3).map(func(_index): return _world.free_place().origin)
		return "%s gets a route" % vehicle.uuid
	if not vehicle.is_engine_on():
		vehicle.toggle_engine()
	if vehicle.is_handbraked():
		vehicle.toggle_handbrake()
	var throttle := random.randf_range(-0.4, 1.0)
	vehicle.set_drive_input(throttle, random.randf_range(-1, 1), false, random.randf_range(-1, 1))
	return "%s drives" % vehicle.uuid if vehicle.is_engine_on() else ""


func park() -> String:
	var vehicle: Vehicle = _world.pick(_world.vehicles())
	vehicle.set_drive_input(0.0, 0.0, true)
	if not vehicle.is_handbraked():
		vehicle.toggle_handbrake()
	if vehicle.is_engine_on():
		vehicle.toggle_engine()
	return "%s parks" % vehicle.uuid


func work_a_switch() -> String:
	var pilots := _seated().filter(func(it): return Vehicle.vehicle_of(it).get_pilot() == it)
	var player: Node3D = _world.pick(pilots)
	if player == null:
		return ""
	var action: String = _world.pick(SWITCHES)
	var refusal := Vehicle.vehicle_of(player).handle_action(player, {"action": action})
	return "" if refusal else "%s asks for %s" % [player.name, action]


## Anyone tries any seat, so also those who sit and the seats that are taken.
func board() -> String:
	var player: CharacterBody3D = _world.pick(_world.players)
	var vehicle: Vehicle = _world.pick(_world.vehicles())
	var seat: VehicleSeat = _world.pick(vehicle.get_seats())
	var refusal: String
	if Vehicle.vehicle_of(player) or _world.chance(0.3):
		refusal = vehicle.server_enter(player, seat.name, true)
	else:
		var beside := Vector3(signf(seat.position.x) * 2.2, 0, seat.position.z)
		World.teleport(player, Transform3D(Basis(), vehicle.to_global(beside)))
		_open(vehicle, seat.door_id)
		refusal = vehicle.handle_action(player, {"action": "enter_vehicle", "seat": seat.name})
		if seat.door_id and _world.chance(0.5):
			vehicle.server_toggle_door(seat.door_id)
	return "" if refusal else "%s boards %s" % [player.name, vehicle.uuid]


func leave() -> String:
	var player: Node3D = _world.pick(_seated())
	if player == null:
		return ""
	var vehicle := Vehicle.vehicle_of(player)
	_open(vehicle, vehicle.seat_of(player).door_id)
	var refusal := vehicle.handle_action(player, {"action": "exit_vehicle"})
	return "" if refusal else "%s leaves %s" % [player.name, vehicle.uuid]


## Locks a prop in a bed, also from another bed, or lets it fall in.
func load_cargo() -> String:
	var vehicle: Vehicle = _world.pick(_world.vehicles())
	var prop: RigidBody3D = _world.pick(_world.props().filter(_is_portable))
	if prop == null:
		return ""
	var was_loose := not prop.freeze
	if was_loose:
		var over_bed := vehicle.cargo_bay_offset + Vector3.UP * 0.3
		World.teleport(prop, vehicle.global_transform.translated_local(over_bed))
		prop.linear_velocity = vehicle.linear_velocity
	if was_loose and _world.chance(0.3) or not vehicle.lock_dropped_cargo(prop):
		return ""
	return "%s loads %s" % [vehicle.uuid, World.Ledger.uuid_of(prop)]


func unload_cargo() -> String:
	var vehicle: Vehicle = _world.pick(_world.vehicles().filter(func(it): return it.get_cargo()))
	if vehicle == null:
		return ""
	var prop: RigidBody3D = _world.pick(vehicle.get_cargo())
	vehicle.release_cargo(prop)
	if _world.chance(0.7):
		World.teleport(prop, _world.free_place())
	return "%s unloads %s" % [vehicle.uuid, World.Ledger.uuid_of(prop)]


## A player with a rider walks up to a prop and takes it, or lets go of the one that it has.
func carry() -> String:
	var on_foot := func(it): return it.has_node("Rider") and not Vehicle.vehicle_of(it)
	var player: CharacterBody3D = _world.pick(_world.players.filter(on_foot))
	if player == null:
		return ""
	var rider: VehicleRider = player.get_node("Rider")
	if rider.get_carried():
		return "" if rider.drop() else "%s drops its prop" % player.name
	var prop: RigidBody3D = _world.pick(_world.props().filter(_is_portable))
	World.teleport(player, Transform3D(Basis(), prop.global_position + Vector3(0, -0.2, 1.8)))
	return "" if rider.pick_up(prop) else "%s takes %s" % [player.name, World.Ledger.uuid_of(prop)]


## Empties a bay, and fits a part that is loose, in a bed or in another bay.
func swap_part() -> String:
	var vehicle: Vehicle = _world.pick(_world.vehicles().filter(func(it): return it.bays.all()))
	var slot: VehicleComponentSlot = _world.pick(vehicle.bays.all())
	var part: VehiclePart = _world.pick(_world.props().filter(func(it): return it is VehiclePart))
	_open(vehicle, slot.door_id)
	var old := vehicle.bays.remove(slot)
	if old:
		World.teleport(old, _world.free_place())
	if vehicle.bays.install(slot, part):
		return ""
	return "%s fits %s in %s" % [vehicle.uuid, part.uuid, slot.name]


func swap_seat() -> String:
	var player: Node3D = _world.pick(_seated())
	if player == null:
		return ""
	var vehicle := Vehicle.vehicle_of(player)
	var own := vehicle.seat_of(player)
	var other: VehicleSeat = _world.pick(vehicle.get_seats().filter(func(it): return it != own))
	vehicle.server_release_seat(player)
	var refusal := vehicle.server_enter(player, other.name, true)
	return "" if refusal else "%s moves to %s of %s" % [player.name, other.name, vehicle.uuid]


## Throws one vehicle at another, upright or on its side.
func crash() -> String:
	var all := _world.vehicles()
	var vehicle: Vehicle = _world.pick(all)
	all.erase(vehicle)
	var target: Vehicle = _world.pick(all)
	var facing := Basis(Vector3.UP, _world.random.randf() * TAU)
	var roll := Basis(Vector3.BACK, PI / 2 if _world.chance(0.2) else 0.0)
	var start := target.global_position + facing.z * 7.0 + Vector3.UP * 1.2
	World.teleport(vehicle, Transform3D(facing * roll, start))
	vehicle.linear_velocity = -facing.z * _world.random.randf_range(8.0, 30.0)
	return "%s is thrown at %s" % [vehicle.uuid, target.uuid]


## Repairs and charges a vehicle, and brings back what has strayed, so the run stays lively.
func recover() -> String:
	var vehicle: Vehicle = _world.pick(_world.vehicles())
	vehicle.repair()
	vehicle.reset_upright()
	for part in World.parts_of(vehicle):
		part.charge_j = part.capacity_j()
	for body in _world.ledger.bodies():
		if not body.freeze and body.global_position.length() > World.HALF_SIDE_M * 2.0:
			var afloat: bool = body is Vehicle and body.chassis is VehicleBoatChassis
			World.teleport(body, _world.free_place(afloat))
	return "%s is recovered" % vehicle.uuid


func _seated() -> Array:
	return _world.players.filter(func(player): return Vehicle.vehicle_of(player) != null)


static func _is_portable(prop: Node) -> bool:
	return not (prop is VehiclePart and prop.is_fitted() or World.Ledger.speaker_of(prop).carried)


static func _open(vehicle: Vehicle, door_id: String) -> void:
	if door_id and not vehicle.is_door_open(door_id):
		vehicle.server_toggle_door(door_id)
