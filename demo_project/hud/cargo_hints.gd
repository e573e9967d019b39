extends RefCounted
## What to tell a player about the prop in hand, and about a vehicle that lacks something.

const LOW_FRACTION: float = 0.1


static func for_held(prop: RigidBody3D) -> String:
	var part: VehiclePart = prop as VehiclePart
	if not part:
		return "%.0f kg. Hold it over a truck's bed, or drop it in the container." % prop.mass
	if part.capacity_j() > 0.0 and part.fraction() < LOW_FRACTION:
		var level: String = "empty" if part.is_empty() else "low"
		return "This battery is %s. Leave it on the charger's pad." % level
	return "%s. Open a hatch under the bed and fit it in a free bay." % part.part_name()


## Why `vehicle` cannot start, or "" if it can.
static func for_parts(vehicle: Vehicle) -> String:
	if vehicle.bays.drive_spec().motor_count() == 0:
		return "No engine. Fit a spare behind a hatch under the bed."
	var slots: Array[VehicleComponentSlot] = vehicle.bays.all()
	for slot: VehicleComponentSlot in slots:
		var part: VehiclePart = slot.occupant as VehiclePart
		if part and not part.is_empty():
			return ""
	return "No charge. Fit a charged battery behind a hatch under the bed." if slots else ""


static func for_payload(vehicle: Vehicle) -> String:
	if vehicle.is_immobilized():
		return "Too heavy to move. Take something out of the bed."
	if vehicle.is_overloaded():
		var limit_kg: float = vehicle.max_payload * vehicle.overload_immobilize
		return "Overloaded. Past %.0f kg it will not move." % limit_kg
	return ""
