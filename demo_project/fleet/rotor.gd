extends Node
## Turns a rotor, a fan or a propeller of the vehicle above it. It reads only what a replica knows.

const SPOOL_RAD_S2: float = 20.0

@export var blades: Node3D
## In the blades' own frame.
@export var axis: Vector3 = Vector3.UP
@export var idle_rad_s: float = 15.0
@export var full_rad_s: float = 30.0

var _rad_s: float = 0.0

@onready var _vehicle: Vehicle = get_parent()


func _physics_process(delta: float) -> void:
	var running_rad_s: float = lerpf(idle_rad_s, full_rad_s, _vehicle.get_power_share())
	var wanted_rad_s: float = running_rad_s if _vehicle.is_engine_on() else 0.0
	_rad_s = move_toward(_rad_s, wanted_rad_s, SPOOL_RAD_S2 * delta)
	if _rad_s > 0.0:
		blades.basis = (blades.basis * Basis(axis, _rad_s * delta)).orthonormalized()
