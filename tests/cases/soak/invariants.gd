extends RefCounted
## What must hold of the soak's world at any tick. Each function returns the breaches.

const World := preload("world.gd")
const Ledger := preload("ledger.gd")
const MASS_SLACK_KG := 0.01
## A rider on foot this near a vehicle may be standing in its bed.
const BED_REACH_M := 5.0


## Mass comes first, since asking a vehicle anything has it weigh itself again.
static func all(world: World) -> Array:
	return mass_adds_up(world) + finite(world) + one_seat_each(world) + nothing_lost(world)


static func finite(world: World) -> Array:
	var found := Array(world.ledger.unsound.duplicate())
	for body in world.ledger.bodies():
		var values := [body.linear_velocity, body.angular_velocity, body.mass]
		if body is Vehicle:
			values += [body.full_state(), body.odometer.km(), body.get_engine_rpm()]
		elif body is VehiclePart:
			values.append(body.charge_j)
		if not (body.global_transform.is_finite() and Wire.is_finite_data(values)):
			found.append("%s is not finite: %s %s" % [Ledger.uuid_of(body), body.transform, values])
	for player in world.players.filter(is_instance_valid):
		if not (player.global_transform.is_finite() and player.velocity.is_finite()):
			found.append("%s is not finite" % player.name)
	return found


static func one_seat_each(world: World) -> Array:
	var found := []
	var seated := {}
	for vehicle in world.vehicles():
		var count := 0
		for seat in vehicle.get_seats():
			if seat.occupant == null:
				continue
			count += 1
			var id: String = seat.occupant.client_uuid
			if id in seated:
				found.append("%s is in two seats, of %s and %s" % [id, seated[id], vehicle.uuid])
			seated[id] = vehicle.uuid
			if Vehicle.vehicle_of(seat.occupant) != vehicle or seat.occupant_uuid != id:
				found.append("%s and its seat in %s disagree" % [id, vehicle.uuid])
		if count != vehicle.get_occupants().size():
			found.append("%s has an occupant with no seat" % vehicle.uuid)
	return found


static func nothing_lost(world: World) -> Array:
	var found := []
	var present := {}
	var held := {}
	for body in world.ledger.bodies():
		var uuid := Ledger.uuid_of(body)
		if uuid in present or uuid not in world.roll:
			found.append("%s is doubled, or back from the dead" % uuid)
		present[uuid] = true
		for prop in World.parts_of(body) + Array(body.get_cargo()) if body is Vehicle else []:
			if prop in held or prop.get_parent() != body:
				found.append("%s is held twice, or from afar, by %s" % [Ledger.uuid_of(prop), uuid])
			held[prop] = true
	for prop in world.props():
		if prop not in held and (prop.freeze or prop.get_parent() is Vehicle):
			found.append("%s is stuck, though no bay or bed has it" % Ledger.uuid_of(prop))
	for uuid in world.roll:
		if uuid not in present:
			found.append("%s is lost" % uuid)
	for uuid in world.ledger.rows:
		if uuid not in world.roll:
			found.append("%s was freed with no delete" % uuid)
	if not world.players.all(is_instance_valid):
		found.append("a player is lost")
	return found


static func mass_adds_up(world: World) -> Array:
	var found := []
	for vehicle in world.vehicles():
		var mass_kg: float = vehicle.mass
		var payload_kg := _sum(vehicle.get_cargo()) + _sum(vehicle.get_occupants())
		var walkers_kg: float = vehicle.get_cargo_mass() - payload_kg
		var parts_kg := _sum(World.parts_of(vehicle))
		for spec in [] if vehicle.bays.all() else vehicle.factory_components:
			parts_kg += spec.mass_kg
		var total_kg: float = vehicle.empty_mass + parts_kg + vehicle.get_cargo_mass()
		if absf(mass_kg - total_kg) > MASS_SLACK_KG:
			found.append("%s weighs %s kg, not %s" % [vehicle.uuid, mass_kg, total_kg])
		if absf(walkers_kg) > MASS_SLACK_KG and not _may_stand_in(world, vehicle, walkers_kg):
			var figures := [vehicle.uuid, vehicle.get_cargo_mass(), payload_kg]
			found.append("%s has a payload of %s kg, not %s" % figures)
	return found


## Whether some of the riders around `vehicle`, with what they hold, weigh `mass_kg`.
static func _may_stand_in(world: World, vehicle: Vehicle, mass_kg: float) -> bool:
	var sums := [0.0]
	for player in world.players.filter(is_instance_valid):
		var near: bool = player.global_position.distance_to(vehicle.global_position) < BED_REACH_M
		if near and player.has_node("Rider") and not Vehicle.vehicle_of(player):
			var held: RigidBody3D = player.get_node("Rider").get_carried()
			var own_kg := _sum([player, held] if held else [player])
			sums += sums.map(func(sum): return sum + own_kg)
	return sums.any(func(sum): return absf(sum - mass_kg) <= MASS_SLACK_KG)


static func _sum(bodies: Array) -> float:
	var total_kg := 0.0
	for body in bodies:
		total_kg += body.mass if "mass" in body else Build.PLAYER_MASS_KG
	return total_kg
