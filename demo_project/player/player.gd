extends CharacterBody3D
## A first-person walker. Its VehicleRider child boards vehicles, and turns these callbacks off
## for as long as the player is seated. Its own peer moves it, and a MultiplayerSynchronizer tells
## the others.

const PITCH_LIMIT_RAD: float = 1.5

## Names the player in a vehicle's updates. Each player needs its own.
@export var client_uuid: String = ""
@export var walk_speed_ms: float = 4.0
@export var sprint_speed_ms: float = 8.0
@export var jump_speed_ms: float = 5.0
## Radians a pixel.
@export var mouse_sensitivity: float = 0.0025
## Radians a second at full tilt.
@export var stick_sensitivity: float = 2.6

## Kept for the next tick, since an interpolated camera may only move in one.
var _mouse_turn: Vector2

@onready var _camera: Camera3D = $Camera3D


func _ready() -> void:
	var local: bool = is_multiplayer_authority()
	set_physics_process(local)
	set_process_unhandled_input(local)
	if local:
		_camera.make_current()
	else:
		for node: Node in [_camera, $MouseCapture, $SteerModeSwitch]:
			node.queue_free()


func _unhandled_input(event: InputEvent) -> void:
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	var captured: bool = Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if motion and (captured or motion.button_mask & MOUSE_BUTTON_MASK_RIGHT):
		_mouse_turn += motion.screen_relative * mouse_sensitivity


func _physics_process(delta: float) -> void:
	var stick: Vector2 = Input.get_vector("look_left", "look_right", "look_up", "look_down")
	_look(_mouse_turn + stick * stick_sensitivity * delta)
	_mouse_turn = Vector2.ZERO

	var wish: Vector2 = Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var speed: float = sprint_speed_ms if Input.is_action_pressed("sprint") else walk_speed_ms
	var goal: Vector3 = basis * Vector3(wish.x, 0.0, wish.y) * speed
	goal.y = velocity.y
	velocity = velocity.move_toward(goal, (40.0 if is_on_floor() else 8.0) * delta)
	velocity += get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("jump"):
		velocity.y = jump_speed_ms
	move_and_slide()


func _look(turn: Vector2) -> void:
	rotate_y(-turn.x)
	_camera.rotation.x = clampf(_camera.rotation.x - turn.y, -PITCH_LIMIT_RAD, PITCH_LIMIT_RAD)
