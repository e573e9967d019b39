extends Label
## Tells a newcomer what to do next.

const CargoHints = preload("res://hud/cargo_hints.gd")
const FleetHints = preload("res://hud/fleet_hints.gd")
const KeyHelp = preload("res://hud/key_help.gd")
const UNDER_WAY_KMH: float = 30.0

@export var keys: KeyHelp

var rider: VehicleRider

var _has_boarded: bool = false
var _has_driven: bool = false
var _has_carried: bool = false


func _process(_delta: float) -> void:
	text = _next_step()
	visible = not text.is_empty()


func _next_step() -> String:
	var seat: VehicleSeat = rider.get_seat()
	if not seat:
		return _on_foot()
	if not seat.is_driver_seat():
		return "This is a passenger seat. The driver sits on the left."
	return _at_the_wheel(rider.get_vehicle())


func _on_foot() -> String:
	var held: RigidBody3D = rider.get_carried()
	if held:
		_has_carried = true
		return CargoHints.for_held(held)
	if not _has_boarded and not _has_carried:
		return "Board a truck by its left door, or fetch it a crate."
	if not _has_boarded:
		return "The driver sits on the left. Jump to stand in the bed."
	return "" if _has_carried else "Crates, spares and a charger are by the start."


func _at_the_wheel(vehicle: Vehicle) -> String:
	_has_boarded = true
	_has_driven = _has_driven or vehicle.get_forward_speed_kmh() > UNDER_WAY_KMH
	var trouble: String = FleetHints.for_trouble(vehicle, keys)
	if trouble:
		return trouble
	if not vehicle.is_engine_on():
		var lack: String = CargoHints.for_parts(vehicle)
		return (
			lack if lack else "Press %s to start the engine." % keys.control_of("vehicle_ignition")
		)
	if vehicle.chassis or vehicle.handling:
		return FleetHints.for_kind(vehicle, keys)
	if _has_driven or vehicle.is_overloaded():
		return CargoHints.for_payload(vehicle)
	if vehicle.get_cargo():
		return "Drive the load to the blue container in the yard."
	return "Hold %s down the straight to measure the truck." % keys.control_of("vehicle_accelerate")
