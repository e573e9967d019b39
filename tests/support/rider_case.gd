class_name RiderCase
extends CabCase
## The base of cases that work a `VehicleRider` with the events that devices send.

var rider: VehicleRider
var eyes: Camera3D
var refusals: Array[String] = []


func _exit_tree() -> void:
	for action in InputMap.get_actions():
		Input.action_release(action)
	InputMap.load_from_project_settings()


## Parks, and gives the player a controller, a camera and a rider.
func arrive(vehicle: Vehicle = null, exports := {}) -> void:
	stage(vehicle)
	player.free()
	player = Build.player(self, BY_LEFT_DOOR)
	remove_child(player)
	player.set_script(preload("walker.gd"))
	player.request_ready()
	eyes = Camera3D.new()
	eyes.position = EYE
	eyes.rotation.y = PI / 2
	player.add_child(eyes)
	rider = VehicleRider.new()
	for key in exports:
		rider.set(key, exports[key])
	rider.refused.connect(func(reason): refusals.append(reason))
	player.add_child(rider)
	add_child(player)
	eyes.make_current()
	await seconds(0.5)


## Arrives, and boards by looking at the driver's seat and pressing F.
func ride(vehicle: Vehicle = null, exports := {}) -> void:
	await arrive(vehicle, exports)
	await look(driver_seat().aim_point())
	await tap(KEY_F)
	check_eq(rider.get_seat(), driver_seat(), "boarding")


func look(point: Vector3) -> void:
	eyes.look_at(point)
	await ticks(3)


func grip(door_id := Cab.LEFT) -> Vector3:
	return truck.get_door_handle(door_id).outdoor_shape.global_position


func camera() -> Camera3D:
	return get_viewport().get_camera_3d()


func send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	await ticks(3)


func key(code: Key, pressed := true, alt := false) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = pressed
	event.alt_pressed = alt
	await send(event)


func tap(code: Key, alt := false) -> void:
	await key(code, true, alt)
	await key(code, false, alt)


## Moves whichever gamepad button or axis `action` is bound to.
func pad(action: String, strength := 1.0) -> void:
	for bound in InputMap.action_get_events(action):
		if bound is InputEventJoypadButton or bound is InputEventJoypadMotion:
			var event: InputEvent = bound.duplicate()
			event.device = 0
			if event is InputEventJoypadButton:
				event.pressed = strength > 0.0
			else:
				event.axis_value = signf(event.axis_value) * strength
			await send(event)
			return
	check(false, action + " has no gamepad binding")


func pad_tap(action: String) -> void:
	await pad(action)
	await pad(action, 0.0)


## All the text that the rider has on screen.
func shown() -> String:
	var lines := PackedStringArray()
	for label in _labels(rider):
		if label.is_visible_in_tree() and label.text:
			lines.append(label.text)
	return "\n".join(lines)


func _labels(node: Node) -> Array:
	var found := [node] if node is Label else []
	for child in node.get_children(true):
		found += _labels(child)
	return found
