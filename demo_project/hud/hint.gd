extends Label
## Tells a newcomer what to do next.

const KeyHelp = preload("res://hud/key_help.gd")
const UNDER_WAY_KMH: float = 30.0
const OVERTURNED_COS: float = 0.3

@export var keys: KeyHelp

var rider: VehicleRider

var _has_boarded: bool = false
var _has_driven: bool = false


func _process(_delta: float) -> void:
	text = _next_step()
	visible = not text.is_empty()


func _next_step() -> String:
	var seat: VehicleSeat = rider.get_seat()
	if not seat:
		return "" if _has_boarded else "Walk up to a truck. The driver sits on the left."
	if not seat.is_driver_seat():
		return "This is a passenger seat. The driver sits on the left."
	var vehicle: Vehicle = rider.get_vehicle()
	_has_boarded = true
	_has_driven = _has_driven or vehicle.get_forward_speed_kmh() > UNDER_WAY_KMH
	if vehicle.global_basis.y.y < OVERTURNED_COS:
		return "Press %s to get back on the wheels." % keys.control_of("vehicle_reset")
	if not vehicle.is_engine_on():
		return "Press %s to start the engine." % keys.control_of("vehicle_ignition")
	if not _has_driven:
		var pedal: String = keys.control_of("vehicle_accelerate")
		return "Hold %s down the straight to measure the truck." % pedal
	return ""
