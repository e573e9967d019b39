class_name PartsCase
extends DriveCase
## A truck with four bays.

const UUID := "11111111-2222-3333-4444-555555555555"
const BAYS := {
	"SlotFL": Vector3(-0.7, 0.0, -0.4),
	"SlotFR": Vector3(0.7, 0.0, -0.4),
	"SlotRL": Vector3(-0.7, 0.0, 0.3),
	"SlotRR": Vector3(0.7, 0.0, 0.3),
}


## A loose 1400 kg chassis that will leave the works with `parts` in its bays.
func bay_truck(parts: Array[Resource], exports := {}) -> Vehicle:
	var settings := {"factory_components": parts, "empty_mass": 1400.0, "uuid": UUID}
	var truck := Build.truck(settings.merged(exports, true))
	for bay_name in BAYS:
		Build.slot(truck, bay_name, BAYS[bay_name])
	return truck


func parked_with(parts: Array[Resource], exports := {}) -> Vehicle:
	Build.ground(self)
	return await park(bay_truck(parts, exports))


## What is in each bay, in bay order: a part, or null.
func fitted(truck: Vehicle) -> Array:
	return Array(truck.bays.all()).map(func(bay): return bay.occupant)


## A part that lies on the ground, away from the truck.
func loose_part(spec_path: String) -> VehiclePart:
	var part := VehiclePart.new()
	part.spec = load(spec_path)
	part.uuid = "part-%d" % get_child_count()
	part.position = Vector3(5 + get_child_count(), 0.2, 0)
	add_child(part)
	return part
