extends VehicleBody3D
## A truck rigged the plain way: a small drive that emits the same keys, and a smoothed replica.

signal hs_server_prop_update(uuid: String, properties: Dictionary, type: String, has_parent: bool)

var uuid := ""
var throttle := 0.0
var _sent := {}
var _ticks := 0
var _target := Transform3D()
var _wheel_kmh := 0.0
var _turned := 0.0

@onready var _wheels := get_children().filter(func(child): return child is VehicleWheel3D)


func _ready() -> void:
	set_physics_process(not freeze)
	set_process(freeze)
	_target = transform


func _physics_process(_delta: float) -> void:
	var kmh := linear_velocity.length() * 3.6
	var power := throttle * clampf((30.0 - kmh) / 3.0, 0.0, 1.0)
	engine_force = -1000.0 * power
	_ticks += 1
	if _ticks % 2 == 0:
		var local := linear_velocity * basis
		var now := {
			"position": position.snappedf(0.005),
			"rotation": rotation.snappedf(0.005),
			"speed": snappedf(kmh, 0.1),
			"wheel_kmh": snappedf(-local.z * 3.6, 0.1),
			"power": snappedf(power, 0.05),
			"velocity_local":
			{
				"x": snappedf(local.x, 0.01),
				"y": snappedf(local.y, 0.01),
				"z": snappedf(local.z, 0.01)
			},
		}
		var changed := {}
		for key in now:
			if _sent.get(key) != now[key]:
				changed[key] = now[key]
		_sent = now
		hs_server_prop_update.emit(uuid, changed, "vehicle", false)


func client_channel_data_update(data: Dictionary) -> void:
	_target = Transform3D(
		Basis.from_euler(data.get("rotation", rotation)), data.get("position", position)
	)
	_wheel_kmh = data.get("wheel_kmh", _wheel_kmh)
	steering = data.get("steering", steering)


func _process(delta: float) -> void:
	transform = transform.interpolate_with(_target, 1.0 - exp(-15.0 * delta))
	_turned -= _wheel_kmh / 3.6 / 0.3 * delta
	for wheel: VehicleWheel3D in _wheels:
		wheel.basis = Basis.from_euler(Vector3(_turned, wheel.steering, 0))
