extends RefCounted
## Remembers the global state that a test may change, and puts it back.

const GRAVITY_PARAMETERS: Array[PhysicsServer3D.AreaParameter] = [
	PhysicsServer3D.AREA_PARAM_GRAVITY, PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR
]

var _tree: SceneTree
var _tick_rate := Engine.physics_ticks_per_second
var _time_scale := Engine.time_scale
var _interpolation: bool
var _gravity := {}
var _releases: Array[InputEvent] = []


func _init(tree: SceneTree) -> void:
	_tree = tree
	_interpolation = tree.physics_interpolation
	for parameter in GRAVITY_PARAMETERS:
		_gravity[parameter] = PhysicsServer3D.area_get_param(tree.root.world_3d.space, parameter)
	tree.root.window_input.connect(_remember_release)


func restore() -> void:
	_tree.paused = false
	_tree.physics_interpolation = _interpolation
	Engine.physics_ticks_per_second = _tick_rate
	Engine.time_scale = _time_scale
	for parameter in GRAVITY_PARAMETERS:
		PhysicsServer3D.area_set_param(_tree.root.world_3d.space, parameter, _gravity[parameter])
	_release_inputs()


func _release_inputs() -> void:
	Input.flush_buffered_events()
	_tree.root.window_input.disconnect(_remember_release)
	for release in _releases:
		Input.parse_input_event(release)
	Input.flush_buffered_events()
	for action in InputMap.get_actions():
		if Input.is_action_pressed(action):
			Input.action_release(action)


func _remember_release(event: InputEvent) -> void:
	if event is InputEventJoypadMotion:
		_releases.append(event.duplicate())
		_releases[-1].set("axis_value", 0.0)
	elif event.is_pressed():
		_releases.append(event.duplicate())
		_releases[-1].set("pressed", false)
